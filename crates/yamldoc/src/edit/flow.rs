//! Edits to collections in brackets or braces, and to single values.

use diagnostics::Edit;

use super::EditError;
use super::layout::{Slots, line_end, skip_trivia, starts_its_line, whole_lines};
use crate::Node;

pub(super) fn insert(slots: &Slots<'_>, index: usize, new: &str) -> Result<Edit, EditError> {
    let text = slots.text();
    if index > slots.len() {
        return Err(slots.absent());
    }
    let Some(first) = slots.slots.first() else {
        return Ok(Edit::insert(slots.node.site().range().end - 1, new));
    };
    let is_one_per_line = slots.slots.iter().all(|slot| starts_its_line(text, slot.range.start));
    let separator =
        if is_one_per_line { slots.break_to(first.range.start) } else { " ".to_owned() };
    let Some(previous) = index.checked_sub(1).map(|previous| slots.slots[previous].range.end)
    else {
        return Ok(Edit::insert(first.range.start, format!("{new},{separator}")));
    };
    // An empty value needs the blank after its colon.
    let blank = if text[..previous].ends_with(':') { " " } else { "" };
    let rest_of_line = &text[previous..line_end(text, previous)];
    let end = previous + rest_of_line.len();
    Ok(match rest_of_line.trim_start().strip_prefix(',') {
        Some(rest) if is_one_per_line && is_trivia(rest) => {
            Edit::insert(end, format!("{separator}{new},"))
        }
        None if is_one_per_line && is_trivia(rest_of_line) && !comma_follows(text, previous) => {
            Edit::replace(previous..end, format!("{blank},{rest_of_line}{separator}{new}"))
        }
        _ => Edit::insert(previous, format!("{blank},{separator}{new}")),
    })
}

pub(super) fn remove(slots: &Slots<'_>, index: usize) -> Edit {
    let (text, range) = (slots.text(), slots.slots[index].range.clone());
    let has_comma = comma_follows(text, range.end);
    let end = if has_comma { skip_trivia(text, range.end) + 1 } else { range.end };
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let ends_its_line = rest.is_empty() || rest.starts_with(['#', '\r', '\n']);
    let previous =
        index.checked_sub(1).map(|previous| slots.slots[previous].range.end).filter(|&previous| {
            !text[previous..range.start].contains('#') && !text[..previous].ends_with(':')
        });
    // JSON allows no comma after the last entry.
    let takes_comma_before = previous.is_some() && !has_comma && !rest.starts_with('#');
    if starts_its_line(text, range.start) && ends_its_line && !takes_comma_before {
        return Edit::delete(whole_lines(text, range.start..end));
    }
    let is_followed_on_line = index + 1 < slots.len() && !ends_its_line;
    match previous {
        _ if is_followed_on_line => Edit::delete(range.start..text.len() - rest.len()),
        Some(previous) => Edit::delete(previous..range.end),
        _ => Edit::delete(range.start..end),
    }
}

pub(super) fn replace(node: Node<'_>, new: &str) -> Edit {
    let site = node.site();
    let before = &site.source().text()[..site.range().start];
    let lead = match before.trim_end().chars().next_back() {
        _ if !site.range().is_empty() || node.parent().is_none() => "",
        Some(':') if before.ends_with(':') => " ",
        Some(':') => "",
        // The value of `{key}`.
        _ => ": ",
    };
    let anchor = node.anchor().map(|anchor| format!("{} ", anchor.text())).unwrap_or_default();
    Edit::replace(site.range(), format!("{lead}{anchor}{new}"))
}

fn comma_follows(text: &str, at: usize) -> bool {
    text[skip_trivia(text, at)..].starts_with(',')
}

fn is_trivia(rest_of_line: &str) -> bool {
    skip_trivia(rest_of_line, 0) == rest_of_line.len()
}
