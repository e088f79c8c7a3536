//! The command line.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};
use gfxspec_cli::{FindingsFormat, ReportFormat, assignment, keyword};
use gfxspec_diagnostics::Keyword;
use hwtarget::Target;
use repo_check::{Kind, Options};
use rocprofv3_schema::Version;
use tensile_config::{Dialect, Edition, ReleaseTable};

const EXAMPLES: &str = "\
Examples:
  gfxspec check                                        Every config file below this folder
  gfxspec check input.yaml --arch mi300x               Also whether its counters fit
  gfxspec check --ci-matrix .github/ci-matrix.yml      Also what CI's GPUs make of them
  gfxspec check --diff --unsafe-fixes --edition 2026   What migrating to TensileLite 2026 changes
  gfxspec explain dropped-job
  gfxspec schema tensile --edition 2026 > tensile.schema.json
  gfxspec resolve --prelude definitions.yaml unit/memory.yaml
  gfxspec target gfx9-4-generic --runs-on gfx942:xnack-

The other commands, each with its own --help:
  tensile-expand   What a Tensile config will try; screen, narrow and split it, and follow its run
  tensile-logic    A run's winners; merge and compare library logic, and find what is untuned
  perfcat          Which hip-tests run where; triage a nightly, and skip, add and tag tests
  rocprof-input    Make a rocprofv3 input, or explain one or a command line; fit counters in passes
  profjob          Plan, run and report benchmarks of the profiler's overhead
  gpu-matrix       Which GPUs CI covers; expand and compare matrices";

/// Checks the config files of AMD's ROCm stack, without a GPU.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find the mistakes in files, and in every config file below folders
    Check(Check),
    /// Explain a rule, or list them all
    Explain {
        /// The id that a finding shows in brackets
        rule: Option<String>,
    },
    /// Print the JSON Schema of a family's files, or of the settings
    Schema {
        /// The family, or `settings`
        #[arg(value_parser = subject())]
        kind: Subject,
        #[command(flatten)]
        versions: Versions,
    },
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp {
        /// Accepted since some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
        #[command(flatten)]
        versions: Versions,
    },
    /// Print a YAML file as JSON, as PyYAML reads it, with anchors and merges resolved
    Resolve {
        /// The file, or `-` for standard input
        file: PathBuf,
        /// Read the file as the continuation of this one, whose anchors it then sees
        #[arg(long, value_name = "FILE")]
        prelude: Option<PathBuf>,
    },
    /// Look up a processor, generic target, family or product, or list them all
    Target {
        /// Such as gfx942, gfx90a:xnack-, gfx94X-dcgpu, mi325, a PCI id, or a list joined by `;`
        name: Option<String>,
        /// Ask whether code built for NAME runs on this device: gfx942:xnack- or mi300x
        #[arg(long, value_name = "DEVICE", requires = "name")]
        runs_on: Option<String>,
        /// How to print the answer
        #[arg(long, value_enum, default_value_t)]
        format: ReportFormat,
    },
}

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("fixing").multiple(true)))]
pub(crate) struct Check {
    /// Files and folders, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub(crate) paths: Vec<PathBuf>,
    /// What the files are. In a folder, only files of this kind are checked
    #[arg(long, value_parser = keyword::<Kind>())]
    pub(crate) kind: Option<Kind>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: FindingsFormat,

    /// Mend what can be mended without changing what upstream does
    #[arg(long, group = "fixing", conflicts_with = "write_baseline", help_heading = "Fixing")]
    pub(crate) fix: bool,
    /// Only show what --fix would change
    #[arg(long, group = "fixing", conflicts_with_all = ["write_baseline", "format"], help_heading = "Fixing")]
    pub(crate) diff: bool,
    /// Also mend misspelt names and the like, and migrate to the --edition
    #[arg(long, requires = "fixing", help_heading = "Fixing")]
    pub(crate) unsafe_fixes: bool,

    /// Fail on warnings too
    #[arg(long, value_name = "WHAT", value_parser = ["warnings"])]
    pub(crate) deny: Option<String>,
    /// Leave out the findings that this file holds
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// Record today's findings in this file, so that only new ones need fail. Those of other files stay
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    pub(crate) write_baseline: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) versions: Versions,
    /// Fill in the CMake placeholder @NAME@
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = assignment, help_heading = "rocprofv3")]
    pub(crate) defines: Vec<(String, String)>,

    /// Add the counters of a ROCm install: share/rocprofiler-sdk/config.yaml, or counter_defs.yaml before 7.13
    #[arg(long, value_name = "FILE", help_heading = "rocprofv3")]
    pub(crate) counter_defs: Vec<PathBuf>,

    /// Also check counters, tests and Tensile configs against the GPUs of this matrix file, workflow or folder of workflows
    #[arg(long, value_name = "PATH", help_heading = "CI")]
    pub(crate) ci_matrix: Option<PathBuf>,
    /// Warn of runner labels that are not in this file: one a line, the JSON of GitHub's runner API, actionlint's settings, or a runner-config.yml
    #[arg(long, value_name = "FILE", help_heading = "CI")]
    pub(crate) known_runners: Option<PathBuf>,
}

/// What the files are to run on.
#[derive(Clone, Debug, Args)]
pub(crate) struct Versions {
    /// The GPU, for counters and 8-bit floats: gfx942, mi300x or gfx94X. May be repeated
    #[arg(long, value_name = "GFX")]
    arch: Vec<Target>,
    /// Which Tensile the configs are for [default: told from each file]
    #[arg(long, value_parser = keyword::<Dialect>(), help_heading = "Tensile")]
    dialect: Option<Dialect>,
    /// Hold the configs to this edition of TensileLite
    #[arg(long, value_parser = keyword::<Edition>(), help_heading = "Tensile")]
    edition: Option<Edition>,
    /// Hold the configs to your own release: a table from tools/extract_table.py
    #[arg(long, value_name = "FILE", help_heading = "Tensile")]
    #[arg(value_parser = PathBufValueParser::new().try_map(ReleaseTable::load))]
    table: Option<ReleaseTable>,
    /// The rocprofv3 to follow. For ROCm 7.0, 7.1 and 7.2 take 2025-08, 7.9 and 7.10 [default: newest]
    #[arg(long, value_name = "VERSION", value_parser = keyword::<Version>(), help_heading = "rocprofv3")]
    rocprofv3_version: Option<Version>,
}

impl Versions {
    /// Overrides the options that the settings gave.
    pub(crate) fn apply(&self, options: &mut Options) {
        if self.dialect.is_some() || self.edition.is_some() || self.table.is_some() {
            options.tensile.dialect = self.dialect;
            options.tensile.edition = self.edition;
            options.tensile.table.clone_from(&self.table);
        }
        if let Some(version) = self.rocprofv3_version {
            options.rocprofv3.version = version;
        }
        options.tensile.architectures.clone_from(&self.arch);
        options.rocprofv3.architectures.clone_from(&self.arch);
    }
}

/// What a schema is of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Family(Kind),
    Settings,
}

fn subject() -> impl TypedValueParser<Value = Subject> {
    let words = Kind::words().iter().copied().chain(["settings"]);
    PossibleValuesParser::new(words).map(|word| match word.parse() {
        Ok(kind) => Subject::Family(kind),
        Err(_) => Subject::Settings,
    })
}
