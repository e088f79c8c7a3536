//! The job file of rocprofiler-sdk's benchmark runner, which times applications with and without
//! the profiler: what is wrong with one, and every program start that it asks for.
//!
//! Nothing is started here; `profiler-bench` carries a [`Plan`] out.
//!
//! ```
//! use profiler_job::{Options, Plan, PlanOptions, Source};
//!
//! let source = Source::new("jobs.yaml", "
//! defaults:
//!   benchmark: [baseline, sdk-buffer-overhead]
//!   rocprofv3: {kernel: [--kernel-trace], hip: [--hip-trace]}
//! jobs:
//!   - {name: transpose, command: [./transpose, 4]}
//! ");
//! let spec = profiler_job::parse(&source, &Options::default()).into_result()?;
//! let plan = Plan::new(&spec, PlanOptions::default())?;
//!
//! // One profile run, one warm-up, and three iterations of a baseline and two sets.
//! assert_eq!(plan.start_count(), 11);
//! let last = plan.starts().last().ok_or("no starts")?;
//! assert!(last.argv("1").ends_with(&["--hip-trace", "--", "./transpose", "4"].map(String::from)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod detect;
mod environment;
mod filter;
mod model;
mod options;
mod pattern;
mod plan;
mod read;
pub mod rules;
mod schema;
mod start;

use std::path::Path;

use yamldoc::{Dialect, Loader};

pub use detect::{detect, detect_named};
pub use environment::{Environment, Piece};
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Severity, Source, Span, Spanned,
};
pub use model::{BenchmarkJob, Mode, Set, Spec};
pub use options::{Options, PlanOptions, default_data_dir};
pub use pattern::{Pattern, PatternError};
pub use plan::{KindOfStart, Plan, PlannedJob, Variant};
/// The crate that reads a set's flags, for [`Options::rocprofv3`] and [`Set::settings`].
pub use rocprofv3_schema;
pub use schema::schema;
pub use start::{Phase, Start};
pub use yamldoc::{Outline, Schema, Value};

/// Reads a job file from text.
pub fn parse(source: &Source, options: &Options) -> Checked<Spec> {
    Loader::new(source, Dialect::PyYaml)
        .check_portability(options.check_portability)
        .read(|root, out| read::spec(root, options, out))
}

/// Reads a job file.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Spec>, ReadError> {
    Ok(parse(&Source::read(path)?, options))
}
