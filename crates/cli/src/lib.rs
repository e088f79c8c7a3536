//! What the gfxspec binaries share, so that they behave as one tool: exit status, colour,
//! diagnostics, tables, row and report formats, progress, and changing files.
//!
//! ```
//! use gfxspec_cli::{Page, Table};
//!
//! let mut table = Table::new(["gpu", "jobs"]).right_aligned(&[1]);
//! table.row(["mi325", "12"]);
//! let mut page = Page::new();
//! page.heading("Nightly").table(table);
//! assert_eq!(page.to_text(), "Nightly\n  gpu    jobs\n  mi325    12\n");
//! ```

mod annotations;
mod app;
mod diff;
mod file;
mod findings;
pub mod git;
mod invocation;
mod man_pages;
mod markdown;
mod output;
mod page;
mod progress;
mod query;
mod rows;
pub mod style;
mod subcommand;
mod table;
mod terminal;
mod write;

pub use app::{Failure, Result, assignment, keyword, percentage, run};
pub use diff::print_diff;
pub use file::read_source;
pub use findings::{FindingsFormat, conclude_check, error, note, print_in_full, verdict, warn};
pub use gfxspec_words::shell;
pub use invocation::reading_flags;
pub use output::{
    ReportFormat, Stdout, print, print_json, print_page, print_report, stdout, to_json,
};
pub use page::Page;
pub use progress::Progress;
pub use query::{accept, print_findings, refuse_errors};
pub use rows::{RowFormat, RowWriter, print_rows};
pub use table::Table;
pub use write::{Changes, FileKind, OutputFile, WriteError};
