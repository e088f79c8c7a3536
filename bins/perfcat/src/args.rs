//! The command line.

use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValue};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use gfxspec_cli::{FindingsFormat, ReportFormat, RowFormat, keyword};
use hip_catalog::generate::{BuildOs, Vendor};
use hip_catalog::{Generator, NamePattern, Shard, SkipTarget};

const EXAMPLES: &str = "\
Examples:
  perfcat --disabled-on amd_windows                   What is skipped there, and why
  perfcat --enabled-on amd_linux --ctest-list tests.json --format ctest-numbers > chosen.txt
  perfcat show --test Unit_hipMalloc_Basic
  perfcat disable --test Unit_hipMalloc_Basic --on amd_wsl --reason 'ROCM-1234 hangs'
  perfcat triage monday.xml tuesday.log --on gfx942   What failed, is flaky, or can be lifted
  perfcat check --sources catch --fix                 Add the entries of new tests
  perfcat diff --base origin/main...HEAD --format markdown
  perfcat header --platform amd --os linux --arch gfx942 --output hip_test_config.hh";

/// Queries, checks, edits and generates from the hip-tests catalog.
///
/// Without a command, it lists the tests that pass every filter.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) list: List,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Show one test after merging: its fields, where they come from, and where it runs
    Show {
        #[command(flatten)]
        catalog: CatalogPath,
        /// The test's name, in the catalog or as CTest prints it
        #[arg(long, value_name = "NAME")]
        test: String,
        /// How to print it
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Count tests by group and level, and skips by target and ticket
    Summary {
        #[command(flatten)]
        catalog: CatalogPath,
        /// How to print the counts
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// Count the tests that each row of a CI matrix runs, and list those that none does
    Coverage {
        #[command(flatten)]
        catalog: CatalogPath,
        /// The matrix file, workflow or folder of workflows [default: `ci-matrix` in gfxspec.yaml]
        #[arg(long, value_name = "PATH")]
        ci_matrix: Option<PathBuf>,
        /// How to print the coverage
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
    /// List the tests that were added, removed, renamed, moved, skipped or enabled
    Diff(Diff),
    /// Find the mistakes in a catalog
    Check(Check),
    /// Skip tests on some targets, by editing their entries
    Disable(Disable),
    /// Stop skipping tests on some targets, by editing their entries
    Enable(Enable),
    /// Add tags to the tests that filters select, and remove others
    Tag(Box<Tag>),
    /// From the results of some runs: what failed, what is flaky, and which skips can be lifted
    Triage(Triage),
    /// Generate the C++ header of test tags for one build
    Header(Header),
    /// Generate the C++ header of test parameters and categories
    Params {
        #[command(flatten)]
        catalog: CatalogPath,
        /// What to generate
        #[arg(long, value_enum, default_value_t)]
        format: ParamsFormat,
        /// Write to this file, which may only replace one that was generated too
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub(crate) struct CatalogPath {
    /// A catalog folder, a folder above one, or one group file [default: `catalog` in gfxspec.yaml, else .]
    pub(crate) path: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("machine").args(["disabled_on", "enabled_on"]).multiple(true))]
pub(crate) struct Filters {
    /// Keep the tests that are skipped on a platform (amd_linux, amd_windows, amd_wsl, nvidia_linux, nvidia_windows), on asan or on an architecture
    #[arg(long, value_name = "TARGET", value_parser = SkipTarget::from_name)]
    pub(crate) disabled_on: Option<SkipTarget>,
    /// Keep the tests that run there
    #[arg(long, value_name = "TARGET", value_parser = SkipTarget::from_name)]
    pub(crate) enabled_on: Option<SkipTarget>,
    /// The platform's GPU: gfx942, or a name such as mi300x
    #[arg(long, value_name = "GFX", requires = "machine")]
    pub(crate) arch: Option<String>,
    /// The platform's build has the address sanitizer
    #[arg(long, requires = "machine")]
    pub(crate) asan: bool,
    /// The platform lacks this feature
    #[arg(long, value_name = "FEATURE", requires = "machine")]
    pub(crate) lacks: Vec<String>,
    /// Keep the tests of any of these levels
    #[arg(long, value_name = "N")]
    pub(crate) level: Vec<i64>,
    /// Keep the tests that have all of these tags; categories such as quick count too
    #[arg(long)]
    pub(crate) tag: Vec<String>,
    /// Keep the tests of any of these groups
    #[arg(long)]
    pub(crate) group: Vec<String>,
    /// Keep the tests in whose name this is found
    #[arg(long, value_name = "REGEX")]
    pub(crate) name: Option<NamePattern>,
    /// Keep the tests with a skip whose reason names any of these tickets
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) ticket: Vec<String>,
    /// Keep the tests with a skip whose reason names no ticket
    #[arg(long)]
    pub(crate) without_ticket: bool,
    /// Of what is left, keep every N-th test from the I-th
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Debug, Args)]
pub(crate) struct List {
    #[command(flatten)]
    pub(crate) catalog: CatalogPath,
    #[command(flatten)]
    pub(crate) filters: Filters,
    /// What `ctest --show-only=json-v1` printed, or - for standard input; for ctest-numbers and ctest-names
    #[arg(long, value_name = "FILE")]
    pub(crate) ctest_list: Option<PathBuf>,
    /// How to print the tests
    #[arg(long, value_enum, default_value = "text")]
    pub(crate) format: ListFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Diff {
    /// The catalog before; with --base, the catalog to compare with that commit
    #[arg(required_unless_present = "base")]
    pub(crate) old: Option<PathBuf>,
    /// The catalog after
    #[arg(required_unless_present = "base", conflicts_with = "base")]
    pub(crate) new: Option<PathBuf>,
    /// Compare the working tree with this commit; or with main...HEAD, a branch with where it began
    #[arg(long, value_name = "GIT_REF")]
    pub(crate) base: Option<String>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: ReportFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Check {
    #[command(flatten)]
    pub(crate) catalog: CatalogPath,
    /// Demand of every skip a reason that names a ticket, as upstream now does
    #[arg(long)]
    pub(crate) require_reasons: bool,
    /// Look for tests without an entry in the C++ sources below this `catch` folder
    #[arg(long, value_name = "DIR")]
    pub(crate) sources: Option<PathBuf>,
    /// Add each missing entry to its group, at the level most usual there
    #[arg(long, requires = "sources")]
    pub(crate) fix: bool,
    /// Only show what --fix would add
    #[arg(long, requires = "sources")]
    pub(crate) diff: bool,
    /// Make a test without an entry an error
    #[arg(long, requires = "sources")]
    pub(crate) require_entries: bool,
    /// Also warn of entries that no source declares
    #[arg(long, requires = "sources")]
    pub(crate) stale: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: FindingsFormat,
}

#[derive(Debug, Args)]
pub(crate) struct Edit {
    #[command(flatten)]
    pub(crate) catalog: CatalogPath,
    /// A test to change, as the catalog or CTest names it; may be repeated
    #[arg(long = "test", value_name = "NAME", required = true)]
    pub(crate) tests: Vec<String>,
    /// Only show the change
    #[arg(long)]
    pub(crate) diff: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Disable {
    #[command(flatten)]
    pub(crate) edit: Edit,
    /// A platform, asan or a GPU, such as gfx942, mi300x or gfx950-dcgpu; may be repeated
    #[arg(long = "on", value_name = "TARGET", required = true, value_parser = SkipTarget::from_name)]
    pub(crate) targets: Vec<SkipTarget>,
    /// Why, with a ticket: 'ROCM-1234 hangs'. It is added to any reason that is there
    #[arg(long, value_name = "TEXT")]
    pub(crate) reason: String,
    /// Make the skip permanent
    #[arg(long)]
    pub(crate) unsupported: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Enable {
    #[command(flatten)]
    pub(crate) edit: Edit,
    /// A platform, asan or a GPU, such as gfx942, mi300x or gfx950-dcgpu; may be repeated
    #[arg(long = "on", value_name = "TARGET", value_parser = SkipTarget::from_name)]
    #[arg(required_unless_present = "everywhere")]
    pub(crate) targets: Vec<SkipTarget>,
    /// Lift all their skips, the permanent ones too
    #[arg(long, conflicts_with = "targets")]
    pub(crate) everywhere: bool,
}

#[derive(Debug, Args)]
#[group(skip)]
#[command(group = ArgGroup::new("change").args(["add", "remove"]).multiple(true).required(true))]
pub(crate) struct Tag {
    #[command(flatten)]
    pub(crate) catalog: CatalogPath,
    /// A tag to add; may be repeated
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    pub(crate) add: Vec<hip_catalog::edit::Tag>,
    /// A tag to remove; may be repeated
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    pub(crate) remove: Vec<String>,
    /// Keep the tests of these names; may be repeated
    #[arg(long = "test", value_name = "NAME")]
    pub(crate) tests: Vec<String>,
    #[command(flatten)]
    pub(crate) filters: Filters,
    /// Only show the change
    #[arg(long)]
    pub(crate) diff: bool,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("change").args(["disable", "lift"]).multiple(true))]
pub(crate) struct Triage {
    /// One file for each run: JUnit XML of CTest or Catch2, or a log with CTest's output; `-` is standard input
    #[arg(required = true, value_name = "RESULTS")]
    pub(crate) results: Vec<PathBuf>,
    /// Where they ran: a platform, asan or a GPU, such as gfx942, mi300x or gfx950-dcgpu
    #[arg(long, value_name = "TARGET", value_parser = SkipTarget::from_name)]
    pub(crate) on: SkipTarget,
    /// A catalog folder, a folder above one, or one group file [default: `catalog` in gfxspec.yaml, else .]
    #[arg(long, value_name = "PATH")]
    pub(crate) catalog: Option<PathBuf>,
    /// Skip the failed tests there
    #[arg(long, requires = "reason")]
    pub(crate) disable: bool,
    /// Why, with a ticket: 'ROCM-1234 hangs'
    #[arg(long, value_name = "TEXT", requires = "disable")]
    pub(crate) reason: Option<String>,
    /// Skip the flaky tests too
    #[arg(long, requires = "disable")]
    pub(crate) flaky: bool,
    /// Enable the liftable tests there
    #[arg(long)]
    pub(crate) lift: bool,
    /// Only show the change
    #[arg(long, requires = "change")]
    pub(crate) diff: bool,
    /// How to print the tests
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: TriageFormat,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum TriageFormat {
    /// For people
    #[default]
    Text,
    /// For a pull request
    Markdown,
    /// One JSON array
    Json,
    /// One JSON object a line
    Jsonl,
    /// Comma-separated, with a header
    Csv,
}

#[derive(Debug, Args)]
pub(crate) struct Header {
    #[command(flatten)]
    pub(crate) catalog: CatalogPath,
    /// Whose GPUs the build is for
    #[arg(long, value_parser = keyword::<Vendor>())]
    pub(crate) platform: Vendor,
    /// The system that it is for
    #[arg(long, value_parser = keyword::<BuildOs>())]
    pub(crate) os: BuildOs,
    /// The build's last GPU: gfx942, or a name such as mi300x [default: the OS, on Windows and for NVIDIA]
    #[arg(long, value_name = "GFX")]
    pub(crate) arch: Option<String>,
    /// How a skipped test is written: `[.]`, as through ROCm 7.14, or with `[disabled]` [default: as the catalog's tree does]
    #[arg(long, value_name = "FORM", value_parser = keyword::<Generator>())]
    pub(crate) skips: Option<Generator>,
    /// The build has the address sanitizer
    #[arg(long)]
    pub(crate) asan: bool,
    /// The machine lacks this feature
    #[arg(long, value_name = "FEATURE")]
    pub(crate) lacks: Vec<String>,
    /// Print only the #define lines
    #[arg(long)]
    pub(crate) no_banner: bool,
    /// Write to this file, which may only replace one that was generated too
    #[arg(long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

/// The formats that every list has, and those that only a list of tests does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ListFormat {
    Rows(RowFormat),
    Names,
    Catch2,
    Ctest,
    CtestNumbers,
    CtestNames,
}

impl ValueEnum for ListFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Rows(RowFormat::Text),
            Self::Names,
            Self::Rows(RowFormat::Json),
            Self::Rows(RowFormat::Jsonl),
            Self::Rows(RowFormat::Csv),
            Self::Catch2,
            Self::Ctest,
            Self::CtestNumbers,
            Self::CtestNames,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = match self {
            Self::Rows(RowFormat::Text) => RowFormat::Text
                .to_possible_value()?
                .help("For people, with skips and their reasons"),
            Self::Rows(format) => format.to_possible_value()?,
            Self::Names => PossibleValue::new("names").help("One name a line"),
            Self::Catch2 => PossibleValue::new("catch2")
                .help("A test spec for a Catch2 binary, or a file for its `-f`"),
            Self::Ctest => PossibleValue::new("ctest")
                .help("A regular expression for `ctest -R`, of up to some 1,300 tests"),
            Self::CtestNumbers => PossibleValue::new("ctest-numbers")
                .help("A file for `ctest -I`, of any size; needs --ctest-list"),
            Self::CtestNames => PossibleValue::new("ctest-names")
                .help("A file for `ctest --tests-from-file`; needs --ctest-list"),
        };
        Some(value)
    }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum ParamsFormat {
    /// The header
    #[default]
    Cpp,
    /// The same values, with sizes in bytes
    Json,
}
