//! Turning a list into a mapping of the same values.

use gfxspec_diagnostics::Edit;

use super::error::EditError;
use super::layout::{Slot, Slots, content_start};
use super::lines::{line_end, skip_trivia};
use crate::document::Style;
use crate::{List, write};

/// Gives each item of a list one of `names` as its key, where the list is written.
pub fn name_items(list: List<'_>, names: &[String]) -> Result<Vec<Edit>, EditError> {
    let slots = Slots::of(list.node().at_anchor())?;
    if names.len() != slots.len() {
        return Err(slots.absent());
    }
    let mut edits = Vec::new();
    for (slot, name) in slots.slots.iter().zip(names) {
        let key = write::string(name);
        if slots.node.is_flow() {
            edits.push(Edit::insert(slot.range.start, format!("{key}: ")));
        } else {
            edits.extend(block_item(&slots, slot, &key));
        }
    }
    if slots.node.is_flow() {
        let open = content_start(slots.node);
        let close = slots.node.site().range().end - 1;
        edits.push(Edit::replace(open..open + 1, "{"));
        edits.push(Edit::replace(close..close + 1, "}"));
    }
    Ok(edits)
}

fn block_item(slots: &Slots<'_>, slot: &Slot<'_>, key: &str) -> Vec<Edit> {
    let text = slots.text();
    let dash = slot.range.start;
    // A list may stand in the column of its key, but a mapping may not.
    let is_flush = slots.node.parent().is_some_and(|parent| {
        slots.source.position(content_start(parent)).column == slots.source.position(dash).column
    });
    let indent = if is_flush { "  " } else { "" };
    let mut edits = vec![Edit::replace(dash..dash + 1, format!("{indent}{key}:"))];

    let value = skip_trivia(text, dash + 1);
    let is_nested_block = !slot.value.is_alias()
        && slot.value.text().is_none()
        && slot.value.data().style == Style::Block;
    // A block may start on the line of a dash, but not on that of a key.
    if is_nested_block && slot.value.anchor().is_none() && value < line_end(text, dash) {
        edits.push(Edit::replace(dash + 1..value, slots.break_to(value) + indent));
    }
    if is_flush {
        for (at, _) in text[slot.range.clone()].match_indices('\n') {
            edits.push(Edit::insert(dash + at + 1, indent));
        }
    }
    edits
}
