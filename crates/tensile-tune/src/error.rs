//! Why a config cannot be worked on.

use std::path::PathBuf;

use gfxspec_diagnostics::{Diagnostics, ReadError};
use gfxspec_words::{all_of, grouped, one_of};
use hwtarget::Processor;
use tensile_config::Edition;
use tensile_library::results::ResultsError;

/// Why a config or a run cannot be worked on.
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
    /// A parameter was named that no group lists.
    #[error("no group lists `{name}`; {}", choice_of_axes(axes))]
    NoSuchAxis {
        /// As it was given.
        name: String,
        /// The parameters that have several values.
        axes: Vec<String>,
    },
    /// No result is for one of the config's sizes.
    #[error("{}", no_results(wanted, found))]
    NoResults {
        /// The config's problem types.
        wanted: Vec<String>,
        /// Those of the results.
        found: Vec<String>,
    },
    /// A file of results cannot be used.
    #[error(transparent)]
    Results(#[from] ResultsError),
    /// A file cannot be opened.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A folder has no `shard-N.yaml`.
    #[error("{} has no shards; give a folder that `tensile-expand split` wrote, or a log", .0.display())]
    NoRun(PathBuf),
    /// A config was given in the place of a log.
    #[error("{} is no log; give a folder that `tensile-expand split` wrote, or a log", .0.display())]
    NoLog(PathBuf),
    /// No shard of this run has timed all its kernels.
    #[error("no shard of {} has timed all its kernels, so there is nothing to calibrate by; see `tensile-expand status`", .0.display())]
    NothingToCalibrateBy(PathBuf),
    /// The table has no rates for this GPU.
    #[error(
        "the speed of {0} is not known here; run a small config on it, and give that run to `--calibrate`"
    )]
    NoRates(Processor),
    /// The name stands for several processors.
    #[error(transparent)]
    NotOneGpu(#[from] hwtarget::ParseError),
    /// Two changes to the text got in each other's way.
    #[error("the config cannot be edited in place: {0}")]
    Conflict(#[from] gfxspec_diagnostics::EditConflict),
    /// The work would take too long, or too much memory.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

fn choice_of_axes(axes: &[String]) -> String {
    if axes.is_empty() {
        return "no parameter has several values".to_owned();
    }
    format!("choose {}", one_of(axes))
}

fn no_results(wanted: &[String], found: &[String]) -> String {
    if found.is_empty() {
        return "there are no timings there; a run writes them to `2_BenchmarkData` once a group is done"
            .to_owned();
    }
    if found.iter().any(|name| wanted.contains(name)) {
        return format!(
            "the results for {} have no winner at any size of this config; they are of other sizes, or nothing was timed",
            all_of(found)
        );
    }
    format!("the results are for {}, and this config is for {}", all_of(found), all_of(wanted))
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
