//! Running one command to its end, or ending it with everything that it started.

use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(5);
const LAST_BYTES: u64 = 8 << 10;
const LAST_LINES: usize = 20;

pub(crate) enum End {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

/// How the command ended, and the last lines of its output.
pub(crate) fn run(
    mut command: Command,
    timeout: Option<Duration>,
    interrupt: &AtomicBool,
) -> io::Result<(End, String)> {
    // A file, since a full pipe would stall the program that is being timed.
    let mut output = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (mut child, began) = (command.spawn()?, Instant::now());
    let end = loop {
        match child.try_wait()? {
            Some(status) => break End::Exited(status),
            None if interrupt.load(Ordering::Relaxed) => break End::Interrupted,
            None if timeout.is_some_and(|timeout| began.elapsed() > timeout) => {
                break End::TimedOut;
            }
            None => sleep(POLL),
        }
    };
    if !matches!(end, End::Exited(_)) {
        end_tree(&mut child)?;
    }

    let mut tail = Vec::new();
    output.seek(SeekFrom::Start(output.metadata()?.len().saturating_sub(LAST_BYTES)))?;
    output.take(LAST_BYTES).read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    Ok((
        end,
        tail.lines()
            .skip(tail.lines().count().saturating_sub(LAST_LINES))
            .collect::<Vec<_>>()
            .join("\n"),
    ))
}

/// Asks first, so that a launcher can end its ranks on other machines, and then insists.
#[cfg(unix)]
fn end_tree(child: &mut Child) -> io::Result<()> {
    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;
    const GRACE: Duration = Duration::from_secs(2);

    let root = Pid::from_raw(child.id() as i32);
    // Found now, while their parents still live: some will have left the process group.
    let strays: Vec<Pid> = descendants(root.as_raw()).into_iter().map(Pid::from_raw).collect();
    // A process that is already gone is what is wanted, so failures mean nothing.
    let signal_all = |signal| {
        _ = killpg(root, signal);
        strays.iter().for_each(|&stray| _ = kill(stray, signal));
    };
    signal_all(Signal::SIGTERM);
    let asked = Instant::now();
    while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
        sleep(POLL);
    }
    signal_all(Signal::SIGKILL);
    child.wait().map(drop)
}

/// From `/proc`, so on Linux only. Elsewhere the process group has to do.
#[cfg(unix)]
fn descendants(root: i32) -> Vec<i32> {
    let with_parent = |entry: std::fs::DirEntry| {
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent: i32 = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
        Some((entry.file_name().to_str()?.parse::<i32>().ok()?, parent))
    };
    let all: Vec<(i32, i32)> = std::fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(with_parent)
        .collect();
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(next) = pending.pop() {
        let children = all.iter().filter(|&&(_, parent)| parent == next).map(|&(pid, _)| pid);
        found.extend(children.clone());
        pending.extend(children);
    }
    found
}

#[cfg(not(unix))]
fn end_tree(child: &mut Child) -> io::Result<()> {
    child.kill().and_then(|()| child.wait().map(drop))
}
