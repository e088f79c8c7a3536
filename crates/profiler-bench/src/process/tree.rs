//! A started command with every process that descends from it.
//!
//! A process group holds most of them. A daemon leaves its group and loses its parent, so on Linux
//! this process also adopts such orphans, and finds them among its own children.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;

/// How long a launcher gets to end its ranks on other machines.
const GRACE: Duration = Duration::from_secs(2);
/// A process that waits for a hung GPU can outlast any signal.
const GIVE_UP: Duration = Duration::from_secs(60);

pub(super) struct Tree {
    child: Child,
    /// The children that this process had before, which are none of the job's.
    others: Vec<Pid>,
}

impl Tree {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        let others = children(&all_processes(), Pid::this());
        Ok(Self { child: command.process_group(0).spawn()?, others })
    }

    /// The command's status, once it has exited.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        #[cfg(target_os = "linux")]
        self.reap_orphans();
        self.child.try_wait()
    }

    /// Asks all that still runs to end, and then insists. Returns whether anything ran.
    pub(super) fn end(&mut self, mut wait: impl FnMut()) -> io::Result<bool> {
        if !self.signal(Some(Signal::SIGTERM))? {
            return Ok(false);
        }
        let asked = Instant::now();
        loop {
            wait();
            let signal = if asked.elapsed() > GRACE { Some(Signal::SIGKILL) } else { None };
            if !self.signal(signal)? {
                return Ok(true);
            }
            if asked.elapsed() > GIVE_UP {
                return Err(io::Error::other("it left a process that cannot be ended"));
            }
        }
    }

    /// Returns whether any process was there. Without a signal it only looks.
    fn signal(&mut self, signal: Option<Signal>) -> io::Result<bool> {
        let has_exited = self.try_wait()?.is_some();
        let descendants = self.descendants();
        let has_group = killpg(self.root(), signal).is_ok();
        for &pid in &descendants {
            // A process that is gone by now is what is wanted.
            _ = kill(pid, signal);
        }
        Ok(!has_exited || has_group || !descendants.is_empty())
    }

    fn root(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    fn descendants(&self) -> Vec<Pid> {
        let all = all_processes();
        let mut pending = children(&all, Pid::this());
        pending.retain(|pid| !self.others.contains(pid));
        let mut found = Vec::new();
        while let Some(pid) = pending.pop() {
            // The list is not of one instant, so a reused id could make a circle of it.
            if !found.contains(&pid) {
                found.push(pid);
                pending.extend(children(&all, pid));
            }
        }
        found
    }

    /// An adopted process that has ended stays in the process table until it is waited for, and
    /// the job may be waiting for it to go.
    #[cfg(target_os = "linux")]
    fn reap_orphans(&mut self) {
        use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};

        let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        while let Ok(status) = waitid(Id::All, peek)
            && let Some(pid) = status.pid()
        {
            if pid == self.root() {
                // Its status is wanted, and `Child` keeps it.
                if !matches!(self.child.try_wait(), Ok(Some(_))) {
                    return;
                }
            } else if self.others.contains(&pid) {
                // Its owner will wait for it. Until then it hides the rest from this look.
                for orphan in self.descendants().into_iter().filter(|&pid| pid != self.root()) {
                    _ = waitpid(orphan, Some(WaitPidFlag::WNOHANG));
                }
                return;
            } else {
                _ = waitpid(pid, None);
            }
        }
    }
}

struct Process {
    pid: Pid,
    parent: Pid,
}

fn children(all: &[Process], parent: Pid) -> Vec<Pid> {
    all.iter().filter(|process| process.parent == parent).map(|process| process.pid).collect()
}

/// From `/proc`, so on Linux only. Elsewhere the process group has to do.
fn all_processes() -> Vec<Process> {
    let Ok(entries) = std::fs::read_dir("/proc") else { return Vec::new() };
    entries.flatten().filter_map(|entry| read_process(&entry)).collect()
}

fn read_process(entry: &std::fs::DirEntry) -> Option<Process> {
    let pid = entry.file_name().to_str()?.parse().ok()?;
    let stat = std::fs::read(entry.path().join("stat")).ok()?;
    // The program's name stands in brackets and may hold anything. The state and the parent follow.
    let stat = String::from_utf8_lossy(&stat);
    let (_, after_name) = stat.rsplit_once(')')?;
    let parent = after_name.split_whitespace().nth(1)?.parse().ok()?;
    Some(Process { pid: Pid::from_raw(pid), parent: Pid::from_raw(parent) })
}
