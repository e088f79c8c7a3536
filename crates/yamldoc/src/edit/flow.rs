//! Edits to collections in brackets or braces, and to single values.

use gfxspec_diagnostics::Edit;

use super::error::EditError;
use super::layout::Slots;
use super::lines::{line_end, skip_trivia, starts_its_line, whole_lines};
use crate::Node;

pub(super) fn insert(slots: &Slots<'_>, index: usize, new: &str) -> Result<Edit, EditError> {
    let text = slots.text();
    if index > slots.len() {
        return Err(slots.absent());
    }
    let Some(first) = slots.slots.first() else {
        let closing_bracket = slots.node.site().range().end - 1;
        return Ok(Edit::insert(closing_bracket, new));
    };
    let is_one_per_line = slots.slots.iter().all(|slot| starts_its_line(text, slot.range.start));
    let separator =
        if is_one_per_line { slots.break_to(first.range.start) } else { " ".to_owned() };
    if index == 0 {
        return Ok(Edit::insert(first.range.start, format!("{new},{separator}")));
    }
    let previous = slots.slots[index - 1].range.end;
    // An empty value needs the blank after its colon.
    let blank = if text[..previous].ends_with(':') { " " } else { "" };
    // With one entry on each line, a comment after the previous one must stay on its line.
    if is_one_per_line {
        let end = line_end(text, previous);
        let rest_of_line = &text[previous..end];
        if rest_of_line.trim_start().strip_prefix(',').is_some_and(is_trivia) {
            return Ok(Edit::insert(end, format!("{separator}{new},")));
        }
        if is_trivia(rest_of_line) && !comma_follows(text, previous) {
            let new = format!("{blank},{rest_of_line}{separator}{new}");
            return Ok(Edit::replace(previous..end, new));
        }
    }
    Ok(Edit::insert(previous, format!("{blank},{separator}{new}")))
}

pub(super) fn remove(slots: &Slots<'_>, index: usize) -> Edit {
    let text = slots.text();
    let range = slots.slots[index].range.clone();
    let has_comma = comma_follows(text, range.end);
    let end = if has_comma { skip_trivia(text, range.end) + 1 } else { range.end };
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let ends_its_line = rest.is_empty() || rest.starts_with(['#', '\r', '\n']);
    let gap_before = removable_gap_before(slots, index);
    // JSON allows no comma after the last entry.
    let takes_comma_before = gap_before.is_some() && !has_comma && !rest.starts_with('#');
    if starts_its_line(text, range.start) && ends_its_line && !takes_comma_before {
        return Edit::delete(whole_lines(text, range.start..end));
    }
    let is_followed_on_line = index + 1 < slots.len() && !ends_its_line;
    if is_followed_on_line {
        return Edit::delete(range.start..text.len() - rest.len());
    }
    match gap_before {
        Some(start) => Edit::delete(start..range.end),
        None => Edit::delete(range.start..end),
    }
}

/// Where the entry before `index` ends, if the comma and blanks between the two can go. They
/// cannot with a comment among them, or after an empty value, which needs its blank.
fn removable_gap_before(slots: &Slots<'_>, index: usize) -> Option<usize> {
    let text = slots.text();
    let start = slots.slots[index.checked_sub(1)?].range.end;
    let gap = &text[start..slots.slots[index].range.start];
    if gap.contains('#') || text[..start].ends_with(':') { None } else { Some(start) }
}

pub(super) fn replace(node: Node<'_>, new: &str) -> Edit {
    let site = node.site();
    let is_empty_value = site.range().is_empty() && node.parent().is_some();
    let before = &site.source().text()[..site.range().start];
    let lead = if is_empty_value { missing_indicator(before) } else { "" };
    let anchor = node.anchor().map(|anchor| format!("{} ", anchor.text())).unwrap_or_default();
    Edit::replace(site.range(), format!("{lead}{anchor}{new}"))
}

/// What a value needs before it, in the place of an empty one.
fn missing_indicator(before: &str) -> &'static str {
    if before.ends_with(':') {
        " "
    } else if before.trim_end().ends_with(':') {
        ""
    } else {
        // The value of `{key}`.
        ": "
    }
}

fn comma_follows(text: &str, at: usize) -> bool {
    text[skip_trivia(text, at)..].starts_with(',')
}

fn is_trivia(rest_of_line: &str) -> bool {
    skip_trivia(rest_of_line, 0) == rest_of_line.len()
}
