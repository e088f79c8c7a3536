//! The hip-tests catalog.

use std::path::Path;

use gfxspec_diagnostics::{ReadError, Rule, Source};
use hip_catalog::{Files, rules};
use yamldoc::Schema;

use super::{Candidate, Family, Findings, Origin};
use crate::{Error, Options};

pub(super) struct Catalog;

impl Family for Catalog {
    fn prepare(&self, options: &mut Options) -> Result<(), Error> {
        options.catalog.check_portability = true;
        Ok(())
    }

    fn detect(&self, file: &Candidate<'_>) -> bool {
        hip_catalog::detect(&file.outline)
            || (file.origin == Origin::Named && is_in_catalog(file.path))
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        check_files(&files_around(source, options)?, options)
    }

    fn schema(&self, _: Option<&Source>, options: &Options) -> Schema {
        hip_catalog::schema(&options.catalog)
    }

    fn prelude(&self, source: &Source, options: &Options) -> Option<Source> {
        let files = files_around(source, options).ok()?;
        let definitions = files.definitions()?;
        if definitions == source { None } else { Some(definitions.clone()) }
    }

    fn rules(&self) -> Vec<&'static Rule> {
        rules::ALL.to_vec()
    }

    fn idle_rules(&self, options: &Options) -> Vec<&'static Rule> {
        if options.catalog_sources.is_none() {
            return vec![&rules::SKIP_ON_QUOTED_NAME, &rules::STALE_ENTRY];
        }
        if !options.source_options.report_stale {
            return vec![&rules::STALE_ENTRY];
        }
        Vec::new()
    }
}

fn is_in_catalog(file: &Path) -> bool {
    let folder = file.parent().unwrap_or(Path::new(""));
    let catalog = if folder.ends_with("unit") { folder.join("..") } else { folder.to_owned() };
    matches!(super::extension(file).as_str(), "yaml" | "yml")
        && hip_catalog::detect_folder(&catalog)
}

/// The files that this one is read with.
fn files_around(source: &Source, options: &Options) -> Result<Files, ReadError> {
    let mut files =
        if source.is_stdin() { Files::of_group(source.clone()) } else { Files::around(source)? };
    for unsaved in &options.unsaved {
        files.replace(unsaved);
    }
    files.replace(source);
    Ok(files)
}

pub(crate) fn check_files(files: &Files, options: &Options) -> Result<Findings, ReadError> {
    let (catalog, diagnostics) = hip_catalog::parse_files(files, &options.catalog).into_parts();
    let mut findings = Findings::new(diagnostics);
    let Some(catalog) = catalog else { return Ok(findings) };
    findings.count("group", catalog.groups().len());
    findings.count("test", catalog.tests().count());
    // Entries that could not be read would all look missing.
    let is_complete = !findings.diagnostics.iter().any(hip_catalog::stops_generator);
    if is_complete && let Some(folder) = &options.catalog_sources {
        let found = hip_catalog::sources::check(&catalog, folder, options.source_options)?;
        findings.diagnostics.extend(found);
    }
    findings.facts.catalog = Some(catalog);
    Ok(findings)
}
