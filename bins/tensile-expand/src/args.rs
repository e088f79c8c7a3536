//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use gfxspec_cli::{Failure, ReportFormat, RowFormat, keyword};
use gfxspec_words::one_of;
use hwtarget::{Processor, Target};
use tensile_config::{Config, Dialect, Edition, ReleaseTable};
use tensile_tune::narrow::USUAL_MARGIN;
use tensile_tune::split::By;

const EXAMPLES: &str = "\
Examples:
  tensile-expand config.yaml                          What will run, and how much
  tensile-expand candidates config.yaml --where DepthU=32 --tiles
  tensile-expand candidates config.yaml --format jsonl --skip 1000000 --limit 10
  tensile-expand steps config.yaml --format dot | dot -Tsvg > plan.svg
  tensile-expand screen config.yaml --arch mi300x     How many kernels, and what is rejected
  tensile-expand estimate config.yaml --arch mi350x   How long it will run
  tensile-expand narrow config.yaml --coarse > round1.yaml
  tensile-expand split round1.yaml --shards 8 --out round1 --local
  tensile-expand status round1                        How far it is, or why it failed
  tensile-expand narrow config.yaml --results round1 > round2.yaml
  git show HEAD:config.yaml | tensile-expand diff - config.yaml";

/// Shows what a Tensile or TensileLite tuning config will try, without a GPU.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,

    /// The config to sum up, or `-` for standard input
    #[arg(required = true)]
    pub(crate) config: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,

    /// How to print the summary
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List the fork permutations, in upstream's order
    Candidates {
        /// The config, or `-` for standard input
        config: PathBuf,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        rows: Rows,
        #[command(flatten)]
        columns: Columns,
    },
    /// List the final problem sizes, with their leading dimensions
    Sizes {
        /// The config, or `-` for standard input
        config: PathBuf,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        rows: Rows,
    },
    /// Draw the fork/join plan, with the live permutations on each edge
    Steps {
        /// The config, or `-` for standard input
        config: PathBuf,
        #[command(flatten)]
        reading: Reading,
        /// How to draw it
        #[arg(long, value_enum, default_value_t)]
        format: GraphFormat,
    },
    /// Show what an edit does to the axes, the candidates and the sizes
    Diff {
        /// The config before, or `-` for standard input
        old: PathBuf,
        /// The config after
        new: PathBuf,
        #[command(flatten)]
        reading: Reading,
        /// How to print the differences
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Count the kernels: which candidates Tensile will reject or merge, and why
    Screen(Screen),
    /// Print the config without the values that never survive screening, or only make duplicates
    Prune(Prune),
    /// Print a coarse first round of the config, or a second round from that one's results
    Narrow(Narrow),
    /// Say how long the config will run, as a range
    Estimate(Estimate),
    /// Write several configs that share the work, for several GPUs
    Split(Split),
    /// Say how far a run has come, or why it failed
    Status(Status),
    /// Print a config for the GEMMs in an application's logs
    FromLog(FromLog),
}

#[derive(Debug, Args)]
pub(crate) struct Screen {
    /// The config, or `-` for standard input
    pub(crate) config: PathBuf,
    #[command(flatten)]
    pub(crate) gpu: Gpu,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// Explain this candidate, and name single changes that would rescue it
    #[arg(long, value_name = "N")]
    pub(crate) index: Option<u128>,
    /// Only this problem
    #[arg(long, value_name = "N")]
    pub(crate) problem: Option<usize>,
    /// Only this group of a problem
    #[arg(long, value_name = "N")]
    pub(crate) group: Option<usize>,
    /// Screen as though there were only candidates with this value. Repeat a name for "or"
    #[arg(long = "where", value_name = "NAME=VALUE", conflicts_with = "index")]
    pub(crate) conditions: Vec<String>,
    /// How long to count one group, before taking a sample of it [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) budget: Option<Duration>,
    /// The seed for such a sample
    #[arg(long, default_value_t)]
    pub(crate) seed: u64,
    /// Sum up in every format: a row for each group
    #[arg(long, conflicts_with = "index")]
    pub(crate) summary: bool,
    /// Text sums up; the others give a row for every candidate
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Prune {
    /// The config, or `-` for standard input
    pub(crate) config: PathBuf,
    #[command(flatten)]
    pub(crate) gpu: Gpu,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// Also take out the groups that have no kernel
    #[arg(long)]
    pub(crate) drop_groups: bool,
    /// How long to count one group, before leaving it whole [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) budget: Option<Duration>,
    /// Print the change, and not the whole config
    #[arg(long)]
    pub(crate) diff: bool,
}

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("round").required(true).args(["coarse", "results"])))]
pub(crate) struct Narrow {
    /// The whole config, for both rounds; or `-` for standard input
    pub(crate) config: PathBuf,
    /// Round 1: keep only the first value of NonTemporal*, StaggerU* and WorkGroupMapping*
    #[arg(long)]
    pub(crate) coarse: bool,
    /// Keep only the first value of this parameter too. Repeat it for several
    #[arg(long, value_name = "NAME", conflicts_with = "results")]
    pub(crate) hold: Vec<String>,
    /// Round 2: drop the values that lost in this run's folder or CSV file. Repeat it for several
    #[arg(long, value_name = "PATH")]
    pub(crate) results: Vec<PathBuf>,
    /// Keep what came within so many percent of a winner
    #[arg(long, value_name = "PERCENT", default_value_t = USUAL_MARGIN, value_parser = margin)]
    #[arg(conflicts_with = "coarse", allow_negative_numbers = true)]
    pub(crate) margin: f64,
    /// The GPU that will be tuned, on which each group should keep a kernel [default: the one that the config names, or else any]
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Option<Target>,
    /// Print the change, and not the whole config
    #[arg(long)]
    pub(crate) diff: bool,
    /// Text is the config itself
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ConfigFormat,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum ConfigFormat {
    /// The config, as YAML
    #[default]
    Text,
    /// The values that each group lost
    Json,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let percent = gfxspec_cli::percentage(text)?;
    if (0.0..100.0).contains(&percent) { Ok(percent) } else { Err("give from 0 to below 100") }
}

#[derive(Debug, Args)]
pub(crate) struct Estimate {
    /// The config, or `-` for standard input
    pub(crate) config: PathBuf,
    #[command(flatten)]
    pub(crate) gpu: Gpu,
    /// Also give the time of a split among so many GPUs, each way
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) gpus: Option<u16>,
    /// Scale the estimate by an earlier run on your machine: a folder that `split` wrote
    #[arg(long, value_name = "RUN")]
    pub(crate) calibrate: Option<PathBuf>,
    /// How to print the estimate
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Debug, Args)]
pub(crate) struct Status {
    /// A folder that `split` wrote, or the log of any run
    #[arg(required = true, value_name = "RUN|LOG")]
    pub(crate) paths: Vec<PathBuf>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Split {
    /// The config, or `-` for standard input
    pub(crate) config: PathBuf,
    /// The most configs to write
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) shards: u16,
    /// The folder to write to. It must hold no shards or results of an earlier split
    #[arg(long, visible_alias = "output", value_name = "DIR")]
    pub(crate) out: PathBuf,
    /// What to deal out [default: sizes, unless candidates are over a tenth sooner]
    #[arg(long, value_parser = keyword::<By>())]
    pub(crate) by: Option<By>,
    /// The GPU that will be tuned, on which each group must have a kernel [default: the one that the config names, or else any]
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Option<Target>,
    /// Do not predict rejections: for a Tensile that builds what `screen` rejects
    #[arg(long, conflicts_with = "arch")]
    pub(crate) no_screen: bool,
    /// Also write run.sh, for the GPUs of one machine
    #[arg(long)]
    pub(crate) local: bool,
    /// Also write slurm.sh, a job array
    #[arg(long)]
    pub(crate) slurm: bool,
    /// Also write matrix.json, for a GitHub workflow
    #[arg(long)]
    pub(crate) github: bool,
    /// How to print what was written
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Debug, Args)]
pub(crate) struct FromLog {
    /// What HIPBLASLT_LOG_MASK=32 or 64, or ROCBLAS_LAYER=2 or 4, wrote; bench commands; or `-` for standard input
    #[arg(required = true, value_name = "LOG")]
    pub(crate) logs: Vec<PathBuf>,
    /// The config whose globals and parameters to use
    #[arg(long, value_name = "CONFIG")]
    pub(crate) template: PathBuf,
    /// Keep only this many GEMMs: the heaviest, by FLOP times calls
    #[arg(long, value_name = "N")]
    pub(crate) top: Option<NonZeroUsize>,
    /// The GPU that will be tuned, on which each group must have a kernel [default: the one that the template names, or else any]
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Option<Target>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Debug, Args)]
pub(crate) struct Gpu {
    /// The GPU that will be tuned: gfx942, or a name such as mi300x [default: the one that the config names]
    #[arg(long, value_name = "GFX")]
    arch: Option<Target>,
}

impl Gpu {
    /// A product has rates of its own, which its processor would not tell.
    pub(crate) fn target(&self, config: &Config) -> gfxspec_cli::Result<Target> {
        match self.arch.or(config.tuned_gpu()) {
            Some(target) => Ok(target),
            None => Ok(self.processor(config)?.into()),
        }
    }

    pub(crate) fn processor(&self, config: &Config) -> gfxspec_cli::Result<Processor> {
        if let Some(arch) = &self.arch {
            return Ok(arch.processor()?);
        }
        match &config.named_processors()[..] {
            [only] => Ok(*only),
            [] => Err(Failure::usage("the config names no GPU; give one, as in `--arch gfx950`")),
            several => Err(Failure::usage(format!(
                "the config names several GPUs; choose {} with `--arch`",
                one_of(several)
            ))),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

#[derive(Debug, Args)]
pub(crate) struct Reading {
    /// Which Tensile the config is for [default: told from the file]
    #[arg(long, value_parser = keyword::<Dialect>())]
    pub(crate) dialect: Option<Dialect>,

    /// Hold the config to this edition of TensileLite
    #[arg(long, value_parser = keyword::<Edition>())]
    pub(crate) edition: Option<Edition>,

    /// Hold the config to your own release: a table from tools/extract_table.py
    #[arg(long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(ReleaseTable::load))]
    pub(crate) table: Option<ReleaseTable>,

    /// The list of sizes, for a config in the two-file format
    #[arg(long, value_name = "FILE")]
    pub(crate) sizes: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Rows {
    /// Keep rows with this value: a column's, or `problem` or `group`. Repeat a name for "or"
    #[arg(long = "where", value_name = "NAME=VALUE")]
    pub(crate) conditions: Vec<String>,

    /// Leave out the first N rows
    #[arg(long, value_name = "N", default_value_t)]
    pub(crate) skip: u128,

    /// Stop after N rows [default: 50 for text, else all]
    #[arg(long, value_name = "N")]
    pub(crate) limit: Option<u128>,

    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Clone, Copy, Debug, Default, Args)]
pub(crate) struct Columns {
    /// Fill in constants and defaults too
    #[arg(long)]
    pub(crate) all_parameters: bool,

    /// Add each candidate's macro tile, waves and threads
    #[arg(long)]
    pub(crate) tiles: bool,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum GraphFormat {
    /// An outline
    #[default]
    Text,
    /// Graphviz source
    Dot,
    /// A flowchart that GitHub draws
    Mermaid,
}
