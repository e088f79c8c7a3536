//! `triage`: from the results of some runs to an edit.

use std::fs::File;
use std::io;
use std::path::Path;

use gfxspec_cli::{Failure, Page, Result, RowFormat, Table};
use gfxspec_words::{all_of, counted, grouped};
use hip_catalog::ReadError;
use hip_catalog::edit::disable_and_lift;
use hip_catalog::triage::{Outcome, Run, RunError, Triage};
use hip_catalog::{Catalog, Test};

use crate::args::{self, CatalogPath, TriageFormat};
use crate::output::hint_at_rest;
use crate::{edit, input};

/// Keeps a night in which everything failed within the size of a pull request comment.
const MOST_MARKDOWN_ROWS: usize = 100;
/// So many failures, if they are most of the tests too, say more of the machine than of the tests.
const MASS_FAILURE: usize = 20;

pub(crate) fn run(arguments: &args::Triage) -> Result {
    let path = CatalogPath { path: arguments.catalog.clone() };
    let catalog = path.load()?;
    input::warn_of_unlisted_gpus([&arguments.on]);
    let mut runs = Vec::new();
    for results in &arguments.results {
        runs.push(read(results)?);
    }
    let triage = Triage::of(&catalog, &runs, &arguments.on);
    let failed = triage.names(Outcome::Failed).len();
    if failed >= MASS_FAILURE && 2 * failed > triage.tests {
        gfxspec_cli::warn(
            "most tests failed; look at the machine and the build before you skip them",
        );
    }

    if arguments.disable || arguments.lift {
        change(arguments, &path, &catalog, &triage)?;
    }
    if arguments.diff {
        return Ok(());
    }
    match arguments.format {
        TriageFormat::Text => {
            let mut page = page(&triage, arguments, usize::MAX);
            add_next(&mut page, &triage, arguments);
            gfxspec_cli::print_page(&page)
        }
        TriageFormat::Markdown => {
            gfxspec_cli::print(page(&triage, arguments, MOST_MARKDOWN_ROWS).to_markdown())
        }
        TriageFormat::Json => gfxspec_cli::print_rows(RowFormat::Json, &triage.rows, Page::new),
        TriageFormat::Jsonl => gfxspec_cli::print_rows(RowFormat::Jsonl, &triage.rows, Page::new),
        TriageFormat::Csv => gfxspec_cli::print_rows(RowFormat::Csv, &triage.rows, Page::new),
    }
}

/// Of the tests that never ended.
const MOST_NAMED: usize = 10;

fn read(path: &Path) -> Result<Run> {
    if path.is_dir() {
        return Err(Failure::usage(format!(
            "{} is a folder; name each run's file, and the catalog with --catalog",
            path.display()
        )));
    }
    let run = if path == Path::new("-") {
        Run::read(io::stdin().lock())
    } else {
        Run::read(File::open(path).map_err(|cause| ReadError::new(path, cause))?)
    };
    let name = path.display();
    let run = match run {
        Ok(run) => run,
        Err(RunError::Unreadable(cause)) => return Err(ReadError::new(path, cause).into()),
        Err(error) => return Err(Failure::input(format!("{name}: {error}"))),
    };
    if !run.unfinished().is_empty() {
        let mut tests = all_of(run.unfinished().iter().take(MOST_NAMED));
        if run.unfinished().len() > MOST_NAMED {
            tests += &format!(" ({} in all)", run.unfinished().len());
        }
        gfxspec_cli::warn(&format!("{name} ends with no result for {tests}, which may have hung"));
    }
    if run.unstarted() > 0 {
        let tests = counted(run.unstarted(), "test");
        gfxspec_cli::warn(&format!(
            "{name}: CTest could not start {tests}; that is no failure here"
        ));
    }
    Ok(run)
}

fn change(
    arguments: &args::Triage,
    path: &CatalogPath,
    catalog: &Catalog,
    triage: &Triage,
) -> Result {
    let target = &arguments.on;
    let mut reason = "";
    let mut outcomes = Vec::new();
    if let Some(given) = &arguments.reason {
        reason = edit::reason(given)?;
        outcomes.push(Outcome::Failed);
    }
    if arguments.flaky {
        outcomes.push(Outcome::Flaky);
    }
    let to_disable = triage.to_disable(&outcomes, catalog, target);
    let to_lift = if arguments.lift { triage.names(Outcome::Liftable) } else { Vec::new() };
    let planned = edit::write_or_show(path, arguments.diff, &mut |files| {
        disable_and_lift(files, &to_disable, &to_lift, target, reason)
    })?;

    let paths = planned.paths();
    if paths.is_empty() {
        gfxspec_cli::note("there is nothing to change");
    } else if !arguments.diff {
        gfxspec_cli::note(&format!(
            "disabled {} on {target} and lifted {}, in {}",
            counted(to_disable.len(), "test"),
            counted(to_lift.len(), "skip"),
            paths.join(", ")
        ));
    }
    let after = planned.catalog()?;
    if !to_disable.is_empty() {
        let skips = after.find_all(&to_disable)?.into_iter().map(Test::disabled);
        edit::remark_on_skips(std::slice::from_ref(target), skips);
    }
    for test in after.find_all(&to_lift)? {
        if let Some(cause) = test.skip_covering(target) {
            gfxspec_cli::warn(&format!("`{}` is still skipped there: it is {cause}", test.name()));
        }
    }
    Ok(())
}

fn page(triage: &Triage, arguments: &args::Triage, most_rows: usize) -> Page {
    let mut page = Page::new();
    page.line(format!(
        "{} on {}, of {}.",
        counted(arguments.results.len(), "run"),
        arguments.on,
        counted(triage.tests, "test")
    ));
    if triage.rows.is_empty() {
        page.line("No test failed, and no skip can be lifted.");
    }
    for rows in triage.rows.chunk_by(|one, next| one.outcome == next.outcome) {
        let meaning = match rows[0].outcome {
            Outcome::Failed => "in every run",
            Outcome::Flaky => "failed in some runs, or before a retry",
            Outcome::Liftable => "disabled there, yet passed every time",
            _ => "failed, with no entry in the catalog",
        };
        let mut table = Table::new(["name", "outcome", "runs", "failures"]).right_aligned(&[2, 3]);
        for row in rows.iter().take(most_rows) {
            table.row([&row.name, row.outcome.name(), &grouped(row.runs), &grouped(row.failures)]);
        }
        page.heading(format!("{} {}: {meaning}", grouped(rows.len()), rows[0].outcome))
            .table(table);
        hint_at_rest(&mut page, rows.len(), most_rows);
    }
    page
}

fn add_next(page: &mut Page, triage: &Triage, arguments: &args::Triage) {
    let has = |outcome| !triage.names(outcome).is_empty();
    page.gap();
    if (has(Outcome::Failed) || has(Outcome::Flaky)) && !arguments.disable {
        page.hint("--disable --reason TEXT skips the failed ones, and with --flaky those too.");
    }
    if has(Outcome::Liftable) && !arguments.lift {
        page.hint("--lift enables the liftable ones.");
    }
    if has(Outcome::Unknown) {
        page.hint("`perfcat check --sources DIR --fix` adds missing entries.");
    }
}
