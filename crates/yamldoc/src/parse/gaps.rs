//! The text between the scalars: indicators, white space and comments.

use std::ops::Range;

use crate::document::{Content, Data};

/// Each line, or part of a line, that lies between scalars. Any `#` in one starts a comment.
pub(super) fn lines<'a>(
    text: &'a str,
    nodes: &'a [Data],
) -> impl Iterator<Item = Range<usize>> + 'a {
    // Scalars are stored in the order in which they are written.
    let scalars = nodes.iter().filter(|data| matches!(data.content, Content::Scalar(..)));
    let written = scalars.map(|data| data.range.start as usize..data.range.end as usize);
    let mut done = 0;
    written.chain(std::iter::once(text.len()..text.len())).flat_map(move |scalar| {
        let gap = done..scalar.start.max(done);
        done = scalar.end.max(done);
        text[gap.clone()].split_inclusive('\n').scan(gap.start, |start, line| {
            *start += line.len();
            Some(*start - line.len()..*start)
        })
    })
}
