//! A change that mends a finding.

use serde::Serialize;

use crate::{Edit, Span};

/// Whether a fix may be applied without a look. The safer compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Safety {
    /// Upstream does the same before and after, if it accepted the file before.
    Safe,
    /// It does what the author probably meant, which is not what upstream did.
    Unsafe,
}

/// Edits that mend a finding. They apply to the source of that finding's span, all or none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    safety: Safety,
    title: String,
    edits: Vec<Edit>,
}

impl Fix {
    /// `title` says what is done, as an order: "write `True`".
    pub fn new(
        safety: Safety,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        Self { safety, title: title.into(), edits: edits.into_iter().collect() }
    }

    /// The unsafe fix that writes `new` for `old`, inside its quotes if it has any.
    ///
    /// `None` unless `old` is all that stands at `span`, which is not so for a value with an anchor,
    /// a tag or an escape, nor for one that came from a template's placeholder.
    pub fn respelling(span: &Span, old: &str, new: &str) -> Option<Self> {
        let mut written = span.text();
        let mut start = span.range().start;
        if let Some(inside) = inside_quotes(written) {
            written = inside;
            start += 1;
        }
        if written != old || old.is_empty() {
            return None;
        }
        let edit = Edit::replace(start..start + old.len(), new);
        Some(Self::new(Safety::Unsafe, format!("write `{new}`"), [edit]))
    }

    /// Whether it may be applied without a look.
    pub fn safety(&self) -> Safety {
        self.safety
    }

    /// What it does.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The changes, which do not overlap.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

fn inside_quotes(text: &str) -> Option<&str> {
    let quote @ ('"' | '\'') = text.chars().next()? else { return None };
    text[1..].strip_suffix(quote)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    fn respelt(text: &str) -> Option<String> {
        let fix = Fix::respelling(&Source::new("f", text).span(0..text.len()), "gren", "green")?;
        Edit::apply(text, fix.edits()).ok()
    }

    #[test]
    fn a_word_is_respelt_only_where_it_stands_as_itself() {
        assert_eq!(respelt("gren").as_deref(), Some("green"));
        assert_eq!(respelt("'gren'").as_deref(), Some("'green'"));
        assert_eq!(respelt("&colour gren"), None);
        assert_eq!(respelt("@COLOUR@"), None);
    }
}
