//! Holding a run to a limit.

use super::{Overhead, Report};

diagnostics::keywords! {
    /// Whether a row, or a whole run, is within a limit.
    pub enum Verdict: "verdict" {
        /// The whole 95% interval is within it.
        Passes = "passes",
        /// The interval reaches over the limit, or there is none: more samples are needed to tell.
        Unsure = "unsure",
        /// The whole interval is above it.
        Fails = "fails",
    }
}

impl Report {
    /// Judges each row: by its change if the report was [compared](Report::compare), and else by
    /// its overhead. The verdict on the run is the worst of theirs.
    ///
    /// A run also fails if it is unfinished or has [lost](Report::lost) a row, since a job that
    /// crashes has no overhead at all. With no row to judge, it is unsure.
    pub fn hold_to(&mut self, limit: f64) -> Verdict {
        self.limit = Some(limit);
        let is_compared = self.comparison.is_some();
        for row in &mut self.rows {
            row.verdict =
                if is_compared { judge_change(row, limit) } else { Some(judge(row, limit)) };
        }
        if self.is_unfinished() || !self.lost().is_empty() {
            return Verdict::Fails;
        }
        self.rows.iter().filter_map(|row| row.verdict).max().unwrap_or(Verdict::Unsure)
    }

    /// Whether the run lacks samples, as after a start that failed.
    pub fn is_unfinished(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_finished())
    }
}

fn judge(row: &Overhead, limit: f64) -> Verdict {
    verdict(row, row.low_percent.zip(row.high_percent), limit)
}

/// A row that is new has not risen.
fn judge_change(row: &Overhead, limit: f64) -> Option<Verdict> {
    let interval = row.change_low_points.zip(row.change_high_points);
    row.has_counterpart.then(|| verdict(row, interval, limit))
}

fn verdict(row: &Overhead, interval: Option<(f64, f64)>, limit: f64) -> Verdict {
    match interval {
        Some((low, _)) if low > limit => Verdict::Fails,
        Some((_, high)) if high <= limit => Verdict::Passes,
        // A count such as major page faults is often 0 with the profiler as without.
        None if row.mean == 0.0 && row.baseline_mean == 0.0 => Verdict::Passes,
        _ => Verdict::Unsure,
    }
}
