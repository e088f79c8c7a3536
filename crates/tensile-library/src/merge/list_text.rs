//! One long list of the base's text, with items taken out, replaced and added.

use std::ops::Range;

use super::patched::Patched;
use crate::model::ListPlace;

/// What becomes of one of the base's items.
pub(super) enum Fate {
    Stays,
    Goes,
    Becomes(String),
}

/// An item's text has `\n` between its lines, and is not indented.
pub(super) struct ListText {
    place: ListPlace,
    items: Vec<Range<usize>>,
    /// Where each item's dash stands. `None` unless it is an indented list, which can be edited.
    dashes: Option<Vec<usize>>,
    newline: &'static str,
}

impl ListText {
    pub(super) fn new(
        text: &str,
        newline: &'static str,
        place: &ListPlace,
        items: Vec<Range<usize>>,
    ) -> Self {
        let dashes = find_dashes(text, place.range.start, &items);
        Self { place: place.clone(), items, dashes, newline }
    }

    /// If it is, no item may be given as [`Fate::Stays`], and each must be one line of flow.
    pub(super) fn is_written_anew(&self) -> bool {
        self.dashes.is_none() && !self.can_become_indented()
    }

    fn can_become_indented(&self) -> bool {
        self.items.is_empty() && !self.place.is_in_flow
    }

    /// The part of the base that is replaced, and what stands there instead.
    pub(super) fn edited(
        &self,
        base: &Patched<'_>,
        fates: &[Fate],
        added: &[String],
    ) -> (Range<usize>, String) {
        let range = self.place.range.clone();
        if added.is_empty() && fates.iter().all(|fate| matches!(fate, Fate::Stays)) {
            return (range.clone(), base.slice(range));
        }
        match &self.dashes {
            Some(dashes) => self.edited_in_place(base, dashes, fates, added),
            None if self.can_become_indented() => self.newly_indented(base, added),
            None => (range, self.in_brackets(base, fates, added)),
        }
    }

    fn edited_in_place(
        &self,
        base: &Patched<'_>,
        dashes: &[usize],
        fates: &[Fate],
        added: &[String],
    ) -> (Range<usize>, String) {
        let line_start = base.line_start(dashes[0]);
        let indent = " ".repeat(dashes[0] - line_start);
        let after_dash = &base.original[dashes[0]..self.items[0].start];
        let dash = if after_dash.trim_end_matches(' ') == "-" { after_dash } else { "- " };

        // As though the first item had a line of its own, like the rest.
        let mut text = String::new();
        let mut done = dashes[0];
        for ((item, &own_dash), fate) in self.items.iter().zip(dashes).zip(fates) {
            // Comments between the items stay, whatever becomes of those.
            text += &base.original[done..base.line_start(own_dash).max(done)];
            done = base.line_end(item.end);
            match fate {
                Fate::Stays => text += &(indent.clone() + &base.slice(own_dash..done)),
                Fate::Goes => {}
                Fate::Becomes(new) => text += &self.item(&indent, dash, new),
            }
        }
        for new in added {
            if !text.is_empty() && !text.ends_with('\n') {
                text += self.newline;
            }
            text += &self.item(&indent, dash, new);
        }
        if added.is_empty() && fates.iter().all(|fate| matches!(fate, Fate::Goes)) {
            text += &format!("{indent}  []{}", self.newline);
        }

        if base.original[line_start..dashes[0]].trim().is_empty() {
            return (line_start..done, text);
        }
        // It shares its line with the dash of the whole list, as in `- - DepthU: 32`.
        match text.strip_prefix(&indent).filter(|rest| rest.starts_with('-')) {
            Some(rest) => (dashes[0]..done, rest.to_owned()),
            None => (dashes[0]..done, format!("{}{text}", self.newline)),
        }
    }

    /// In the place of `[]`.
    fn newly_indented(&self, base: &Patched<'_>, added: &[String]) -> (Range<usize>, String) {
        let mut range = self.place.range.clone();
        let before = &base.original[base.line_start(range.start)..range.start];
        let lead = before.len() - before.trim_start_matches([' ', '-']).len();
        let indent = " ".repeat(lead);
        let items: String = added.iter().map(|new| self.item(&indent, "- ", new)).collect();
        let items = items.trim_end();
        if lead == before.len() {
            return (range, items.trim_start().to_owned());
        }
        // It follows a key.
        range.start -= before.len() - before.trim_end().len();
        (range, format!("{}{items}", self.newline))
    }

    fn in_brackets(&self, base: &Patched<'_>, fates: &[Fate], added: &[String]) -> String {
        let line = &base.original[base.line_start(self.place.range.start)..];
        let lead = line.len() - line.trim_start_matches([' ', '-']).len();
        let mut items = Vec::new();
        for fate in fates {
            if let Fate::Becomes(new) = fate {
                items.push(new.as_str());
            }
        }
        items.extend(added.iter().map(String::as_str));
        format!("[{}]", items.join(&format!(",{}{}", self.newline, " ".repeat(lead + 1))))
    }

    fn item(&self, indent: &str, dash: &str, text: &str) -> String {
        let line_break = format!("{}{indent}{}", self.newline, " ".repeat(dash.len()));
        format!("{indent}{dash}{}{}", text.replace('\n', &line_break), self.newline)
    }
}

fn find_dashes(text: &str, start: usize, items: &[Range<usize>]) -> Option<Vec<usize>> {
    let mut dashes = Vec::new();
    let mut done = start;
    for item in items {
        // The items of an alias lie elsewhere.
        let mut gap = text.get(done..item.start)?.trim_start();
        while gap.starts_with('#') {
            gap = gap.split_once('\n')?.1.trim_start();
        }
        if !gap.starts_with('-') {
            return None;
        }
        dashes.push(item.start - gap.len());
        done = item.end;
    }
    if dashes.is_empty() { None } else { Some(dashes) }
}
