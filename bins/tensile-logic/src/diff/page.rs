//! The differences for people, short enough for a comment on a pull request.

use gfxspec_cli::{Page, Table};
use gfxspec_words::{counted, grouped};
use tensile_library::diff::{Choice, FileChange, FileDiff, RowChange, RowDiff};

use super::{Changed, Report};
use crate::text;

const MOST_FILES: usize = 100;
const MOST_FILES_IN_DETAIL: usize = 10;
const MOST_ROWS: usize = 20;
const MOST_PARAMETERS: usize = 6;

/// A reviewer knows a kernel by these. Most of the rest follow from them.
const TELLING: [&str; 6] =
    ["MacroTile0", "MacroTile1", "DepthU", "MIBlock", "MIWaveTile", "GlobalSplitU"];

pub(super) fn of(report: &Report) -> Page {
    let mut page = Page::new();
    if report.files.is_empty() {
        page.line(format!("No differences in {}.", counted(report.unchanged, "logic file")));
        return page;
    }
    if report.files.len() + report.unchanged > 1 {
        let changed = counted(report.files.len(), "logic file");
        page.heading(format!("{changed} changed, and {} did not", grouped(report.unchanged)));
        page.table(overview(&report.files));
        text::hint_at_rest(&mut page, MOST_FILES, report.files.len());
    }
    for file in report.files.iter().take(MOST_FILES_IN_DETAIL) {
        add_file(&mut page, file);
    }
    if report.files.len() > MOST_FILES_IN_DETAIL {
        let rest = counted(report.files.len() - MOST_FILES_IN_DETAIL, "more file");
        page.gap().hint(format!("--format csv has the sizes of {rest}."));
    }
    page
}

fn overview(files: &[Changed]) -> Table {
    let header = ["file", "added", "re-pointed", "retimed", "removed", "solutions"];
    let mut table = Table::new(header).right_aligned(&[1, 2, 3, 4]);
    for Changed { path, diff } in files.iter().take(MOST_FILES) {
        let mut row = vec![path.clone()];
        row.extend(RowChange::ALL.iter().map(|&change| grouped(diff.count(change))));
        row.push(format!(
            "+{} -{}",
            grouped(diff.solutions_added),
            grouped(diff.solutions_removed)
        ));
        table.row(row);
    }
    table
}

fn add_file(page: &mut Page, Changed { path, diff }: &Changed) {
    match diff.change {
        FileChange::Changed => page.heading(path),
        other => page.heading(format!("{path} ({other})")),
    };
    page.line(counts(diff));
    for (field, [was, is]) in &diff.header {
        page.line(format!("The {} changes from {was} to {is}.", field.replace('_', " ")));
    }
    if diff.sizes.is_empty() {
        return;
    }
    // What is lost or changed needs a reviewer's eye more than what is new.
    let mut rows: Vec<&RowDiff> = diff.sizes.iter().collect();
    let order = [RowChange::Removed, RowChange::Repointed, RowChange::Added, RowChange::Retimed];
    rows.sort_by_key(|row| order.iter().position(|&change| change == row.change));
    let mut table = Table::new(["size", "change", "efficiency", "solution"]);
    for row in rows.iter().take(MOST_ROWS) {
        table.row([
            text::size_or_range(&row.size),
            word(row.change).to_owned(),
            efficiency(row),
            solution(row),
        ]);
    }
    page.gap().table(table);
    text::hint_at_rest(page, MOST_ROWS, rows.len());
}

fn word(change: RowChange) -> &'static str {
    if change == RowChange::Repointed { "re-pointed" } else { change.name() }
}

fn counts(diff: &FileDiff) -> String {
    let mut sizes = Vec::new();
    for &change in RowChange::ALL {
        if diff.count(change) > 0 {
            sizes.push(format!("{} {}", grouped(diff.count(change)), word(change)));
        }
    }
    let sizes = if sizes.is_empty() { "as before".to_owned() } else { sizes.join(", ") };
    let added = grouped(diff.solutions_added);
    format!(
        "Sizes: {sizes}. Solutions: {added} added, {} removed.",
        grouped(diff.solutions_removed)
    )
}

fn efficiency(row: &RowDiff) -> String {
    let figures =
        [&row.old, &row.new].into_iter().flatten().map(|side| text::figure(side.efficiency));
    figures.collect::<Vec<_>>().join(" -> ")
}

fn solution(row: &RowDiff) -> String {
    if row.parameters.is_empty() {
        let choice: Option<&Choice> = row.new.as_ref().or(row.old.as_ref());
        return text::name(choice.and_then(|choice| choice.name.as_deref()));
    }
    let mut keys: Vec<&String> = row.parameters.keys().collect();
    keys.sort_by_key(|key| {
        let rank = TELLING.iter().position(|telling| telling == key).unwrap_or(TELLING.len());
        (rank, !row.tuned.contains(key))
    });
    let mut changes = Vec::new();
    for key in keys.iter().take(MOST_PARAMETERS) {
        let [was, is] = &row.parameters[*key];
        changes.push(format!("{key} {was} -> {is}"));
    }
    if keys.len() > MOST_PARAMETERS {
        changes.push(format!("and {} more", keys.len() - MOST_PARAMETERS));
    }
    changes.join(", ")
}
