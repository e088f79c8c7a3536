//! From the path on the command line to a catalog.

use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Result};
use gfxspec_diagnostics::suggest;
use hip_catalog::{Catalog, Files, Options, SkipTarget};

use crate::args::CatalogPath;

impl CatalogPath {
    pub(crate) fn files(&self) -> Result<Files> {
        let path = self.or_default()?;
        if path == Path::new("-") {
            return Ok(Files::of_group(gfxspec_cli::read_source(&path)?));
        }
        Ok(Files::find(path)?)
    }

    pub(crate) fn or_default(&self) -> Result<PathBuf> {
        match &self.path {
            Some(path) => Ok(path.clone()),
            None => Ok(gfxspec_settings::discover()?.catalog.unwrap_or_else(|| ".".into())),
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

/// Prints the findings, and gives the catalog unless upstream's generator would fail on it.
pub(crate) fn accept(files: &Files) -> Result<Catalog> {
    let (catalog, found) = hip_catalog::parse_files(files, &Options::default()).into_parts();
    gfxspec_cli::print_findings(&found);
    if found.iter().any(hip_catalog::stops_generator) {
        return Err(Failure::reported());
    }
    catalog.ok_or_else(Failure::reported)
}

pub(crate) fn warn_of_unknown_features(catalog: &Catalog, features: &[String]) {
    let Some(declared) = catalog.features() else { return };
    for feature in features {
        if !declared.contains(feature) {
            warn_of_unknown("feature", feature, declared);
        }
    }
}

pub(crate) fn warn_of_unlisted_gpus<'a>(targets: impl IntoIterator<Item = &'a SkipTarget>) {
    for target in targets {
        if let Some(gpu) = target.unlisted_gpu() {
            gfxspec_cli::warn(&gpu.to_string());
        }
    }
}

/// The same for the value of `--arch`.
pub(crate) fn warn_of_unlisted_arch(arch: Option<&str>) {
    if let Some(name) = arch
        && let Ok(target) = SkipTarget::from_name(name)
    {
        warn_of_unlisted_gpus([&target]);
    }
}

/// A misspelt filter selects nothing, which must not pass for an answer.
pub(crate) fn warn_of_unknown(noun: &str, word: &str, known: impl IntoIterator<Item: AsRef<str>>) {
    let mut message = format!("the catalog has no {noun} `{word}`");
    if let Some(nearest) = suggest::closest(word, known) {
        message += &format!("; did you mean `{}`?", nearest.as_ref());
    }
    gfxspec_cli::warn(&message);
}
