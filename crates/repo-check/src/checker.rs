//! Checking documents with one set of options, and putting their findings together.

use std::path::Path;

use gfxspec_diagnostics::{Diagnostic, Diagnostics, ReadError, Rule, Severity, Source};
use gfxspec_settings::Ignores;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::across::Facts;
use crate::ci::Ci;
use crate::document::Document;
use crate::family::{self, Findings};
use crate::{Baseline, Error, Level, Options, Report, across, ignores};

/// Checks files with one set of [`Options`], whose own files it has read.
#[derive(Debug)]
pub struct Checker {
    pub(crate) options: Options,
    pub(crate) ci: Option<Ci>,
    /// Of the files that give CI's machines. They are findings like any other, and stop no check.
    pub(crate) ci_errors: Diagnostics,
    pub(crate) excluded: Gitignore,
    baseline: Option<Baseline>,
}

/// `None` for a file that is skipped.
pub(crate) type Outcome = Result<Option<Findings>, ReadError>;

impl Checker {
    /// Reads the files that the options name.
    pub fn new(mut options: Options) -> Result<Self, Error> {
        for family in family::all() {
            family.prepare(&mut options)?;
        }
        let excluded = excluded_by(&options)?;
        let mut ci = None;
        let mut ci_errors = Diagnostics::new();
        if let Some(path) = &options.ci_matrix {
            let (machines, errors) = ci_matrix::load_machines_and_errors(path)?;
            ci_errors = errors;
            if machines.rows().next().is_some() {
                ci = Some(Ci::new(machines));
            }
        }
        let baseline = options.baseline.as_deref().map(Baseline::load).transpose()?;
        for id in options.levels.keys() {
            crate::find_rule(id).map_err(Error::UnknownRule)?;
        }
        Ok(Self { options, ci, ci_errors, excluded, baseline })
    }

    /// A checker with the settings that hold for `path`. `adjust` may override them, as flags do.
    pub fn for_path(path: &Path, adjust: impl FnOnce(&mut Options)) -> Result<Self, Error> {
        let mut options = Options::from_settings(&gfxspec_settings::for_path(path)?)?;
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
        let Ok(real) = file.canonicalize() else { return false };
        // The matcher panics on a path outside its root.
        real.starts_with(self.excluded.path())
            && self.excluded.matched_path_or_any_parents(real, false).is_ignore()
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
        let mut documents = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(Some(findings)) => documents.push(findings),
                Ok(None) => report.skipped += 1,
                Err(error) => report.unreadable.push(error),
            }
        }
        documents.push(self.compare(&documents));

        // A comment may silence a finding of another document, so all are heard before any is unused.
        let mut ignores = Ignores::default();
        for findings in &mut documents {
            findings.diagnostics.retain(|finding| !ignores.silence(finding));
        }
        let idle = self.idle_rules();
        let mut baseline = self.baseline.clone();
        for mut findings in documents {
            for source in &findings.with_ignores {
                ignores::report_unused(&mut ignores, source, &idle, &mut findings.diagnostics);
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

    /// The findings that belong to no one document.
    fn compare(&self, documents: &[Findings]) -> Findings {
        let facts: Vec<&Facts> = documents.iter().map(|document| &document.facts).collect();
        let mut joint = Findings::new(across::compare_documents(&facts, self));
        // They all point at matrix rows, so the summary counts them with the files that have those.
        let with_rows = documents.iter().find(|document| document.facts.matrix.is_some());
        joint.kind = with_rows.and_then(|document| document.kind);
        joint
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
        let mut idle = across::idle_rules(self);
        for family in family::all() {
            idle.extend(family.idle_rules(&self.options));
        }
        idle
    }
}

fn excluded_by(options: &Options) -> Result<Gitignore, Error> {
    // Joining turns the empty path into the working folder.
    let root = Path::new(".").join(&options.root);
    let real_root = root.canonicalize().map_err(|cause| ReadError::new(root, cause))?;
    let mut patterns = GitignoreBuilder::new(real_root);
    for pattern in &options.exclude {
        patterns.add_line(None, pattern).map_err(|cause| Error::BadPattern(cause.into()))?;
    }
    patterns.build().map_err(|cause| Error::BadPattern(cause.into()))
}
