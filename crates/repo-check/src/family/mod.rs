//! The one trait through which the six families are met.

mod catalog;
mod logic;
mod matrix;
mod profjob;
mod rocprof;
mod tensile;

use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostics, ReadError, Rule, Source};
use yamldoc::{Outline, Schema};

use crate::across::Facts;
use crate::{Error, FixedFile, Options};
pub(crate) use catalog::check_files as check_catalog;

gfxspec_diagnostics::keywords! {
    /// A family of config files.
    pub enum Kind: "kind" {
        /// Tensile and TensileLite tuning configs.
        Tensile = "tensile",
        /// The library logic that their runs write.
        TensileLogic = "tensile-logic",
        /// The hip-tests catalog.
        Catalog = "catalog",
        /// rocprofv3 input files.
        RocprofInput = "rocprof-input",
        /// Job files of the profiler benchmark.
        Profjob = "profjob",
        /// CI matrix files, and GitHub workflows.
        GpuMatrix = "gpu-matrix",
    }
}

/// The first that fits a file is its kind.
const DETECTION_ORDER: [Kind; 6] = [
    Kind::TensileLogic,
    Kind::Profjob,
    Kind::RocprofInput,
    Kind::Tensile,
    Kind::GpuMatrix,
    Kind::Catalog,
];

pub(crate) trait Family: Sync {
    /// Completes its part of the options, and reads the files that they name.
    fn prepare(&self, _: &mut Options) -> Result<(), Error> {
        Ok(())
    }

    fn detect(&self, file: &Candidate<'_>) -> bool;

    /// Whether a walk may take a `.txt` file for one of its own.
    fn reads_plain_text(&self) -> bool {
        false
    }

    /// Whether a file that starts so may be one of its own that is over the usual limit on size.
    fn may_be_large(&self, _: &str) -> bool {
        false
    }

    /// Knows, by its start, a file that lies among its configs and is none.
    fn passes_over(&self, _: &Outline<'_>) -> Option<PassedOver> {
        None
    }

    /// Words that give one of its files away, when damage keeps [`Family::detect`] from knowing it.
    fn telling_words(&self) -> &'static [&'static str] {
        &[]
    }

    /// Fails only if another file that belongs to this one cannot be read.
    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError>;

    /// The same for a file that a walk came upon, which the user did not ask about by name.
    fn check_found(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        self.check(source, options)
    }

    /// The shape of its files, or of this one.
    fn schema(&self, source: Option<&Source>, options: &Options) -> Schema;

    /// Another file whose anchors this one sees.
    fn prelude(&self, _: &Source, _: &Options) -> Option<Source> {
        None
    }

    fn rules(&self) -> Vec<&'static Rule>;

    /// Its rules that cannot fire with these options. A comment that ignores one is not unused.
    fn idle_rules(&self, _: &Options) -> Vec<&'static Rule> {
        Vec::new()
    }
}

pub(crate) fn all() -> impl Iterator<Item = &'static dyn Family> {
    DETECTION_ORDER.into_iter().map(Kind::family)
}

/// A file whose kind is not known yet.
pub(crate) struct Candidate<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: &'a str,
    pub(crate) outline: Outline<'a>,
    pub(crate) origin: Origin,
}

/// How a file came to be checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The user named it. Such a file is surely of some family, so less evidence will do.
    Named,
    /// A walk came upon it.
    Found,
}

/// What to tell a user who names a file that a walk passes over.
pub(crate) struct PassedOver {
    pub(crate) message: &'static str,
    pub(crate) help: &'static str,
}

/// What checking one document gives.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) kind: Option<Kind>,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) files: Vec<PathBuf>,
    /// What it holds, for the summary: nouns with their counts.
    pub(crate) contents: Vec<(&'static str, u128)>,
    /// Those of its files that have comments which silence rules.
    pub(crate) with_ignores: Vec<Source>,
    pub(crate) facts: Facts,
    pub(crate) changes: Vec<FixedFile>,
}

impl Findings {
    pub(crate) fn new(diagnostics: Diagnostics) -> Self {
        Self { diagnostics, ..Self::default() }
    }

    fn count(&mut self, noun: &'static str, count: usize) {
        self.contents.push((noun, count as u128));
    }
}

impl Kind {
    /// The shape of the family's files, for the versions that the options name.
    pub fn schema(self, options: &Options) -> Schema {
        self.family().schema(None, options)
    }

    pub(crate) fn of(file: &Candidate<'_>) -> Option<Self> {
        DETECTION_ORDER.into_iter().find(|kind| kind.family().detect(file))
    }

    pub(crate) fn family(self) -> &'static dyn Family {
        match self {
            Self::Tensile => &tensile::Tensile,
            Self::TensileLogic => &logic::TensileLogic,
            Self::Catalog => &catalog::Catalog,
            Self::RocprofInput => &rocprof::RocprofInput,
            Self::Profjob => &profjob::Profjob,
            Self::GpuMatrix => &matrix::GpuMatrix,
        }
    }
}

/// A file's extension in lower case, not counting a template's `.in`.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".in").unwrap_or(&name);
    match name.rsplit_once('.') {
        Some((_, extension)) => extension.to_owned(),
        None => String::new(),
    }
}
