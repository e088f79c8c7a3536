//! Checking documents with one set of options, and putting their findings together.

use std::path::Path;

use ci_matrix::KnownRunners;
use diagnostics::{Diagnostic, Diagnostics, ReadError, Rule, Severity, Source};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use settings::Ignores;

use crate::ci::Ci;
use crate::document::Document;
use crate::family::{self, Findings};
use crate::{Baseline, Kind, Level, Options, Report, ignores, rules};

/// Checks files with one set of [`Options`], whose own files it has read.
#[derive(Debug)]
pub struct Checker {
    pub(crate) options: Options,
    pub(crate) matrix_options: ci_matrix::Options,
    pub(crate) ci: Option<Ci>,
    pub(crate) excluded: Gitignore,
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
    /// A settings file cannot be used.
    #[error(transparent)]
    Settings(#[from] settings::Error),
    /// An option's own value is wrong.
    #[error("{0}")]
    Invalid(String),
}

/// `None` for a file that is skipped.
pub(crate) type Outcome = Result<Option<Findings>, ReadError>;

impl Checker {
    /// Reads the files that the options name.
    pub fn new(mut options: Options) -> Result<Self, Error> {
        for path in &options.counter_defs {
            diagnostics::Checked::new(
                Some(()),
                options.rocprofv3.add_counters(&Source::read(path)?),
            )
            .into_result()?;
        }
        if let Some(conflict) = options.tensile.conflict() {
            return Err(Error::Invalid(conflict.to_string()));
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

    /// A checker with the settings that hold for `path`. `adjust` may override them, as flags do.
    pub fn for_path(path: &Path, adjust: impl FnOnce(&mut Options)) -> Result<Self, Error> {
        let mut options = Options::from_settings(&settings::for_path(path)?)?;
        adjust(&mut options);
        Self::new(options)
    }

    /// Checks one text as if it were a named file. The text need not be saved.
    pub fn check_source(&self, source: &Source) -> Report {
        let document = Document::named(source.clone(), self.options.kind);
        let mut report = Report::default();
        self.add_to_report(vec![self.check(&document).map(Some)], &mut report);
        report.diagnostics.sort();
        report
    }

    pub(crate) fn is_excluded(&self, file: &Path) -> bool {
        let below_root =
            file.canonicalize().ok().filter(|real| real.starts_with(self.excluded.path()));
        below_root
            .is_some_and(|real| self.excluded.matched_path_or_any_parents(real, false).is_ignore())
    }

    pub(crate) fn check(&self, document: &Document) -> Result<Findings, ReadError> {
        match self.options.fix {
            Some(most) => crate::fix::fix(self, document, most),
            None => document.check(self),
        }
    }

    /// Those findings that neither a comment nor a level switches off. A baseline does not count:
    /// it says what need not fail, not what must stay.
    pub(crate) fn unsilenced(&self, found: &Diagnostics) -> Diagnostics {
        let mut ignores = Ignores::default();
        let mut kept = found.clone();
        kept.retain(|finding| !ignores.silence(finding) && !self.is_off(finding));
        kept.sort();
        kept
    }

    pub(crate) fn add_to_report(&self, outcomes: Vec<Outcome>, report: &mut Report) {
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
        let mut ignores = Ignores::default();
        for findings in &mut documents {
            findings.diagnostics.retain(|finding| !ignores.silence(finding));
        }
        let mut baseline = self.baseline.clone();
        for mut findings in documents {
            for source in &findings.with_ignores {
                ignores::report_unused(
                    &mut ignores,
                    source,
                    &self.idle_rules(),
                    &mut findings.diagnostics,
                );
            }
            findings.diagnostics.sort();
            findings.diagnostics.retain(|finding| {
                if self.is_off(finding) {
                    return false;
                }
                // The baseline knows a finding by its own severity, so levels come after it.
                if baseline.as_mut().is_some_and(|known| known.excuse(finding)) {
                    report.known += 1;
                    return false;
                }
                finding.set_severity(self.severity_of(finding));
                true
            });
            report.add(findings);
        }
    }

    fn is_off(&self, finding: &Diagnostic) -> bool {
        self.options.levels.get(finding.rule().id()) == Some(&Level::Off)
    }

    fn severity_of(&self, finding: &Diagnostic) -> Severity {
        if self.options.deny_warnings {
            return Severity::Error;
        }
        match self.options.levels.get(finding.rule().id()) {
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Error) => Severity::Error,
            _ => finding.severity(),
        }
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
        if self.options.catalog_sources.is_none() || !self.options.source_options.report_stale {
            idle.push(&hip_catalog::rules::STALE_ENTRY);
        }
        if self.options.tensile.architectures.is_empty() {
            idle.extend([
                &tensile_tune::rules::NO_KERNEL,
                &tensile_config::rules::UNSUITED_INSTRUCTION,
            ]);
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
