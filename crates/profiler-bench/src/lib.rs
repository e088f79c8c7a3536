//! Carries out a `profiler-job` plan, stores each sample in SQLite, and reports the profiler's
//! overhead. The database has the tables and views of upstream's runner.
//!
//! [`Runner`] starts the programs, [`meter`] measures one, [`Database`] stores, and [`report`]
//! reads back. Running needs Linux or macOS; the rest works everywhere.
//!
//! ```
//! use profiler_bench::report::{Report, WhichRun};
//! use profiler_bench::{Database, Metric};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("benchmark.db");
//! Database::open(&path)?;
//!
//! // Nothing has run yet, so there is no overhead to report.
//! assert!(Report::read(&path, Metric::WallTime, WhichRun::Latest)?.rows.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod application;
mod data_dir;
mod database;
mod error;
mod identity;
pub mod meter;
mod metric;
mod process;
mod profiler;
pub mod report;
mod runner;
mod signals;
mod start;

pub use application::{MissingProgram, Role};
pub use database::{Database, Resumption, Run};
pub use error::{DatabaseFault, Error};
pub use metric::Metric;
pub use profiler_job::{Plan, Start};
pub use runner::{Event, Outcome, RunOptions, Runner};
pub use signals::interrupt_on_signals;
pub use start::{FailureReason, StartFailure, Tool};
