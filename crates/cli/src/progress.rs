//! Progress of work that turns out to be slow.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use gfxspec_words::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::invocation;

/// A bar on standard error. It appears only on a terminal, and is cleared when dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    /// `None` for a bar that is never shown.
    shown_from: Option<Instant>,
}

impl Progress {
    /// A bar for the work that `label` names, which appears after a second.
    pub fn new(label: &str) -> Self {
        Self::after(Duration::from_secs(1), label)
    }

    /// The same, for work that prints as it goes. Rows on the terminal are progress enough.
    pub fn beside_output(label: &str) -> Self {
        let mut progress = Self::new(label);
        if io::stdout().is_terminal() {
            progress.shown_from = None;
        }
        progress
    }

    /// A bar for a few long [steps](Progress::step), which appears at once.
    pub fn of_steps() -> Self {
        Self::after(Duration::ZERO, "")
    }

    fn after(delay: Duration, label: &str) -> Self {
        let style = ProgressStyle::with_template(
            "[{bar:30}] {human_pos}/{human_len}, {eta} left  {wide_msg}",
        );
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_message(label.to_owned())
            .with_finish(ProgressFinish::AndClear);
        let is_shown = io::stderr().is_terminal() && !invocation::is_quiet();
        let shown_from = if is_shown { Some(Instant::now() + delay) } else { None };
        Self { bar, shown_from }
    }

    /// Records that `done` of `total` units are done.
    pub fn update(&self, done: u64, total: u64) {
        if self.shown_from.is_some_and(|start| start <= Instant::now()) {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_length(total);
            self.bar.set_position(done);
        }
    }

    /// Names the step that begins. Off a terminal it is a line of its own, for the log.
    pub fn step(&self, name: &str, done: u64, total: u64) {
        if self.shown_from.is_none() && !invocation::is_quiet() {
            _ = writeln!(io::stderr(), "[{}/{total}] {}", done + 1, printable(name));
        }
        self.update(done, total);
        self.bar.set_message(printable(name).into_owned());
    }

    /// Takes the bar away while `print` writes to standard error.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}
