//! Why a config cannot be worked on.

use diagnostics::Diagnostics;
use hwtarget::Processor;

/// Why a config cannot be screened, pruned, split or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The config has errors.
    #[error("{0}")]
    Broken(#[from] Diagnostics),
    /// Groups have no kernel, so that the run would end there. Each has a finding.
    #[error("{0}")]
    NoKernel(Diagnostics),
    /// What a legacy config tries depends on what wins on the GPU.
    #[error(
        "this needs a classic or TensileLite config; move a legacy one's steps to `ForkParameters`"
    )]
    Legacy,
    /// The config has no `BenchmarkProblems` to copy from.
    #[error("this needs a config in one file, with a problem under `BenchmarkProblems`")]
    NoProblems,
    /// No GEMM of the log is one that classic Tensile can tune.
    #[error(
        "classic Tensile cannot convert A or B, as every GEMM here needs; use a template for TensileLite"
    )]
    NeedsLite,
    /// There are no facts about this GPU for this version of Tensile.
    #[error("this version of Tensile cannot be screened for {processor}; {remedy}")]
    #[non_exhaustive]
    UnknownGpu {
        /// The GPU that was asked for.
        processor: Processor,
        /// What can be asked for instead.
        remedy: String,
    },
    /// Two changes to the text got in each other's way.
    #[error("the config cannot be edited in place: {0}")]
    Conflict(#[from] diagnostics::EditConflict),
    /// The work would take too long, or too much memory. The text says what to do instead.
    #[error("{0}")]
    TooLarge(String),
}
