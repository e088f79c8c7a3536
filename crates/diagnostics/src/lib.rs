//! Sources, spans, rules and diagnostics: how every gfxspec crate says what is wrong, and where.
//!
//! ```
//! use gfxspec_diagnostics::{Diagnostics, Source};
//!
//! gfxspec_diagnostics::rules! {
//!     /// A colour that the palette lacks.
//!     UNKNOWN_COLOUR: Warning "unknown-colour", bad: "colour: gren\n", good: "colour: green\n";
//! }
//!
//! let source = Source::new("theme.yaml", "colour: gren\n");
//! let mut found = Diagnostics::new();
//! found
//!     .report(&UNKNOWN_COLOUR, source.span(8..12), "unknown colour `gren`")
//!     .suggest("gren", ["red", "green"]);
//!
//! assert_eq!(
//!     found[0].to_string(),
//!     "theme.yaml:1:9: warning[unknown-colour]: unknown colour `gren` (did you mean `green`?)"
//! );
//! assert!(found[0].render().contains("1 | colour: gren"));
//! ```

mod checked;
mod decode;
mod diagnostic;
mod edit;
mod fix;
mod json;
mod keyword;
mod lines;
mod render;
mod rule;
pub mod rules;
mod source;
mod span;
pub mod suggest;

pub use checked::{Checked, Diagnostics};
pub use diagnostic::{Diagnostic, Located, Related};
pub use edit::{Edit, EditConflict};
pub use fix::{Fix, Safety};
pub use keyword::{Keyword, UnknownKeyword};
pub use rule::{Rule, Severity};
#[doc(hidden)]
pub use serde as __serde;
pub use source::{ReadError, Source};
pub use span::{Position, Span, Spanned};
