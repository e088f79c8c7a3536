//! Where the entries of a collection lie in the text.

use std::ops::Range;

use diagnostics::Source;

use super::EditError;
use crate::document::Style;
use crate::{Node, View};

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
        let slots = match node.view() {
            _ if node.data().style == Style::BarePair => None,
            View::Map(map) => map
                .written()
                .filter(|entry| entry.key().site().source() == source)
                .map(|entry| entry_slot(source, entry.key(), entry.value(), node.is_flow()))
                .collect(),
            _ => item_slots(source, node, content_start(node), node.items()),
        };
        let slots = slots.ok_or_else(|| EditError::Unsupported(node.site()))?;
        Ok(Self { node, source, slots })
    }

    /// Only the slot that holds `child` and its neighbours, with its index among them, so that
    /// one edit for each entry of a long collection does not cost its length squared.
    pub(super) fn around(child: Node<'a>) -> Result<(Self, usize), EditError> {
        let unsupported = || EditError::Unsupported(child.site());
        let source = child.document().source();
        let node =
            child.parent().filter(|_| child.site().source() == source).ok_or_else(unsupported)?;
        let (slots, index) = match node.view() {
            View::Map(map) if node.data().style != Style::BarePair => {
                let (near, index) = map.written_around(child);
                let slot = |entry: &crate::Entry<'a>| {
                    (entry.key().site().source() == source)
                        .then(|| entry_slot(source, entry.key(), entry.value(), node.is_flow()))?
                };
                (near.iter().map(slot).collect(), index)
            }
            View::List(list) if node.site().source() == source => {
                let (previous, rest) = list.split_before(child);
                let before = previous.map(Slot::of_value);
                let start =
                    before.as_ref().map_or_else(|| content_start(node), |slot| slot.range.end);
                let slots = item_slots(source, node, start, rest.iter().take(2));
                (
                    slots.map(|slots| before.into_iter().chain(slots).collect()),
                    usize::from(previous.is_some()),
                )
            }
            _ => (None, 0),
        };
        Ok((Self { node, source, slots: slots.ok_or_else(unsupported)? }, index))
    }

    /// The same as [`Slots::around`], also where a neighbour is written in the prelude.
    pub(super) fn holding(value: Node<'a>) -> Result<(Self, usize), EditError> {
        if let Ok(found) = Self::around(value) {
            return Ok(found);
        }
        let absent = || EditError::Absent(value.site());
        let all = Self::of(value.parent().ok_or_else(absent)?)?;
        let index = all.slots.iter().position(|slot| slot.value.is_at_same_site(value));
        Ok((all, index.ok_or_else(absent)?))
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
        format!("{}{}", self.source.newline(), " ".repeat(self.source.position(offset).column - 1))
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
    match node.via() {
        Some(alias) if node.is_inside_alias() => Err(EditError::Shared(alias)),
        // A root starts in its prelude, but goes on in the file.
        _ if node.site().source() != node.document().source() && node.parent().is_some() => {
            Err(EditError::Unsupported(node.site()))
        }
        _ => Ok(()),
    }
}

fn entry_slot<'a>(
    source: &Source,
    key: Node<'a>,
    value: Node<'a>,
    is_flow: bool,
) -> Option<Slot<'a>> {
    let (text, key) = (source.text(), key.site().range());
    let colon = skip_trivia(text, key.end);
    let is_explicit = text[..key.start].trim_end_matches(' ').ends_with('?');
    let after_indicator = match text[colon..].starts_with(':') {
        _ if is_explicit => return None,
        true => colon + 1,
        false if is_flow => key.end,
        false => return None,
    };
    Some(Slot { range: key.start..end_of(value, after_indicator), after_indicator, value })
}

/// The slots of consecutive items, the first of which follows the offset `at`.
fn item_slots<'a>(
    source: &Source,
    list: Node<'a>,
    mut at: usize,
    items: impl Iterator<Item = Node<'a>>,
) -> Option<Vec<Slot<'a>>> {
    let text = source.text();
    items
        .map(|value| {
            if list.is_flow() {
                return Some(Slot::of_value(value));
            }
            let dash = Some(skip_trivia(text, at)).filter(|&dash| text[dash..].starts_with('-'))?;
            at = end_of(value, dash + 1);
            Some(Slot { range: dash..at, after_indicator: dash + 1, value })
        })
        .collect()
}

/// An empty value has a place, but not always one next to its indicator.
fn end_of(value: Node<'_>, after_indicator: usize) -> usize {
    let range = value.site().range();
    if range.is_empty() { after_indicator } else { range.end }
}

/// Where a collection starts, past its anchor and tag.
pub(super) fn content_start(node: Node<'_>) -> usize {
    let site = node.site();
    let (text, mut at) = (site.source().text(), site.range().start);
    while text[at..].starts_with(['&', '!']) {
        at =
            skip_trivia(text, at + text[at..].find(char::is_whitespace).unwrap_or(text.len() - at));
    }
    at
}

/// The first offset from `at` that is neither white space nor in a comment.
pub(super) fn skip_trivia(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the line break at or after `at`, or of the end of the text.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

pub(super) fn starts_its_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

/// The lines that `range` touches, with one line break, so that deleting them leaves no gap.
pub(super) fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let (start, end) = (line_start(text, range.start), line_end(text, range.end));
    match text[end..].find('\n') {
        Some(length) => start..end + length + 1,
        None => {
            text[..start].strip_suffix('\n').map_or(start, |kept| kept.trim_end_matches('\r').len())
                ..end
        }
    }
}
