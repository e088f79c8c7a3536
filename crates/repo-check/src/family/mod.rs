//! The one trait through which the five families are met.

mod catalog;
mod matrix;
mod profjob;
mod rocprof;
mod tensile;

use std::path::{Path, PathBuf};

use ci_matrix::MatrixFile;
use diagnostics::{Checked, Diagnostics, ReadError, Rule, Source};
use yamldoc::{Outline, Schema};

use crate::{Checker, FixedFile, Options};
pub(crate) use catalog::check_files as check_catalog;

diagnostics::keywords! {
    /// A family of config files.
    pub enum Kind: "kind" {
        /// Tensile and TensileLite tuning configs.
        Tensile = "tensile",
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
const DETECTION_ORDER: [Kind; 5] =
    [Kind::Profjob, Kind::RocprofInput, Kind::Tensile, Kind::GpuMatrix, Kind::Catalog];

pub(crate) trait Family: Sync {
    fn detect(&self, file: &Candidate<'_>) -> bool;

    /// Fails only if another file that belongs to this one cannot be read.
    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError>;

    /// The shape of its files, or of this one.
    fn schema(&self, source: Option<&Source>, options: &Options) -> Schema;

    /// Another file whose anchors this one sees.
    fn prelude(&self, _: &Source, _: &Checker) -> Option<Source> {
        None
    }

    fn rules(&self) -> Vec<&'static Rule>;
}

/// A file whose kind is not known yet.
pub(crate) struct Candidate<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: &'a str,
    pub(crate) outline: Outline<'a>,
    /// Whether the user named it. Such a file is surely of some family, so less evidence will do.
    pub(crate) is_named: bool,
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
    /// Kept for the rules that compare matrix files.
    pub(crate) matrix: Option<MatrixFile>,
    pub(crate) changes: Vec<FixedFile>,
}

impl Findings {
    /// The findings of one file, with whatever `inspect` adds once it has the model.
    fn of<T>(checked: Checked<T>, inspect: impl FnOnce(T, &mut Self)) -> Self {
        let (model, diagnostics) = checked.into_parts();
        let mut findings = Self { diagnostics, ..Self::default() };
        if let Some(model) = model {
            inspect(model, &mut findings);
        }
        findings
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
            Self::Catalog => &catalog::Catalog,
            Self::RocprofInput => &rocprof::RocprofInput,
            Self::Profjob => &profjob::Profjob,
            Self::GpuMatrix => &matrix::GpuMatrix,
        }
    }
}

/// Every rule, under the family that it is for, or under `None` if it is for any or for several.
pub fn rule_sections() -> Vec<(Option<Kind>, Vec<&'static Rule>)> {
    let shared = [diagnostics::rules::ALL, yamldoc::rules::ALL, crate::rules::ALL].concat();
    std::iter::once((None, shared))
        .chain(Kind::ALL.iter().map(|&kind| (Some(kind), kind.family().rules())))
        .collect()
}

/// A file's extension in lower case, not counting a template's `.in`.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.strip_suffix(".in")
        .unwrap_or(&name)
        .rsplit_once('.')
        .map_or("", |(_, extension)| extension)
        .to_owned()
}

/// An id that no rule has. The message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule `{id}`; {}", nearest.map_or("`gfxspec explain` lists them".to_owned(), |near| format!("did you mean `{near}`?")))]
pub struct UnknownRule {
    id: String,
    nearest: Option<&'static str>,
}

/// The rule with this id.
pub fn find_rule(id: &str) -> Result<&'static Rule, UnknownRule> {
    let all: Vec<&Rule> = rule_sections().into_iter().flat_map(|(_, rules)| rules).collect();
    all.iter().copied().find(|rule| rule.id() == id).ok_or_else(|| {
        let nearest = diagnostics::suggest::closest(id, all.iter().map(|rule| rule.id()));
        UnknownRule { id: id.to_owned(), nearest }
    })
}
