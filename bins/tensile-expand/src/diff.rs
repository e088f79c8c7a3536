//! `diff`: what an edit does.

use std::path::Path;

use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, grouped};
use tensile_config::diff::{Delta, Diff, GroupChange, Pair, ValuesChange};
use tensile_config::{Dialect, Edition, GroupId};

use crate::args::Reading;
use crate::text::listing;
use crate::{input, units};

pub(crate) fn run(old: &Path, new: &Path, reading: &Reading, format: ReportFormat) -> Result {
    // Both are read first, so that the faults of one do not hide the other's.
    let old = input::load(old, reading);
    let new = input::load(new, reading);
    let diff = Diff::between(&old?, &new?);
    gfxspec_cli::print_report(format, &diff, || page(&diff))
}

fn page(diff: &Diff) -> Page {
    let mut page = Page::new();
    if diff.is_empty() {
        page.line("No differences: both configs try the same candidates at the same sizes.");
        return page;
    }
    if diff.dialect.differs() || diff.edition.differs() {
        let old = version_name(diff.dialect.old, diff.edition.old);
        let new = version_name(diff.dialect.new, diff.edition.new);
        page.line(format!("Dialect: {old} -> {new}"));
    }
    if !diff.globals.is_empty() {
        let mut table = Table::of_fields();
        for change in &diff.globals {
            add_values(&mut table, change);
        }
        page.heading("GlobalParameters").table(table);
    }
    for change in &diff.groups {
        add_group(&mut page, change);
    }
    page.heading(format!("Total candidates: {}", count_change(diff.candidates)));
    page
}

fn version_name(dialect: Dialect, edition: Option<Edition>) -> String {
    match edition {
        Some(edition) => format!("{dialect} {edition}"),
        None => dialect.to_string(),
    }
}

fn add_group(page: &mut Page, change: &GroupChange) {
    let GroupId { problem, group } =
        change.position.new.or(change.position.old).unwrap_or_default();
    let name = match (&change.problem_type.old, &change.problem_type.new) {
        (Some(old), Some(new)) if old != new => format!("{old} -> {new}"),
        (_, Some(name)) | (Some(name), None) => name.clone(),
        (None, None) => String::new(),
    };
    let mut table = Table::of_fields();
    if change.position.old.is_none() {
        table.field("added", extent(change.candidates.new, change.sizes.new));
    } else if change.position.new.is_none() {
        table.field("removed", extent(change.candidates.old, change.sizes.old));
    } else {
        add_changes(&mut table, change);
    }
    page.heading(format!("Problem {problem}, group {group}: {name}")).table(table);
}

fn extent(candidates: u128, sizes: u128) -> String {
    format!("{} x {}", counted(candidates, "candidate"), counted(sizes, "size"))
}

fn add_changes(table: &mut Table, change: &GroupChange) {
    for setting in &change.settings {
        add_values(table, setting);
    }
    add_delta(table, "Groups", &change.alternatives);
    if let Some(delta) = &change.changed_sizes {
        add_delta(table, "ProblemSizes", delta);
    } else {
        table.field("ProblemSizes", "changed, but too many to compare");
    }
    table.field("candidates", count_change(change.candidates));
    table.field("sizes", count_change(change.sizes));
    let Pair { old, new } = change.flop;
    table.field("work", format!("{} -> {}", units::flop(old), units::flop(new)));
}

fn side(values: &[impl ToString]) -> String {
    if values.is_empty() { "not set".to_owned() } else { listing(values) }
}

fn add_values(table: &mut Table, change: &ValuesChange) {
    if change.old.len().min(change.new.len()) <= 1 {
        table.field(&change.name, format!("{} -> {}", side(&change.old), side(&change.new)));
    } else {
        add_delta(table, &change.name, &change.delta());
    }
}

fn add_delta(table: &mut Table, name: &str, delta: &Delta<impl ToString>) {
    for (verb, items) in [("removed", &delta.removed), ("added", &delta.added)] {
        if !items.is_empty() {
            table.field(name, format!("{verb} {}", listing(items)));
        }
    }
}

fn count_change(Pair { old, new }: Pair<u128>) -> String {
    if old == new {
        return format!("{}, as before", grouped(old));
    }
    if old == 0 {
        return format!("0 -> {}", grouped(new));
    }
    let percent = (new as f64 / old as f64 - 1.0) * 100.0;
    format!("{} -> {} ({percent:+.0}%)", grouped(old), grouped(new))
}
