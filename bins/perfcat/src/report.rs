//! `summary` and `diff`.

use std::collections::BTreeMap;
use std::fmt::Display;

use cli_common::{Page, ReportFormat, Result, Table};
use diagnostics::words::{counted, grouped, joined};
use hip_catalog::diff::{Changed, Diff, SkipChange};
use hip_catalog::report::{Counts, Summary};
use hip_catalog::{Catalog, Options, SkipTarget, Test};

use crate::args::{self, CatalogPath};
use crate::git::Commit;
use crate::input;

const MOST_TICKETS: usize = 20;
/// Keeps a large change within the size of a pull request comment.
const MOST_ROWS: usize = 50;

pub(crate) fn summary(catalog: &Catalog, format: ReportFormat) -> Result {
    let summary = Summary::of(catalog);
    cli_common::print_report(format, &summary, || summary_page(&summary))
}

fn summary_page(summary: &Summary<'_>) -> Page {
    let total = &summary.total;
    let levels = || total.levels.keys();
    let header = ["group".to_owned(), "tests".to_owned()]
        .into_iter()
        .chain(levels().map(|level| format!("level {level}")));
    let mut groups = Table::new(header.chain(["skipped somewhere".to_owned()]))
        .right_aligned(&Vec::from_iter(1..levels().len() + 3));
    let row =
        |name: &str, counts: &Counts<'_>| {
            let by_level = levels().map(|level| counts.levels.get(level).copied().unwrap_or(0));
            Vec::from_iter(std::iter::once(name.to_owned()).chain(
                [counts.tests].into_iter().chain(by_level).chain([counts.skipped]).map(grouped),
            ))
        };
    summary.groups().for_each(|(name, counts)| _ = groups.row(row(name, counts)));
    groups.row(row("all", total));

    let mut platforms = Table::new(["platform", "runs", "skips"]).right_aligned(&[1, 2]);
    for (platform, &skipped) in &summary.platforms {
        platforms.row([platform.to_string(), grouped(total.tests - skipped), grouped(skipped)]);
    }
    let mut targets = Table::new(["target", "disabled", "unsupported"]).right_aligned(&[1, 2]);
    for (target, counts) in &summary.targets {
        targets.row([target.to_string(), grouped(counts.disabled), grouped(counts.unsupported)]);
    }
    let mut tickets = Table::new(["ticket", "tests", "such as"]).right_aligned(&[1]);
    let no_ticket = Some(("no ticket", summary.without_ticket.as_slice()))
        .filter(|(_, tests)| !tests.is_empty());
    for (ticket, tests) in summary.tickets().take(MOST_TICKETS).chain(no_ticket) {
        tickets.row([ticket, grouped(tests.len()).as_str(), tests[0]]);
    }

    let mut page = Page::new();
    page.heading("Tests by group and level").table(groups).heading("Platforms").table(platforms);
    if !targets.is_empty() {
        page.heading("Skips by target").table(targets).heading("Skips by ticket").table(tickets);
        hint_at_rest(&mut page, summary.tickets().len(), MOST_TICKETS);
    }
    page
}

pub(crate) fn diff(arguments: &args::Diff) -> Result {
    let (old, new) = match &arguments.base {
        Some(reference) => {
            let new = CatalogPath { path: arguments.old.clone() }.files()?;
            (new.read_from(&Commit::find(reference, new.root())?)?, new)
        }
        None => (
            CatalogPath { path: arguments.old.clone() }.files()?,
            CatalogPath { path: arguments.new.clone() }.files()?,
        ),
    };
    // What is past mending is worth a word only if it keeps the old side from being read.
    let old = match hip_catalog::parse_files(&old, &Options::default()).into_parts() {
        (Some(catalog), found) if !found.iter().any(hip_catalog::stops_generator) => catalog,
        _ => input::accept(&old)?,
    };
    let new = input::accept(&new)?;
    let diff = Diff::between(&old, &new);
    cli_common::print_report(arguments.format, &diff, || diff_page(&diff))
}

fn diff_page(diff: &Diff<'_>) -> Page {
    let mut page = Page::new();
    if diff.is_empty() {
        page.line("No test was added, removed, moved, skipped or enabled.");
    }
    add_skips(&mut page, "Newly skipped on", "reason", &diff.skipped);
    add_skips(&mut page, "Enabled again on", "former reason", &diff.enabled);
    let describe = |test: &&Test| {
        vec![
            test.name().to_owned(),
            test.group().to_owned(),
            joined(test.levels(), ", "),
            joined(test.skip_targets(), ", "),
        ]
    };
    for (title, tests) in [("Added", &diff.added), ("Removed", &diff.removed)] {
        add_section(
            &mut page,
            title,
            &["test", "group", "levels", "skipped on"],
            tests.iter().map(describe).collect(),
        );
    }
    add_changes(&mut page, "Levels changed", &diff.levels, |levels| joined(*levels, ", "));
    add_changes(&mut page, "Moved to another group", &diff.groups, ToString::to_string);
    add_changes(&mut page, "Tags changed", &diff.tags, |tags| tags.join(", "));
    add_changes(&mut page, "Required features changed", &diff.requires, |features| {
        features.join(", ")
    });
    page
}

fn add_skips(
    page: &mut Page,
    title: &str,
    column: &str,
    by_target: &BTreeMap<SkipTarget, Vec<SkipChange<'_>>>,
) {
    for (target, changes) in by_target {
        let rows = changes.iter().map(|change| {
            vec![change.test.to_owned(), change.reason.unwrap_or_default().trim().to_owned()]
        });
        add_section(page, format!("{title} {target}"), &["test", column], rows.collect());
    }
}

fn add_changes<T>(
    page: &mut Page,
    title: &str,
    changes: &[Changed<'_, T>],
    show: impl Fn(&T) -> String,
) {
    let rows = changes
        .iter()
        .map(|change| vec![change.test.to_owned(), show(&change.old), show(&change.new)]);
    add_section(page, title, &["test", "before", "after"], rows.collect());
}

fn add_section(page: &mut Page, title: impl Display, header: &[&str], rows: Vec<Vec<String>>) {
    if !rows.is_empty() {
        let mut table = Table::new(header);
        rows.iter().take(MOST_ROWS).for_each(|row| _ = table.row(row));
        page.heading(format!("{title}: {}", counted(rows.len(), "test"))).table(table);
        hint_at_rest(page, rows.len(), MOST_ROWS);
    }
}

pub(crate) fn hint_at_rest(page: &mut Page, all: usize, shown: usize) {
    if all > shown {
        page.hint(format!("... and {} more: --format json has them all", grouped(all - shown)));
    }
}
