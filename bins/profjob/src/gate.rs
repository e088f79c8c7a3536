//! Saying why `--fail-above` does not pass.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::counted;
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
        let rows = counted(report.lost().len(), "row");
        lines.push(format!("the run lacks {rows} of the earlier one:"));
        for row in report.lost() {
            lines.push(format!("  {}", row.full_name()));
        }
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
    for row in &report.rows {
        if row.verdict == Some(verdict) {
            lines.push(format!("  {}: {}", row.full_name(), figure(report, row)));
        }
    }
    lines
}

/// What was held to the limit, with its interval.
fn figure(report: &Report, row: &Overhead) -> String {
    if let Some(points) = row.change_points {
        return format!("{points:+.1} ({})", row.describe_change_interval());
    }
    if report.comparison.is_none()
        && let Some(percent) = row.overhead_percent
    {
        return format!("{percent:+.1}% ({})", row.describe_interval());
    }
    "a baseline is 0".to_owned()
}
