//! Python's regular expressions, which may look ahead and refer back.

use std::fmt;
use std::str::FromStr;

use fancy_regex::Regex;
use serde::{Serialize, Serializer};

/// A regular expression, as a filter or an `environment-ignore` entry has it.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    start: Regex,
    whole: Regex,
}

/// Text that is no regular expression.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is no regular expression: {}", cause.to_string().to_lowercase())]
pub struct PatternError {
    text: String,
    cause: Box<fancy_regex::Error>,
}

impl Pattern {
    /// Whether it matches at the start of `text`, as Python's `re.match` asks.
    pub fn matches_start(&self, text: &str) -> bool {
        self.start.is_match(text).unwrap_or(false)
    }

    /// Whether it matches all of `text`.
    pub fn matches_whole(&self, text: &str) -> bool {
        self.whole.is_match(text).unwrap_or(false)
    }

    fn compile(text: &str) -> Result<Self, Box<fancy_regex::Error>> {
        // Python writes the end of the text with a capital.
        let pattern = text.replace(r"\Z", r"\z");
        // By itself first, since `a)(b` is fine inside a group.
        Regex::new(&pattern)?;
        Ok(Self {
            text: text.to_owned(),
            start: Regex::new(&format!("^(?:{pattern})"))?,
            whole: Regex::new(&format!("^(?:{pattern})$"))?,
        })
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        Self::compile(text).map_err(|cause| PatternError { text: text.to_owned(), cause })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
