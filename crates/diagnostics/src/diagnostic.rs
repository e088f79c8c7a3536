//! One finding.

use std::fmt;

use crate::{Fix, Rule, Severity, Span, Spanned, suggest};
use gfxspec_words::{printable, shortened};

/// One finding: a rule that is broken, where, and what to do about it.
///
/// It displays as one line, and serializes as in `gfxspec check --format json`.
/// [`Diagnostic::render`] gives the long form, with the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    rule: &'static Rule,
    severity: Severity,
    message: String,
    span: Span,
    help: Option<String>,
    related: Vec<Related>,
    fix: Option<Fix>,
}

/// Another place that bears on a finding, perhaps in another file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    span: Span,
    label: String,
}

impl Related {
    /// Labels a place.
    pub fn new(span: Span, label: impl Into<String>) -> Self {
        Self { span, label: label.into() }
    }

    /// The place.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// What it has to do with the finding.
    pub fn label(&self) -> &str {
        &self.label
    }
}

/// Anything that a diagnostic can point at.
pub trait Located {
    /// Where it is written.
    fn location(&self) -> Span;

    /// Where it is used, if that is somewhere else, as for a value behind an alias.
    fn usage(&self) -> Option<Related> {
        None
    }
}

impl Located for Span {
    fn location(&self) -> Span {
        self.clone()
    }
}

impl<T> Located for Spanned<T> {
    fn location(&self) -> Span {
        self.span().clone()
    }
}

impl<T: Located> Located for &T {
    fn location(&self) -> Span {
        (*self).location()
    }

    fn usage(&self) -> Option<Related> {
        (*self).usage()
    }
}

impl Diagnostic {
    /// A finding with the rule's usual severity.
    pub fn new(rule: &'static Rule, at: impl Located, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message: bounded(message.into()),
            span: at.location(),
            help: None,
            related: at.usage().into_iter().collect(),
            fix: None,
        }
    }

    /// Sets the remedy.
    pub fn set_help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(bounded(help.into()));
        self
    }

    /// Sets the remedy, unless there is one already, such as a suggestion.
    pub fn or_help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help.get_or_insert_with(|| bounded(help.into()));
        self
    }

    /// Sets "did you mean" as the remedy, if one of `known` is close to `word`. If there is no
    /// doubt which was meant, that is the fix too.
    pub fn suggest<S: AsRef<str>>(
        &mut self,
        word: &str,
        known: impl IntoIterator<Item = S>,
    ) -> &mut Self {
        let close = suggest::ranked(word, known);
        let Some(nearest) = close.first().map(AsRef::as_ref) else { return self };
        if suggest::is_beyond_doubt(word, &close) {
            return self.respell(word, nearest);
        }
        self.set_help(format!("did you mean `{nearest}`?"))
    }

    /// Sets "did you mean" as the remedy, and writing `meant` for `word` as the fix.
    pub fn respell(&mut self, word: &str, meant: &str) -> &mut Self {
        let fix = Fix::respelling(&self.span, word, meant);
        self.set_help(format!("did you mean `{meant}`?")).set_fix(fix)
    }

    /// Sets the fix, or with `None` takes it away.
    pub fn set_fix(&mut self, fix: impl Into<Option<Fix>>) -> &mut Self {
        self.fix = fix.into();
        self
    }

    /// Adds a related place.
    pub fn add_related(&mut self, at: impl Located, label: impl Into<String>) -> &mut Self {
        self.related.push(Related::new(at.location(), label));
        self
    }

    /// Departs from the rule's usual severity.
    pub fn set_severity(&mut self, severity: Severity) -> &mut Self {
        self.severity = severity;
        self
    }

    /// The rule that is broken.
    pub fn rule(&self) -> &'static Rule {
        self.rule
    }

    /// How serious this finding is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether upstream would refuse the file for this.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is wrong.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The change that mends it, where a program can make one.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// Other places that bear on it.
    pub fn related(&self) -> &[Related] {
        &self.related
    }
}

/// Messages quote the input, which may be of any length.
fn bounded(text: String) -> String {
    const LONGEST: usize = 800;
    if text.len() <= LONGEST { text } else { shortened(&text, LONGEST).into_owned() }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { span, severity, message, .. } = self;
        let mut line = format!("{span}: {severity}[{}]: {message}", self.rule.id());
        if let Some(help) = self.help() {
            line += &format!(" ({help})");
        }
        f.write_str(&printable(&line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;
    use crate::rules::BAD_ENCODING;

    fn about(word: &str) -> Diagnostic {
        Diagnostic::new(&BAD_ENCODING, Source::new("f", word).span(0..word.len()), word)
    }

    #[test]
    fn a_doubtful_suggestion_is_help_but_no_fix() {
        let mut finding = about("LdsPad");
        finding.suggest("LdsPad", ["LdsPadA", "LdsPadB"]).or_help("remove it");
        assert_eq!(finding.help(), Some("did you mean `LdsPadA`?"));
        assert_eq!(finding.fix(), None);
    }

    #[test]
    fn a_message_is_of_bounded_length() {
        assert_eq!(about(&"x".repeat(5_000)).message().len(), 800);
    }
}
