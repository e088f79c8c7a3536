//! Turning a shared mapping into one that can have keys of its own, and back.

use gfxspec_diagnostics::Edit;

use super::error::EditError;
use super::layout::{Slots, require_own};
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
    let merge = only_merge(entry.value())?;
    let (outer, index) = slot_of(entry).ok()?;
    let (inner, _) = slot_of(merge).ok()?;
    let text = outer.text();
    let outer_slot = &outer.slots[index];
    let inner_slot = &inner.slots[0];
    let dropped_before = &text[outer_slot.after_indicator..inner_slot.range.start];
    let dropped_after = &text[inner_slot.range.end..outer_slot.range.end];
    if dropped_before.contains('#') || dropped_after.contains('#') {
        return None;
    }
    let step = " ".repeat(column(merge).saturating_sub(column(entry)));
    let value =
        text[inner_slot.after_indicator..inner_slot.range.end].replace(&format!("\n{step}"), "\n");
    Some(Edit::replace(outer_slot.after_indicator..outer_slot.range.end, value))
}

/// The `<<` of a mapping that has no other entry and no anchor, if it merges one mapping.
fn only_merge(node: Node<'_>) -> Option<Entry<'_>> {
    let mut entries = node.as_map()?.written();
    let first = entries.next()?;
    let is_alone = entries.next().is_none() && node.anchor().is_none();
    let merges_one = first.is_merge() && first.value().as_map().is_some();
    if is_alone && merges_one { Some(first) } else { None }
}

fn slot_of(entry: Entry<'_>) -> Result<(Slots<'_>, usize), EditError> {
    require_own(entry.key())?;
    Slots::holding(entry.value())
}

/// The indentation that a sibling's keys have below it, or else two blanks.
fn indent_step(parent: Node<'_>, entry: Entry<'_>) -> String {
    // Looking at all siblings for each of many edits would cost their number squared.
    const MOST_SIBLINGS: usize = 256;
    const USUAL_STEP: usize = 2;
    for sibling in parent.entries().take(MOST_SIBLINGS) {
        let value = sibling.value();
        if value.is_alias() || value.is_flow() {
            continue;
        }
        if let Some(map) = value.as_map()
            && let Some(first) = map.written().next()
            && column(first) > column(entry)
        {
            return " ".repeat(column(first) - column(entry));
        }
    }
    " ".repeat(USUAL_STEP)
}

fn column(entry: Entry<'_>) -> usize {
    entry.key().site().position().column
}
