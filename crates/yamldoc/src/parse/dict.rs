//! Entries in order, with keys compared as a Python dictionary compares them.

use std::collections::HashMap;

use crate::document::{Content, Data, Id, Pair, Scalar};
use crate::python;

/// Up to this many entries, searching them is quicker than hashing.
const LONGEST_SEARCHED: usize = 12;

/// A key, such that `1`, `1.0` and `true` are the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Null,
    Whole(i128),
    /// By its bits.
    Float(u64),
    Text(&'a str),
    Date(&'a str),
}

/// A repeated key keeps its first position.
pub(super) struct Dict<'a> {
    nodes: &'a [Data],
    pairs: Vec<Pair>,
    /// Empty until there are more entries than [`LONGEST_SEARCHED`].
    positions: HashMap<Key<'a>, usize>,
}

impl<'a> Key<'a> {
    pub(super) fn of(nodes: &'a [Data], id: Id) -> Self {
        let Content::Scalar(scalar, text) = content(nodes, id) else { return Self::Null };
        match *scalar {
            Scalar::Str => Self::Text(text),
            Scalar::Date => Self::Date(text),
            Scalar::Bool(value) => Self::Whole(value.into()),
            Scalar::Int(value) => Self::Whole(value),
            Scalar::Float(value) => match python::whole(value) {
                Some(whole) => Self::Whole(whole),
                None => Self::Float(value.to_bits()),
            },
            Scalar::Null | Scalar::MergeKey => Self::Null,
        }
    }
}

impl<'a> Dict<'a> {
    pub(super) fn new(nodes: &'a [Data]) -> Self {
        Self { nodes, pairs: Vec::new(), positions: HashMap::new() }
    }

    /// With room for `count` entries, so that no key is hashed anew as it grows.
    pub(super) fn with_capacity(nodes: &'a [Data], count: usize) -> Self {
        let hashed = if count > LONGEST_SEARCHED { count } else { 0 };
        Self { nodes, pairs: Vec::with_capacity(count), positions: HashMap::with_capacity(hashed) }
    }

    /// The entry whose key equals the node `key`.
    pub(super) fn get(&self, key: Id) -> Option<Pair> {
        Some(self.pairs[self.position(key)?])
    }

    /// Returns the entry that was displaced.
    pub(super) fn insert(&mut self, pair: Pair) -> Option<Pair> {
        if let Some(index) = self.position(pair.key) {
            return Some(std::mem::replace(&mut self.pairs[index], pair));
        }
        self.pairs.push(pair);
        if self.pairs.len() > LONGEST_SEARCHED {
            for index in self.positions.len()..self.pairs.len() {
                self.positions.insert(Key::of(self.nodes, self.pairs[index].key), index);
            }
        }
        None
    }

    pub(super) fn into_pairs(self) -> Vec<Pair> {
        self.pairs
    }

    fn position(&self, key: Id) -> Option<usize> {
        let wanted = Key::of(self.nodes, key);
        if self.positions.is_empty() {
            return self.pairs.iter().position(|pair| Key::of(self.nodes, pair.key) == wanted);
        }
        self.positions.get(&wanted).copied()
    }
}

/// What a node holds, or for an alias what its anchor does.
pub(super) fn content(nodes: &[Data], id: Id) -> &Content {
    match &nodes[id as usize].content {
        Content::Alias(target) => &nodes[*target as usize].content,
        other => other,
    }
}
