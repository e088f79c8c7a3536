//! The command line.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use gfxspec_cli::{ReportFormat, RowFormat, assignment, keyword};
use hwtarget::Target;
use rocprofv3_schema::{Format, Topic, Version};

const EXAMPLES: &str = "\
Examples:
  rocprof-input new --arch mi300x --for memory,cache > input.yaml
  rocprof-input show --arch mi300x -- rocprofv3 --pmc FETCH_SIZE WRITE_SIZE -- ./app
  rocprof-input show input.yaml --arch mi300x          What is traced, and whether the counters fit
  rocprof-input command input.yaml -- ./app -n 1       The same jobs as command lines
  rocprof-input passes --arch gfx942 FETCH_SIZE WRITE_SIZE SQ_WAVES
  rocprof-input passes --arch gfx942 --input input.yaml > fitted.yaml
  rocprof-input counters --arch gfx90a --search l2 cache";

/// Shows what rocprofv3 will do with an input file, and whether its counters fit.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print a ready input file for a question, with how to read each counter
    New(New),
    /// Show which jobs of a file or command line run, what each collects, and why
    Show {
        #[command(flatten)]
        jobs: Jobs,
        /// How to print the jobs
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Print the environment variables that each job becomes
    Env {
        #[command(flatten)]
        jobs: Jobs,
        /// How to print them
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Print a rocprofv3 command line for each job
    #[command(name = "command")]
    Lines {
        #[command(flatten)]
        file: File,
        /// How to print them
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
        /// The application and its arguments
        #[arg(last = true, required = true, value_name = "APP")]
        application: Vec<String>,
    },
    /// Print the jobs of a file or command line as YAML or JSON. It takes the first rocprof's files too
    Convert {
        #[command(flatten)]
        jobs: Jobs,
        /// The format to write
        #[arg(long, value_enum, default_value = "yaml")]
        to: Written,
    },
    /// Divide counters into the fewest passes that fit
    Passes(Passes),
    /// List a GPU's counters, with their blocks and what derived ones need
    Counters(Counters),
}

#[derive(Debug, Args)]
pub(crate) struct File {
    /// The input file, or `-` for standard input
    #[arg(value_name = "FILE")]
    pub(crate) path: PathBuf,
    /// Check the counters for this GPU: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Vec<Target>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Debug, Args)]
pub(crate) struct Jobs {
    /// The input file, or `-` for standard input
    #[arg(value_name = "FILE", required_unless_present = "words", conflicts_with = "words")]
    path: Option<PathBuf>,
    /// In its place, a command line: rocprofv3 FLAGS -- ./app
    #[arg(last = true, value_name = "COMMAND")]
    words: Vec<String>,
    /// Check the counters for this GPU: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Vec<Target>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

pub(crate) enum Given<'a> {
    File(&'a Path),
    CommandLine(&'a [String]),
}

impl Jobs {
    pub(crate) fn given(&self) -> Given<'_> {
        match (&self.path, &self.words[..]) {
            (Some(path), _) => Given::File(path),
            // A script may put `--` before any path.
            (None, [only]) if !only.contains("rocprofv3") || Path::new(only).is_file() => {
                Given::File(Path::new(only))
            }
            (None, words) => Given::CommandLine(words),
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct New {
    /// The GPU: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX", required = true)]
    pub(crate) arch: Vec<Target>,
    /// What you want to know. Join several with commas
    #[arg(long = "for", value_name = "TOPIC", required = true, value_delimiter = ',')]
    #[arg(value_parser = keyword::<Topic>())]
    pub(crate) topics: Vec<Topic>,
    /// Count only in the kernels in whose name this is found
    #[arg(long, value_name = "REGEX")]
    pub(crate) kernel: Option<String>,
    #[command(flatten)]
    pub(crate) install: Install,
}

#[derive(Debug, Args)]
pub(crate) struct Reading {
    /// Fill in the CMake placeholder @NAME@
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = assignment)]
    pub(crate) defines: Vec<(String, String)>,
    #[command(flatten)]
    pub(crate) install: Install,
}

#[derive(Debug, Args)]
pub(crate) struct Install {
    /// The rocprofv3 to follow. For ROCm 7.0, 7.1 and 7.2 take 2025-08, 7.9 and 7.10 [default: newest]
    #[arg(long, value_name = "VERSION", value_parser = keyword::<Version>())]
    pub(crate) rocprofv3_version: Option<Version>,
    /// Add the counters of a ROCm install: share/rocprofiler-sdk/config.yaml, or counter_defs.yaml before 7.13
    #[arg(long, value_name = "FILE")]
    pub(crate) counter_defs: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct Passes {
    /// The counters to divide
    #[arg(value_name = "COUNTER", required_unless_present_any = ["input", "together"])]
    #[arg(conflicts_with = "input")]
    pub(crate) names: Vec<String>,
    /// Keep these counters in one pass. May be repeated
    #[arg(long, value_name = "A,B")]
    pub(crate) together: Vec<String>,
    /// Print this input file with its overfull jobs divided
    #[arg(long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,
    /// A GPU on which each pass must fit: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX", required = true)]
    pub(crate) arch: Vec<Target>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// How to print the passes: yaml is an input file. With --input, text keeps the file's own format
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Counters {
    /// Keep the names in which this regular expression is found, in any letter case
    pub(crate) pattern: Option<String>,
    /// Keep the counters that have all these words: in the name, in what the block is, or in --counter-defs
    #[arg(long, value_name = "WORDS", num_args = 1..)]
    pub(crate) search: Vec<String>,
    /// The GPU: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX", required = true)]
    pub(crate) arch: Vec<Target>,
    #[command(flatten)]
    pub(crate) install: Install,
    /// How to print the counters
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Written {
    Yaml,
    Json,
}

impl From<Written> for Format {
    fn from(written: Written) -> Self {
        match written {
            Written::Yaml => Self::Yaml,
            Written::Json => Self::Json,
        }
    }
}
