//! The comment lines directly above a key.

use gfxspec_diagnostics::{Edit, Span};

use super::error::EditError;
use super::layout::require_own;
use super::lines::{line_start, starts_its_line};
use crate::{Entry, write};

/// Adds a comment line directly above a key, below any that are there. Line breaks in `text`
/// become blanks.
pub fn add_comment(entry: Entry<'_>, text: &str) -> Result<Edit, EditError> {
    require_own(entry.key())?;
    let key = entry.key().site();
    let source = key.source();
    let start = key.range().start;
    if !starts_its_line(source.text(), start) {
        return Err(EditError::Unsupported(key));
    }
    let words = text.split(|c: char| c.is_whitespace() || write::needs_escape(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let indentation = &source.text()[line_start(source.text(), start)..start];
    Ok(Edit::insert(start, format!("# {}{}{indentation}", words.join(" "), source.newline())))
}

/// Removes the comment lines directly above a key.
pub fn remove_comments(entry: Entry<'_>) -> Result<Edit, EditError> {
    require_own(entry.key())?;
    let end = start_of_line(&entry.key().site());
    let start = entry.comments_above().first().map_or(end, start_of_line);
    Ok(Edit::delete(start..end))
}

fn start_of_line(span: &Span) -> usize {
    span.source().line_range(span.line()).start
}
