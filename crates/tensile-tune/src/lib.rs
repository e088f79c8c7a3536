//! Getting more from a Tensile tuning run: which candidates will be rejected ([`screen`]), a config
//! without them ([`prune`]), one run as several ([`split`]), a config from a [`log`], and whether a
//! group has any [`kernels`] at all.
//!
//! ```
//! use diagnostics::Source;
//! use tensile_tune::screen::{Rejection, Screener};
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
//! let verdicts: Vec<_> = group.candidates().iter().map(|one| screener.judge(&one).rule).collect();
//! assert_eq!(verdicts, [None, Some(Rejection::LdsSize)]);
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

pub use error::Error;
