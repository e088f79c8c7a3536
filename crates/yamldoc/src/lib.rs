//! YAML as ROCm's tools read it, with a place for every node.
//!
//! A [`Loader`] turns text into a [`Document`], in which aliases and `<<` merges are resolved and
//! values are typed by the rules of a [`Dialect`]. A [`Stream`] reads a large one an item at a time.
//! [`edit`] changes the text in place, and [`write`](mod@write) produces YAML that every dialect
//! reads back the same.
//!
//! ```
//! use gfxspec_diagnostics::{Edit, Source};
//! use yamldoc::{Dialect, Loader, Value, edit};
//!
//! let source = Source::new("tests.yaml", "slow: &slow {level: 010}\nA:\n  <<: *slow  # why\n");
//! let document = Loader::new(&source, Dialect::PyYaml).parse().into_result()?;
//! let test = document.root().get("A").and_then(|node| node.as_map()).ok_or("no test")?;
//!
//! let level = test.get("level").ok_or("no level")?;
//! assert_eq!(level.as_int(), Some(8));
//! assert_eq!(level.span().to_string(), "tests.yaml:1:21");
//!
//! let change = edit::set(test, "level", &Value::Int(2).into())?;
//! assert!(Edit::apply(source.text(), &[change])?.ends_with("*slow  # why\n  level: 2\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod damage;
mod dialect;
mod document;
pub mod edit;
mod expect;
mod joined;
mod loader;
mod node;
mod outline;
mod parse;
mod python;
mod repeats;
pub mod rules;
mod scalar;
mod schema;
mod value;
pub mod write;

pub use collection::{Entry, List, Map};
pub use damage::{explain_damage, is_damaged, is_only_unindented};
pub use dialect::Dialect;
pub use document::Document;
pub use loader::Loader;
pub use node::{Node, View};
pub use outline::{Outline, Section};
pub use parse::{Shape, Stream};
pub use schema::Schema;
pub use value::Value;
