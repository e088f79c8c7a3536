//! Getting more from a Tensile tuning run, in less time on the GPU.
//!
//! - Before it: a config from a [`log`], which candidates will be rejected ([`screen`]), whether a
//!   group has any [`kernels`] at all, a config without the rejected values ([`prune`]), how long
//!   it takes ([`estimate`]), and one run as several ([`split`]).
//! - After it: how it ended ([`status`]), a second round from its results ([`narrow`]), what its
//!   winners gain over the [`stock`] library, and a [`picture`] of them.
//!
//! ```
//! use tensile_tune::screen::{Rejection, Screener, Verdict};
//! use tensile_tune::{Source, tensile_config};
//!
//! let source = Source::new("sgemm.yaml", "
//! BenchmarkProblems:
//!   - - {DataType: s}
//!     - ForkParameters:
//!         - KernelLanguage: [Assembly]
//!         - ThreadTile: [[8, 8]]
//!         - DepthU: [16, 64]
//! ");
//! let config = tensile_config::parse(&source, &Default::default()).into_result()?;
//! let group = &config.groups()[0];
//! let screener = Screener::new(&config, group, "gfx90a".parse()?)?;
//!
//! let verdicts: Vec<_> = group.candidates().iter().map(|one| screener.judge(&one).verdict).collect();
//! assert_eq!(verdicts, [Verdict::Accepted, Verdict::Rejected(Rejection::LdsSize)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub mod estimate;
pub mod kernels;
pub mod log;
pub mod narrow;
pub mod picture;
pub mod prune;
pub mod rules;
pub mod screen;
mod shorten;
pub mod split;
pub mod status;
pub mod stock;
mod tree;

pub use error::{Error, TooLarge, UnknownGpu};
pub use gfxspec_diagnostics::{Diagnostic, Diagnostics, Rule, Severity, Source, Span, Spanned};
pub use hwtarget::{Processor, Target};
/// The crate that reads the configs, in the version that this one takes.
pub use tensile_config;
/// The crate that reads results and logic, likewise.
pub use tensile_library;
