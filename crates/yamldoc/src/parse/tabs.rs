//! The one difference between PyYAML's two loaders that matters: the Python one refuses tabs
//! everywhere but in comments, quotes and block scalars.

use gfxspec_diagnostics::{Diagnostics, Edit, Fix, Safety, Span};

use super::gaps;
use crate::document::Data;
use crate::joined::Joined;
use crate::rules;

/// The first tab of a gap between scalars, or of a plain scalar.
struct Tab {
    /// In the joined text.
    offset: usize,
    span: Span,
    /// Within a value a space would be another value, so there is no fix.
    is_in_value: bool,
}

pub(super) fn check(joined: &Joined, nodes: &[Data], out: &mut Diagnostics) {
    if !joined.text().contains('\t') {
        return;
    }
    let tabs = stray_tabs(joined, nodes);
    for on_one_line in tabs.chunk_by(Tab::shares_line_with) {
        let message = "upstream's YAML reader refuses a tab here";
        let found = out.report(&rules::STRAY_TAB, &on_one_line[0].span, message);
        found.set_help("use spaces");
        let edits: Vec<Edit> = on_one_line.iter().filter_map(Tab::to_spaces).collect();
        if !edits.is_empty() {
            found.set_fix(Fix::new(Safety::Safe, "use spaces", edits));
        }
    }
}

/// In the order of the text.
fn stray_tabs(joined: &Joined, nodes: &[Data]) -> Vec<Tab> {
    let text = joined.text();
    let mut tabs = Vec::new();
    for line in gaps::lines(text, nodes) {
        let before_comment = text[line.clone()].split('#').next().unwrap_or_default();
        if let Some(column) = before_comment.find('\t') {
            let offset = line.start + column;
            tabs.push(Tab { offset, span: joined.span(offset..offset + 1), is_in_value: false });
        }
    }
    for scalar in nodes.iter().filter(|data| data.is_plain_scalar()) {
        if let Some(column) = text[scalar.offsets()].find('\t') {
            let offset = scalar.offsets().start + column;
            tabs.push(Tab { offset, span: joined.span(offset..offset + 1), is_in_value: true });
        }
    }
    tabs.sort_by_key(|tab| tab.offset);
    tabs
}

impl Tab {
    fn shares_line_with(&self, other: &Self) -> bool {
        self.span.source() == other.span.source() && self.span.line() == other.span.line()
    }

    /// The edit that turns it, and the blanks that follow it, into spaces.
    fn to_spaces(&self) -> Option<Edit> {
        // A tab that a template put in is not there to be changed.
        if self.is_in_value || self.span.text() != "\t" {
            return None;
        }
        let start = self.span.range().start;
        let rest = &self.span.source().text()[start..];
        let length = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        Some(Edit::replace(start..start + length, " ".repeat(length)))
    }
}
