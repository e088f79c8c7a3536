//! The one difference between PyYAML's two loaders that matters: the Python one refuses tabs
//! everywhere but in comments, quotes and block scalars.

use diagnostics::{Diagnostics, Edit, Fix, Safety};

use super::gaps;
use crate::document::{Content, Data, Style};
use crate::joined::Joined;
use crate::rules;

pub(super) fn check(joined: &Joined, nodes: &[Data], out: &mut Diagnostics) {
    let text = joined.text();
    if !text.contains('\t') {
        return;
    }
    let between = gaps::lines(text, nodes).filter_map(|line| {
        let at = line.start + text[line].find(['\t', '#'])?;
        text[at..].starts_with('\t').then_some((at, true))
    });
    let is_plain =
        |data: &&Data| data.style == Style::Plain && matches!(data.content, Content::Scalar(..));
    let within = nodes.iter().filter(is_plain).filter_map(|data| {
        let start = data.range.start as usize;
        Some((start + text[start..data.range.end as usize].find('\t')?, false))
    });
    let mut tabs: Vec<(usize, bool)> = between.chain(within).collect();
    tabs.sort_unstable();

    let tabs: Vec<_> =
        tabs.into_iter().map(|(at, is_between)| (joined.span(at..at + 1), is_between)).collect();
    for on_line in tabs.chunk_by(|(a, _), (b, _)| a.source() == b.source() && a.line() == b.line())
    {
        // Within a value, a space would be another value.
        let blanks = on_line
            .iter()
            .filter(|(tab, is_between)| *is_between && tab.text() == "\t")
            .map(|(tab, _)| {
                let rest = &tab.source().text()[tab.range().start..];
                let length = rest.len() - rest.trim_start_matches([' ', '\t']).len();
                Edit::replace(tab.range().start..tab.range().start + length, " ".repeat(length))
            });
        let fix = Fix::new(Safety::Safe, "use spaces", blanks);
        out.report(&rules::STRAY_TAB, &on_line[0].0, "upstream's YAML reader refuses a tab here")
            .set_help("use spaces")
            .set_fix(Some(fix).filter(|fix| !fix.edits().is_empty()));
    }
}
