//! The table of figures.

use gfxspec_cli::Table;

use super::measure::Usage;

/// A yardstick's name, and its figure.
type Yardstick<'a> = (&'a str, f64);

pub(super) struct Results {
    table: Table,
}

impl Results {
    pub(super) fn new() -> Self {
        Self { table: Table::new(["work", "ours", "beside", "ratio", "target", ""]) }
    }

    /// Ours is to take `target` times less time than the yardstick.
    pub(super) fn faster(&mut self, work: &str, ours: f64, beside: Yardstick<'_>, target: f64) {
        let (name, theirs) = beside;
        let ratio = theirs / ours;
        self.table.row([
            work.to_owned(),
            duration(ours),
            format!("{name} {}", duration(theirs)),
            format!("{ratio:.0}x less"),
            format!("{target}x less"),
            outcome(ratio >= target),
        ]);
    }

    /// Ours is to take at most `target` times the yardstick's time.
    pub(super) fn within(&mut self, work: &str, ours: f64, beside: Yardstick<'_>, target: f64) {
        let (name, theirs) = beside;
        let theirs_shown = format!("{name} {}", duration(theirs));
        self.at_most(work, duration(ours), theirs_shown, ours / theirs, target);
    }

    /// The same for the peak of memory.
    pub(super) fn memory(&mut self, work: &str, ours: &Usage, beside: Yardstick<'_>, target: f64) {
        let (name, megabytes) = beside;
        let ours_shown = format!("{:.1} MB", ours.peak_mb);
        let theirs_shown = format!("{name} {megabytes:.1} MB");
        self.at_most(work, ours_shown, theirs_shown, ours.peak_mb / megabytes, target);
    }

    pub(super) fn into_table(self) -> Table {
        self.table
    }

    fn at_most(&mut self, work: &str, ours: String, theirs: String, ratio: f64, target: f64) {
        self.table.row([
            work.to_owned(),
            ours,
            theirs,
            format!("{ratio:.2}x"),
            format!("at most {target}x"),
            outcome(ratio <= target),
        ]);
    }
}

fn outcome(is_met: bool) -> String {
    if is_met { "met".to_owned() } else { "MISSED".to_owned() }
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.1} s") }
}
