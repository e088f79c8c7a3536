//! What a mapping holds once `<<` merges and repeated keys are settled.

use std::collections::{HashMap, HashSet};

use super::builder::Builder;
use crate::document::{Content, Data, Id, Pair, Pairs, Repeat, Scalar};
use crate::{Dialect, python, rules};

/// A key as a Python dict compares it: `1`, `1.0` and `true` are the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Null,
    Whole(i128),
    Float(u64),
    Text(&'a str),
    Date(&'a str),
}

/// A mapping that a `<<` brings in.
#[derive(Clone, Copy)]
struct Merged {
    map: Id,
    via: Option<Id>,
}

/// Entries in order. A repeated key keeps its first position.
#[derive(Default)]
struct Dict<'a> {
    pairs: Vec<Pair>,
    /// Filled only once searching `pairs` would be slow.
    positions: HashMap<Key<'a>, usize>,
}

impl Builder<'_> {
    /// Makes a mapping of alternating keys and values.
    pub(super) fn pairs(&mut self, children: &[Id]) -> Pairs {
        let written: Vec<Pair> = children
            .as_chunks()
            .0
            .iter()
            .map(|&[key, value]| Pair { key, value, via: None })
            .collect();
        let mut incomplete = false;
        let (mut own, mut merges) = (Vec::new(), Vec::new());
        for &pair in &written {
            match content(&self.nodes, pair.key) {
                Content::Scalar(Scalar::MergeKey, _) => {
                    let sources = self.merge_sources(pair.value);
                    incomplete |= sources.as_ref().is_none_or(|all| {
                        all.iter()
                            .filter_map(|merged| pairs_of(&self.nodes, merged.map))
                            .any(|map| map.incomplete)
                    });
                    merges.push((pair, sources.unwrap_or_default()));
                }
                Content::Scalar(..) => own.push(pair),
                other => {
                    // `{{ name }}` is such a key twice over; once is enough to say so.
                    let is_reported = matches!(other, Content::Invalid)
                        || matches!(other, Content::Map(inner) if inner.incomplete);
                    if !is_reported {
                        self.out
                            .report(
                                &rules::UNREADABLE_VALUE,
                                self.span(pair.key),
                                "a list or mapping cannot be a key",
                            )
                            .set_help(
                                "quote it; a template's `{{ name }}` must be filled in first",
                            );
                    }
                    incomplete = true;
                }
            }
        }
        let own = self.without_repeats(own, !merges.is_empty());
        if self.dialect.is_pyyaml() {
            self.warn_of_unstable_merges(&merges);
        }
        let resolved = match self.dialect {
            _ if merges.is_empty() => (own.len() != written.len()).then_some(own),
            Dialect::Yq => Some(merged_in_place(&self.nodes, own, &merges)),
            _ => Some(merged_first(&self.nodes, own, &merges)),
        };
        Pairs { written, resolved, incomplete }
    }

    fn without_repeats(&mut self, own: Vec<Pair>, is_beside_merge: bool) -> Vec<Pair> {
        if own.len() < 2 {
            return own;
        }
        let mut dict = Dict::default();
        for pair in own {
            if let Some(earlier) = dict.insert(&self.nodes, pair) {
                self.repeats.push(Repeat { earlier, later: pair, is_beside_merge });
            }
        }
        dict.pairs
    }

    /// The mappings that the value of a `<<` stands for, in the order written.
    fn merge_sources(&mut self, value: Id) -> Option<Vec<Merged>> {
        let alias =
            |id: Id| matches!(self.nodes[id as usize].content, Content::Alias(_)).then_some(id);
        let sources = match content(&self.nodes, value) {
            Content::List(items) => {
                items.iter().map(|&map| Merged { map, via: alias(value).or(alias(map)) }).collect()
            }
            _ => vec![Merged { map: value, via: alias(value) }],
        };
        let Some(stray) = sources.iter().find(|merged| pairs_of(&self.nodes, merged.map).is_none())
        else {
            return Some(sources);
        };
        if !matches!(content(&self.nodes, stray.map), Content::Invalid) {
            let at = self.span(stray.via.unwrap_or(stray.map));
            let help = match at.text() {
                name if !name.is_empty()
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_') =>
                {
                    format!("to merge an anchor, write `<<: *{name}`")
                }
                _ => "write `<<: *anchor`, or `<<: [*first, *second]`".to_owned(),
            };
            self.out
                .report(&rules::BAD_MERGE, at, "`<<` takes a mapping or a list of mappings")
                .set_help(help);
        }
        None
    }

    fn warn_of_unstable_merges(&mut self, merges: &[(Pair, Vec<Merged>)]) {
        if let [.., (earlier, _), (last, _)] = merges {
            let (at, earlier) = (self.span(last.key), self.span(earlier.key));
            self.out
                .report(
                    &rules::UNSTABLE_MERGE,
                    at,
                    "a second `<<` in one mapping: PyYAML 6.0.5 keeps only the last",
                )
                .add_related(earlier, "older versions merge this one too")
                .set_help("use one list, the strongest first: `<<: [*b, *a]`");
        }
        for (pair, sources) in merges {
            if let Some(key) = contested_key(&self.nodes, sources) {
                let key = self.span(key);
                let message = format!(
                    "which `{}` this merge gives depends on the version of PyYAML",
                    key.text()
                );
                self.out
                    .report(&rules::UNSTABLE_MERGE, self.span(pair.value), message)
                    .add_related(
                        key,
                        "reaches the merge twice; PyYAML 6.0.5 then lets another value win",
                    )
                    .set_help("set that key beside the `<<`");
            }
        }
    }
}

/// PyYAML's order: merged keys first, a list from its last mapping to its first, then own keys.
fn merged_first(nodes: &[Data], own: Vec<Pair>, merges: &[(Pair, Vec<Merged>)]) -> Vec<Pair> {
    let sources = merges.iter().flat_map(|(_, sources)| sources.iter().rev());
    let mut dict = Dict::default();
    for pair in sources.flat_map(|&merged| brought_by(nodes, merged)).chain(own) {
        dict.insert(nodes, pair);
    }
    dict.pairs
}

/// yq's order: merged keys where the `<<` stands. They override the keys above it, and leave
/// the keys below it in their place.
fn merged_in_place(nodes: &[Data], own: Vec<Pair>, merges: &[(Pair, Vec<Merged>)]) -> Vec<Pair> {
    let mut dict = Dict::default();
    let mut own = own.as_slice();
    for (merge, sources) in merges {
        // Ids rise in the order of the text.
        let (above, below) =
            own.split_at(own.iter().take_while(|pair| pair.key < merge.key).count());
        let set_below: HashSet<_> = below.iter().map(|pair| key(nodes, pair.key)).collect();
        let brought = sources.iter().rev().flat_map(|&merged| brought_by(nodes, merged));
        for pair in above
            .iter()
            .copied()
            .chain(brought.filter(|pair| !set_below.contains(&key(nodes, pair.key))))
        {
            dict.insert(nodes, pair);
        }
        own = below;
    }
    for &pair in own {
        dict.insert(nodes, pair);
    }
    dict.pairs
}

fn brought_by(nodes: &[Data], merged: Merged) -> impl Iterator<Item = Pair> {
    let pairs = pairs_of(nodes, merged.map).map_or(&[][..], Pairs::effective);
    pairs.iter().map(move |pair| Pair { via: merged.via.or(pair.via), ..*pair })
}

/// A key whose winning entry reaches a merge list again, at or after a mapping that disagrees.
fn contested_key(nodes: &[Data], sources: &[Merged]) -> Option<Id> {
    let (mut winners, mut overruled) = (Dict::default(), HashSet::new());
    for &merged in sources.iter().filter(|_| sources.len() > 1) {
        for pair in brought_by(nodes, merged) {
            match winners.position(nodes, pair.key).map(|index| winners.pairs[index]) {
                Some(winner) if winner.key != pair.key => _ = overruled.insert(winner.key),
                Some(_) => {}
                None => _ = winners.insert(nodes, pair),
            }
        }
        let again = (!overruled.is_empty())
            .then(|| written_keys(nodes, merged.map).find(|id| overruled.contains(id)));
        if let Some(key) = again.flatten() {
            return Some(key);
        }
    }
    None
}

/// The keys written in a mapping, and in every mapping that it merges.
fn written_keys(nodes: &[Data], map: Id) -> impl Iterator<Item = Id> {
    let (mut keys, mut pending) = (Vec::new(), vec![map]);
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
    keys.into_iter()
}

impl<'a> Dict<'a> {
    const LONGEST_SEARCHED: usize = 12;

    fn position(&self, nodes: &'a [Data], id: Id) -> Option<usize> {
        let wanted = key(nodes, id);
        match self.positions.is_empty() {
            true => self.pairs.iter().position(|pair| key(nodes, pair.key) == wanted),
            false => self.positions.get(&wanted).copied(),
        }
    }

    /// Returns the entry that was displaced.
    fn insert(&mut self, nodes: &'a [Data], pair: Pair) -> Option<Pair> {
        if let Some(index) = self.position(nodes, pair.key) {
            return Some(std::mem::replace(&mut self.pairs[index], pair));
        }
        self.pairs.push(pair);
        if self.pairs.len() > Self::LONGEST_SEARCHED {
            for index in self.positions.len()..self.pairs.len() {
                self.positions.insert(key(nodes, self.pairs[index].key), index);
            }
        }
        None
    }
}

fn content(nodes: &[Data], id: Id) -> &Content {
    match &nodes[id as usize].content {
        Content::Alias(target) => &nodes[*target as usize].content,
        other => other,
    }
}

fn pairs_of(nodes: &[Data], id: Id) -> Option<&Pairs> {
    if let Content::Map(pairs) = content(nodes, id) { Some(pairs) } else { None }
}

fn key(nodes: &[Data], id: Id) -> Key<'_> {
    match content(nodes, id) {
        Content::Scalar(Scalar::Str, text) => Key::Text(text),
        Content::Scalar(Scalar::Date, text) => Key::Date(text),
        Content::Scalar(Scalar::Bool(value), _) => Key::Whole((*value).into()),
        Content::Scalar(Scalar::Int(value), _) => Key::Whole(*value),
        Content::Scalar(Scalar::Float(value), _) => {
            python::whole(*value).map_or(Key::Float(value.to_bits()), Key::Whole)
        }
        _ => Key::Null,
    }
}
