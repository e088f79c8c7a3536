//! Why a config cannot be worked on.

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::{grouped, one_of};
use hwtarget::Processor;
use tensile_config::Edition;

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
    #[error(transparent)]
    UnknownGpu(#[from] UnknownGpu),
    /// Two changes to the text got in each other's way.
    #[error("the config cannot be edited in place: {0}")]
    Conflict(#[from] gfxspec_diagnostics::EditConflict),
    /// The work would take too long, or too much memory.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// A GPU that the config's version of Tensile does not know.
#[derive(Debug, thiserror::Error)]
#[error("this version of Tensile cannot be screened for {processor}; {}", self.remedy())]
#[non_exhaustive]
pub struct UnknownGpu {
    /// The GPU that was asked for.
    pub processor: Processor,
    /// Those that it knows.
    pub known: Vec<&'static str>,
    /// The first edition that knows this one.
    pub edition_with_it: Option<Edition>,
}

impl UnknownGpu {
    fn remedy(&self) -> String {
        match self.edition_with_it {
            Some(edition) => {
                format!("it came with the {edition} edition, which `--edition {edition}` selects")
            }
            None => format!("choose {}", one_of(&self.known)),
        }
    }
}

/// What there is too much of. Each has how much there is, and the limit.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// Sizes to deal out.
    #[error(
        "{} sizes are more than the {} that can be listed; split by candidates",
        grouped(.0), grouped(.1)
    )]
    Sizes(u128, u128),
    /// MiB of text to write.
    #[error(
        "with its aliases spelt out, the result would take about {} MiB, and the limit is {} MiB; shorten what the aliases repeat",
        grouped(.0), grouped(.1)
    )]
    Text(u64, u64),
}
