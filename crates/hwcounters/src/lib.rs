//! The hardware counters of AMD GPUs: which exist on a processor, how many slots a set of them
//! takes, and how to divide a set that does not fit into the fewest passes.
//!
//! ```
//! use hwcounters::Definitions;
//!
//! let definitions = Definitions::built_in();
//! let gfx942 = definitions.table("gfx942".parse()?).ok_or("no data")?;
//!
//! // Both are derived from counters of the TCC block, which has four slots.
//! let names = ["FETCH_SIZE", "WRITE_SIZE", "SQ_WAVES"];
//! assert!(gfx942.usage(names).iter().any(|usage| usage.block == "TCC" && usage.is_overfull()));
//!
//! let split = hwcounters::split(&[gfx942], &names)?;
//! assert_eq!(split.passes, [vec!["FETCH_SIZE", "SQ_WAVES"], vec!["WRITE_SIZE"]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod absence;
mod blocks;
mod data;
mod definitions;
mod expression;
mod extra;
mod query;
mod read;
pub mod rules;
mod split;
mod table;
mod upstream;

pub use absence::{Absence, help_without_table};
pub use blocks::about_block;
pub use definitions::Definitions;
pub use gfxspec_diagnostics::{Diagnostic, Diagnostics, Source};
pub use hwtarget::Processor;
pub use query::Query;
pub use split::{Split, SplitError, UnknownCounter, split, split_together};
pub use table::{Counter, CounterKind, CounterTable, Need, Usage};
pub use upstream::Version;
