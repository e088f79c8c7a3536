//! What is checked in one piece: a file, or a catalog's folder.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gfxspec_diagnostics::{ReadError, Source};
use hip_catalog::Files;

use crate::family::{self, Findings, Origin};
use crate::walk::Unit;
use crate::{Checker, Kind, across, detect, ignores};

/// How much of a file is read to tell whether it is passed over. Such files run to many megabytes.
const FIRST_LOOK: u64 = 4096;

#[derive(Clone)]
pub(crate) enum Document {
    /// A file that the user named may be of no kind.
    File(Option<Kind>, Source, Origin),
    Catalog(Files),
}

impl Document {
    /// `None` for a file that is skipped.
    pub(crate) fn open(unit: &Unit, wanted: Option<Kind>) -> Result<Option<Self>, ReadError> {
        match unit {
            Unit::Named(path) if path == Path::new("-") => {
                Ok(Some(Self::named(Source::read_stdin()?, wanted)))
            }
            Unit::Named(path) => Ok(Some(Self::named(read(path)?, wanted))),
            Unit::Catalog(_) if wanted.is_some_and(|kind| kind != Kind::Catalog) => Ok(None),
            Unit::Catalog(folder) => Ok(Some(Self::Catalog(Files::find(folder)?))),
            Unit::Found(path) => Self::found(path, wanted),
        }
    }

    pub(crate) fn named(source: Source, kind: Option<Kind>) -> Self {
        let kind = kind.or_else(|| detect::kind_of(&source, Origin::Named));
        Self::File(kind, source, Origin::Named)
    }

    fn found(path: &Path, wanted: Option<Kind>) -> Result<Option<Self>, ReadError> {
        let start = read_start(path)?;
        if detect::passed_over(&start).is_some() {
            return Ok(None);
        }
        let source = read(path)?;
        // A file over the limit has no text, so its start must tell its kind.
        let telling = if source.is_text() { &source } else { &start };
        let kind = detect::kind_of(telling, Origin::Found);
        let is_shown = match wanted {
            Some(_) => kind == wanted,
            None => kind.is_some() || detect::is_hidden_config(&source),
        };
        if !is_shown {
            return Ok(None);
        }
        Ok(Some(Self::File(kind, source, Origin::Found)))
    }

    /// The files that belong to it, and that a fix may change.
    pub(crate) fn sources(&self) -> Vec<&Source> {
        match self {
            Self::File(_, source, _) => vec![source],
            Self::Catalog(files) => files.sources().collect(),
        }
    }

    /// Puts a new text in the place of one of its files.
    pub(crate) fn replace(&mut self, new: Source) {
        match self {
            Self::File(kind, source, origin) => {
                // Mending a top-level key can make it a config.
                if kind.is_none() {
                    *kind = detect::kind_of(&new, *origin);
                }
                *source = new;
            }
            Self::Catalog(files) => files.replace(&new),
        }
    }

    pub(crate) fn check(&self, checker: &Checker) -> Result<Findings, ReadError> {
        let mut findings = match self {
            Self::File(Some(kind), source, Origin::Named) => {
                kind.family().check(source, &checker.options)?
            }
            Self::File(Some(kind), source, Origin::Found) => {
                kind.family().check_found(source, &checker.options)?
            }
            Self::File(None, source, _) => Findings::new(detect::explain_unknown_kind(source)),
            Self::Catalog(files) => family::check_catalog(files, &checker.options)?,
        };
        findings.facts =
            across::compare_with_ci(findings.facts, checker, &mut findings.diagnostics);
        findings.kind = self.kind();
        for source in self.sources() {
            findings.files.push(source.path().to_owned());
            // In a file of no kind no rule has run, so every comment would seem unused.
            if findings.kind.is_some() && ignores::are_in(source) {
                findings.with_ignores.push(source.clone());
            }
        }
        Ok(findings)
    }

    fn kind(&self) -> Option<Kind> {
        match self {
            Self::File(kind, ..) => *kind,
            Self::Catalog(_) => Some(Kind::Catalog),
        }
    }
}

fn read_start(path: &Path) -> Result<Source, ReadError> {
    let file = File::open(path).map_err(|cause| ReadError::new(path, cause))?;
    Source::from_reader(path, file.take(FIRST_LOOK))
}

fn read(path: &Path) -> Result<Source, ReadError> {
    let source = Source::read(path)?;
    // A pipe cannot be read again.
    if !source.is_text() && path.is_file() {
        let start = read_start(path)?;
        if family::all().any(|family| family.may_be_large(start.text())) {
            return Source::read_large(path);
        }
    }
    Ok(source)
}
