//! From the path on the command line to a catalog.

use std::path::{Path, PathBuf};

use cli_common::{Failure, Result};
use hip_catalog::{Catalog, Files, Options};

use crate::args::CatalogPath;

impl CatalogPath {
    pub(crate) fn files(&self) -> Result<Files> {
        files_at(&self.or_default()?)
    }

    pub(crate) fn or_default(&self) -> Result<PathBuf> {
        match &self.path {
            Some(path) => Ok(path.clone()),
            None => Ok(settings::discover()?.catalog.unwrap_or_else(|| ".".into())),
        }
    }

    pub(crate) fn load(&self) -> Result<Catalog> {
        accept(&self.files()?)
    }
}

pub(crate) fn failure(error: repo_check::Error) -> Failure {
    match error {
        repo_check::Error::Broken(found) => Failure::findings(&found),
        other => other.into(),
    }
}

fn files_at(path: &Path) -> Result<Files> {
    Ok(if path == Path::new("-") {
        Files::of_group(cli_common::read_source(path)?)
    } else {
        Files::find(path)?
    })
}

/// Prints the findings, and gives the catalog unless upstream's generator would fail on it.
pub(crate) fn accept(files: &Files) -> Result<Catalog> {
    let (catalog, found) = hip_catalog::parse_files(files, &Options::default()).into_parts();
    cli_common::print_findings(&found);
    catalog
        .filter(|_| !found.iter().any(hip_catalog::stops_generator))
        .ok_or_else(Failure::reported)
}

pub(crate) fn warn_of_unknown_features(catalog: &Catalog, features: &[String]) {
    if let Some(declared) = catalog.features() {
        warn_of_unknown("feature", features, || declared.iter().cloned());
    }
}

/// A misspelt filter selects nothing, which must not pass for an answer.
pub(crate) fn warn_of_unknown<I: Iterator<Item = String>>(
    noun: &str,
    given: &[String],
    known: impl Fn() -> I,
) {
    for word in given.iter().filter(|word| !known().any(|known| known == **word)) {
        let hint = diagnostics::suggest::closest(word, known())
            .map(|nearest| format!("; did you mean `{nearest}`?"));
        cli_common::warn(&format!(
            "the catalog has no {noun} `{word}`{}",
            hint.unwrap_or_default()
        ));
    }
}
