//! The one way in which commands write files. A write looks at what it replaces.
//!
//! [`Changes`] edits and creates files, all or none. [`OutputFile`] is the file that a flag such as
//! `--output` names.

mod changes;
mod destination;
mod lock;
mod output_file;

use std::io;
use std::path::{Path, PathBuf};

pub use changes::Changes;
pub use output_file::{FileKind, OutputFile};

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file no longer holds what was read.
    #[error("{} was changed by another program meanwhile, and is left as it is; try again", .0.display())]
    Changed(PathBuf),
    /// A file that was to be new is there already.
    #[error("{} exists already; remove it, or write somewhere else", .0.display())]
    Exists(PathBuf),
    /// The command reads this file.
    #[error("{} is an input of this command, so it is not replaced; name another file", .0.display())]
    IsInput(PathBuf),
    /// The file holds something other than what is to be written.
    #[error("{} is not {kind}, so it is not replaced; name another file, or remove it", path.display())]
    OtherKind {
        /// The file.
        path: PathBuf,
        /// What it would have to be, as in "a baseline".
        kind: &'static str,
    },
    /// A pipe or a device cannot be edited.
    #[error("{} is no regular file, so it cannot be edited; `--diff` shows the change", .0.display())]
    NotAFile(PathBuf),
    /// Another program has held the folder's lock for a long time.
    #[error("another program keeps {} locked; try again when it has ended", .0.display())]
    Locked(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl WriteError {
    fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }
}
