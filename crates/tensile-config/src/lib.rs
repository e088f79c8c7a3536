//! Tensile and TensileLite tuning configs: what is wrong with one, and what it will try.
//!
//! A [`Config`] is a list of [`Group`]s. Each has a [`ProblemType`], a [`CandidateSpace`] of kernel
//! parameters, a [`SizeSpace`] of problem sizes and a plan of [`Stage`]s. Both spaces are counted
//! by arithmetic and walked lazily, so their size costs nothing.
//!
//! ```
//! use tensile_config::{Options, Source, Value};
//!
//! let source = Source::new("sgemm.yaml", "
//! BenchmarkProblems:
//!   - - {DataType: s, Batched: true}
//!     - ForkParameters:
//!         - DepthU: [8, 16, 32]
//!         - ThreadTile: [[4, 4], [8, 8]]
//!       BenchmarkFinalParameters:
//!         - ProblemSizes:
//!             - Range: [[256, 1024], 0, [1], 0]
//! ");
//! let config = tensile_config::parse(&source, &Options::default()).into_result()?;
//! let group = &config.groups()[0];
//!
//! assert_eq!(group.problem_type().name(), "Cijk_Ailk_Bjlk_SB");
//! assert_eq!((group.candidates().len(), group.sizes().len()), (6, 4));
//! let last = group.candidates().get(5).ok_or("no such candidate")?;
//! assert_eq!(last.get("DepthU"), Some(&Value::Int(32)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod cost;
mod detect;
mod dialect;
pub mod diff;
mod graph;
mod history;
mod model;
mod options;
mod parameter;
mod plan;
mod problem_type;
mod read;
mod release;
pub mod rules;
mod schema;
mod sizes;
mod table;
mod tile;
mod upstream;
mod version;

use std::path::Path;

use yamldoc::Loader;

pub use candidates::{
    Alternative, Axis, Candidate, CandidateSpace, Candidates, Condition, Dial, JointAxis, Setting,
    Subspace,
};
pub use cost::Footprint;
pub use detect::detect;
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Rule, Severity, Source, Span, Spanned,
};
pub use graph::PlanGraph;
pub use hwtarget::{Processor, Target};
pub use model::{Config, FinalArgs, Group, GroupId};
pub use options::{Options, OptionsConflict};
pub use parameter::Parameter;
pub use plan::{Stage, Step};
pub use problem_type::{DataType, Extras, Operation, ProblemType};
pub use release::{ReleaseTable, TableError};
pub use schema::schema;
pub use sizes::{Size, SizeSpace, Sizes};
pub use table::InstructionShape;
pub use tile::Tile;
pub use upstream::{Dialect, Edition};
pub use version::Version;
pub use yamldoc::{Outline, Schema, Value};

/// Reads a config from text.
pub fn parse(source: &Source, options: &Options) -> Checked<Config> {
    Loader::new(source, yamldoc::Dialect::Libyaml)
        .check_portability(options.check_portability)
        .read(|root, out| read::config(root, options, out))
}

/// Reads a config from a file.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Config>, ReadError> {
    Ok(parse(&Source::read(path)?, options))
}
