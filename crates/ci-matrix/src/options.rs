//! What the caller may decide, where the file does not.

use crate::KnownRunners;

/// How to read a matrix file or a workflow.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The machines that there are. With these, a label that none has draws a warning.
    pub known_runners: Option<KnownRunners>,
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
}
