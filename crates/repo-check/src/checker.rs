//! Checking files in parallel, and putting their findings together.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use ci_matrix::KnownRunners;
use diagnostics::{Diagnostics, ReadError, Rule, Severity, Source};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use crate::ci::Ci;
use crate::document::Document;
use crate::family::{self, Findings};
use crate::ignores::Ignores;
use crate::walk::{Unit, Walk};
use crate::{Baseline, Kind, Level, Options, Report, rules};

/// Checks files with one set of [`Options`], whose own files it has read.
#[derive(Debug)]
pub struct Checker {
    pub(crate) options: Options,
    pub(crate) matrix_options: ci_matrix::Options,
    pub(crate) ci: Option<Ci>,
    excluded: Gitignore,
    baseline: Option<Baseline>,
}

/// Why the options cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that they name cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A file that they name has errors.
    #[error("{0}")]
    Broken(#[from] Diagnostics),
    /// An option's own value is wrong.
    #[error("{0}")]
    Invalid(String),
}

/// `None` for a file that is skipped.
type Outcome = Result<Option<Findings>, ReadError>;

impl Checker {
    /// Reads the files that the options name.
    pub fn new(mut options: Options) -> Result<Self, Error> {
        for path in &options.counter_defs {
            diagnostics::Checked::new(
                Some(()),
                options.rocprofv3.counters.add(&Source::read(path)?),
            )
            .into_result()?;
        }
        if let Some(conflict) = options.tensile.conflict() {
            return Err(Error::Invalid(conflict));
        }
        (options.tensile.check_portability, options.catalog.check_portability) = (true, true);
        options.rocprofv3.check_portability = true;
        let mut matrix_options = ci_matrix::Options::default();
        matrix_options.check_portability = true;
        if let Some(path) = &options.known_runners {
            matrix_options.known_runners =
                Some(KnownRunners::parse(&Source::read(path)?).into_result()?);
        }

        let root = Path::new(".").join(&options.root);
        let mut excluded = GitignoreBuilder::new(
            root.canonicalize().map_err(|cause| ReadError::new(root, cause))?,
        );
        let invalid =
            |error: ignore::Error| Error::Invalid(format!("bad `exclude` pattern: {error}"));
        options
            .exclude
            .iter()
            .try_for_each(|pattern| excluded.add_line(None, pattern).map(drop))
            .map_err(invalid)?;
        let ci = options.ci_matrix.as_deref().map(Ci::load).transpose()?;
        let baseline = options.baseline.as_deref().map(Baseline::load).transpose()?;
        for id in options.levels.keys() {
            family::find_rule(id)
                .map_err(|why| Error::Invalid(format!("in the setting `rules`: {why}")))?;
        }
        Ok(Self {
            excluded: excluded.build().map_err(invalid)?,
            options,
            matrix_options,
            ci,
            baseline,
        })
    }

    /// Checks files, and what is below folders. A file that cannot be read does not stop the rest.
    ///
    /// `progress` is told how many documents are done, and how many there are.
    pub fn check_paths(&self, paths: &[PathBuf], progress: impl Fn(usize, usize) + Sync) -> Report {
        let mut walk = Walk::default();
        for path in paths {
            match self.options.kind {
                _ if !path.is_dir() => walk.units.push(Unit::Named(path.clone())),
                Some(Kind::Catalog) if hip_catalog::Files::find(path).is_ok() => {
                    walk.units.push(Unit::Catalog(path.clone()))
                }
                _ => walk.add_folder(path, &self.excluded),
            }
        }
        walk.drop_repeats();
        let done = AtomicUsize::new(0);
        let check = |unit: &Unit| {
            let document = Document::open(unit, self.options.kind);
            let outcome = document
                .and_then(|opened| opened.map(|document| self.check(&document)).transpose());
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, walk.units.len());
            outcome
        };
        gfxspec_threads::start();
        let outcomes = walk.units.par_iter().with_max_len(1).map(check).collect();
        self.report(
            outcomes,
            Report { skipped: walk.skipped, unreadable: walk.unreadable, ..Report::default() },
        )
    }

    /// Checks one text as if it were a named file. The text need not be saved.
    pub fn check_source(&self, source: &Source) -> Report {
        let document = Document::named(source.clone(), self.options.kind);
        self.report(vec![self.check(&document).map(Some)], Report::default())
    }

    pub(crate) fn is_excluded(&self, file: &Path) -> bool {
        let below_root =
            file.canonicalize().ok().filter(|real| real.starts_with(self.excluded.path()));
        below_root
            .is_some_and(|real| self.excluded.matched_path_or_any_parents(real, false).is_ignore())
    }

    fn check(&self, document: &Document) -> Result<Findings, ReadError> {
        match self.options.fix {
            Some(most) => crate::fix::fix(self, document, most),
            None => document.check(self),
        }
    }

    /// Those findings that no comment, level or baseline hides, each at its level.
    pub fn shown(&self, found: &Diagnostics) -> Diagnostics {
        let (mut ignores, mut baseline) =
            (Ignores::default(), self.baseline.as_ref().map(Baseline::excuser));
        let mut shown: Diagnostics =
            found.iter().filter(|finding| !ignores.silence(finding)).cloned().collect();
        shown.sort();
        self.apply_levels(&mut shown);
        shown.retain(|finding| !baseline.as_mut().is_some_and(|known| known.excuse(finding)));
        shown
    }

    fn report(&self, outcomes: Vec<Outcome>, mut report: Report) -> Report {
        let (mut documents, mut matrices) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(Some(mut findings)) => {
                    matrices.extend(findings.matrix.take());
                    documents.push(findings);
                }
                Ok(None) => report.skipped += 1,
                Err(error) => report.unreadable.push(error),
            }
        }
        let kind = (!matrices.is_empty()).then_some(Kind::GpuMatrix);
        let mut joint = Findings { kind, ..Findings::default() };
        ci_matrix::compare_labels(&Vec::from_iter(&matrices), &mut joint.diagnostics);
        if let Some(ci) = &self.ci {
            ci.report_missing_data(&self.options.rocprofv3, &mut joint.diagnostics);
        }
        documents.push(joint);

        // A comment may silence a finding of another document, so all are heard before any is unused.
        let (mut ignores, mut baseline) =
            (Ignores::default(), self.baseline.as_ref().map(Baseline::excuser));
        for findings in &mut documents {
            findings.diagnostics.retain(|finding| !ignores.silence(finding));
        }
        for mut findings in documents {
            for source in &findings.with_ignores {
                ignores.report_unused(source, &self.idle_rules(), &mut findings.diagnostics);
            }
            findings.diagnostics.sort();
            self.apply_levels(&mut findings.diagnostics);
            let before = findings.diagnostics.len();
            findings
                .diagnostics
                .retain(|finding| !baseline.as_mut().is_some_and(|known| known.excuse(finding)));
            report.known += before - findings.diagnostics.len();
            report.add(findings);
        }
        report.diagnostics.sort();
        report
    }

    fn apply_levels(&self, found: &mut Diagnostics) {
        found.retain(|finding| {
            let severity = match self.options.levels.get(finding.rule().id()) {
                Some(Level::Off) => return false,
                _ if self.options.deny_warnings => Severity::Error,
                Some(Level::Warning) => Severity::Warning,
                Some(Level::Error) => Severity::Error,
                None => finding.severity(),
            };
            finding.set_severity(severity);
            true
        });
    }

    /// The rules that cannot fire with these options.
    fn idle_rules(&self) -> Vec<&'static Rule> {
        let mut idle = Vec::new();
        if self.ci.is_none() {
            idle.extend([
                &rules::COUNTER_FAILS_IN_CI,
                &rules::TEST_NEVER_RUNS,
                &rules::UNTESTED_ARCHITECTURE,
            ]);
        }
        if self.options.rocprofv3.architectures.is_empty() {
            use rocprofv3_schema::rules::{OVERFULL_BLOCK, UNCHECKED_COUNTERS, UNKNOWN_COUNTER};
            idle.extend([&OVERFULL_BLOCK, &UNCHECKED_COUNTERS, &UNKNOWN_COUNTER]);
        }
        if self.options.tensile.edition.is_none() {
            idle.push(&tensile_config::rules::CHANGED_DATA_TYPE);
        }
        idle.extend(
            self.options.known_runners.is_none().then_some(&ci_matrix::rules::UNKNOWN_RUNNER),
        );
        idle
    }
}
