//! Doing away with the earlier of two entries of one key, without losing what it says.

use std::ops::Range;

use gfxspec_diagnostics::Edit;

use super::change::remove_at;
use super::error::EditError;
use super::layout::Slots;
use super::lines::{line_end, skip_trivia};
use crate::Entry;

/// Inside braces indentation means nothing, and a line may be a whole file long.
const MOST_FLOW_INDENTATION: usize = 80;

/// What becomes of an entry whose place another takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Displaced {
    StaysAsComment,
    /// Unless it has a comment of its own, with which it stays.
    Goes,
}

/// Puts the entry `later` in the place of `earlier`.
pub(crate) fn move_over(
    later: Entry<'_>,
    earlier: Entry<'_>,
    displaced: Displaced,
) -> Result<[Edit; 2], EditError> {
    let (from, moved) = Slots::around(later.key())?;
    let (to, replaced) = Slots::around(earlier.key())?;
    let text = from.text();
    let old = extent(&to, replaced);
    // A `#` inside a text is no comment, and JSON has only those.
    let has_comment = !to.node.is_flow() && text[old.clone()].contains('#');
    let mut new = String::new();
    if displaced == Displaced::StaysAsComment || has_comment {
        new = commented(&to, old.clone()) + &line_break(&to, old.start);
    }
    new += &text[extent(&from, moved)];
    Ok([Edit::replace(old, new), remove_at(later.key())?])
}

/// Turns an entry that another follows into a comment.
pub(crate) fn comment_out(entry: Entry<'_>) -> Result<Edit, EditError> {
    let (slots, index) = Slots::around(entry.key())?;
    let old = extent(&slots, index);
    let comment = commented(&slots, old.clone());
    if !slots.node.is_flow() {
        return Ok(Edit::replace(old, comment));
    }
    let comma = skip_trivia(slots.text(), old.end);
    let between = &slots.text()[old.end..comma];
    let rest = &slots.text()[comma + 1..];
    let next = slots.text().len() - rest.trim_start_matches(' ').len();
    let new = comment + between.trim_end() + &line_break(&slots, old.start);
    Ok(Edit::replace(old.start..next, new))
}

/// An entry of an indented mapping takes in the comment that ends its line.
fn extent(slots: &Slots<'_>, index: usize) -> Range<usize> {
    let Range { start, end } = slots.slots[index].range;
    if slots.node.is_flow() { start..end } else { start..line_end(slots.text(), end) }
}

/// The lines of `range` behind `# `. They keep their shape, so that they can be taken back.
fn commented(slots: &Slots<'_>, range: Range<usize>) -> String {
    let text = slots.text();
    let column = slots.source.position(range.start).column - 1;
    let mut lines = Vec::new();
    for line in text[range.clone()].lines() {
        let blanks = line.len() - line.trim_start_matches(' ').len();
        let comment = format!("# {}", &line[blanks.min(column)..]);
        lines.push(comment.trim_end().to_owned());
    }
    // A `#` right after a brace or a comma would start no comment.
    let is_glued = text[..range.start].ends_with(|c: char| !c.is_whitespace());
    let lead = if is_glued { " " } else { "" };
    format!("{lead}{}", lines.join(&line_break(slots, range.start)))
}

fn line_break(slots: &Slots<'_>, offset: usize) -> String {
    if !slots.node.is_flow() {
        return slots.break_to(offset);
    }
    let column = slots.source.position(offset).column - 1;
    format!("{}{}", slots.source.newline(), " ".repeat(column.min(MOST_FLOW_INDENTATION)))
}
