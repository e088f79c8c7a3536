//! `check`: what `gfxspec check` says of a catalog, and what only its sources can tell.

use std::path::Path;

use cli_common::{Failure, Result};
use diagnostics::words::{counted, tally};
use hip_catalog::sources::{self, SourceOptions};
use repo_check::{Checker, Kind, Options};

use crate::args::Check;
use crate::input;

pub(crate) fn run(arguments: &Check) -> Result {
    let path = arguments.catalog.or_default()?;
    let files = input::files_at(&path)?;
    let mut options = Options::from_settings(&settings::discover()?)?;
    (options.kind, options.catalog.require_reasons) =
        (Some(Kind::Catalog), arguments.require_reasons);
    let checker = Checker::new(options).map_err(|error| match error {
        repo_check::Error::Broken(found) => Failure::findings(&found),
        other => other.into(),
    })?;
    let mut report = match files.sources().next().filter(|_| path == Path::new("-")) {
        Some(source) => checker.check_source(source),
        None => checker.check_paths(&[path], |_, _| ()),
    };

    let (catalog, found) =
        hip_catalog::parse_files(&files, &hip_catalog::Options::default()).into_parts();
    // Entries that could not be read would all look missing.
    let is_complete = !found.iter().any(hip_catalog::stops_generator);
    if let Some((folder, catalog)) =
        arguments.sources.as_ref().zip(catalog.as_ref()).filter(|_| is_complete)
    {
        let mut options = SourceOptions::default();
        (options.require_entries, options.report_stale) =
            (arguments.require_entries, arguments.stale);
        report.diagnostics.extend(checker.shown(&sources::check(catalog, folder, options)?));
    }
    let (found, tests) =
        (&report.diagnostics, catalog.map_or(0, |catalog| catalog.tests().count()));
    let summary = format!(
        "Checked {}: {}\n",
        counted(tests, "test"),
        tally(found.error_count(), found.warning_count())
    );
    cli_common::conclude_check(found, &report.unreadable, arguments.format, summary)
}
