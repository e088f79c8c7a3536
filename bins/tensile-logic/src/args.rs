//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use gfxspec_cli::RowFormat;
use hwtarget::Target;
use tensile_tune::stock::USUAL_LEAST_GAIN;

const EXAMPLES: &str = "\
Examples:
  tensile-logic Logic/ --arch mi300x                     What is tuned, by library type
  tensile-logic results run/                             Each size's winner in a tuning run
  tensile-logic results run/ --baseline stock.txt --format html > run.html
  tensile-logic merge Logic/gfx942/Equality run/3_LibraryLogic --in-place
  tensile-logic diff Logic/ --base main --format markdown
  tensile-logic cover app.log Logic/ --arch mi300x       Which GEMMs are still untuned";

/// Reads, compares and merges the library logic of Tensile and TensileLite, without a GPU.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) tree: Tree,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List each size, with the solution that it leads to
    Sizes(Tree),
    /// List each solution, with its tile and the number of its sizes
    Solutions {
        #[command(flatten)]
        tree: Tree,
        /// Add all that a config can set
        #[arg(long)]
        parameters: bool,
    },
    /// Show the sizes that were added, re-pointed and removed
    Diff(Diff),
    /// Merge newly tuned sizes in, and leave all else as it is
    Merge(Merge),
    /// Say which of an application's GEMMs have a tuned row
    Cover(Cover),
    /// Print a tuning config that times one solution again
    ToConfig(ToConfig),
    /// Show each size's winner in a tuning run's timings
    Results(Results),
}

#[derive(Debug, Args)]
pub(crate) struct Tree {
    /// Logic files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Only the files of this GPU: gfx942, or a name such as mi300x
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Option<Target>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Diff {
    /// The file or folder before; with --base, the one to compare with its state in git
    pub(crate) old: PathBuf,
    /// The file or folder after
    #[arg(required_unless_present = "base", conflicts_with = "base")]
    pub(crate) new: Option<PathBuf>,
    /// Take the old side from this commit, branch or tag
    #[arg(long, value_name = "GIT_REF")]
    pub(crate) base: Option<String>,
    /// How to print the differences
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: DiffFormat,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum DiffFormat {
    /// For people
    #[default]
    Text,
    /// For a pull request
    Markdown,
    /// One object, with each file
    Json,
    /// One JSON object for each size
    Jsonl,
    /// The same, comma-separated
    Csv,
}

#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// The file or folder to merge into
    pub(crate) base: PathBuf,
    /// What to merge, each in turn. Folders pair their files by relative path
    #[arg(required = true)]
    pub(crate) new: Vec<PathBuf>,
    /// Replace a row only by one of a greater efficiency [default: the new row wins]
    #[arg(long)]
    pub(crate) keep_faster: bool,
    /// Also trim the other sizes' rows, and drop every solution that no row names, as upstream does
    #[arg(long)]
    pub(crate) tidy: bool,
    /// Tell rows apart by their leading dimensions too
    #[arg(long)]
    pub(crate) no_trim: bool,
    /// Tell rows apart by what their solutions assert, for classic Tensile's alternatives
    #[arg(long)]
    pub(crate) solution_tags: bool,
    /// Store 0.0 as the efficiency of each row that is written
    #[arg(long)]
    pub(crate) zero_efficiency: bool,
    /// Go on though the architectures, `CUCount` or the library types differ, the folders do not correspond, or --out loses sizes
    #[arg(long)]
    pub(crate) force: bool,
    /// The run's folder or CSV file, for --baseline. Repeat it for several
    #[arg(long, value_name = "PATH", requires = "baseline")]
    pub(crate) results: Vec<PathBuf>,
    /// Take only the rows that beat the stock library, by this output of hipblaslt-bench. Repeat it for several
    #[arg(long, value_name = "FILE", requires = "results")]
    pub(crate) baseline: Vec<PathBuf>,
    /// By how many percent they must beat it
    #[arg(long, value_name = "PERCENT", default_value_t = USUAL_LEAST_GAIN, requires = "baseline")]
    #[arg(value_parser = gfxspec_cli::percentage, allow_negative_numbers = true)]
    pub(crate) min_gain: f64,
    /// Write the result to this file or folder; `-` prints a file
    #[arg(long, visible_alias = "output", value_name = "PATH", group = "destination")]
    pub(crate) out: Option<PathBuf>,
    /// Write the result over BASE
    #[arg(long, group = "destination")]
    pub(crate) in_place: bool,
    /// Print the change to BASE, and write nothing
    #[arg(long, group = "destination")]
    pub(crate) diff: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Cover {
    /// The application's log, as for `tensile-expand from-log`; or `-` for standard input
    pub(crate) log: PathBuf,
    /// Logic files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The GPU that it runs on: gfx942, or a name such as mi300x
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Target,
    /// Its compute units, for the files that have a `CUCount`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..))]
    pub(crate) cus: Option<i64>,
    /// It is an APU, such as the MI300A
    #[arg(long)]
    pub(crate) apu: bool,
    /// Print the log's own lines of the calls without an exact row, for `tensile-expand from-log -`
    #[arg(long, conflicts_with = "format")]
    pub(crate) missing: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RowFormat,
}

#[derive(Debug, Args)]
pub(crate) struct ToConfig {
    /// A logic file
    pub(crate) file: PathBuf,
    /// The solution's position, from 0, as `sizes` and `solutions` list it
    #[arg(long, value_name = "POSITION")]
    pub(crate) solution: usize,
    /// Text is the config itself
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ConfigFormat,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum ConfigFormat {
    /// The config, as YAML
    #[default]
    Text,
    /// Its problem type, parameters and sizes
    Json,
}

#[derive(Debug, Args)]
pub(crate) struct Results {
    /// A run's folder, or its CSV files
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Show instead how near each value of each parameter came to winning
    #[arg(long)]
    pub(crate) parameters: bool,
    /// Compare with the stock library, by this output of hipblaslt-bench. Repeat it for several
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Vec<PathBuf>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ResultsFormat,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum ResultsFormat {
    /// A table for people
    #[default]
    Text,
    /// One JSON array
    Json,
    /// One JSON object a line
    Jsonl,
    /// Comma-separated, with a header
    Csv,
    /// One page with both the winners and the parameters
    Html,
}

impl ResultsFormat {
    /// `None` for the page.
    pub(crate) fn for_rows(self) -> Option<RowFormat> {
        match self {
            Self::Text => Some(RowFormat::Text),
            Self::Json => Some(RowFormat::Json),
            Self::Jsonl => Some(RowFormat::Jsonl),
            Self::Csv => Some(RowFormat::Csv),
            Self::Html => None,
        }
    }
}
