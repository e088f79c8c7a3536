//! Getting more from a Tensile tuning run: which candidates will be rejected ([`screen`]), a config
//! without them ([`prune`]), one run as several ([`split`]), a config from a [`log`], and whether a
//! group has any [`kernels`] at all.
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
pub mod kernels;
pub mod log;
pub mod prune;
pub mod rules;
pub mod screen;
pub mod split;
mod tree;

pub use error::{Error, TooLarge, UnknownGpu};
pub use gfxspec_diagnostics::{Diagnostic, Diagnostics, Rule, Severity, Source, Span, Spanned};
pub use hwtarget::{Processor, Target};
/// The crate that reads the configs, in the version that this one takes.
pub use tensile_config;
