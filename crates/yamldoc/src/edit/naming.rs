//! Turning a list into a mapping of the same values.

use diagnostics::Edit;

use super::EditError;
use super::layout::{Slot, Slots, content_start, line_end, skip_trivia};
use crate::document::Style;
use crate::{List, write};

/// Gives each item of a list one of `names` as its key, where the list is written.
pub fn name_items(list: List<'_>, names: &[String]) -> Result<Vec<Edit>, EditError> {
    let slots = Slots::of(list.node().at_anchor())?;
    if names.len() != slots.len() {
        return Err(slots.absent());
    }
    let named = slots.slots.iter().zip(names.iter().map(|name| write::flow(&name.as_str().into())));
    if !slots.node.is_flow() {
        return Ok(named.flat_map(|(slot, key)| block_item(&slots, slot, &key)).collect());
    }
    let (open, close) = (content_start(slots.node), slots.node.site().range().end - 1);
    let keys = named.map(|(slot, key)| Edit::insert(slot.range.start, format!("{key}: ")));
    Ok(keys
        .chain([Edit::replace(open..open + 1, "{"), Edit::replace(close..close + 1, "}")])
        .collect())
}

fn block_item(slots: &Slots<'_>, slot: &Slot<'_>, key: &str) -> Vec<Edit> {
    let (text, dash) = (slots.text(), slot.range.start);
    let column = |offset: usize| slots.source.position(offset).column;
    // A list may stand in the column of its key, but a mapping may not.
    let is_flush =
        slots.node.parent().is_some_and(|parent| column(content_start(parent)) == column(dash));
    let indent = if is_flush { "  " } else { "" };
    let mut edits = vec![Edit::replace(dash..dash + 1, format!("{indent}{key}:"))];

    let value = skip_trivia(text, dash + 1);
    let is_nested_block = !slot.value.is_alias()
        && slot.value.text().is_none()
        && slot.value.data().style == Style::Block;
    if is_nested_block && slot.value.anchor().is_none() && value < line_end(text, dash) {
        edits.push(Edit::replace(dash + 1..value, slots.break_to(value) + indent));
    }
    let later_lines = text[slot.range.clone()].match_indices('\n').filter(|_| is_flush);
    edits.extend(later_lines.map(|(at, _)| Edit::insert(dash + at + 1, indent)));
    edits
}
