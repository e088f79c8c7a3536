//! The hip-tests catalog.

use std::path::Path;

use diagnostics::{ReadError, Rule, Source};
use hip_catalog::{Files, Options};

use super::{Candidate, Family, Findings};
use crate::Checker;
use crate::ignores::Ignores;

pub(super) struct Catalog;

impl Family for Catalog {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let catalog = if folder.ends_with("unit") { folder.join("..") } else { folder.to_owned() };
        hip_catalog::detect(&file.outline)
            || (file.is_named && hip_catalog::is_catalog_folder(&catalog))
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        let mut files = if source.path().is_file() {
            Files::find(source.path())?
        } else {
            Files::of_group(source.clone())
        };
        files.replace(source);
        Ok(Findings { files: 1, ..check_files(&files, checker) })
    }

    fn rules(&self) -> &'static [&'static Rule] {
        hip_catalog::rules::ALL
    }
}

/// A catalog is checked once, as a whole.
pub(crate) fn check_folder(folder: &Path, checker: &Checker) -> Result<Findings, ReadError> {
    let files = Files::find(folder)?;
    let with_ignores = files.sources().filter(|source| Ignores::are_in(source)).cloned().collect();
    Ok(Findings { with_ignores, ..check_files(&files, checker) })
}

fn check_files(files: &Files, checker: &Checker) -> Findings {
    let mut options = Options::default();
    options.check_portability = true;
    let findings = Findings::of(hip_catalog::parse_files(files, &options), |catalog, findings| {
        findings.count("group", catalog.groups().len());
        findings.count("test", catalog.tests().count());
        checker.ci.iter().for_each(|ci| ci.check_tests(&catalog, &mut findings.diagnostics));
    });
    Findings { files: files.sources().count(), ..findings }
}
