//! Turning a shared mapping into one that can have keys of its own, and back.

use diagnostics::Edit;

use super::EditError;
use super::layout::Slots;
use crate::{Entry, Node};

/// Puts `<<:` before an entry's value, which is an alias or a mapping.
///
/// The entry then means the same, but keys can be set on it without touching what it shares.
/// [`unwrap_merge`] gives back the same bytes.
pub fn wrap_in_merge(entry: Entry<'_>) -> Result<Edit, EditError> {
    let (slots, index) = slot_of(entry)?;
    let slot = &slots.slots[index];
    let range = slot.after_indicator..slot.range.end;
    let value = &slots.text()[range.clone()];
    if slots.node.is_flow() {
        return Ok(Edit::replace(range, format!(" {{<<:{value}}}")));
    }
    let step = indent_step(slots.node, entry);
    let indented = value.replace('\n', &format!("\n{step}"));
    Ok(Edit::replace(range, format!("{}{step}<<:{indented}", slots.break_to(slot.range.start))))
}

/// Replaces a mapping that holds nothing but `<<` of one mapping by that mapping.
///
/// `None` if the entry's value is not of that form, or if an anchor or a comment would be lost.
pub fn unwrap_merge(entry: Entry<'_>) -> Option<Edit> {
    let map = entry
        .value()
        .as_map()
        .filter(|map| map.written().count() == 1 && map.node().anchor().is_none())?;
    let merge = map.written().find(|only| only.is_merge() && only.value().as_map().is_some())?;
    let ((outer, index), (inner, _)) = (slot_of(entry).ok()?, slot_of(merge).ok()?);
    let (text, outer_slot, inner_slot) = (outer.text(), &outer.slots[index], &inner.slots[0]);
    let dropped = [
        outer_slot.after_indicator..inner_slot.range.start,
        inner_slot.range.end..outer_slot.range.end,
    ];
    if dropped.into_iter().any(|range| text[range].contains('#')) {
        return None;
    }
    let step = " ".repeat(column(merge).saturating_sub(column(entry)));
    let value =
        text[inner_slot.after_indicator..inner_slot.range.end].replace(&format!("\n{step}"), "\n");
    Some(Edit::replace(outer_slot.after_indicator..outer_slot.range.end, value))
}

fn slot_of(entry: Entry<'_>) -> Result<(Slots<'_>, usize), EditError> {
    super::layout::require_own(entry.key())?;
    Slots::holding(entry.value())
}

/// The indentation that a sibling's keys have below it, or else two blanks.
fn indent_step(parent: Node<'_>, entry: Entry<'_>) -> String {
    // Looking at all siblings for each of many edits would cost their number squared.
    const MOST_SIBLINGS: usize = 256;
    let siblings = parent.entries().take(MOST_SIBLINGS);
    let blocks = siblings.map(Entry::value).filter(|value| !value.is_alias() && !value.is_flow());
    let deeper = blocks
        .filter_map(|value| value.as_map()?.written().next())
        .find_map(|first| column(first).checked_sub(column(entry)));
    " ".repeat(deeper.filter(|&step| step > 0).unwrap_or(2))
}

fn column(entry: Entry<'_>) -> usize {
    entry.key().site().position().column
}
