//! What can keep a run or a report from being made.

use std::io;
use std::path::{Path, PathBuf};

use diagnostics::words::joined;

/// A fault of the set-up, as opposed to a failure of a program that is being timed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Programs that the plan needs were not found. Each text names one, and what needs it.
    #[error("nothing was started, since these programs were not found:\n  {}", joined(.0, "\n  "))]
    MissingPrograms(Vec<String>),
    /// The database cannot be opened, read or written.
    #[error("cannot use the database {}: {reason}", path.display())]
    #[non_exhaustive]
    Database {
        /// The database.
        path: PathBuf,
        /// What went wrong.
        reason: String,
    },
    /// A file or folder cannot be used.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// This system cannot measure programs.
    #[error("benchmarks can be run on Linux and macOS only")]
    Unsupported,
}

impl Error {
    pub(crate) fn database(path: &Path, reason: impl ToString) -> Self {
        Self::Database { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
