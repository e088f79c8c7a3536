//! Progress of work that turns out to be slow.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar on standard error. It appears only on a terminal, and only after a second; it is
/// cleared when dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    shown_from: Option<Instant>,
}

impl Progress {
    /// A bar for `total` steps of the work that `label` names.
    pub fn new(label: &str, total: u64) -> Self {
        let style =
            ProgressStyle::with_template("{msg} [{bar:30}] {human_pos}/{human_len}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_message(label.to_owned())
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            shown_from: io::stderr().is_terminal().then(|| Instant::now() + Duration::from_secs(1)),
        }
    }

    /// The same, for work that prints as it goes. Rows on the terminal are progress enough.
    pub fn beside_output(label: &str, total: u64) -> Self {
        let progress = Self::new(label, total);
        if io::stdout().is_terminal() { Self { shown_from: None, ..progress } } else { progress }
    }

    /// Records that `done` of `total` steps are done.
    pub fn update(&self, done: u64, total: u64) {
        if self.shown_from.is_some_and(|start| start <= Instant::now()) {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_length(total);
            self.bar.set_position(done);
        }
    }
}
