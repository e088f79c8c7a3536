//! `check`: what `gfxspec check` says of a catalog, and what only its sources can tell.

use std::path::Path;

use gfxspec_cli::Result;
use gfxspec_words::{counted, tally};
use hip_catalog::Files;
use hip_catalog::edit::add_missing;
use repo_check::{Checker, Kind};

use crate::args::Check;
use crate::{edit, input};

pub(crate) fn run(arguments: &Check) -> Result {
    if let Some(sources) = &arguments.sources
        && (arguments.fix || arguments.diff)
    {
        add_missing_entries(arguments, sources)?;
        if arguments.diff {
            return Ok(());
        }
    }
    let mut path = arguments.catalog.or_default()?;
    if path.is_dir() {
        // Where there is no catalog, reading one gives the message for that.
        path = match Files::locate(&path) {
            Some(root) => root,
            None => Files::find(&path)?.root().to_owned(),
        };
    }
    let checker = Checker::for_path(&path, |options| {
        options.kind = Some(Kind::Catalog);
        options.catalog.require_reasons = arguments.require_reasons;
        options.catalog_sources.clone_from(&arguments.sources);
        options.source_options.require_entries = arguments.require_entries;
        options.source_options.report_stale = arguments.stale;
    });
    let report = checker.map_err(input::failure)?.check_paths(&[path], |_, _| ());
    let found = &report.diagnostics;
    let Some(catalog) = report.families.get(&Kind::Catalog) else {
        // Nothing could be read, so there is nothing to sum up.
        return gfxspec_cli::verdict(found, &report.unreadable);
    };
    let tests = counted(catalog.count("test"), "test");
    let summary =
        format!("Checked {tests}: {}\n", tally(found.error_count(), found.warning_count()));
    gfxspec_cli::conclude_check(found, &report.unreadable, arguments.format, summary)
}

fn add_missing_entries(arguments: &Check, sources: &Path) -> Result {
    let mut count = 0;
    let planned = edit::write_or_show(&arguments.catalog, arguments.diff, &mut |files| {
        let added = add_missing(files, sources)?;
        count = added.names.len();
        Ok(added.changes)
    })?;
    if count > 0 && !arguments.diff {
        gfxspec_cli::note(&format!(
            "added {} to {}",
            counted(count, "test"),
            planned.paths().join(", ")
        ));
    }
    Ok(())
}
