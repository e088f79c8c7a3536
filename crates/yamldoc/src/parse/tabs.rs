//! The one difference between PyYAML's two loaders that matters: the Python one refuses tabs
//! everywhere but in comments, quotes and block scalars.

use diagnostics::Diagnostics;

use crate::document::{Content, Data, Style};
use crate::joined::Joined;
use crate::rules;

pub(super) fn check(joined: &Joined, nodes: &[Data], out: &mut Diagnostics) {
    let text = joined.text();
    if !text.contains('\t') {
        return;
    }
    let mut tabs = Vec::new();
    let mut done = 0;
    // Scalars are stored in the order in which they are written.
    for data in nodes.iter().filter(|data| matches!(data.content, Content::Scalar(..))) {
        let (start, end) =
            ((data.range.start as usize).max(done), (data.range.end as usize).max(done));
        tabs.extend(tabs_outside_comments(&text[done..start]).map(|at| done + at));
        if data.style == Style::Plain {
            tabs.extend(text[start..end].find('\t').map(|at| start + at));
        }
        done = end;
    }
    tabs.extend(tabs_outside_comments(&text[done..]).map(|at| done + at));

    let mut spans: Vec<_> = tabs.into_iter().map(|at| joined.span(at..at + 1)).collect();
    spans.dedup_by(|a, b| a.source() == b.source() && a.line() == b.line());
    for span in spans {
        out.report(&rules::STRAY_TAB, span, "upstream's YAML reader refuses a tab here")
            .with_help("use spaces");
    }
}

/// The first tab of each line of the text between scalars, where any `#` starts a comment.
fn tabs_outside_comments(gap: &str) -> impl Iterator<Item = usize> {
    let mut offset = 0;
    gap.split_inclusive('\n').filter_map(move |line| {
        let start = offset;
        offset += line.len();
        line.find(['\t', '#']).filter(|&at| line[at..].starts_with('\t')).map(|at| start + at)
    })
}
