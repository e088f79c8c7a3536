//! Putting off the signals that end a process.

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// While this lives, Ctrl-C and its like wait. They take effect when it is dropped.
///
/// It holds for the calling thread. The threads of [`start`](crate::start) never take such signals.
#[derive(Debug)]
#[must_use]
pub struct HeldSignals {
    #[cfg(unix)]
    before: Option<SigSet>,
}

#[cfg(unix)]
impl HeldSignals {
    /// Starts holding them.
    pub fn hold() -> Self {
        // SIGXFSZ is what a write past `ulimit -f` brings.
        let ending =
            [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT, Signal::SIGXFSZ];
        let ending: SigSet = ending.into_iter().collect();
        Self { before: ending.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok() }
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        if let Some(before) = self.before {
            _ = before.thread_set_mask();
        }
    }
}

#[cfg(not(unix))]
impl HeldSignals {
    /// Does nothing on this system.
    pub fn hold() -> Self {
        Self {}
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn is_held() -> bool {
        SigSet::thread_get_mask().expect("the mask").contains(Signal::SIGINT)
    }

    #[test]
    fn signals_wait_only_while_they_are_held() {
        let held = HeldSignals::hold();
        assert!(is_held());
        drop(held);
        assert!(!is_held());
    }

    #[test]
    fn workers_never_take_them() {
        crate::start();
        assert!(rayon::broadcast(|_| is_held()).iter().all(|&held| held));
    }
}
