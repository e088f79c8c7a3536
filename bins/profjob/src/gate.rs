//! Saying why `--fail-above` does not pass.

use cli_common::{Failure, Result};
use diagnostics::words::counted;
use profiler_bench::report::{Overhead, Report, Verdict};

pub(crate) fn conclude(report: &Report, verdict: Verdict) -> Result {
    match verdict {
        Verdict::Passes => Ok(()),
        Verdict::Fails => Err(Failure::input(failures(report).join("\n"))),
        _ => Err(Failure::usage(doubts(report))),
    }
}

fn failures(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if report.is_unfinished() {
        lines.push("the run is unfinished: a start failed, or it was stopped".to_owned());
    }
    if !report.lost().is_empty() {
        lines.push(format!(
            "the run lacks {} of the earlier one:",
            counted(report.lost().len(), "row")
        ));
        lines.extend(report.lost().iter().map(|row| format!("  {}", name(row))));
    }
    let failing = figures(report, Verdict::Fails);
    if !failing.is_empty() {
        lines.push(format!("{} {}:", counted(failing.len(), "overhead"), over_the_limit(report)));
        lines.extend(failing);
    }
    lines
}

fn doubts(report: &Report) -> String {
    let unsure = figures(report, Verdict::Unsure);
    if unsure.is_empty() {
        return "there is nothing to hold to --fail-above: no row has an overhead, or none is in both runs"
            .to_owned();
    }
    format!(
        "there are too few samples to tell whether {} {}; run again with a larger -n:\n{}",
        counted(unsure.len(), "overhead"),
        over_the_limit(report),
        unsure.join("\n")
    )
}

fn over_the_limit(report: &Report) -> String {
    let limit = report.limit.unwrap_or_default();
    if report.comparison.is_some() {
        format!("rose by more than {limit} points")
    } else {
        format!("went above {limit}%")
    }
}

/// A line for each row of that verdict.
fn figures(report: &Report, verdict: Verdict) -> Vec<String> {
    let mut lines = Vec::new();
    for row in report.rows.iter().filter(|row| row.verdict == Some(verdict)) {
        let figure = match (row.change_points, row.overhead_percent) {
            (Some(points), _) => format!("{points:+.1} ({})", row.describe_change_interval()),
            (None, Some(percent)) if report.comparison.is_none() => {
                format!("{percent:+.1}% ({})", row.describe_interval())
            }
            _ => "a baseline is 0".to_owned(),
        };
        lines.push(format!("  {}: {figure}", name(row)));
    }
    lines
}

fn name(row: &Overhead) -> String {
    format!("{}, {}, {}", row.title(), row.set_name(), row.mode)
}
