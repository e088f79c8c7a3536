//! Collections of findings, and the result of reading a document.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Deref;

use crate::{Diagnostic, Located, Rule};
use gfxspec_words::joined;

/// The findings of a run. As an error, it displays one line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// No findings yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a finding, and returns it so that help and related places can follow.
    pub fn report(
        &mut self,
        rule: &'static Rule,
        at: impl Located,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.0.push_mut(Diagnostic::new(rule, at, message))
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// How many findings are errors.
    pub fn error_count(&self) -> usize {
        self.iter().filter(|found| found.is_error()).count()
    }

    /// How many findings are warnings.
    pub fn warning_count(&self) -> usize {
        self.len() - self.error_count()
    }

    /// Keeps the findings that `keep` accepts. It may also change them.
    pub fn retain(&mut self, keep: impl FnMut(&mut Diagnostic) -> bool) {
        self.0.retain_mut(keep);
    }

    /// Orders findings by file and place, and drops repeats, as when an alias is read twice.
    pub fn sort(&mut self) {
        self.0.sort_by(|a, b| sort_key(a).cmp(&sort_key(b)));
        self.0.dedup_by(|a, b| sort_key(a) == sort_key(b));
    }
}

/// At one place, errors come first.
fn sort_key(found: &Diagnostic) -> impl Ord {
    let path = found.span().source().path();
    let start = found.span().range().start;
    (path, start, Reverse(found.severity()), found.rule().id(), found.message())
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        self.0.extend(more);
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(found: I) -> Self {
        Self(found.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self, "\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// What reading a document gives: as much of a model as could be built, and every finding.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checked<T> {
    model: Option<T>,
    diagnostics: Diagnostics,
}

impl<T> Checked<T> {
    /// Pairs a model with its findings, which are sorted. Without a model, one must be an error.
    pub fn new(model: Option<T>, mut diagnostics: Diagnostics) -> Self {
        diagnostics.sort();
        Self { model, diagnostics }
    }

    /// The model. Where there are errors it lacks the faulty parts, or is absent.
    pub fn model(&self) -> Option<&T> {
        self.model.as_ref()
    }

    /// Every finding, in file order.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The model and the findings.
    pub fn into_parts(self) -> (Option<T>, Diagnostics) {
        (self.model, self.diagnostics)
    }

    /// The model if there is no error, and otherwise the findings. Warnings alone are dropped.
    pub fn into_result(self) -> Result<T, Diagnostics> {
        match self.model {
            Some(model) if !self.diagnostics.has_errors() => Ok(model),
            _ => Err(self.diagnostics),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::BAD_ENCODING;
    use crate::{Severity, Source};

    #[test]
    fn findings_come_in_file_order_without_repeats() {
        let a = Source::new("a", "0123");
        let b = Source::new("b", "0123");
        let mut found = Diagnostics::new();
        for span in [b.span(0..1), a.span(2..3), a.span(1..2), a.span(2..3)] {
            found.report(&BAD_ENCODING, span, "m");
        }
        let checked = Checked::new(Some(()), found);
        let places: Vec<_> = checked.diagnostics().iter().map(|d| d.span().to_string()).collect();
        assert_eq!(places, ["a:1:2", "a:1:3", "b:1:1"]);
        assert!(checked.into_result().is_err());
    }

    #[test]
    fn warnings_leave_the_model_usable() {
        let mut found = Diagnostics::new();
        found
            .report(&BAD_ENCODING, Source::new("a", "").start(), "m")
            .set_severity(Severity::Warning);
        assert_eq!(Checked::new(Some(7), found).into_result(), Ok(7));
    }
}
