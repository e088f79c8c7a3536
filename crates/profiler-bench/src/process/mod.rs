//! Running one command to its end, and then ending whatever it has left running.

#[cfg(unix)]
mod output;
#[cfg(unix)]
mod tree;

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

#[cfg_attr(not(unix), expect(dead_code, reason = "nothing is started on such a system"))]
pub(crate) enum End {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

pub(crate) struct Ended {
    pub(crate) end: End,
    /// The last lines that it printed.
    pub(crate) output: String,
    /// Whether it exited while processes that it had started still ran.
    pub(crate) left_processes: bool,
}

#[cfg(unix)]
pub(crate) fn run(
    mut command: Command,
    timeout: Option<Duration>,
    interrupt: &AtomicBool,
) -> io::Result<Ended> {
    use std::process::Stdio;
    use std::sync::atomic::Ordering;
    use std::time::Instant;

    // One pipe for both streams keeps their lines in order.
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut output = output::Tail::new(reader);
    let mut tree = tree::Tree::spawn(command)?;
    let began = Instant::now();
    let end = loop {
        if let Some(status) = tree.try_wait()? {
            break End::Exited(status);
        }
        if interrupt.load(Ordering::Relaxed) {
            break End::Interrupted;
        }
        if timeout.is_some_and(|timeout| began.elapsed() > timeout) {
            break End::TimedOut;
        }
        output.read_or_wait();
    };
    // What runs on would share the machine, and the GPU, with every later sample.
    let was_running = tree.end(|| output.read_or_wait())?;
    let left_processes = was_running && matches!(end, End::Exited(_));
    Ok(Ended { end, output: output.last_lines(), left_processes })
}

#[cfg(not(unix))]
pub(crate) fn run(_: Command, _: Option<Duration>, _: &AtomicBool) -> io::Result<Ended> {
    Err(io::ErrorKind::Unsupported.into())
}
