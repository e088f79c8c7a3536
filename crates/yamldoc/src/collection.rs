//! Looking into lists and mappings.

use gfxspec_diagnostics::{Located, Related, Span};

use crate::Node;
use crate::document::{Content, Id, Pair, Pairs, Scalar};

/// A sequence.
#[derive(Clone, Copy, Debug)]
pub struct List<'a> {
    node: Node<'a>,
    items: &'a [Id],
}

/// A mapping, with merges carried out and each key once.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    node: Node<'a>,
    pairs: &'a Pairs,
}

/// A key and its value. A diagnostic about an entry points at the key.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    key: Node<'a>,
    value: Node<'a>,
}

/// A written entry of a mapping, with those next to it.
pub(crate) struct Neighbours<'a> {
    /// Up to three, in order.
    pub(crate) entries: Vec<Entry<'a>>,
    /// Which of them is the one asked for.
    pub(crate) index: usize,
}

impl<'a> List<'a> {
    pub(crate) fn new(node: Node<'a>, items: &'a [Id]) -> Self {
        Self { node, items }
    }

    /// The list as a node.
    pub fn node(self) -> Node<'a> {
        self.node
    }

    /// The number of items.
    pub fn len(self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    pub fn is_empty(self) -> bool {
        self.items.is_empty()
    }

    /// The item at an index.
    pub fn get(self, index: usize) -> Option<Node<'a>> {
        self.items.get(index).map(|&item| self.node.child(item, None))
    }

    /// The item before `child`, if there is one, and the items from `child` on.
    pub(crate) fn split_before(self, child: Node<'_>) -> (Option<Node<'a>>, Self) {
        let index = self.items.partition_point(|&item| item < child.slot());
        let previous = if index == 0 { None } else { self.get(index - 1) };
        let rest = Self { node: self.node, items: &self.items[index..] };
        (previous, rest)
    }

    /// The items, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone + use<'a> {
        self.items.iter().map(move |&item| self.node.child(item, None))
    }
}

impl<'a> Map<'a> {
    pub(crate) fn new(node: Node<'a>, pairs: &'a Pairs) -> Self {
        Self { node, pairs }
    }

    /// The mapping as a node.
    pub fn node(self) -> Node<'a> {
        self.node
    }

    /// The number of entries.
    pub fn len(self) -> usize {
        self.pairs.effective().len()
    }

    /// Whether there are no entries.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether every key and merge could be read. If not, a missing key is no news.
    pub fn is_complete(self) -> bool {
        !self.pairs.incomplete
    }

    /// The entry whose key is the string `key`.
    pub fn entry(self, key: &str) -> Option<Entry<'a>> {
        self.iter().find(|entry| entry.key.as_str() == Some(key))
    }

    /// The value under the string `key`.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entry(key).map(Entry::value)
    }

    /// The written entry that `child` is the key or value of, and its two neighbours.
    pub(crate) fn written_around(self, child: Node<'_>) -> Neighbours<'a> {
        let written = &self.pairs.written;
        let index = written.partition_point(|pair| pair.value < child.slot());
        let first = index.saturating_sub(1);
        let end = written.len().min(index + 2);
        Neighbours {
            entries: self.entries_of(&written[first..end]).collect(),
            index: index - first,
        }
    }

    /// The entries, in the order in which the dialect's reader gives them.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Entry<'a>> + Clone + use<'a> {
        self.entries_of(self.pairs.effective())
    }

    /// The entries as they stand in the text, with `<<` and with repeated keys.
    pub fn written(self) -> impl DoubleEndedIterator<Item = Entry<'a>> + Clone + use<'a> {
        self.entries_of(&self.pairs.written)
    }

    fn entries_of(
        self,
        pairs: &'a [Pair],
    ) -> impl DoubleEndedIterator<Item = Entry<'a>> + Clone + use<'a> {
        pairs.iter().map(move |pair| Entry {
            key: self.node.child(pair.key, pair.via),
            value: self.node.child(pair.value, pair.via),
        })
    }
}

impl<'a> Entry<'a> {
    pub(crate) fn new(key: Node<'a>, value: Node<'a>) -> Self {
        Self { key, value }
    }

    /// The key.
    pub fn key(self) -> Node<'a> {
        self.key
    }

    /// The value.
    pub fn value(self) -> Node<'a> {
        self.value
    }

    /// The key as written, whatever its type.
    pub fn name(self) -> &'a str {
        self.key.text().unwrap_or_default()
    }

    /// Whether this is a `<<` entry, which only [`Map::written`] gives.
    pub fn is_merge(self) -> bool {
        matches!(self.key.data().content, Content::Scalar(Scalar::MergeKey, _))
    }

    /// The comment lines directly above the key, each from its `#`, the highest first.
    pub fn comments_above(self) -> Vec<Span> {
        let key = self.key.site();
        let source = key.source();
        let before_key = &source.text()[source.line_range(key.line()).start..key.range().start];
        if !before_key.trim().is_empty() {
            return Vec::new();
        }
        let mut comments = Vec::new();
        for line in (1..key.line()).rev() {
            let range = source.line_range(line);
            let comment = source.text()[range.clone()].trim_start();
            if !comment.starts_with('#') {
                break;
            }
            comments.push(source.span(range.end - comment.len()..range.end));
        }
        comments.reverse();
        comments
    }
}

impl Located for Entry<'_> {
    fn location(&self) -> Span {
        self.key.location()
    }

    fn usage(&self) -> Option<Related> {
        self.key.usage()
    }
}
