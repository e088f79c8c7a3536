//! The hip-tests catalog: the folder of YAML files that gives each Catch2 test of ROCm's hip-tests
//! its levels, its tags and the targets where it is skipped.
//!
//! [`load`] reads a catalog. A [`Filter`] selects from it, [`generate`] writes the C++ headers that
//! the build needs, [`ctest`] hands a selection to CTest, [`triage`] reads a run's results,
//! [`edit`] skips, re-enables, tags and adds tests in place, [`report`] sums up a catalog, and [`diff`] compares two.
//!
//! ```
//! use hip_catalog::{Machine, Options, Platform, Source};
//!
//! let source = Source::new("memory.yaml", "
//! memory:
//!   Unit_hipMalloc_Basic: *level_0
//!   Unit_hipMalloc_Huge:
//!     <<: *level_2
//!     disabled: {targets: [windows], reason: ROCM-41 times out}
//! ");
//! let catalog = hip_catalog::parse(&source, &Options::default()).into_result()?;
//!
//! let machine = Machine::new(Platform::AmdWindows);
//! let skipped: Vec<_> = catalog.tests().filter(|test| machine.skips(test)).collect();
//! assert_eq!(skipped[0].name(), "Unit_hipMalloc_Huge");
//! assert_eq!(skipped[0].disabled().reason(), Some("ROCM-41 times out"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ctest;
mod detect;
pub mod diff;
pub mod edit;
mod files;
mod filter;
pub mod generate;
mod generator;
mod machine;
mod model;
mod option_keys;
mod options;
mod read;
mod renames;
pub mod report;
pub mod rules;
mod run_name;
mod schema;
pub mod sources;
mod target;
mod ticket;
pub mod triage;
mod unlisted_gpu;
mod verdict;

use std::path::Path;

pub use detect::{detect, detect_folder};
pub use files::{Files, Storage};
pub use filter::{Filter, NamePattern, PatternError, Shard, ShardError};
pub use generator::Generator;
pub use gfxspec_diagnostics::{
    Checked, Diagnostic, Diagnostics, ReadError, Severity, Source, Span, Spanned,
};
pub use hwtarget::ParseError;
pub use machine::{Cause, Machine};
pub use model::{
    Catalog, Category, Field, Group, Level, LevelOptions, Origin, Skip, Test, UnknownTest,
};
pub use options::Options;
pub use schema::schema;
pub use target::{Os, Platform, SkipTarget, UnknownTarget};
pub use unlisted_gpu::UnlistedGpu;
pub use verdict::{Exception, Verdict};
pub use yamldoc::{Outline, Schema, Value};

/// Reads one group file from text, with the built-in definitions.
pub fn parse(source: &Source, options: &Options) -> Checked<Catalog> {
    parse_files(&Files::of_group(source.clone()), options)
}

/// Reads a catalog whose files are already in memory.
pub fn parse_files(files: &Files, options: &Options) -> Checked<Catalog> {
    read::catalog(files, options)
}

/// Reads a catalog folder, or one group file with the definitions beside it.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Checked<Catalog>, ReadError> {
    Ok(parse_files(&Files::find(path)?, options))
}

/// Whether upstream's header generator fails on this finding.
///
/// Some errors stop only upstream's separate checker. With none but those, the model is complete.
pub fn stops_generator(finding: &Diagnostic) -> bool {
    let rule = finding.rule();
    let stops_only_the_checker =
        rule == &rules::INCOMPLETE_ENTRY || rule == &rules::SKIP_WITHOUT_TICKET;
    finding.is_error() && !stops_only_the_checker
}
