//! The command line.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use cli_common::{ReportFormat, RowFormat, keyword};
use tensile_config::{Dialect, Edition, ReleaseTable};

const EXAMPLES: &str = "\
Examples:
  tensile-expand config.yaml                          What will run, and how much
  tensile-expand candidates config.yaml --where DepthU=32 --tiles
  tensile-expand candidates config.yaml --format jsonl --skip 1000000 --limit 10
  tensile-expand steps config.yaml --format dot | dot -Tsvg > plan.svg
  tensile-expand screen config.yaml --arch mi300x     What Tensile will reject, and why
  tensile-expand split config.yaml --shards 8 --out run --local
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
    /// Predict which candidates Tensile will reject, and why
    Screen(crate::screen::Arguments),
    /// Print the config without the values that never survive screening
    Prune(crate::prune::Arguments),
    /// Write several configs that share the work, for several GPUs
    Split(crate::split::Arguments),
    /// Print a config for the GEMMs in an application's log
    FromLog(crate::from_log::Arguments),
}

#[derive(Debug, clap::Args)]
pub(crate) struct Gpu {
    /// The GPU that will be tuned: gfx942, or a name such as mi300x
    #[arg(long, value_name = "GFX")]
    arch: hwtarget::Target,
}

impl Gpu {
    pub(crate) fn processor(&self) -> cli_common::Result<hwtarget::Processor> {
        Ok(self.arch.processor()?)
    }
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
