//! Text to tree. No other part of the workspace knows which parser is behind it.

mod anchors;
mod builder;
mod dict;
mod everyday;
mod explain;
mod gaps;
mod guard;
mod json;
mod kept;
mod merge;
mod portability;
mod stream;
mod tabs;
mod yaml;

use gfxspec_diagnostics::Diagnostics;

use crate::document::Repeat;
use crate::joined::Joined;
use crate::{Dialect, Document, damage};
use builder::Builder;
pub(crate) use portability::check_portability;
pub use stream::{Shape, Stream};

/// What a text without a syntax error gives.
pub(crate) struct Parsed {
    pub(crate) document: Document,
    /// The keys that stand twice. The caller reports them, since their fixes are edits.
    pub(crate) repeats: Vec<Repeat>,
}

/// Parsing cannot go on. The reason has been reported.
struct Stop;

pub(crate) fn document(joined: Joined, dialect: Dialect, out: &mut Diagnostics) -> Option<Parsed> {
    let mut builder = Builder::new(&joined, dialect, out);
    let parsed = match dialect {
        Dialect::Json => json::parse(&mut builder),
        _ => yaml::parse(&mut builder),
    };
    if parsed.is_err() {
        damage::report_lookalikes(&joined, None, out);
        return None;
    }
    let repeats = std::mem::take(&mut builder.repeats);
    let nodes = builder.finish();
    if dialect == Dialect::PyYaml {
        tabs::check(&joined, &nodes, out);
    }
    let document = Document::new(joined, nodes);
    damage::report_lookalikes(document.joined(), Some(&document), out);
    Some(Parsed { document, repeats })
}
