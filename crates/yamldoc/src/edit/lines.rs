//! Finding one's way among the lines, blanks and comments of a text, by byte offsets.

use std::ops::Range;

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
    let start = line_start(text, range.start);
    let end = line_end(text, range.end);
    if let Some(length) = text[end..].find('\n') {
        return start..end + length + 1;
    }
    // The last line has no break of its own, so the one before it goes.
    match text[..start].strip_suffix('\n') {
        Some(kept) => kept.trim_end_matches('\r').len()..end,
        None => start..end,
    }
}
