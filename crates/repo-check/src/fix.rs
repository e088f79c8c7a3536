//! Applying the fixes of one document's findings, in memory, until none is left.
//!
//! A fix is made from one finding, without a view of the others. So the document is checked again
//! after each round, and a fix that did harm is found by halving and left out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostic, Edit, Fix, ReadError, Rule, Safety, Source};
use yamldoc::{Dialect, Loader, rules};

use crate::Checker;
use crate::document::Document;
use crate::family::Findings;

/// No real file comes near this. It bounds the time that a hostile one takes.
const MOST_CHECKS: usize = 200;

/// An unsafe fix that brings one of these about has broken the file, or made one value replace another.
static HARM_OF_UNSAFE_FIXES: [&Rule; 4] = [
    &rules::SYNTAX_ERROR,
    &rules::DUPLICATE_KEY,
    &rules::WRONG_SHAPE,
    &tensile_config::rules::OVERRIDDEN_PARAMETER,
];

/// A safe fix may bring to light a fault that an error had hidden, so only broken syntax counts.
static HARM_OF_SAFE_FIXES: [&Rule; 1] = [&rules::SYNTAX_ERROR];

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

/// What one round of fixes gave.
struct Round {
    state: State,
    /// The file of each fix that was applied.
    files: Vec<PathBuf>,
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
    let hasher = RandomState::new();
    // How many fixes each file has had: now, and at each earlier state of the texts.
    let mut fixed: HashMap<PathBuf, usize> = HashMap::new();
    let mut seen = HashMap::new();
    // Two users of one anchor may each undo the other's fix. Stopping where that circle starts
    // makes a second run change nothing.
    loop {
        let texts: Vec<&str> = state.document.sources().into_iter().map(Source::text).collect();
        if let Some(before_circle) = seen.insert(hasher.hash_one(texts), fixed.clone()) {
            fixed = before_circle;
            break;
        }
        let mut round = fixer.round(&state, Safety::Safe)?;
        if round.is_none() && most > Safety::Safe {
            round = fixer.round(&state, Safety::Unsafe)?;
        }
        let Some(round) = round else { break };
        for path in round.files {
            *fixed.entry(path).or_default() += 1;
        }
        state = round.state;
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
    /// Applies what it can of the fixes of that safety. `None` if not one.
    fn round(&mut self, state: &State, safety: Safety) -> Result<Option<Round>, ReadError> {
        let shown = self.checker.unsilenced(&state.findings.diagnostics);
        let mut pending = vec![self.offered(&state.document, &shown, safety)];
        let mut accepted = Vec::new();
        let mut result = None;
        while let Some(batch) = pending.pop() {
            if batch.is_empty() || self.checks >= MOST_CHECKS {
                break;
            }
            let trial = without_conflicts(accepted.iter().chain(&batch).copied());
            if trial.len() == accepted.len() {
                continue;
            }
            if let Some(next) = self.attempt(state, &trial, safety)? {
                result = Some(next);
                accepted = trial;
            } else if batch.len() > 1 {
                let (first_half, second_half) = batch.split_at(batch.len().div_ceil(2));
                pending.push(second_half.to_vec());
                pending.push(first_half.to_vec());
            }
        }
        let Some(state) = result else { return Ok(None) };
        let files = accepted.iter().map(|finding| path_of(finding).to_owned()).collect();
        Ok(Some(Round { state, files }))
    }

    /// The findings that have a fix of that safety, in a file that may be changed.
    fn offered<'a>(
        &self,
        document: &Document,
        shown: &'a [Diagnostic],
        safety: Safety,
    ) -> Vec<&'a Diagnostic> {
        let mut owned: HashSet<&Path> = document.sources().into_iter().map(Source::path).collect();
        // A catalog is read whole, even if the settings exclude some of its files.
        if matches!(document, Document::Catalog(_)) {
            owned.retain(|path| !self.checker.is_excluded(path));
        }
        let mut offered = Vec::new();
        for finding in shown {
            let source = finding.span().source();
            let has_fix = finding.fix().is_some_and(|fix| fix.safety() == safety);
            if has_fix && source.is_lossless() && owned.contains(source.path()) {
                offered.push(finding);
            }
        }
        offered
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
            let mut edits = Vec::new();
            for finding in findings {
                if path_of(finding) == old.path() {
                    edits.extend_from_slice(edits_of(finding));
                }
            }
            if edits.is_empty() {
                continue;
            }
            let Ok(text) = Edit::apply(old.text(), &edits) else { return Ok(None) };
            let new = old.with_text(&text);
            if safety == Safety::Safe && changes_meaning(old, &new) {
                return Ok(None);
            }
            document.replace(new);
        }
        let findings = document.check(self.checker)?;
        let signs: &[&Rule] =
            if safety == Safety::Safe { &HARM_OF_SAFE_FIXES } else { &HARM_OF_UNSAFE_FIXES };
        if signs.iter().any(|rule| count(&findings, rule) > count(&state.findings, rule)) {
            return Ok(None);
        }
        Ok(Some(State { document, findings }))
    }
}

fn count(findings: &Findings, rule: &Rule) -> usize {
    findings.diagnostics.iter().filter(|finding| finding.rule() == rule).count()
}

/// A text that could not be read had no meaning to lose.
fn changes_meaning(old: &Source, new: &Source) -> bool {
    let before = reading(old);
    before.is_some() && before != reading(new)
}

/// What a YAML reader makes of the text, key order included.
fn reading(source: &Source) -> Option<String> {
    // A template's `@NAME@` may start a value, which YAML does not allow.
    let filled = Source::new(source.path(), source.text().replace('@', "_"));
    let (document, _) = Loader::new(&filled, Dialect::Libyaml).parse().into_parts();
    Some(document?.root().to_value().to_string())
}

fn path_of(finding: &Diagnostic) -> &Path {
    finding.span().source().path()
}

fn edits_of(finding: &Diagnostic) -> &[Edit] {
    finding.fix().map_or(&[], Fix::edits)
}

/// Drops each finding whose fix overlaps or touches that of an earlier one. The next round has it.
fn without_conflicts<'a>(findings: impl Iterator<Item = &'a Diagnostic>) -> Vec<&'a Diagnostic> {
    // The end of each edit that is kept, by its file and its start.
    let mut taken: BTreeMap<(&Path, usize), usize> = BTreeMap::new();
    let mut kept = Vec::new();
    for finding in findings {
        let path = path_of(finding);
        let is_free = edits_of(finding).iter().all(|edit| {
            let nearest = taken.range((path, 0)..=(path, edit.range().end)).next_back();
            nearest.is_none_or(|(_, &end)| end < edit.range().start)
        });
        if !is_free {
            continue;
        }
        for edit in edits_of(finding) {
            taken.insert((path, edit.range().start), edit.range().end);
        }
        kept.push(finding);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_keeps_its_meaning_through_layout_but_not_through_order() {
        let old = Source::new("a.yaml", "a: @X@\nb: [1]\n");
        assert!(!changes_meaning(&old, &old.with_text("a: @X@  # why\nb:\n  - 1\n")));
        assert!(changes_meaning(&old, &old.with_text("b: [1]\na: @X@\n")));
        assert!(!changes_meaning(&old.with_text("a: [\n"), &old));
    }

    #[test]
    fn of_two_fixes_that_touch_the_later_waits() {
        let source = Source::new("a.yaml", "0123456789");
        let mut findings = Vec::new();
        for range in [0..2, 2..4, 5..6] {
            let mut finding = Diagnostic::new(&rules::SYNTAX_ERROR, source.span(range.clone()), "");
            finding.set_fix(Fix::new(Safety::Safe, "", [Edit::replace(range, "x")]));
            findings.push(finding);
        }
        let kept = without_conflicts(findings.iter());
        assert_eq!(kept.iter().map(|one| one.span().text()).collect::<Vec<_>>(), ["01", "5"]);
    }
}
