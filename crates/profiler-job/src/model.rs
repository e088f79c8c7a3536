//! A job file, with every job's defaults filled in.

use gfxspec_diagnostics::{Span, Spanned};
use indexmap::IndexMap;
use serde::Serialize;

use crate::Pattern;

gfxspec_diagnostics::keywords! {
    /// How much of the profiler is at work while an application is timed.
    pub enum Mode: "mode" {
        /// None of it.
        Baseline = "baseline",
        /// The SDK is loaded, with its contexts switched off.
        DisabledSdkContexts = "disabled-sdk-contexts",
        /// The SDK fills its buffers.
        SdkBufferOverhead = "sdk-buffer-overhead",
        /// The SDK makes its callbacks.
        SdkCallbackOverhead = "sdk-callback-overhead",
        /// The whole tool runs.
        ToolRuntimeOverhead = "tool-runtime-overhead",
    }
}

/// A job file.
#[derive(Clone, Debug, Serialize)]
pub struct Spec {
    pub(crate) jobs: Vec<BenchmarkJob>,
}

/// One application, and the ways in which it is to be timed.
#[derive(Clone, Debug, Serialize)]
pub struct BenchmarkJob {
    pub(crate) name: Option<String>,
    pub(crate) groups: Vec<String>,
    pub(crate) command: Vec<String>,
    pub(crate) launcher: Vec<String>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) sets: Vec<Set>,
    pub(crate) environment: IndexMap<String, String>,
    pub(crate) ignored_variables: Vec<Spanned<Pattern>>,
    /// Of `name` and `group`, those that neither the job nor the defaults have, not even as null.
    #[serde(skip)]
    pub(crate) absent_keys: Vec<&'static str>,
    #[serde(skip)]
    pub(crate) span: Span,
}

/// The rocprofv3 flags of one profiled run.
#[derive(Clone, Debug, Serialize)]
pub struct Set {
    pub(crate) label: Option<String>,
    pub(crate) arguments: Vec<String>,
    #[serde(skip)]
    pub(crate) settings: Option<rocprofv3_schema::Job>,
}

impl Spec {
    /// The jobs that have modes, in file order. Upstream skips the others.
    pub fn jobs(&self) -> &[BenchmarkJob] {
        &self.jobs
    }
}

impl BenchmarkJob {
    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name, or else the program's.
    pub fn title(&self) -> &str {
        match self.name() {
            None | Some("") => self.program_name(),
            Some(name) => name,
        }
    }

    /// The groups, by which jobs are filtered.
    pub fn groups(&self) -> &[String] {
        &self.groups
    }

    /// The program and its arguments, as they are passed.
    pub fn command(&self) -> &[String] {
        &self.command
    }

    /// What starts the meter and the program, such as `mpirun -n 1`. May be empty.
    pub fn launcher(&self) -> &[String] {
        &self.launcher
    }

    /// The modes, in order, repeats included.
    pub fn modes(&self) -> &[Mode] {
        &self.modes
    }

    /// The sets, in order. A job that has only baselines has none.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    /// The job's own variables as written, before any `$NAME` is filled in.
    pub fn environment(&self) -> impl Iterator<Item = (&str, &str)> {
        self.environment.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The patterns of `environment-ignore`.
    pub fn ignored_variables(&self) -> &[Spanned<Pattern>] {
        &self.ignored_variables
    }

    /// Where the job is written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// The command's first word, without its folder.
    pub(crate) fn program_name(&self) -> &str {
        let Some(program) = self.command.first() else { return "" };
        program.rsplit('/').next().unwrap_or_default()
    }
}

impl Set {
    /// The label of a named set. A listed set has none.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The flags. With none, the application runs without the profiler.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// What the flags mean to rocprofv3.
    pub fn settings(&self) -> Option<&rocprofv3_schema::Job> {
        self.settings.as_ref()
    }
}
