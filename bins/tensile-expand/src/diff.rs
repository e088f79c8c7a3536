//! `diff`: what an edit does.

use cli_common::{Page, ReportFormat, Result, Table};
use diagnostics::words::{counted, grouped};
use tensile_config::diff::{Delta, Diff, GroupChange, Pair, ValuesChange};
use tensile_config::{Config, Dialect, Edition, GroupId};

use crate::summary::listing;
use crate::units;

pub(crate) fn print(old: &Config, new: &Config, format: ReportFormat) -> Result {
    let diff = Diff::between(old, new);
    cli_common::print_report(format, &diff, || page(&diff))
}

fn page(diff: &Diff) -> Page {
    let mut page = Page::new();
    if diff.is_empty() {
        page.line("No differences: both configs try the same candidates at the same sizes.");
        return page;
    }
    if diff.dialect.differs() || diff.edition.differs() {
        let name = |dialect: Dialect, edition: Option<Edition>| {
            edition.map_or(dialect.to_string(), |edition| format!("{dialect} {edition}"))
        };
        page.line(format!(
            "Dialect: {} -> {}",
            name(diff.dialect.old, diff.edition.old),
            name(diff.dialect.new, diff.edition.new)
        ));
    }
    if !diff.globals.is_empty() {
        let mut table = Table::of_fields();
        diff.globals.iter().for_each(|change| add_values(&mut table, change));
        page.heading("GlobalParameters").table(table);
    }
    for change in &diff.groups {
        add_group(&mut page, change);
    }
    page.heading(format!("Total candidates: {}", count_change(diff.candidates)));
    page
}

fn add_group(page: &mut Page, change: &GroupChange) {
    let GroupId { problem, group } =
        change.position.new.or(change.position.old).unwrap_or_default();
    let extent = |candidates, sizes| {
        format!("{} x {}", counted(candidates, "candidate"), counted(sizes, "size"))
    };
    let title = format!("Problem {problem}, group {group}");
    let name = match (&change.problem_type.old, &change.problem_type.new) {
        (Some(old), Some(new)) if old != new => format!("{old} -> {new}"),
        (old, new) => new.as_ref().or(old.as_ref()).cloned().unwrap_or_default(),
    };
    let mut table = Table::of_fields();
    match change.position {
        Pair { old: None, .. } => {
            _ = table.field("added", extent(change.candidates.new, change.sizes.new))
        }
        Pair { new: None, .. } => {
            _ = table.field("removed", extent(change.candidates.old, change.sizes.old))
        }
        _ => {
            change.settings.iter().for_each(|setting| add_values(&mut table, setting));
            add_delta(&mut table, "Groups", &change.alternatives);
            match &change.changed_sizes {
                Some(delta) => add_delta(&mut table, "ProblemSizes", delta),
                None => _ = table.field("ProblemSizes", "changed, but too many to compare"),
            }
            table
                .field("candidates", count_change(change.candidates))
                .field("sizes", count_change(change.sizes));
            table.field(
                "work",
                format!("{} -> {}", units::flop(change.flop.old), units::flop(change.flop.new)),
            );
        }
    }
    page.heading(format!("{title}: {name}")).table(table);
}

fn add_values(table: &mut Table, change: &ValuesChange) {
    let side =
        |values: &[_]| if values.is_empty() { "not set".to_owned() } else { listing(values) };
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
    match old {
        _ if old == new => format!("{}, as before", grouped(old)),
        0 => format!("0 -> {}", grouped(new)),
        _ => format!(
            "{} -> {} ({:+.0}%)",
            grouped(old),
            grouped(new),
            (new as f64 / old as f64 - 1.0) * 100.0
        ),
    }
}
