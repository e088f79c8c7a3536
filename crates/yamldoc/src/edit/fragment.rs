//! What an edit writes, in each style that its place may need.

use crate::{Value, write};

/// What to write.
#[derive(Clone, Debug)]
pub struct Fragment(Written);

#[derive(Clone, Debug)]
enum Written {
    Value(Value),
    /// YAML that is written as it is, on one line.
    Inline(String),
}

impl Fragment {
    /// Text in double quotes, for a file that quotes so throughout.
    pub fn double_quoted(text: &str) -> Self {
        Self(Written::Inline(write::double_quoted(text)))
    }

    /// An alias of the anchor of that name.
    pub fn alias(anchor: &str) -> Self {
        Self(Written::Inline(format!("*{anchor}")))
    }

    pub(super) fn inline(&self) -> String {
        match &self.0 {
            Written::Value(value) => write::flow(value),
            Written::Inline(text) => text.clone(),
        }
    }

    /// Its lines in block style. `None` if it reads best on one line.
    pub(super) fn block(&self) -> Option<Vec<String>> {
        match &self.0 {
            Written::Value(value) => write::block(value),
            Written::Inline(_) => None,
        }
    }

    /// Its lines as the value of `key`, in an indented mapping.
    pub(super) fn entry_lines(&self, key: &str) -> Vec<String> {
        match &self.0 {
            Written::Value(value) => write::entry_lines(key, value),
            Written::Inline(text) => vec![format!("{key}: {text}")],
        }
    }

    /// Its lines as an item of an indented list.
    pub(super) fn item_lines(&self) -> Vec<String> {
        match &self.0 {
            Written::Value(value) => write::item_lines(value),
            Written::Inline(text) => vec![format!("- {text}")],
        }
    }
}

/// The value in the style that suits its place: mappings and long lists are indented in a block.
impl From<Value> for Fragment {
    fn from(value: Value) -> Self {
        Self(Written::Value(value))
    }
}
