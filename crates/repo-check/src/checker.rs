//! Checking files in parallel, and putting their findings together.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use ci_matrix::KnownRunners;
use diagnostics::words::one_of;
use diagnostics::{Diagnostics, ReadError, Rule, Severity, Source};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;
use yamldoc::{Dialect, Loader, Outline};

use crate::ci::Ci;
use crate::family::{self, Candidate, Findings};
use crate::ignores::Ignores;
use crate::walk::{Unit, Walk};
use crate::{Baseline, Kind, Level, Options, Report, rules};

/// How much of a file is read to tell whether it is library logic, which runs to many megabytes.
const FIRST_LOOK: u64 = 4096;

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

/// A checked document's kind, if it has one, and its findings. `None` for a file that is skipped.
type Outcome = Result<Option<(Option<Kind>, Findings)>, ReadError>;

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
        walk.units.sort();
        walk.units.dedup();
        let done = AtomicUsize::new(0);
        let check = |unit: &Unit| {
            let outcome = self.check_unit(unit);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, walk.units.len());
            outcome
        };
        let outcomes = walk.units.par_iter().with_max_len(1).map(check).collect();
        self.report(
            outcomes,
            Report { skipped: walk.skipped, unreadable: walk.unreadable, ..Report::default() },
        )
    }

    /// Checks one text as if it were a named file. The text need not be saved.
    pub fn check_source(&self, source: &Source) -> Report {
        self.report(vec![self.check_named(source)], Report::default())
    }

    fn check_unit(&self, unit: &Unit) -> Outcome {
        let is_wanted = |kind: &Kind| self.options.kind.is_none_or(|wanted| wanted == *kind);
        match unit {
            Unit::Named(path) if path == Path::new("-") => self.check_named(&Source::read_stdin()?),
            Unit::Named(path) => self.check_named(&Source::read(path)?),
            Unit::Catalog(_) if !is_wanted(&Kind::Catalog) => Ok(None),
            Unit::Catalog(folder) => {
                Ok(Some((Some(Kind::Catalog), family::check_catalog_folder(folder, self)?)))
            }
            Unit::Found(path) => {
                let file = File::open(path).map_err(|cause| ReadError::new(path, cause))?;
                let start = Source::from_reader(path, file.take(FIRST_LOOK))?;
                if tensile_config::is_library_logic(&Outline::of(start.text())) {
                    return Ok(None);
                }
                let source = Source::read(path)?;
                // A file over the limit has no text, so its start must tell its kind.
                let kind = detect(if source.is_text() { &source } else { &start }, false)
                    .filter(is_wanted);
                kind.map(|kind| Ok((Some(kind), self.check_as(kind, &source)?))).transpose()
            }
        }
    }

    fn check_named(&self, source: &Source) -> Outcome {
        Ok(Some(match self.options.kind.or_else(|| detect(source, true)) {
            Some(kind) => (Some(kind), self.check_as(kind, source)?),
            None => (
                None,
                Findings { diagnostics: unknown_kind(source), files: 1, ..Findings::default() },
            ),
        }))
    }

    fn check_as(&self, kind: Kind, source: &Source) -> Result<Findings, ReadError> {
        let mut findings = kind.family().check(source, self)?;
        if Ignores::are_in(source) {
            findings.with_ignores.push(source.clone());
        }
        Ok(findings)
    }

    fn report(&self, outcomes: Vec<Outcome>, mut report: Report) -> Report {
        let (mut documents, mut matrices) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(Some((kind, mut findings))) => {
                    matrices.extend(findings.matrix.take());
                    documents.push((kind, findings));
                }
                Ok(None) => report.skipped += 1,
                Err(error) => report.unreadable.push(error),
            }
        }
        let mut joint = Findings::default();
        ci_matrix::compare_labels(&Vec::from_iter(&matrices), &mut joint.diagnostics);
        if let Some(ci) = &self.ci {
            ci.report_missing_data(&self.options.rocprofv3, &mut joint.diagnostics);
        }
        documents.push(((!matrices.is_empty()).then_some(Kind::GpuMatrix), joint));

        // A comment may silence a finding of another document, so all are heard before any is unused.
        let (mut ignores, mut baseline) = (Ignores::default(), self.baseline.clone());
        for (_, findings) in &mut documents {
            findings.diagnostics.retain(|finding| !ignores.silence(finding));
        }
        for (kind, mut findings) in documents {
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
            report.add(kind, findings);
        }
        report.diagnostics.sort();
        report
    }

    fn apply_levels(&self, found: &mut Diagnostics) {
        found.retain(|finding| {
            let severity = match self.options.levels.get(finding.rule().id()) {
                Some(Level::Off) => return false,
                _ if self.options.denies_warnings => Severity::Error,
                Some(Level::Warning) => Severity::Warning,
                Some(Level::Error) => Severity::Error,
                None => finding.severity(),
            };
            finding.with_severity(severity);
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
        idle.extend(
            self.options.known_runners.is_none().then_some(&ci_matrix::rules::UNKNOWN_RUNNER),
        );
        idle
    }
}

fn detect(source: &Source, is_named: bool) -> Option<Kind> {
    let file = Candidate {
        path: source.path(),
        text: source.text(),
        outline: Outline::of(source.text()),
        is_named,
    };
    // Prose may have lines that look like keys; of the families, only rocprofv3 reads text files.
    Kind::of(&file).filter(|&kind| {
        is_named
            || kind == Kind::RocprofInput
            || !matches!(family::extension(file.path).as_str(), "txt" | "text")
    })
}

/// A syntax error is likelier to be the cause than anything else, so it is shown too.
fn unknown_kind(source: &Source) -> Diagnostics {
    if tensile_config::is_library_logic(&Outline::of(source.text())) {
        let mut out = Diagnostics::new();
        out.report(
            &rules::UNKNOWN_KIND,
            source.start(),
            "this is a Tensile library logic file, which a tuning run writes, not a config",
        )
        .with_help("check the tuning config that made it");
        return out;
    }
    let (_, mut out) = Loader::new(source, Dialect::Libyaml).parse().into_parts();
    out.retain(|finding| finding.rule() == &yamldoc::rules::SYNTAX_ERROR || !source.is_text());
    if source.is_text() {
        out.report(
            &rules::UNKNOWN_KIND,
            source.start(),
            "the kind of this file cannot be told from its top-level keys",
        )
        .with_help(format!("if it is one of them, pass `--kind` with {}", one_of(Kind::ALL)));
    }
    out
}
