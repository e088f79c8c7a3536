//! Defining anchors, and finding the one that an alias names.

use std::ops::Range;

use gfxspec_diagnostics::{Span, suggest};

use super::builder::Builder;
use crate::document::Id;
use crate::rules;

/// Comparing every stray alias with every anchor would be quadratic.
const MOST_COMPARED: usize = 500;

impl Builder<'_> {
    /// Gives a node its anchor. False if the name is taken and the dialect refuses that.
    pub(super) fn define(&mut self, anchor: Option<String>, id: Id) -> bool {
        let Some(name) = anchor else { return true };
        let data = &mut self.nodes[id as usize];
        // A tag may stand before the anchor.
        let from = data.offsets().start;
        let start = from + self.joined.text()[from..].find('&').unwrap_or(0);
        let end = start + "&".len() + name.len();
        data.anchor = Some(start as u32..end as u32);

        if self.dialect.is_pyyaml()
            && let Some(&first) = self.anchors.get(&name)
        {
            let first = self.anchor_span(first);
            let message = format!("anchor `{name}` is defined twice");
            self.out
                .report(&rules::DUPLICATE_ANCHOR, self.joined.span(start..end), message)
                .add_related(first, "first defined here")
                .set_help(format!("write `*{name}` to use it, or give this one another name"));
            return false;
        }
        self.anchors.insert(name, id);
        true
    }

    /// The node that the alias at `range` stands for. If there is none, that is reported.
    pub(super) fn target_of_alias(&mut self, range: Range<usize>, name: &str) -> Option<Id> {
        let Some(&target) = self.anchors.get(name) else {
            self.report_unknown_alias(self.joined.span(range), name);
            return None;
        };
        if self.is_open(target) {
            let anchor = self.anchor_span(target);
            let message = format!("alias `*{name}` stands inside its own anchor");
            self.out
                .report(&rules::UNKNOWN_ALIAS, self.joined.span(range), message)
                .add_related(anchor, "defined here")
                .set_help("a value cannot hold itself; move the alias out");
            return None;
        }
        Some(target)
    }

    fn report_unknown_alias(&mut self, at: Span, name: &str) {
        let mut known = Vec::new();
        if self.anchors.len() <= MOST_COMPARED {
            known.extend(self.anchors.keys());
            known.sort();
        }
        let message = format!("no anchor `{name}` is defined before this alias");
        let Some(&nearest) = suggest::closest(name, &known) else {
            self.out
                .report(&rules::UNKNOWN_ALIAS, at, message)
                .set_help(format!("define `&{name}` further up, or quote the value if it is text"));
            return;
        };
        let anchor = self.anchor_span(self.anchors[nearest]);
        // The fix replaces the whole alias, so it compares names with their `*`.
        let aliases = known.iter().map(|anchor| format!("*{anchor}"));
        self.out
            .report(&rules::UNKNOWN_ALIAS, at, message)
            .suggest(&format!("*{name}"), aliases)
            .set_help(format!("did you mean `*{nearest}`?"))
            .add_related(anchor, "a similar anchor");
    }

    fn anchor_span(&self, id: Id) -> Span {
        let start = self.nodes[id as usize].anchor.as_ref().map_or(0, |range| range.start);
        self.joined.word_at(start as usize)
    }
}
