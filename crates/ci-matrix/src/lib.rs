//! CI GPU matrices: the files in which ROCm projects list their CI jobs, and GitHub's
//! `strategy.matrix`, to which those are handed.
//!
//! A [`Document`] is one or the other. A [`MatrixFile`] has rows typed with `hwtarget`, their
//! [`Coverage`] and a [`diff`]; a [`Workflow`] expands into the jobs that GitHub would start.
//! Its jobs that run on a GPU serve as a matrix file too: see [`load_machines`].
//!
//! ```
//! use ci_matrix::{Options, Source};
//!
//! let source = Source::new("ci-matrix.yml", "
//! matrix-ci:
//!   - {os-release: '24.04', gpu: mi325, arch: gfx94X, runner: linux-gfx942-1gpu}
//! ");
//! let document = ci_matrix::parse(&source, &Options::default()).into_result()?;
//! let matrix = document.as_matrix_file().and_then(|file| file.get("matrix-ci")).ok_or("no matrix")?;
//!
//! assert_eq!(matrix.rows()[0].processors(), ["gfx942".parse()?]);
//! assert!(matrix.to_github_json().starts_with(r#"[{"os-release":"24.04","gpu":"mi325""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod coverage;
mod detect;
pub mod diff;
mod grid;
mod json;
mod labels;
mod machines;
mod model;
mod options;
mod read;
pub mod rules;
mod runners;
mod schema;
mod unknown_name;
mod workflow;

use std::path::Path;

pub use coverage::{Cell, Coverage, MatrixCoverage};
pub use detect::detect;
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Severity, Source, Span, Spanned,
};
pub use grid::{Grid, GridLine};
pub use hwtarget::{Processor, Target};
pub use labels::compare_labels;
pub use machines::{MachinesError, load_machines, load_machines_and_errors};
pub use model::{Document, GpuName, Matrix, MatrixFile, Row};
pub use options::Options;
pub use runners::KnownRunners;
pub use schema::schema;
pub use unknown_name::UnknownName;
pub use workflow::{ExpandError, Workflow, WorkflowJob};
pub use yamldoc::{Outline, Schema, Value};

/// The most jobs that GitHub makes of one matrix.
const MOST_JOBS: usize = 256;

/// Reads a matrix file or a workflow from text.
pub fn parse(source: &Source, options: &Options) -> Checked<Document> {
    read::document(source, options)
}

/// Reads a matrix file or a workflow.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Document>, ReadError> {
    Ok(parse(&Source::read(path)?, options))
}
