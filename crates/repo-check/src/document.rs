//! What is checked in one piece: a file, or a catalog's folder.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use diagnostics::words::one_of;
use diagnostics::{Diagnostics, ReadError, Severity, Source, Span, suggest};
use hip_catalog::Files;
use yamldoc::{Dialect, Loader, Outline};

use crate::family::{self, Candidate, Findings};
use crate::walk::Unit;
use crate::{Checker, Kind, ignores, rules};

/// How much of a file is read to tell whether it is library logic, which runs to many megabytes.
const FIRST_LOOK: u64 = 4096;

#[derive(Clone)]
pub(crate) enum Document {
    /// A file that the user named may be of no kind.
    File(Option<Kind>, Source),
    Catalog(Files),
}

impl Document {
    /// `None` for a file that is skipped.
    pub(crate) fn open(unit: &Unit, wanted: Option<Kind>) -> Result<Option<Self>, ReadError> {
        let is_wanted = |kind: &Kind| wanted.is_none_or(|wanted| wanted == *kind);
        Ok(match unit {
            Unit::Named(path) if path == Path::new("-") => {
                Some(Self::named(Source::read_stdin()?, wanted))
            }
            Unit::Named(path) => Some(Self::named(Source::read(path)?, wanted)),
            Unit::Catalog(_) if !is_wanted(&Kind::Catalog) => None,
            Unit::Catalog(folder) => Some(Self::Catalog(Files::find(folder)?)),
            Unit::Found(path) => {
                let file = File::open(path).map_err(|cause| ReadError::new(path, cause))?;
                let start = Source::from_reader(path, file.take(FIRST_LOOK))?;
                if tensile_config::is_library_logic(&Outline::of(start.text())) {
                    return Ok(None);
                }
                let source = Source::read(path)?;
                // A file over the limit has no text, so its start must tell its kind.
                let kind = detect(if source.is_text() { &source } else { &start }, false);
                let is_shown = kind.map_or_else(
                    || {
                        wanted.is_none()
                            && (is_mangled_config(&source) || misspelt_key(&source).is_some())
                    },
                    |kind| is_wanted(&kind),
                );
                is_shown.then_some(Self::File(kind, source))
            }
        })
    }

    pub(crate) fn named(source: Source, kind: Option<Kind>) -> Self {
        Self::File(kind.or_else(|| detect(&source, true)), source)
    }

    /// The files that belong to it, and that a fix may change.
    pub(crate) fn sources(&self) -> Vec<&Source> {
        match self {
            Self::File(_, source) => vec![source],
            Self::Catalog(files) => files.sources().collect(),
        }
    }

    /// Puts a new text in the place of one of its files.
    pub(crate) fn replace(&mut self, new: Source) {
        match self {
            Self::File(_, source) => *source = new,
            Self::Catalog(files) => files.replace(&new),
        }
    }

    pub(crate) fn check(&self, checker: &Checker) -> Result<Findings, ReadError> {
        let (kind, findings) = match self {
            Self::File(Some(kind), source) => (Some(*kind), kind.family().check(source, checker)?),
            Self::File(None, source) => {
                (None, Findings { diagnostics: unknown_kind(source), ..Findings::default() })
            }
            Self::Catalog(files) => (Some(Kind::Catalog), family::check_catalog(files, checker)?),
        };
        let sources = self.sources();
        let with_ignores = sources
            .iter()
            .copied()
            .filter(|source| kind.is_some() && ignores::are_in(source))
            .cloned()
            .collect();
        let files = sources.iter().map(|source| source.path().to_owned()).collect();
        Ok(Findings { kind, files, with_ignores, ..findings })
    }
}

/// `is_named` is for a file that the user named, of which less evidence will do.
pub(crate) fn detect(source: &Source, is_named: bool) -> Option<Kind> {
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

/// Damage can hide a file's kind. It must not hide the file from a walk.
fn is_mangled_config(source: &Source) -> bool {
    const TELLING: [&str; 7] =
        ["BenchmarkProblems:", "_trace:", "pmc:", "\"pmc\"", "“pmc”", "rocprofv3:", "os-release:"];
    !matches!(family::extension(source.path()).as_str(), "txt" | "text")
        && TELLING.iter().any(|word| source.text().contains(word))
        && (yamldoc::is_damaged(source) || has_lookalikes(source))
}

/// A top-level key that would tell the file's kind but for a slip, and what it was meant to be.
fn misspelt_key(source: &Source) -> Option<(Span, &'static str)> {
    let text = source.text();
    let outline = Outline::of(text);
    let is_like_workflow = text.contains("runs-on:");
    for section in outline.sections() {
        if !section.is_list() && !is_like_workflow {
            continue;
        }
        // A matrix's key goes on after the word, as in `matrix-ci`.
        let word = section.key().split(['-', '_']).next().unwrap_or_default();
        let Some(meant) = suggest::surest(word, ["jobs", "matrix"]) else { continue };
        if meant == word {
            continue;
        }
        let start = outline.offset_of(*section);
        let mended = [&text[..start], meant, &text[start + word.len()..]].concat();
        // Trying more than one would cost a pass over the file for each.
        detect(&source.with_text(&mended), false)?;
        return Some((source.span(start..start + word.len()), meant));
    }
    None
}

fn has_lookalikes(source: &Source) -> bool {
    let parsed = || Loader::new(source, Dialect::Libyaml).parse();
    !source.text().is_ascii()
        && parsed()
            .diagnostics()
            .iter()
            .any(|finding| finding.rule() == &yamldoc::rules::LOOKALIKE_CHARACTER)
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
        .set_help("check the tuning config that made it");
        return out;
    }
    let (_, mut out) = Loader::new(source, Dialect::Libyaml).parse().into_parts();
    out.retain(|finding| {
        finding.is_error() || finding.rule() == &yamldoc::rules::LOOKALIKE_CHARACTER
    });
    if yamldoc::is_damaged(source) {
        let mut cause = Diagnostics::new();
        yamldoc::explain_damage(source, &mut cause);
        cause.retain(|finding| finding.set_severity(Severity::Error).is_error());
        return cause;
    }
    if let Some((word, meant)) = misspelt_key(source) {
        let message =
            format!("`{}` is not `{meant}`, so nothing under this key is read", word.text());
        out.report(&rules::UNKNOWN_KIND, &word, message).respell(word.text(), meant);
    } else if source.is_text() {
        out.report(
            &rules::UNKNOWN_KIND,
            source.start(),
            "the kind of this file cannot be told from its top-level keys",
        )
        .set_help(format!("if it is one of them, pass `--kind` with {}", one_of(Kind::ALL)));
    }
    out
}
