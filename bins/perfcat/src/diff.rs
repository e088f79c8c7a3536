//! `diff`: what changed between two catalogs.

use std::collections::{BTreeMap, HashSet};

use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, joined};
use hip_catalog::diff::{Changed, Diff, SkipChange};
use hip_catalog::{Catalog, Files, Options, SkipTarget, Test};

use crate::args::{self, CatalogPath};
use crate::git::Commit;
use crate::input;
use crate::output::hint_at_rest;

/// Keeps a large change within the size of a pull request comment.
const MOST_ROWS: usize = 50;

pub(crate) fn run(arguments: &args::Diff) -> Result {
    let named_first = CatalogPath { path: arguments.old.clone() }.files()?;
    let old_files;
    let new_files;
    if let Some(reference) = &arguments.base {
        let (old, new) = Commit::find_sides(reference, named_first.root())?;
        old_files = named_first.read_from(&old)?;
        new_files = match new {
            Some(new) => named_first.read_from(&new)?,
            None => named_first,
        };
    } else {
        old_files = named_first;
        new_files = CatalogPath { path: arguments.new.clone() }.files()?;
    }
    let old = accept_quietly(&old_files)?;
    let new = input::accept(&new_files)?;
    let diff = Diff::between(&old, &new);
    gfxspec_cli::print_report(arguments.format, &diff, || page(&diff))
}

/// What is past mending is worth a word only if it keeps the old side from being read.
fn accept_quietly(files: &Files) -> Result<Catalog> {
    let (catalog, found) = hip_catalog::parse_files(files, &Options::default()).into_parts();
    if let Some(catalog) = catalog
        && !found.iter().any(hip_catalog::stops_generator)
    {
        return Ok(catalog);
    }
    input::accept(files)
}

fn page(diff: &Diff<'_>) -> Page {
    let mut page = Page::new();
    if diff.is_empty() {
        page.line("No test was added, removed, moved, skipped or enabled.");
    }
    add_skips(&mut page, "Newly skipped on", "reason", &diff.skipped);
    add_skips(&mut page, "Enabled again on", "former reason", &diff.enabled);
    let renamed: HashSet<&str> =
        diff.renamed.iter().flat_map(|pair| [pair.old, pair.new]).collect();
    for (title, tests) in [("Added", &diff.added), ("Removed", &diff.removed)] {
        let mut others = tests.clone();
        others.retain(|test| !renamed.contains(test.name()));
        add_tests(&mut page, title, &others);
    }
    let mut table = Table::new(["before", "after"]);
    for pair in diff.renamed.iter().take(MOST_ROWS) {
        table.row([pair.old, pair.new]);
    }
    add_section(&mut page, "Renamed", table, diff.renamed.len());
    add_changes(&mut page, "Levels changed", &diff.levels, |levels| joined(*levels, ", "));
    add_changes(&mut page, "Moved to another group", &diff.groups, ToString::to_string);
    add_changes(&mut page, "Tags changed", &diff.tags, |tags| tags.join(", "));
    add_changes(&mut page, "Required features changed", &diff.requires, |names| names.join(", "));
    page
}

fn add_skips(
    page: &mut Page,
    title: &str,
    column: &str,
    by_target: &BTreeMap<SkipTarget, Vec<SkipChange<'_>>>,
) {
    for (target, changes) in by_target {
        let mut table = Table::new(["test", column]);
        for change in changes.iter().take(MOST_ROWS) {
            table.row([change.test, change.reason.unwrap_or_default().trim()]);
        }
        add_section(page, &format!("{title} {target}"), table, changes.len());
    }
}

fn add_tests(page: &mut Page, title: &str, tests: &[&Test]) {
    let mut table = Table::new(["test", "group", "levels", "skipped on"]);
    for test in tests.iter().take(MOST_ROWS) {
        let levels = joined(test.levels(), ", ");
        let targets = joined(test.skip_targets(), ", ");
        table.row([test.name(), test.group(), &levels, &targets]);
    }
    add_section(page, title, table, tests.len());
}

fn add_changes<T>(
    page: &mut Page,
    title: &str,
    changes: &[Changed<'_, T>],
    show: impl Fn(&T) -> String,
) {
    let mut table = Table::new(["test", "before", "after"]);
    for change in changes.iter().take(MOST_ROWS) {
        table.row([change.test, &show(&change.old), &show(&change.new)]);
    }
    add_section(page, title, table, changes.len());
}

/// `table` has the first of so many `tests`.
fn add_section(page: &mut Page, title: &str, table: Table, tests: usize) {
    if tests > 0 {
        page.heading(format!("{title}: {}", counted(tests, "test"))).table(table);
        hint_at_rest(page, tests, MOST_ROWS);
    }
}
