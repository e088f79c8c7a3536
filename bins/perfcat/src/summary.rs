//! `summary`: how many tests there are, and where and why they are skipped.

use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::grouped;
use hip_catalog::report::{Counts, Summary};
use hip_catalog::{Catalog, Level};

use crate::output::hint_at_rest;

const MOST_TICKETS: usize = 20;

pub(crate) fn run(catalog: &Catalog, format: ReportFormat) -> Result {
    let summary = Summary::of(catalog);
    gfxspec_cli::print_report(format, &summary, || page(&summary))
}

fn page(summary: &Summary<'_>) -> Page {
    let mut page = Page::new();
    page.heading("Tests by group and level").table(groups(summary));
    page.heading("Platforms").table(platforms(summary));
    if !summary.targets.is_empty() {
        page.heading("Skips by target").table(targets(summary));
        page.heading("Skips by ticket").table(tickets(summary));
        hint_at_rest(&mut page, summary.tickets().len(), MOST_TICKETS);
    }
    page
}

fn groups(summary: &Summary<'_>) -> Table {
    let levels: Vec<&Level> = summary.total.levels.keys().copied().collect();
    let mut header = vec!["group".to_owned(), "tests".to_owned()];
    for level in &levels {
        header.push(format!("level {level}"));
    }
    header.push("skipped somewhere".to_owned());

    let number_columns: Vec<usize> = (1..header.len()).collect();
    let mut table = Table::new(header).right_aligned(&number_columns);
    for (name, counts) in summary.groups() {
        table.row(group_row(name, counts, &levels));
    }
    table.row(group_row("all", &summary.total, &levels));
    table
}

fn group_row(name: &str, counts: &Counts<'_>, levels: &[&Level]) -> Vec<String> {
    let mut row = vec![name.to_owned(), grouped(counts.tests)];
    for level in levels {
        row.push(grouped(counts.levels.get(level).copied().unwrap_or(0)));
    }
    row.push(grouped(counts.skipped));
    row
}

fn platforms(summary: &Summary<'_>) -> Table {
    let mut table = Table::new(["platform", "runs", "skips"]).right_aligned(&[1, 2]);
    for (platform, &skipped) in &summary.platforms {
        let runs = summary.total.tests - skipped;
        table.row([platform.to_string(), grouped(runs), grouped(skipped)]);
    }
    table
}

fn targets(summary: &Summary<'_>) -> Table {
    let mut table = Table::new(["target", "disabled", "unsupported"]).right_aligned(&[1, 2]);
    for (target, counts) in &summary.targets {
        table.row([target.to_string(), grouped(counts.disabled), grouped(counts.unsupported)]);
    }
    table
}

fn tickets(summary: &Summary<'_>) -> Table {
    let mut table = Table::new(["ticket", "tests", "such as"]).right_aligned(&[1]);
    for (ticket, tests) in summary.tickets().take(MOST_TICKETS) {
        table.row([ticket, &grouped(tests.len()), tests[0]]);
    }
    if let Some(first) = summary.without_ticket.first() {
        table.row(["no ticket", &grouped(summary.without_ticket.len()), first]);
    }
    table
}
