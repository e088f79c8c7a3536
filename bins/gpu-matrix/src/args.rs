//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use gfxspec_cli::{ReportFormat, RowFormat, assignment};

const EXAMPLES: &str = "\
Examples:
  gpu-matrix coverage ci-matrix.yml                    GPUs by operating system, for each matrix
  gpu-matrix list ci-matrix.yml --arch mi300x
  gpu-matrix list .github/workflows/test.yml           The jobs that run on a GPU
  gpu-matrix github ci-matrix.yml --matrix matrix-ci   What yq would print, but checked
  gpu-matrix expand test.yml --job test --set needs.pick.outputs.matrix='[{\"arch\":\"gfx942\"}]'
  git show main:ci-matrix.yml | gpu-matrix diff - ci-matrix.yml";

/// Lists, compares and expands CI GPU matrices.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List the jobs of a matrix file, or those of a workflow that run on a GPU
    List(List),
    /// Print one matrix as the line of JSON that a workflow gives to fromJSON
    Github {
        /// The matrix file, or `-` for standard input
        file: PathBuf,
        /// The matrix to print
        #[arg(long, value_name = "NAME")]
        matrix: String,
    },
    /// Show which GPUs each matrix covers, under which operating systems
    Coverage {
        /// The matrix file or workflow, or `-` for standard input
        file: PathBuf,
        /// How to print the coverage
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Show the jobs and the coverage that an edit gains and loses
    Diff {
        /// The matrix file before, or `-` for standard input
        old: PathBuf,
        /// The matrix file after
        new: PathBuf,
        /// How to print the differences
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// List the jobs that GitHub makes of a workflow job's strategy.matrix
    Expand(Expand),
}

#[derive(Debug, Args)]
pub(crate) struct List {
    /// The matrix file or workflow, or `-` for standard input
    pub(crate) file: PathBuf,
    /// Keep the rows of this matrix, or of this job of a workflow
    #[arg(long, value_name = "NAME")]
    pub(crate) matrix: Option<String>,
    /// Keep the rows whose arch shares a processor with this: gfx942, mi300x or gfx94X
    #[arg(long)]
    pub(crate) arch: Option<String>,
    /// Keep the rows whose gpu is this text
    #[arg(long)]
    pub(crate) gpu: Option<String>,
    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Expand {
    /// The workflow, or `-` for standard input
    pub(crate) workflow: PathBuf,
    /// The job's key under `jobs`
    #[arg(long, value_name = "ID")]
    pub(crate) job: String,
    /// The value of a path that an expression uses, as text. An input has its default without it. May be repeated
    #[arg(long = "set", value_name = "PATH=TEXT", value_parser = assignment)]
    pub(crate) values: Vec<(String, String)>,
    /// How to print the jobs
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}
