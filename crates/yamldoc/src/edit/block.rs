//! Edits to indented collections.

use gfxspec_diagnostics::Edit;

use super::error::EditError;
use super::flow;
use super::fragment::Fragment;
use super::layout::Slots;
use super::lines::{line_end, line_start, skip_trivia, starts_its_line, whole_lines};
use crate::Node;
use crate::document::Style;

pub(super) fn insert(slots: &Slots<'_>, index: usize, lines: &[String]) -> Result<Edit, EditError> {
    if slots.len() == 0 || index > slots.len() {
        return Err(slots.absent());
    }
    let text = slots.text();
    let first = slots.slots[0].range.start;
    let line_break = slots.break_to(first);
    let body = lines.join(&line_break);
    if index == 0 {
        return Ok(Edit::insert(above_comments(text, first), body + &line_break));
    }
    let previous = slots.slots[index - 1].range.end;
    Ok(Edit::insert(line_end(text, previous), line_break + &body))
}

/// Comment lines directly above an entry, and in its column, belong to it.
fn above_comments(text: &str, mut at: usize) -> usize {
    let column = at - line_start(text, at);
    while starts_its_line(text, at) && at > column {
        let own_line = at - column;
        let above = line_start(text, own_line - 1) + column;
        let is_comment = above < own_line
            && text.get(above..).is_some_and(|rest| rest.starts_with('#'))
            && starts_its_line(text, above);
        if !is_comment {
            break;
        }
        at = above;
    }
    at
}

/// Removes one of several entries.
pub(super) fn remove(slots: &Slots<'_>, index: usize) -> Edit {
    let text = slots.text();
    let range = slots.slots[index].range.clone();
    if starts_its_line(text, range.start) {
        return Edit::delete(whole_lines(text, range));
    }
    // It shares its line with the parent's dash: what follows moves up to take its place.
    let following = text[line_end(text, range.end)..].trim_start();
    Edit::delete(range.start..text.len() - following.len())
}

pub(super) fn replace(slots: &Slots<'_>, node: Node<'_>, value: &Fragment) -> Edit {
    let Some(slot) = slots.slots.iter().find(|slot| slot.value.is_at_same_site(node)) else {
        return flow::replace(node, &value.inline());
    };
    let text = slots.text();
    let site = node.site().range();
    let was_block = !node.is_alias() && node.data().style == Style::Block;
    let lines = value.block();
    if !was_block && !site.is_empty() && lines.is_none() {
        return flow::replace(node, &value.inline());
    }

    let line_break = slots.break_to(slot.range.start) + "  ";
    let anchor = node.anchor().map(|anchor| format!(" {}", anchor.text())).unwrap_or_default();
    // Comments between the indicator and the old value stay.
    let gap_end = skip_trivia(text, slot.after_indicator).min(slot.range.end);
    let comments = text[slot.after_indicator..gap_end].trim_end();
    let is_item = slots.node.as_list().is_some();
    let fits_on_line = comments.is_empty() && (lines.is_none() || (is_item && anchor.is_empty()));
    let body = lines.unwrap_or_else(|| vec![value.inline()]).join(&line_break);
    let lead = if fits_on_line { " " } else { &line_break };
    Edit::replace(slot.after_indicator..slot.range.end, format!("{anchor}{comments}{lead}{body}"))
}
