//! `diff`: the jobs and the coverage that an edit gains and loses.

use std::collections::HashSet;
use std::path::Path;

use ci_matrix::diff::{Diff, KeyChange, MatrixChange};
use ci_matrix::{Cell, Row};
use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, joined};

use crate::input;

pub(crate) fn run(old: &Path, new: &Path, format: ReportFormat) -> Result {
    // Both are read before either may fail, so that the faults of one do not hide the other's.
    let old = input::matrix_file(old);
    let new = input::matrix_file(new);
    let old = old?;
    let new = new?;
    let diff = Diff::between(&old, &new);
    gfxspec_cli::print_report(format, &diff, || page(&diff))
}

fn page(diff: &Diff<'_>) -> Page {
    let mut page = Page::new();
    if diff.matrices.is_empty() {
        page.line("No differences: both files give the same jobs.");
    }
    for change in &diff.matrices {
        let jobs = counted(change.jobs.new, "job");
        page.heading(format!("{}: {} -> {jobs}", change.name, change.jobs.old));
        page.table(table(change));
    }
    if !diff.processors_lost.is_empty() {
        let lost = joined(&diff.processors_lost, ", ");
        page.heading(format!("No job runs any more on {lost}"));
    }
    if !diff.processors_gained.is_empty() {
        let gained = joined(&diff.processors_gained, ", ");
        page.heading(format!("Now tested for the first time: {gained}"));
    }
    page
}

fn table(change: &MatrixChange<'_>) -> Table {
    let mut table = Table::new(["change", "job", "details"]);
    let gained: HashSet<Cell<'_>> = change.gained.iter().copied().collect();
    for row in &change.added {
        table.row(["added", &row.to_string(), &details(row, &gained, "gained")]);
    }
    let lost: HashSet<Cell<'_>> = change.lost.iter().copied().collect();
    for row in &change.removed {
        table.row(["removed", &row.to_string(), &details(row, &lost, "lost")]);
    }
    for changed in &change.changed {
        let mut keys = Vec::new();
        for KeyChange { key, old, new, .. } in changed.keys() {
            keys.push(format!("{key}: {old} -> {new}"));
        }
        table.row(["changed", &changed.new.to_string(), &keys.join("; ")]);
    }
    table
}

/// The runner, and the `effect` on coverage if the row is for one of `cells`.
fn details(row: &Row, cells: &HashSet<Cell<'_>>, effect: &str) -> String {
    let mut text = format!("runner {}", row.runner());
    if row.cell().is_some_and(|cell| cells.contains(&cell)) {
        text += &format!("; coverage {effect}");
    }
    text
}
