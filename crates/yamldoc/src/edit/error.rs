//! Why an edit cannot be made.

use gfxspec_diagnostics::Span;

/// Why an edit cannot be made. Each has the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The node was reached through an alias, so changing it would change every user of the anchor.
    #[error("{0}: this value is shared through an alias")]
    Shared(Span),
    /// The edit would remove an anchor that an alias elsewhere names.
    #[error("{0}: this anchor is used elsewhere")]
    AnchorInUse(Span),
    /// The key is not written in this mapping, or the index is past the end.
    #[error("{0}: there is no such key or item here")]
    Absent(Span),
    /// The place is in the prelude, or written in a rare form such as `? key` or `[key: value]`.
    #[error("{0}: this cannot be edited in place")]
    Unsupported(Span),
}
