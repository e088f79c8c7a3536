//! Holding a run to a limit.

use super::interval::Interval;
use super::{Overhead, Report};

gfxspec_diagnostics::keywords! {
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
            row.verdict = if !is_compared {
                Some(judge(row, row.interval(), limit))
            } else if row.has_counterpart {
                Some(judge(row, row.change_interval(), limit))
            } else {
                // A row that is new has not risen.
                None
            };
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

fn judge(row: &Overhead, interval: Option<Interval>, limit: f64) -> Verdict {
    let Some(interval) = interval else {
        // A count such as major page faults is often 0 with the profiler as without.
        let is_all_zero = row.mean == 0.0 && row.baseline_mean == 0.0;
        return if is_all_zero { Verdict::Passes } else { Verdict::Unsure };
    };
    if interval.low > limit {
        Verdict::Fails
    } else if interval.high <= limit {
        Verdict::Passes
    } else {
        Verdict::Unsure
    }
}
