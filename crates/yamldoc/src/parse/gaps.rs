//! The text between the scalars: indicators, white space and comments.

use std::ops::Range;

use crate::document::Data;

/// Each line, or part of a line, that lies between scalars. Any `#` in one starts a comment.
pub(super) fn lines(text: &str, nodes: &[Data]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut done = 0;
    // Scalars are stored in the order in which they are written.
    for scalar in nodes.iter().filter(|data| data.is_scalar()) {
        let written = scalar.offsets();
        add_lines(text, done..written.start.max(done), &mut lines);
        done = written.end.max(done);
    }
    add_lines(text, done..text.len(), &mut lines);
    lines
}

fn add_lines(text: &str, gap: Range<usize>, lines: &mut Vec<Range<usize>>) {
    let mut start = gap.start;
    for line in text[gap].split_inclusive('\n') {
        lines.push(start..start + line.len());
        start += line.len();
    }
}
