//! Which signals stop a run.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Sets `interrupt` on Ctrl-C, on `kill`, and when the terminal closes, unless under `nohup`.
#[cfg(unix)]
pub fn interrupt_on_signals(interrupt: &Arc<AtomicBool>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = vec![SIGINT, SIGTERM];
    // A handler would undo `nohup`, for this process and for the jobs that it starts.
    if !is_hangup_ignored() {
        signals.push(SIGHUP);
    }
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(interrupt))?;
    }
    Ok(())
}

/// Asking the system directly takes `unsafe`. A child inherits an ignored signal, and can try it.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    probe.is_ok_and(|status| status.success())
}

/// Does nothing on this system, where no benchmark can be run.
#[cfg(not(unix))]
pub fn interrupt_on_signals(_: &Arc<AtomicBool>) -> io::Result<()> {
    Ok(())
}
