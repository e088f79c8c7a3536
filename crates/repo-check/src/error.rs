//! Why a check cannot start.

use std::path::PathBuf;

use ci_matrix::MachinesError;
use gfxspec_diagnostics::{Diagnostics, ReadError};

use crate::UnknownRule;

/// Why the options cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that they name cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A file that they name has errors.
    #[error("{0}")]
    Broken(#[from] Diagnostics),
    /// A settings file cannot be used.
    #[error(transparent)]
    Settings(#[from] gfxspec_settings::Error),
    /// The options for Tensile configs contradict each other.
    #[error(transparent)]
    Conflict(tensile_config::OptionsConflict),
    /// A pattern of [`exclude`](crate::Options::exclude) is malformed.
    #[error("bad `exclude` pattern: {0}")]
    BadPattern(Box<dyn std::error::Error + Send + Sync>),
    /// A level is given to a rule that does not exist.
    #[error("in the setting `rules`: {0}")]
    UnknownRule(UnknownRule),
    /// The workflows that are to tell CI's machines have no job on a known GPU.
    #[error(transparent)]
    NoMachines(MachinesError),
    /// The baseline is no JSON, or not of a baseline's shape.
    #[error(
        "cannot use the baseline {}: {cause}; mend it, or remove it and make a new one with `--write-baseline`",
        path.display()
    )]
    MalformedBaseline {
        /// Its file.
        path: PathBuf,
        /// What the JSON reader said.
        cause: serde_json::Error,
    },
    /// The baseline was written by a newer gfxspec.
    #[error("cannot use the baseline {}: its format {version} needs a newer gfxspec", path.display())]
    NewerBaseline {
        /// Its file.
        path: PathBuf,
        /// Its format.
        version: u32,
    },
}

impl From<MachinesError> for Error {
    fn from(error: MachinesError) -> Self {
        match error {
            MachinesError::Unreadable(cause) => Self::Unreadable(cause),
            MachinesError::Broken(found) => Self::Broken(found),
            other => Self::NoMachines(other),
        }
    }
}
