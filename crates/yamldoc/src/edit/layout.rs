//! Where the entries of a collection lie in the text.

use std::ops::Range;

use gfxspec_diagnostics::Source;

use super::error::EditError;
use super::lines::skip_trivia;
use crate::document::Style;
use crate::{Entry, List, Node, View};

/// The entries or items of one collection, as they are written.
pub(super) struct Slots<'a> {
    pub(super) node: Node<'a>,
    pub(super) source: &'a Source,
    pub(super) slots: Vec<Slot<'a>>,
}

pub(super) struct Slot<'a> {
    /// From the key, or a block item's dash, to the end of the value.
    pub(super) range: Range<usize>,
    /// Just past the `:` or the dash.
    pub(super) after_indicator: usize,
    pub(super) value: Node<'a>,
}

impl<'a> Slots<'a> {
    pub(super) fn of(node: Node<'a>) -> Result<Self, EditError> {
        require_own(node)?;
        if node.is_alias() {
            return Err(EditError::Shared(node.site()));
        }
        let source = node.document().source();
        let slots = match node.as_map() {
            Some(map) => {
                let own = map.written().filter(|entry| is_in_own_file(entry.key()));
                entry_slots(node, own)
            }
            None => item_slots(node, content_start(node), node.items()),
        };
        let slots = slots.ok_or_else(|| EditError::Unsupported(node.site()))?;
        Ok(Self { node, source, slots })
    }

    /// Only the slot that holds `child` and its neighbours, with its index among them, so that
    /// one edit for each entry of a long collection does not cost its length squared.
    pub(super) fn around(child: Node<'a>) -> Result<(Self, usize), EditError> {
        Self::find_around(child).ok_or_else(|| EditError::Unsupported(child.site()))
    }

    fn find_around(child: Node<'a>) -> Option<(Self, usize)> {
        if !is_in_own_file(child) {
            return None;
        }
        let node = child.parent()?;
        let source = child.document().source();
        match node.view() {
            View::Map(map) => {
                let near = map.written_around(child);
                if !near.entries.iter().all(|entry| is_in_own_file(entry.key())) {
                    return None;
                }
                let slots = entry_slots(node, near.entries)?;
                Some((Self { node, source, slots }, near.index))
            }
            View::List(list) if is_in_own_file(node) => Self::around_item(list, child),
            _ => None,
        }
    }

    fn around_item(list: List<'a>, item: Node<'a>) -> Option<(Self, usize)> {
        let node = list.node();
        let (previous, rest) = list.split_before(item);
        let mut slots = Vec::new();
        // Only its end matters, so its dash is not looked for.
        if let Some(previous) = previous {
            slots.push(Slot::of_value(previous));
        }
        let index = slots.len();
        let start = match slots.last() {
            Some(previous) => previous.range.end,
            None => content_start(node),
        };
        slots.extend(item_slots(node, start, rest.iter().take(2))?);
        Some((Self { node, source: node.document().source(), slots }, index))
    }

    /// The same as [`Slots::around`], also where a neighbour is written in the prelude.
    pub(super) fn holding(value: Node<'a>) -> Result<(Self, usize), EditError> {
        if let Ok(found) = Self::around(value) {
            return Ok(found);
        }
        let Some(parent) = value.parent() else { return Err(EditError::Absent(value.site())) };
        let all = Self::of(parent)?;
        match all.slots.iter().position(|slot| slot.value.is_at_same_site(value)) {
            Some(index) => Ok((all, index)),
            None => Err(EditError::Absent(value.site())),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn text(&self) -> &'a str {
        self.source.text()
    }

    pub(super) fn absent(&self) -> EditError {
        EditError::Absent(self.node.site())
    }

    /// A line break, and the indentation that leads to the column of `offset`.
    pub(super) fn break_to(&self, offset: usize) -> String {
        let indentation = " ".repeat(self.source.position(offset).column - 1);
        format!("{}{indentation}", self.source.newline())
    }
}

impl<'a> Slot<'a> {
    /// An item without its dash.
    fn of_value(value: Node<'a>) -> Self {
        let range = value.site().range();
        Self { after_indicator: range.start, range, value }
    }
}

/// Refuses a node that is written elsewhere: behind an alias, or in the prelude.
pub(super) fn require_own(node: Node<'_>) -> Result<(), EditError> {
    if let Some(alias) = node.via()
        && node.is_inside_alias()
    {
        return Err(EditError::Shared(alias));
    }
    // A root starts in its prelude, but goes on in the file.
    if !is_in_own_file(node) && node.parent().is_some() {
        return Err(EditError::Unsupported(node.site()));
    }
    Ok(())
}

/// Whether a node stands in the document's file, and not in its prelude.
fn is_in_own_file(node: Node<'_>) -> bool {
    node.site().source() == node.document().source()
}

/// `None` if the mapping, or one of the entries, has a form that cannot be edited.
fn entry_slots<'a>(
    map: Node<'a>,
    entries: impl IntoIterator<Item = Entry<'a>>,
) -> Option<Vec<Slot<'a>>> {
    if map.data().style == Style::BarePair {
        return None;
    }
    entries.into_iter().map(|entry| entry_slot(map, entry)).collect()
}

fn entry_slot<'a>(map: Node<'a>, entry: Entry<'a>) -> Option<Slot<'a>> {
    let text = map.document().source().text();
    let key = entry.key().site().range();
    let is_explicit_key = text[..key.start].trim_end_matches(' ').ends_with('?');
    if is_explicit_key {
        return None;
    }
    let colon = skip_trivia(text, key.end);
    let after_indicator = if text[colon..].starts_with(':') {
        colon + 1
    } else if map.is_flow() {
        // In braces a key may stand alone, as in `{key}`.
        key.end
    } else {
        return None;
    };
    let value = entry.value();
    Some(Slot { range: key.start..end_of(value, after_indicator), after_indicator, value })
}

/// The slots of consecutive items, the first of which follows the offset `at`.
fn item_slots<'a>(
    list: Node<'a>,
    mut at: usize,
    items: impl Iterator<Item = Node<'a>>,
) -> Option<Vec<Slot<'a>>> {
    if list.is_flow() {
        return Some(items.map(Slot::of_value).collect());
    }
    let text = list.document().source().text();
    let mut slots = Vec::new();
    for value in items {
        let dash = skip_trivia(text, at);
        if !text[dash..].starts_with('-') {
            return None;
        }
        at = end_of(value, dash + 1);
        slots.push(Slot { range: dash..at, after_indicator: dash + 1, value });
    }
    Some(slots)
}

/// An empty value has a place, but not always one next to its indicator.
fn end_of(value: Node<'_>, after_indicator: usize) -> usize {
    let range = value.site().range();
    if range.is_empty() { after_indicator } else { range.end }
}

/// Where a collection starts, past its anchor and tag.
pub(super) fn content_start(node: Node<'_>) -> usize {
    let site = node.site();
    let text = site.source().text();
    let mut at = site.range().start;
    while text[at..].starts_with(['&', '!']) {
        let length = text[at..].find(char::is_whitespace).unwrap_or(text.len() - at);
        at = skip_trivia(text, at + length);
    }
    at
}
