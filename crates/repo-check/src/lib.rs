//! Checks a whole repository: finds its ROCm config files, tells their kinds, checks each in
//! parallel, and applies the rules that span documents.
//!
//! ```
//! use repo_check::{Checker, Kind, Options, Source};
//!
//! let source = Source::new("input.yaml", "jobs:\n  - {hip_trace: true, kernel_trac: true}\n");
//! let report = Checker::new(Options::default())?.check_source(&source);
//!
//! assert_eq!(report.families[&Kind::RocprofInput].files, 1);
//! assert_eq!(report.diagnostics[0].help(), Some("did you mean `kernel_trace`?"));
//! # Ok::<(), repo_check::Error>(())
//! ```

mod across;
mod baseline;
mod checker;
pub mod ci;
mod detect;
mod document;
mod error;
mod explain;
mod family;
mod fix;
mod guide;
mod ignores;
mod options;
mod report;
pub mod rules;
mod tree;
mod walk;

pub use baseline::Baseline;
pub use checker::Checker;
pub use error::Error;
pub use explain::{Topic, UnknownRule, find_rule, find_topic, rule_sections};
pub use family::Kind;
pub use fix::FixedFile;
pub use gfxspec_diagnostics::{
    Diagnostic, Diagnostics, ReadError, Rule, Safety, Severity, Source, Span,
};
pub use gfxspec_settings::Level;
pub use guide::{Guide, settings_schema};
pub use options::Options;
pub use report::{FamilySummary, Report};
