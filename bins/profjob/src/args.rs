//! The command line. The flags that upstream's runner has keep its names.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use gfxspec_cli::{RowFormat, keyword};
use profiler_bench::Metric;
use profiler_job::{Mode, Pattern};
use rocprofv3_schema::{Target, Version};

const EXAMPLES: &str = "\
Examples:
  profjob plan jobs.yaml --arch gfx942                 What will start, and whether the flags are right
  profjob run jobs.yaml -n 10 --shuffle --timeout 600
  profjob run jobs.yaml -n 10 --resume                 Go on after Ctrl-C or a crash
  profjob run jobs.yaml --filter-benchmark baseline    Needs no rocprofv3
  profjob report benchmark.db --format html > report.html
  profjob report benchmark.db --against main.db --fail-above 5";

/// Plans, runs and reports benchmarks of rocprofv3's overhead.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Check a job file and list every program start, without starting any
    #[command(args_override_self = true)]
    Plan {
        #[command(flatten)]
        planning: Planning,
        /// How to print the starts
        #[arg(long, value_enum, default_value_t)]
        format: RowFormat,
    },
    /// Carry out the plan, and store each sample as it is taken
    #[command(args_override_self = true)]
    Run(Run),
    /// Show one run's overhead against its baseline
    Report(Report),
    /// List the runs of a database
    Runs {
        /// A database of profjob's or of upstream's runner
        #[arg(value_name = "DB")]
        database: PathBuf,
        /// How to print the runs
        #[arg(long, value_enum, default_value_t)]
        format: RowFormat,
    },
    /// Run one command and write what it used to STEM.json, as timem does. `run` starts this itself
    Meter {
        /// Where to write, without the extension
        #[arg(short, long, value_name = "STEM")]
        output: PathBuf,
        /// The program and its arguments
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Planning {
    /// The job file, or `-` for standard input
    pub(crate) file: PathBuf,
    /// How often each mode and set is measured
    #[arg(short = 'n', long, value_name = "N", default_value_t = 3)]
    pub(crate) num_iterations: u32,
    /// How often each application runs unmeasured first
    #[arg(short = 'w', long, value_name = "N", default_value_t = 1)]
    pub(crate) num_warmup_iterations: u32,
    /// Keep the jobs whose name starts with a match
    #[arg(long, visible_alias = "name", value_name = "REGEX", num_args = 1.., action = ArgAction::Set)]
    pub(crate) filter_name: Vec<Pattern>,
    /// Keep the jobs with a group that starts with a match
    #[arg(long, visible_alias = "group", value_name = "REGEX", num_args = 1.., action = ArgAction::Set)]
    pub(crate) filter_group: Vec<Pattern>,
    /// Keep these modes, in this order
    #[arg(long, value_name = "MODE", num_args = 1.., action = ArgAction::Set, value_parser = keyword::<Mode>())]
    pub(crate) filter_benchmark: Vec<Mode>,
    /// Keep the named sets whose label starts with a match
    #[arg(long, value_name = "REGEX", num_args = 1.., action = ArgAction::Set)]
    pub(crate) filter_rocprofv3: Vec<Pattern>,
    /// Of a job's listed sets run only the last, as upstream's runner does
    #[arg(long)]
    pub(crate) last_set_only: bool,
    /// Put each iteration's modes and sets in a new order
    #[arg(long)]
    pub(crate) shuffle: bool,
    /// The seed of that order [default: a random one, which is printed]
    #[arg(long, requires = "shuffle")]
    pub(crate) seed: Option<u64>,
    /// Where the meter and the profiler write [default: a private folder in the temporary one]
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<String>,
    /// Measure with this timem instead of the built-in meter
    #[arg(long, value_name = "PATH")]
    pub(crate) timem: Option<String>,
    /// The profiler
    #[arg(long, value_name = "PATH", default_value = "rocprofv3")]
    pub(crate) rocprofv3: String,
    /// The rocprofv3 whose flags and counters the sets are checked against [default: newest]
    #[arg(long, value_name = "VERSION", value_parser = keyword::<Version>())]
    pub(crate) rocprofv3_version: Option<Version>,
    /// Check the sets' counters for this GPU: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Vec<Target>,
}

#[derive(Debug, Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(crate) planning: Planning,
    /// Where the samples go. It is created, or added to
    #[arg(long, value_name = "DB", default_value = "benchmark.db")]
    pub(crate) sqlite3_database: PathBuf,
    /// End a start that takes longer, with all that it started
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// Go on after a start has failed
    #[arg(long)]
    pub(crate) keep_going: bool,
    /// Continue an unfinished run. Jobs that were mended since are measured anew
    #[arg(long)]
    pub(crate) resume: bool,
    /// Leave the meter's and the profiler's files in the data folder
    #[arg(long)]
    pub(crate) keep_data: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Report {
    /// A database of profjob's or of upstream's runner. No row of it changes
    #[arg(value_name = "DB")]
    pub(crate) database: PathBuf,
    /// The run to report, as `profjob runs` numbers them [default: the latest]
    #[arg(long, value_name = "N")]
    pub(crate) run: Option<i64>,
    /// What to compare
    #[arg(long, default_value = "wall_time", value_parser = keyword::<Metric>())]
    pub(crate) metric: Metric,
    /// Show each overhead beside that in an earlier database
    #[arg(long, value_name = "OLD_DB")]
    pub(crate) against: Option<PathBuf>,
    /// The run of that database [default: the latest that is finished]
    #[arg(long, value_name = "N", requires = "against")]
    pub(crate) against_run: Option<i64>,
    /// Exit 1 if an overhead surely rose by more percentage points than this (without --against: is above this), if a row is lost or if the run is unfinished; exit 2 if the samples cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    pub(crate) fail_above: Option<f64>,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    pub(crate) format: OverheadFormat,
}

/// The formats that every list has, and those that only a report does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OverheadFormat {
    Rows(RowFormat),
    Markdown,
    Html,
}

impl ValueEnum for OverheadFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Rows(RowFormat::Text),
            Self::Rows(RowFormat::Json),
            Self::Rows(RowFormat::Jsonl),
            Self::Rows(RowFormat::Csv),
            Self::Markdown,
            Self::Html,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = match self {
            Self::Rows(RowFormat::Text) => {
                RowFormat::Text.to_possible_value()?.help("A table for each job")
            }
            Self::Rows(format) => format.to_possible_value()?,
            Self::Markdown => PossibleValue::new("markdown").help("For a pull request or a wiki"),
            Self::Html => {
                PossibleValue::new("html").help("One page with a chart, which needs no other file")
            }
        };
        Some(value)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    if let Ok(seconds) = text.parse()
        && let Ok(duration) = Duration::try_from_secs_f64(seconds)
        && !duration.is_zero()
    {
        return Ok(duration);
    }
    Err("give a positive number of seconds")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(percent) if percent.is_finite() => Ok(percent),
        _ => Err("give a number, such as 5"),
    }
}
