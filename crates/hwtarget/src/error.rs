//! Why a name was refused.

use diagnostics::suggest;
use diagnostics::words::one_of;

use crate::{Processor, Target};

/// A name that is unknown or stands for too much, or a target ID that clang would refuse.
///
/// The message repeats the name as it was given, and suggests the nearest known ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    suggestions: Vec<&'static str>,
}

impl ParseError {
    pub(crate) fn unknown(
        noun: &str,
        name: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Self {
        const MOST_SUGGESTIONS: usize = 3;
        let known: Vec<&str> = known.collect();
        let mut suggestions = suggest::ranked(name, known.iter().copied());
        if suggestions.is_empty() {
            suggestions = suggest::ranked(&crate::group::product_key(name), known);
        }
        suggestions.truncate(MOST_SUGGESTIONS);
        let message = match suggestions.as_slice() {
            [] => format!("unknown {noun} `{name}`"),
            near => format!("unknown {noun} `{name}`; did you mean {}?", one_of(near)),
        };
        Self { message, suggestions }
    }

    pub(crate) fn ambiguous(target: Target, processors: &[Processor]) -> Self {
        let suggestions: Vec<&str> = processors.iter().map(|processor| processor.name()).collect();
        let message =
            format!("`{target}` stands for several processors; choose {}", one_of(&suggestions));
        Self { message, suggestions }
    }

    pub(crate) fn bad_id(id: &str, reason: &str) -> Self {
        Self {
            message: format!("`{id}` is not a valid target ID: {reason}"),
            suggestions: Vec::new(),
        }
    }

    /// Known names that are close to the one given, the nearest first.
    pub fn suggestions(&self) -> &[&'static str] {
        &self.suggestions
    }
}
