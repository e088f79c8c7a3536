//! Why a settings file cannot be used.

use std::path::PathBuf;

use gfxspec_diagnostics::{ReadError, Source, Span, UnknownKeyword, suggest};

/// A settings file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// It is written for a newer gfxspec.
    #[error("{}: format version {version} needs a newer gfxspec", path.display())]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its `version`.
        version: u32,
    },
    /// A key is a slip for one that exists.
    #[error("{place}: unknown setting `{key}`; did you mean `{meant}`?")]
    MisspeltKey {
        /// Where it stands.
        place: Span,
        /// The key as it is written.
        key: String,
        /// The nearest that exists.
        meant: String,
    },
    /// It is no YAML, or not of the shape of the settings.
    #[error("{place}: {}", without_place(&cause.to_string()))]
    Malformed {
        /// Where the reader stopped.
        place: Span,
        /// What it said.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A setting has none of the words that it takes.
    #[error("{}: `{key}`: {cause}", path.display())]
    UnknownValue {
        /// The file.
        path: PathBuf,
        /// The setting, or the id of the rule.
        key: String,
        /// The word, and those that there are.
        cause: UnknownKeyword,
    },
}

impl Error {
    pub(crate) fn of_reader(source: &Source, cause: serde_yaml::Error) -> Self {
        let offset = cause.location().map_or(0, |location| location.index());
        let place = source.span(offset..offset);
        match misspelt_key(without_place(&cause.to_string())) {
            Some((key, meant)) => {
                Self::MisspeltKey { place, key: key.to_owned(), meant: meant.to_owned() }
            }
            None => Self::Malformed { place, cause: cause.into() },
        }
    }
}

/// serde_yaml ends a message with its place, which ours starts with.
fn without_place(message: &str) -> &str {
    message.split(" at line ").next().unwrap_or(message)
}

/// serde tells of an unknown key only in words: "unknown field `a`, expected one of `b`, `c`".
fn misspelt_key(message: &str) -> Option<(&str, &str)> {
    if !message.starts_with("unknown field") {
        return None;
    }
    let mut quoted = message.split('`').skip(1).step_by(2);
    let key = quoted.next()?;
    let meant = suggest::closest(key, quoted)?;
    Some((key, meant))
}
