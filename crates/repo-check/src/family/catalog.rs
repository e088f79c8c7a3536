//! The hip-tests catalog.

use std::path::Path;

use diagnostics::{ReadError, Rule, Source};
use hip_catalog::Files;
use yamldoc::Schema;

use super::{Candidate, Family, Findings};
use crate::{Checker, Options};

pub(super) struct Catalog;

impl Family for Catalog {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        hip_catalog::detect(&file.outline) || (file.is_named && is_in_catalog(file.path))
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        check_files(&files_around(source, checker)?, checker)
    }

    fn schema(&self, _: Option<&Source>, options: &Options) -> Schema {
        hip_catalog::schema(&options.catalog)
    }

    fn prelude(&self, source: &Source, checker: &Checker) -> Option<Source> {
        files_around(source, checker)
            .ok()?
            .definitions()
            .filter(|definitions| *definitions != source)
            .cloned()
    }

    fn rules(&self) -> Vec<&'static Rule> {
        hip_catalog::rules::ALL.to_vec()
    }
}

fn is_in_catalog(file: &Path) -> bool {
    let folder = file.parent().unwrap_or(Path::new(""));
    let catalog = if folder.ends_with("unit") { folder.join("..") } else { folder.to_owned() };
    matches!(super::extension(file).as_str(), "yaml" | "yml")
        && hip_catalog::detect_folder(&catalog)
}

/// The files that this one is read with.
fn files_around(source: &Source, checker: &Checker) -> Result<Files, ReadError> {
    let mut files = match source.is_stdin() {
        true => Files::of_group(source.clone()),
        false => Files::around(source)?,
    };
    checker.options.unsaved.iter().chain([source]).for_each(|text| files.replace(text));
    Ok(files)
}

pub(crate) fn check_files(files: &Files, checker: &Checker) -> Result<Findings, ReadError> {
    let options = &checker.options;
    let (catalog, diagnostics) = hip_catalog::parse_files(files, &options.catalog).into_parts();
    let mut findings = Findings { diagnostics, ..Findings::default() };
    let Some(catalog) = catalog else { return Ok(findings) };
    findings.count("group", catalog.groups().len());
    findings.count("test", catalog.tests().count());
    if let Some(ci) = &checker.ci {
        ci.check_tests(&catalog, &mut findings.diagnostics);
    }
    // Entries that could not be read would all look missing.
    let is_complete = !findings.diagnostics.iter().any(hip_catalog::stops_generator);
    if is_complete && let Some(folder) = &options.catalog_sources {
        let found = hip_catalog::sources::check(&catalog, folder, options.source_options)?;
        findings.diagnostics.extend(found);
    }
    Ok(findings)
}
