//! What the caller may decide, where the files do not.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gfxspec_diagnostics::{Safety, Source};
use gfxspec_settings::{Level, Settings};

use crate::Kind;

/// How to check. Portability is always checked, whatever the families' options say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The kind of every file that is named. In a folder, only files of this kind are checked.
    pub kind: Option<Kind>,
    /// For Tensile configs.
    pub tensile: tensile_config::Options,
    /// For catalogs.
    pub catalog: hip_catalog::Options,
    /// The `catch` folder, whose C++ sources each catalog is compared with.
    pub catalog_sources: Option<PathBuf>,
    /// How strict that comparison is.
    pub source_options: hip_catalog::sources::SourceOptions,
    /// For rocprofv3 inputs, and for the sets of job files.
    pub rocprofv3: rocprofv3_schema::Options,
    /// Files of counter definitions, to add to those of `rocprofv3`.
    pub counter_defs: Vec<PathBuf>,
    /// The matrix file, workflow or folder of workflows that says which GPUs CI has. With it, the
    /// rules of [`ci`](crate::ci) apply.
    pub ci_matrix: Option<PathBuf>,
    /// The file that lists the runner labels that there are.
    pub known_runners: Option<PathBuf>,
    /// Patterns, as in `.gitignore`, of paths that a walk leaves out.
    pub exclude: Vec<String>,
    /// The folder to which those patterns are relative. Empty for the working folder.
    pub root: PathBuf,
    /// Levels in place of the rules' own, by rule id.
    pub levels: BTreeMap<String, Level>,
    /// Whether every warning that is left becomes an error.
    pub deny_warnings: bool,
    /// A [`Baseline`](crate::Baseline) file, whose findings are left out.
    pub baseline: Option<PathBuf>,
    /// Fixes up to this safety are applied in memory, for findings in the baseline too. The report then has the
    /// [changes](crate::Report::changes), and the findings that remain.
    pub fix: Option<Safety>,
    /// Texts to read in the place of the files at their paths, where a checked file needs another.
    pub unsaved: Vec<Source>,
    /// For matrix files and workflows. The checker fills it in, from `known_runners`.
    pub(crate) matrix: ci_matrix::Options,
}

impl Options {
    /// The options that a settings file gives.
    pub fn from_settings(settings: &Settings) -> Result<Self, gfxspec_settings::Error> {
        let mut options = Self {
            ci_matrix: settings.ci_matrix.clone(),
            known_runners: settings.known_runners.clone(),
            exclude: settings.exclude.clone(),
            root: settings.root.clone(),
            levels: settings.rule_levels()?,
            baseline: settings.baseline.clone(),
            ..Self::default()
        };
        let (dialect, edition) = settings.tensile(None, None)?;
        options.tensile.dialect = dialect;
        options.tensile.edition = edition;
        options.rocprofv3.version = settings.rocprofv3_version(None)?.unwrap_or_default();
        options.rocprofv3.defines = settings.defines.clone();
        Ok(options)
    }

    /// Sets them up for [`Baseline::record`](crate::Baseline::record): no baseline hides a finding,
    /// and each keeps its own severity. Rules that are off stay off.
    pub fn for_recording(&mut self) {
        self.baseline = None;
        self.deny_warnings = false;
        self.levels.retain(|_, level| *level == Level::Off);
    }
}
