//! Starts rayon's threads, as many as the system allows.
//!
//! Left to itself, rayon wants a thread for each core and panics if one is refused. Login nodes and
//! containers often have hundreds of cores and a much lower limit on processes.
//!
//! ```
//! use rayon::prelude::*;
//!
//! gfxspec_threads::start();
//! assert_eq!((1..=4).into_par_iter().sum::<i32>(), 10);
//! ```

mod signals;

use std::io;
use std::sync::Once;
use std::sync::mpsc::{self, Sender};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

pub use signals::HeldSignals;

/// Makes sure that rayon's global pool exists. Call it before any parallel work.
///
/// A pool that the program has set up itself stays as it is.
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // Rayon gives only one try at a global pool, so the threads are secured first.
        let mut waiting = spawn_waiting_threads(wanted_threads());
        let pool = ThreadPoolBuilder::new();
        // Building now fails only where there is a pool already, which serves as well.
        if waiting.is_empty() {
            _ = pool.num_threads(1).use_current_thread().build_global();
            return;
        }
        let pool = pool.num_threads(waiting.len());
        _ = pool.spawn_handler(|worker| hand_over(worker, &mut waiting)).build_global();
    });
}

/// As many as rayon would choose.
fn wanted_threads() -> usize {
    if let Ok(text) = std::env::var("RAYON_NUM_THREADS")
        && let Ok(count @ 1..) = text.parse()
    {
        return count;
    }
    thread::available_parallelism().map_or(1, usize::from)
}

/// Each thread waits to be sent its work, and ends if none comes.
fn spawn_waiting_threads(most: usize) -> Vec<Sender<ThreadBuilder>> {
    // Threads inherit this, so Ctrl-C reaches only the caller's thread, which can then put it off.
    let _held = HeldSignals::hold();
    let mut waiting = Vec::new();
    while waiting.len() < most {
        let (sender, receiver) = mpsc::channel::<ThreadBuilder>();
        let spawned = thread::Builder::new().spawn(move || {
            if let Ok(worker) = receiver.recv() {
                worker.run();
            }
        });
        if spawned.is_err() {
            break;
        }
        waiting.push(sender);
    }
    waiting
}

fn hand_over(worker: ThreadBuilder, waiting: &mut Vec<Sender<ThreadBuilder>>) -> io::Result<()> {
    let thread = waiting.pop().ok_or(io::ErrorKind::WouldBlock)?;
    thread.send(worker).map_err(|_| io::ErrorKind::BrokenPipe.into())
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    #[test]
    fn parallel_work_is_done() {
        super::start();
        assert_eq!((1..=1000).into_par_iter().sum::<i32>(), 500_500);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn it_is_done_where_no_thread_can_be_started() {
        // No system has room for a stack of this size, and unlike a process limit it binds root too.
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--test-threads=1", "parallel_work_is_done"])
            .env("RUST_MIN_STACK", (1_u64 << 60).to_string())
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains("1 passed"), "{output:?}");
    }
}
