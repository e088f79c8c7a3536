//! Changing a document by replacing byte ranges, so that comments and layout survive.
//!
//! Each function gives one [`Edit`](gfxspec_diagnostics::Edit) to the document's own [source](crate::Document::source), in the
//! style (block or flow) of the collection that it changes. Edits to different entries of block
//! collections can be applied together; otherwise apply one, and parse again.

mod block;
mod change;
mod comments;
mod error;
mod flow;
mod fragment;
mod layout;
mod lines;
mod merge;
mod naming;
mod repeat;

pub use change::{
    insert_after, insert_entries, insert_item, remove, remove_at, remove_item, remove_items,
    replace, set,
};
pub use comments::{add_comment, remove_comments};
pub use error::EditError;
pub use fragment::Fragment;
pub use merge::{unwrap_merge, wrap_in_merge};
pub use naming::name_items;
pub(crate) use repeat::{Displaced, comment_out, move_over};
