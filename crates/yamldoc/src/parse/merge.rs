//! What a mapping holds once `<<` merges and repeated keys are settled.

use std::collections::HashSet;

use super::builder::Builder;
use super::dict::{Dict, Key, content};
use crate::document::{Content, Data, Id, Pair, Pairs, Repeat, Scalar};
use crate::{Dialect, rules};

/// A `<<` entry.
struct Merge {
    entry: Pair,
    /// In the order written. None if its value is faulty.
    sources: Vec<Merged>,
    /// Whether every key that it should bring could be read.
    is_complete: bool,
}

/// A mapping that a `<<` brings in.
#[derive(Clone, Copy)]
struct Merged {
    map: Id,
    /// The alias that names it, or that names the list that it is in.
    via: Option<Id>,
}

impl Builder<'_> {
    /// Makes a mapping of alternating keys and values.
    pub(super) fn pairs(&mut self, children: &[Id]) -> Pairs {
        let mut written = Vec::with_capacity(children.len() / 2);
        let mut own = Vec::new();
        let mut merges = Vec::new();
        let mut incomplete = false;
        for key_and_value in children.chunks_exact(2) {
            let pair = Pair { key: key_and_value[0], value: key_and_value[1], via: None };
            written.push(pair);
            match content(&self.nodes, pair.key) {
                Content::Scalar(Scalar::MergeKey, _) => merges.push(self.merge(pair)),
                Content::Scalar(..) => own.push(pair),
                _ => {
                    self.report_collection_as_key(pair.key);
                    incomplete = true;
                }
            }
        }
        if merges.iter().any(|merge| !merge.is_complete) {
            incomplete = true;
        }
        if self.dialect.is_pyyaml() {
            self.warn_of_unstable_merges(&merges);
        }
        let own = self.without_repeats(own, &merges);
        let resolved = if merges.is_empty() {
            if own.len() == written.len() { None } else { Some(own) }
        } else if self.dialect == Dialect::Yq {
            Some(merged_in_place(&self.nodes, &own, &merges))
        } else {
            Some(merged_first(&self.nodes, &own, &merges))
        };
        Pairs { written, resolved, incomplete }
    }

    fn without_repeats(&mut self, own: Vec<Pair>, merges: &[Merge]) -> Vec<Pair> {
        if own.len() < 2 {
            return own;
        }
        let is_beside_merge = !merges.is_empty();
        let mut dict = Dict::with_capacity(&self.nodes, own.len());
        for pair in own {
            if let Some(earlier) = dict.insert(pair) {
                self.repeats.push(Repeat { earlier, later: pair, is_beside_merge });
            }
        }
        dict.into_pairs()
    }

    fn merge(&mut self, entry: Pair) -> Merge {
        let sources = merge_sources(&self.nodes, entry.value);
        let mut is_complete = true;
        for &merged in &sources {
            let Some(pairs) = pairs_of(&self.nodes, merged.map) else {
                self.report_bad_merge(merged);
                return Merge { entry, sources: Vec::new(), is_complete: false };
            };
            if pairs.incomplete {
                is_complete = false;
            }
        }
        Merge { entry, sources, is_complete }
    }

    fn report_collection_as_key(&mut self, key: Id) {
        match content(&self.nodes, key) {
            Content::Invalid => return,
            // `{{ name }}` is such a key twice over; once is enough to say so.
            Content::Map(inner) if inner.incomplete => return,
            _ => {}
        }
        self.out
            .report(&rules::UNREADABLE_VALUE, self.span(key), "a list or mapping cannot be a key")
            .set_help("quote it; a template's `{{ name }}` must be filled in first");
    }

    fn report_bad_merge(&mut self, stray: Merged) {
        if matches!(content(&self.nodes, stray.map), Content::Invalid) {
            return;
        }
        let at = self.span(stray.via.unwrap_or(stray.map));
        let text = at.text();
        let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
        let help = if is_name {
            format!("to merge an anchor, write `<<: *{text}`")
        } else {
            "write `<<: *anchor`, or `<<: [*first, *second]`".to_owned()
        };
        self.out
            .report(&rules::BAD_MERGE, at, "`<<` takes a mapping or a list of mappings")
            .set_help(help);
    }

    fn warn_of_unstable_merges(&mut self, merges: &[Merge]) {
        if let [.., earlier, last] = merges {
            let earlier = self.span(earlier.entry.key);
            let message = "a second `<<` in one mapping: PyYAML 6.0.5 keeps only the last";
            self.out
                .report(&rules::UNSTABLE_MERGE, self.span(last.entry.key), message)
                .add_related(earlier, "older versions merge this one too")
                .set_help("use one list, the strongest first: `<<: [*b, *a]`");
        }
        for merge in merges {
            let Some(key) = contested_key(&self.nodes, &merge.sources) else { continue };
            let key = self.span(key);
            let message =
                format!("which `{}` this merge gives depends on the version of PyYAML", key.text());
            self.out
                .report(&rules::UNSTABLE_MERGE, self.span(merge.entry.value), message)
                .add_related(
                    key,
                    "reaches the merge twice; PyYAML 6.0.5 then lets another value win",
                )
                .set_help("set that key beside the `<<`");
        }
    }
}

/// What the value of a `<<` stands for: its items if it is a list, and otherwise itself.
fn merge_sources(nodes: &[Data], value: Id) -> Vec<Merged> {
    let outer_alias = as_alias(nodes, value);
    let Content::List(items) = content(nodes, value) else {
        return vec![Merged { map: value, via: outer_alias }];
    };
    items.iter().map(|&map| Merged { map, via: outer_alias.or(as_alias(nodes, map)) }).collect()
}

/// PyYAML's order: merged keys first, then own keys.
fn merged_first(nodes: &[Data], own: &[Pair], merges: &[Merge]) -> Vec<Pair> {
    let mut dict = Dict::new(nodes);
    for merge in merges {
        for pair in merge.weakest_first(nodes) {
            dict.insert(pair);
        }
    }
    for &pair in own {
        dict.insert(pair);
    }
    dict.into_pairs()
}

/// yq's order: merged keys where the `<<` stands. They override the keys above it, and leave
/// the keys below it in their place.
fn merged_in_place(nodes: &[Data], own: &[Pair], merges: &[Merge]) -> Vec<Pair> {
    let mut dict = Dict::new(nodes);
    let mut below = own;
    for merge in merges {
        // Ids rise in the order of the text.
        let above = below.iter().take_while(|pair| pair.key < merge.entry.key).count();
        for &pair in &below[..above] {
            dict.insert(pair);
        }
        below = &below[above..];
        let set_below: HashSet<Key<'_>> =
            below.iter().map(|pair| Key::of(nodes, pair.key)).collect();
        for pair in merge.weakest_first(nodes) {
            if !set_below.contains(&Key::of(nodes, pair.key)) {
                dict.insert(pair);
            }
        }
    }
    for &pair in below {
        dict.insert(pair);
    }
    dict.into_pairs()
}

impl Merge {
    /// The entries that it brings. In a list of mappings, the first is the strongest.
    fn weakest_first(&self, nodes: &[Data]) -> impl Iterator<Item = Pair> {
        self.sources.iter().rev().flat_map(|&merged| brought_by(nodes, merged))
    }
}

fn brought_by(nodes: &[Data], merged: Merged) -> impl Iterator<Item = Pair> {
    let pairs = pairs_of(nodes, merged.map).map(Pairs::effective).unwrap_or_default();
    pairs.iter().map(move |pair| Pair { via: merged.via.or(pair.via), ..*pair })
}

/// A key whose winning entry reaches a merge list again, at or after a mapping that disagrees.
fn contested_key(nodes: &[Data], sources: &[Merged]) -> Option<Id> {
    if sources.len() < 2 {
        return None;
    }
    let mut winners = Dict::new(nodes);
    let mut disputed = HashSet::new();
    for &merged in sources {
        for pair in brought_by(nodes, merged) {
            let Some(winner) = winners.get(pair.key) else {
                winners.insert(pair);
                continue;
            };
            if winner.key != pair.key {
                disputed.insert(winner.key);
            }
        }
        if disputed.is_empty() {
            continue;
        }
        for key in written_keys(nodes, merged.map) {
            if disputed.contains(&key) {
                return Some(key);
            }
        }
    }
    None
}

/// The keys written in a mapping, and in every mapping that it merges.
fn written_keys(nodes: &[Data], map: Id) -> Vec<Id> {
    let mut keys = Vec::new();
    let mut pending = vec![map];
    while let Some(next) = pending.pop() {
        match content(nodes, next) {
            Content::List(items) => pending.extend(items),
            Content::Map(pairs) => {
                for pair in &pairs.written {
                    match content(nodes, pair.key) {
                        Content::Scalar(Scalar::MergeKey, _) => pending.push(pair.value),
                        _ => keys.push(pair.key),
                    }
                }
            }
            _ => {}
        }
    }
    keys
}

fn as_alias(nodes: &[Data], id: Id) -> Option<Id> {
    match nodes[id as usize].content {
        Content::Alias(_) => Some(id),
        _ => None,
    }
}

fn pairs_of(nodes: &[Data], id: Id) -> Option<&Pairs> {
    match content(nodes, id) {
        Content::Map(pairs) => Some(pairs),
        _ => None,
    }
}
