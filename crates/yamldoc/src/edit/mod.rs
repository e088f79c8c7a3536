//! Changing a document by replacing byte ranges, so that comments and layout survive.
//!
//! Each function gives one [`Edit`] to the document's own [source](crate::Document::source), in the
//! style (block or flow) of the collection that it changes. Edits to different entries of block
//! collections can be applied together; otherwise apply one, and parse again.

mod block;
mod flow;
mod layout;
mod merge;
mod naming;
mod repeat;

use diagnostics::{Edit, Span};

use crate::document::Style;
use crate::{Entry, List, Map, Node, Value, write};
use layout::Slots;
pub use merge::{unwrap_merge, wrap_in_merge};
pub use naming::name_items;
pub(crate) use repeat::{comment_out, move_over};

/// What to write.
#[derive(Clone, Debug)]
pub struct Fragment(Written);

#[derive(Clone, Debug)]
enum Written {
    Value(Value),
    Inline(String),
}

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

impl Fragment {
    /// A value on one line, even where block style would be possible.
    pub fn flow(value: &Value) -> Self {
        Self(Written::Inline(write::flow(value)))
    }

    /// Text in double quotes, for a file that quotes so throughout.
    pub fn double_quoted(text: &str) -> Self {
        Self(Written::Inline(write::double_quoted(text)))
    }

    /// An alias of the anchor `name`.
    pub fn alias(name: &str) -> Self {
        Self(Written::Inline(format!("*{name}")))
    }

    fn inline(&self) -> String {
        match &self.0 {
            Written::Value(value) => write::flow(value),
            Written::Inline(text) => text.clone(),
        }
    }

    fn block(&self) -> Option<Vec<String>> {
        if let Written::Value(value) = &self.0 { write::block(value) } else { None }
    }
}

/// The value in the style that suits its place: mappings and long lists are indented in a block.
impl From<Value> for Fragment {
    fn from(value: Value) -> Self {
        Self(Written::Value(value))
    }
}

/// Gives `key` a value: in place if the mapping itself has the key, and otherwise at its end.
pub fn set(map: Map<'_>, key: &str, value: &Fragment) -> Result<Edit, EditError> {
    match map.written().rfind(|entry| entry.key().as_str() == Some(key)) {
        Some(entry) => replace(entry.value(), value),
        None => insert(map, map.written().count(), key, value),
    }
}

/// Adds an entry at `index`, counted among the [written](Map::written) entries.
pub fn insert(map: Map<'_>, index: usize, key: &str, value: &Fragment) -> Result<Edit, EditError> {
    let key = write::flow(&key.into());
    let inline = format!("{key}: {}", value.inline());
    match (&value.0, map.node().is_flow()) {
        (_, true) => flow::insert(&Slots::of(map.node())?, index, &inline),
        (Written::Value(value), _) => {
            block::insert(&Slots::of(map.node())?, index, &write::entry_lines(&key, value))
        }
        (Written::Inline(_), _) => block::insert(&Slots::of(map.node())?, index, &[inline]),
    }
}

/// Removes the last written entry of that key, with a comment that ends its line.
pub fn remove(map: Map<'_>, key: &str) -> Result<Edit, EditError> {
    let positions = map.written().enumerate().filter(|(_, entry)| entry.name() == key);
    let (index, _) = positions.last().ok_or_else(|| EditError::Absent(map.node().site()))?;
    remove_slot(map.node(), index, Value::Map(Vec::new()))
}

/// Removes the entry or item in which `node` is written, for all who reach it through an alias too.
///
/// One that defines an anchor is refused, whether or not an alias names it.
pub fn remove_at(node: Node<'_>) -> Result<Edit, EditError> {
    let (slots, index) = Slots::around(node)?;
    let slot = &slots.slots[index];
    if node.defines_anchor() || slot.value.defines_anchor() {
        return Err(EditError::AnchorInUse(node.site()));
    }
    let empty = if slots.node.as_list().is_some() {
        Value::List(Vec::new())
    } else {
        Value::Map(Vec::new())
    };
    removal(&slots, index, empty)
}

/// Adds `key: value` after the entry in which `node` is written, or as an item after the item.
pub fn insert_after(node: Node<'_>, key: &str, value: &Value) -> Result<Edit, EditError> {
    let (slots, index) = Slots::around(node)?;
    let entry = format!("{}: {value}", write::flow(&key.into()));
    match (slots.node.is_flow(), slots.node.as_list()) {
        (true, Some(_)) => flow::insert(&slots, index + 1, &format!("{{{entry}}}")),
        (true, None) => flow::insert(&slots, index + 1, &entry),
        (false, list) => {
            let slot = &slots.slots[index].range;
            let line = format!(
                "{}{}{entry}",
                slots.break_to(slot.start),
                if list.is_some() { "- " } else { "" }
            );
            Ok(Edit::insert(layout::line_end(slots.text(), slot.end), line))
        }
    }
}

/// Adds a comment line directly above a key, below any that are there. Line breaks in `text`
/// become blanks.
pub fn add_comment(entry: Entry<'_>, text: &str) -> Result<Edit, EditError> {
    layout::require_own(entry.key())?;
    let key = entry.key().site();
    let (source, start) = (key.source(), key.range().start);
    if !layout::starts_its_line(source.text(), start) {
        return Err(EditError::Unsupported(key));
    }
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || write::needs_escape(c))
        .filter(|word| !word.is_empty())
        .collect();
    let indentation = &source.text()[layout::line_start(source.text(), start)..start];
    Ok(Edit::insert(start, format!("# {}{}{indentation}", words.join(" "), source.newline())))
}

/// Removes the comment lines directly above a key.
pub fn remove_comments(entry: Entry<'_>) -> Result<Edit, EditError> {
    layout::require_own(entry.key())?;
    let key = entry.key().site();
    let line_start = |span: &Span| span.source().line_range(span.line()).start;
    Ok(Edit::delete(line_start(entry.comments_above().first().unwrap_or(&key))..line_start(&key)))
}

/// Adds an item before the one at `index`, or at the end if `index` is the length.
pub fn insert_item(list: List<'_>, index: usize, value: &Fragment) -> Result<Edit, EditError> {
    let slots = Slots::of(list.node())?;
    match (&value.0, list.node().is_flow()) {
        (_, true) => flow::insert(&slots, index, &value.inline()),
        (Written::Value(value), _) => block::insert(&slots, index, &write::item_lines(value)),
        (Written::Inline(text), _) => block::insert(&slots, index, &[format!("- {text}")]),
    }
}

/// Removes the item at `index`.
pub fn remove_item(list: List<'_>, index: usize) -> Result<Edit, EditError> {
    remove_slot(list.node(), index, Value::List(Vec::new()))
}

/// Removes several items, of which no two may be neighbours. The edits can be applied together.
pub fn remove_items(list: List<'_>, indices: &[usize]) -> Vec<Result<Edit, EditError>> {
    let slots = Slots::of(list.node());
    let remove = |&index: &usize| {
        let slots = slots.as_ref().map_err(Clone::clone)?;
        keeping_anchors(list.node(), removal(slots, index, Value::List(Vec::new()))?)
    };
    indices.iter().map(remove).collect()
}

/// Replaces what stands in a node's position: a value, an item, a key, or an alias itself.
///
/// An anchor on the node stays, so its aliases get the new value too.
pub fn replace(node: Node<'_>, value: &Fragment) -> Result<Edit, EditError> {
    layout::require_own(node)?;
    let edit = match node.parent().filter(|parent| !parent.is_flow()) {
        Some(parent) => {
            let near = Slots::around(node).map(|(slots, _)| slots);
            block::replace(&near.or_else(|_| Slots::of(parent))?, node, value)
        }
        None => flow::replace(node, &value.inline()),
    };
    keeping_anchors(node, edit)
}

fn remove_slot(collection: Node<'_>, index: usize, empty: Value) -> Result<Edit, EditError> {
    keeping_anchors(collection, removal(&Slots::of(collection)?, index, empty)?)
}

fn removal(slots: &Slots<'_>, index: usize, empty: Value) -> Result<Edit, EditError> {
    match slots.node.data().style {
        _ if index >= slots.len() => Err(slots.absent()),
        Style::Flow => Ok(flow::remove(slots, index)),
        // An empty block would be null.
        _ if slots.len() == 1 => replace(slots.node, &empty.into()),
        _ => Ok(block::remove(slots, index)),
    }
}

/// Refuses an edit that would leave an alias without its anchor. The node's own is never lost.
fn keeping_anchors(node: Node<'_>, edit: Edit) -> Result<Edit, EditError> {
    let document = node.document();
    if !document.source().text()[edit.range()].contains('&') {
        return Ok(edit);
    }
    let is_removed = |span: &Span| {
        span.source() == document.source() && edit.range().contains(&span.range().start)
    };
    let own = node.anchor();
    match document.aliases().find(|(alias, anchor)| {
        is_removed(anchor) && !is_removed(alias) && own.as_ref() != Some(anchor)
    }) {
        Some((_, anchor)) => Err(EditError::AnchorInUse(anchor)),
        None => Ok(edit),
    }
}
