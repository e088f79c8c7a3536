//! Tensile's library logic: the files that a tuning run writes, and that rocBLAS and hipBLASLt ship.
//!
//! A file holds one problem type on one GPU: *solutions*, which are kernels, and a table of *rows*
//! that point sizes to them. This crate reads and checks such [`files`], tells what changed
//! ([`diff`]), joins them ([`merge`]), says which of an application's GEMMs they [`cover`], makes a
//! config of a solution ([`to_config`]), and reads the timings of a run ([`results`]).
//!
//! ```
//! use tensile_library::{Options, Source};
//!
//! let source = Source::new("logic.yaml", "
//! - {MinimumRequiredVersion: 4.33.0}
//! - aldebaran
//! - gfx90a
//! - [Device 740f]
//! - {DataType: 0, Batched: true}
//! - - {SolutionIndex: 0, SolutionNameMin: MT64x64x8, DepthU: 8}
//! - [2, 3, 0, 1]
//! - - [[1024, 512, 1, 256], [0, 9120.5]]
//! - null
//! ");
//! let logic = tensile_library::parse(&source, &Options::default()).into_result()?;
//! assert_eq!(logic.header().problem_type_name(), Some("Cijk_Ailk_Bjlk_SB"));
//!
//! let row = &logic.rows()[0];
//! assert_eq!(row.size(), [1024, 512, 1, 256]);
//! assert_eq!(logic.solutions()[row.solution()].name(), Some("MT64x64x8"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
pub mod cover;
mod detect;
pub mod diff;
pub mod files;
pub mod merge;
mod model;
mod options;
mod parameters;
mod read;
pub mod results;
pub mod rules;
mod schema;
mod solution;
pub mod to_config;

use std::path::Path;

pub use check::{DeviceNames, compare_device_names};
pub use detect::{detect, is_run_solutions, may_start_logic};
/// The crate that reads logs, for [`cover`].
pub use gemm_log;
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Rule, Severity, Source, Span,
};
pub use hwtarget::Processor;
pub use model::{Form, Header, Logic, Row};
pub use options::Options;
pub use parameters::ParameterTable;
pub use schema::schema;
pub use solution::{Solution, from_macro_tile};
pub use tensile_config::{Dialect, Edition, ProblemType, Version};
pub use yamldoc::{Schema, Value};

/// Reads logic from text. There is no model of a file that upstream could not load.
pub fn parse(source: &Source, options: &Options) -> Checked<Logic> {
    read::logic_if(source, options, &|_| true)
        .unwrap_or_else(|| Checked::new(None, Diagnostics::new()))
}

/// Reads logic from a file of up to 256 MiB.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Logic>, ReadError> {
    Ok(parse(&Source::read_large(path)?, options))
}
