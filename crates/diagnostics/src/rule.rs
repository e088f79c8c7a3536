//! What a rule is, and the one way to declare it.

use std::fmt;

use serde::{Deserialize, Serialize};

use gfxspec_words::joined;

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Upstream takes the file, but does what its author surely did not mean.
    Warning,
    /// Upstream refuses the file, or crashes on it.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One kind of mistake. Declare rules with [`rules!`](crate::rules!).
#[derive(PartialEq, Eq)]
pub struct Rule {
    id: &'static str,
    severity: Severity,
    doc_lines: &'static [&'static str],
    bad: &'static str,
    good: &'static str,
}

/// The id alone: the explanation would drown the finding that an `unwrap` prints.
impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

impl Rule {
    /// The constructor behind [`rules!`](crate::rules!).
    #[doc(hidden)]
    pub const fn declare(
        id: &'static str,
        severity: Severity,
        doc_lines: &'static [&'static str],
        bad: &'static str,
        good: &'static str,
    ) -> Self {
        Self { id, severity, doc_lines, bad, good }
    }

    /// The kebab-case name that users see and configure.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The usual severity. A single diagnostic may differ, where upstream's versions do.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The mistake, in one sentence.
    pub fn summary(&self) -> String {
        let first_paragraph = self.lines().take_while(|line| !line.is_empty());
        joined(first_paragraph, " ")
    }

    /// What upstream does with it, and what to write instead, as Markdown. May be empty.
    pub fn explanation(&self) -> String {
        let from_first_blank = self.lines().skip_while(|line| !line.is_empty());
        joined(from_first_blank.skip(1), "\n")
    }

    /// Input that breaks the rule.
    ///
    /// A first line `# run: COMMAND` gives the command, where `gfxspec check` alone does not show
    /// it. Lines `# file: PATH` divide an example that needs several files, or a particular name.
    /// The example is empty where the input cannot be shown as text.
    pub fn bad_example(&self) -> &'static str {
        self.bad
    }

    /// The same input, mended.
    pub fn good_example(&self) -> &'static str {
        self.good
    }

    /// The doc comment, without the blank that follows each `///`.
    fn lines(&self) -> impl Iterator<Item = &'static str> {
        self.doc_lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line))
    }
}

/// Declares [`Rule`]s as statics, and `ALL`, which lists them.
///
/// A rule's doc comment is also what users read: its first paragraph is the summary, and the rest
/// the explanation. The crate's opening example shows the form.
#[macro_export]
macro_rules! rules {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident: $severity:ident $id:literal, bad: $bad:expr, good: $good:expr;
    )+) => {
        $(
            $(#[doc = $doc])+
            pub static $name: $crate::Rule =
                $crate::Rule::declare($id, $crate::Severity::$severity, &[$($doc),+], $bad, $good);
        )+

        /// Every rule of this module.
        pub static ALL: &[&$crate::Rule] = &[$(&$name),+];
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_doc_comment_splits_into_summary_and_explanation() {
        let lines = &[" One", " sentence.", "", " Why.", "", "     code"];
        let rule = Rule::declare("x", Severity::Error, lines, "", "");
        assert_eq!(rule.summary(), "One sentence.");
        assert_eq!(rule.explanation(), "Why.\n\n    code");
    }
}
