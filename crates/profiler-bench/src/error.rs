//! What can keep a run or a report from being made.

use std::io;
use std::path::{Path, PathBuf};

use gfxspec_words::joined;

use crate::MissingProgram;

/// A fault of the set-up, as opposed to a failure of a program that is being timed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Programs that the plan needs were not found.
    #[error("nothing was started, since these programs were not found:\n  {}", joined(.0, "\n  "))]
    MissingPrograms(Vec<MissingProgram>),
    /// The database cannot be opened, read or written.
    #[error("cannot use the database {}: {fault}", path.display())]
    #[non_exhaustive]
    Database {
        /// The database.
        path: PathBuf,
        /// What went wrong.
        fault: DatabaseFault,
    },
    /// The default data folder is not this user's own.
    #[error(
        "{} is not a folder of your own, and rocprofv3 would write your environment into it; name another with --data-dir",
        .0.display()
    )]
    ForeignDataDir(PathBuf),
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

/// What is wrong with a database.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseFault {
    /// A later release wrote it.
    #[error("its format {0} needs a newer profjob")]
    NewerFormat(i64),
    /// It is SQLite, but neither ours nor upstream's.
    #[error("it holds another program's tables, and no benchmark results; name another file")]
    Foreign,
    /// A killed run left a journal, and this user may not undo its last change.
    #[error(
        "a run was killed while it wrote, and undoing that needs the right to write; copy the file and its `-journal` to a folder of your own"
    )]
    HalfWritten,
    /// The run that was asked for is not there.
    #[error("it has no run {0}; `profjob runs` lists them")]
    NoSuchRun(i64),
    /// SQLite refused.
    #[error(transparent)]
    Sqlite(Box<dyn std::error::Error + Send + Sync>),
}

impl From<rusqlite::Error> for DatabaseFault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error() {
            Some(cause) if cause.extended_code.get() == rusqlite::ffi::SQLITE_READONLY_ROLLBACK => {
                Self::HalfWritten
            }
            _ => Self::Sqlite(error.into()),
        }
    }
}

impl Error {
    pub(crate) fn database(path: &Path, fault: impl Into<DatabaseFault>) -> Self {
        Self::Database { path: path.to_owned(), fault: fault.into() }
    }

    /// For `map_err`.
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
