//! The error for a matrix or a job that a file lacks.

use gfxspec_diagnostics::suggest;
use gfxspec_words::all_of;

/// A name that no matrix or job of a file has. The message lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {noun} `{name}`{}; the file has {}", self.hint(), all_of(known))]
pub struct UnknownName {
    noun: &'static str,
    name: String,
    known: Vec<String>,
}

impl UnknownName {
    pub(crate) fn new<'a>(
        noun: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self { noun, name: name.to_owned(), known: known.map(str::to_owned).collect() }
    }

    fn hint(&self) -> String {
        match suggest::closest(&self.name, &self.known) {
            Some(nearest) => format!(" (did you mean `{nearest}`?)"),
            None => String::new(),
        }
    }
}
