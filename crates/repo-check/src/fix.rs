//! Applying the fixes of one document's findings, in memory, until none is left.
//!
//! A fix is made from one finding, without a view of the others. So the document is checked again
//! after each round, and a fix that did harm is found by halving and left out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use diagnostics::{Diagnostic, Edit, Fix, ReadError, Rule, Safety, Source};
use yamldoc::{Dialect, Loader, rules};

use crate::Checker;
use crate::document::Document;
use crate::family::Findings;

/// No real file comes near this. It bounds the time that a hostile one takes.
const MOST_CHECKS: usize = 200;

/// A fix that brings one of these about has broken the file, or made one value replace another.
static SIGNS_OF_HARM: [&Rule; 4] = [
    &rules::SYNTAX_ERROR,
    &rules::DUPLICATE_KEY,
    &rules::WRONG_SHAPE,
    &tensile_config::rules::OVERRIDDEN_PARAMETER,
];

/// A file, and its text with the fixes applied. Nothing has been written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FixedFile {
    /// The file as it is. [`Source::encode`] gives the bytes to write for `text`.
    pub source: Source,
    /// The new text.
    pub text: String,
    /// How many findings were mended on the way.
    pub fixes: usize,
    /// The first file of its document.
    document: PathBuf,
}

impl FixedFile {
    /// Whether both are of one document, such as a catalog, and so must be written together.
    /// Such files follow each other in a [`Report`](crate::Report).
    pub fn belongs_with(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

/// A document at some point of being fixed.
struct State {
    document: Document,
    findings: Findings,
}

struct Fixer<'a> {
    checker: &'a Checker,
    checks: usize,
}

/// The findings that remain, with the changes.
pub(crate) fn fix(
    checker: &Checker,
    original: &Document,
    most: Safety,
) -> Result<Findings, ReadError> {
    let mut fixer = Fixer { checker, checks: 0 };
    let mut state = State { findings: original.check(checker)?, document: original.clone() };
    let (hasher, mut seen, mut fixed) = (RandomState::new(), HashMap::new(), HashMap::new());
    let texts = |document: &Document| {
        hasher.hash_one(Vec::from_iter(document.sources().iter().map(|source| source.text())))
    };
    // Two users of one anchor may each undo the other's fix. Stopping where that circle starts
    // makes a second run change nothing.
    loop {
        if let Some(before_circle) = seen.insert(texts(&state.document), fixed.clone()) {
            fixed = before_circle;
            break;
        }
        let mut round = fixer.round(&state, Safety::Safe)?;
        if round.is_none() && most > Safety::Safe {
            round = fixer.round(&state, Safety::Unsafe)?;
        }
        let Some((next, mended)) = round else { break };
        mended.into_iter().for_each(|path| *fixed.entry(path).or_default() += 1);
        state = next;
    }

    let State { document, mut findings } = state;
    let old_sources = original.sources();
    for (&old, new) in old_sources.iter().zip(document.sources()) {
        if old.text() != new.text() {
            findings.changes.push(FixedFile {
                source: old.clone(),
                text: new.text().to_owned(),
                fixes: fixed[old.path()],
                document: old_sources[0].path().to_owned(),
            });
        }
    }

    findings.diagnostics.retain(|finding| {
        // What is left was refused, unless the work was cut short and a second run will go on.
        if fixer.checks < MOST_CHECKS && finding.fix().is_some_and(|fix| fix.safety() <= most) {
            finding.set_fix(None);
        }
        true
    });
    Ok(findings)
}

impl Fixer<'_> {
    /// Applies what it can of the fixes of that safety, and gives the file of each. `None` if not one.
    fn round(
        &mut self,
        state: &State,
        safety: Safety,
    ) -> Result<Option<(State, Vec<PathBuf>)>, ReadError> {
        let shown = self.checker.unsilenced(&state.findings.diagnostics);
        let mut owned: HashSet<&Path> =
            state.document.sources().into_iter().map(Source::path).collect();
        // A catalog is read whole, even if the settings exclude some of its files.
        if matches!(state.document, Document::Catalog(_)) {
            owned.retain(|path| !self.checker.is_excluded(path));
        }
        let offered = shown.iter().filter(|finding| {
            let source = finding.span().source();
            finding.fix().is_some_and(|fix| fix.safety() == safety)
                && source.is_lossless()
                && owned.contains(source.path())
        });
        let mut pending = vec![offered.collect::<Vec<&Diagnostic>>()];
        let (mut accepted, mut result) = (Vec::new(), None);
        while let Some(batch) =
            pending.pop().filter(|batch| !batch.is_empty() && self.checks < MOST_CHECKS)
        {
            let trial = without_conflicts(accepted.iter().chain(&batch).copied());
            if trial.len() == accepted.len() {
                continue;
            }
            match self.attempt(state, &trial, safety)? {
                Some(next) => (result, accepted) = (Some(next), trial),
                None if batch.len() == 1 => {}
                None => {
                    pending.extend(batch.chunks(batch.len().div_ceil(2)).rev().map(<[_]>::to_vec))
                }
            }
        }
        let files = accepted.iter().map(|finding| finding.span().source().path().to_owned());
        Ok(result.map(|next| (next, files.collect())))
    }

    /// The state after the fixes of these findings, unless they do harm.
    fn attempt(
        &mut self,
        state: &State,
        findings: &[&Diagnostic],
        safety: Safety,
    ) -> Result<Option<State>, ReadError> {
        self.checks += 1;
        let mut document = state.document.clone();
        for old in state.document.sources() {
            let own =
                findings.iter().filter(|finding| finding.span().source().path() == old.path());
            let edits: Vec<Edit> = own.flat_map(|finding| edits_of(finding)).cloned().collect();
            if edits.is_empty() {
                continue;
            }
            let Ok(new) = Edit::apply(old.text(), &edits).map(|text| old.with_text(&text)) else {
                return Ok(None);
            };
            if safety == Safety::Safe
                && reading(old).is_some_and(|before| Some(before) != reading(&new))
            {
                return Ok(None);
            }
            document.replace(new);
        }
        let findings = document.check(self.checker)?;
        let count = |of: &Findings, rule: &Rule| {
            of.diagnostics.iter().filter(|finding| finding.rule() == rule).count()
        };
        // What is safe may still bring to light a fault that an error had hidden.
        let signs = &SIGNS_OF_HARM[..if safety == Safety::Safe { 1 } else { SIGNS_OF_HARM.len() }];
        let is_worse =
            signs.iter().any(|rule| count(&findings, rule) > count(&state.findings, rule));
        Ok((!is_worse).then_some(State { document, findings }))
    }
}

/// What a YAML reader makes of the text, key order included.
fn reading(source: &Source) -> Option<String> {
    // A template's `@NAME@` may start a value, which YAML does not allow.
    let filled = Source::new(source.path(), source.text().replace('@', "_"));
    let (document, _) = Loader::new(&filled, Dialect::Libyaml).parse().into_parts();
    Some(document?.root().to_value().to_string())
}

fn edits_of(finding: &Diagnostic) -> &[Edit] {
    finding.fix().map_or(&[], Fix::edits)
}

/// Drops each finding whose fix overlaps or touches that of an earlier one. The next round has it.
fn without_conflicts<'a>(findings: impl Iterator<Item = &'a Diagnostic>) -> Vec<&'a Diagnostic> {
    let mut taken: BTreeMap<(&Path, usize), usize> = BTreeMap::new();
    let is_free = |finding: &&'a Diagnostic| {
        let (path, ranges) =
            (finding.span().source().path(), edits_of(finding).iter().map(Edit::range));
        let is_free = ranges.clone().all(|range| {
            let before = taken.range((path, 0)..=(path, range.end)).next_back();
            before.is_none_or(|(_, &end)| end < range.start)
        });
        if is_free {
            taken.extend(ranges.map(|range| ((path, range.start), range.end)));
        }
        is_free
    };
    findings.filter(is_free).collect()
}
