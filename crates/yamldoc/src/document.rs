//! The tree's storage. Nodes lie in one vector, so an alias costs no copy.

use std::ops::Range;

use gfxspec_diagnostics::{Source, Span};

use crate::Node;
use crate::joined::Joined;

/// A parsed document. Start at [`Document::root`].
#[derive(Debug)]
pub struct Document {
    joined: Joined,
    /// In the order of the text, so the root is the first.
    nodes: Vec<Data>,
}

pub(crate) type Id = u32;

#[derive(Debug)]
pub(crate) struct Data {
    /// In the joined text, from an anchor or tag to the end of the content.
    pub(crate) range: Range<u32>,
    pub(crate) anchor: Option<Range<u32>>,
    /// Whether an alias names that anchor.
    pub(crate) is_aliased: bool,
    /// The collection in which it is written.
    pub(crate) parent: Option<Id>,
    pub(crate) style: Style,
    pub(crate) content: Content,
    /// Nodes, bytes of text and levels, once aliases are expanded.
    pub(crate) size: u32,
    pub(crate) text_bytes: u32,
    pub(crate) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Quoted,
    /// An indented collection, or a scalar under `|` or `>`.
    Block,
    Flow,
    /// The mapping in `[key: value]`, which has no braces.
    BarePair,
}

#[derive(Debug)]
pub(crate) enum Content {
    Scalar(Scalar, String),
    List(Vec<Id>),
    Map(Box<Pairs>),
    Alias(Id),
    /// Stands in for what could not be built, so that reading goes on.
    Invalid,
}

/// The type of a scalar. Its text is kept beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str,
    Date,
    MergeKey,
}

#[derive(Debug, Default)]
pub(crate) struct Pairs {
    /// As in the text, with `<<` and repeated keys.
    pub(crate) written: Vec<Pair>,
    /// What a reader gets, where that differs.
    pub(crate) resolved: Option<Vec<Pair>>,
    /// Whether a key or a merge could not be read, so that keys may be missing.
    pub(crate) incomplete: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) key: Id,
    pub(crate) value: Id,
    /// The alias through which a merge brought it.
    pub(crate) via: Option<Id>,
}

/// An entry, and the next of the same key.
pub(crate) struct Repeat {
    pub(crate) earlier: Pair,
    pub(crate) later: Pair,
    pub(crate) is_beside_merge: bool,
}

impl Data {
    /// Where it stands in the joined text.
    pub(crate) fn offsets(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.content, Content::Scalar(..))
    }

    /// Whether it is a scalar without quotes, and not under `|` or `>`.
    pub(crate) fn is_plain_scalar(&self) -> bool {
        self.is_scalar() && self.style == Style::Plain
    }
}

impl Pairs {
    pub(crate) fn effective(&self) -> &[Pair] {
        self.resolved.as_deref().unwrap_or(&self.written)
    }
}

impl Document {
    pub(crate) fn new(joined: Joined, nodes: Vec<Data>) -> Self {
        Self { joined, nodes }
    }

    /// The top node. It is null for an empty file.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, 0, None)
    }

    /// The file that was read, as opposed to its prelude.
    pub fn source(&self) -> &Source {
        self.joined.main()
    }

    /// Each alias as it is written, with the anchor that it names.
    pub fn aliases(&self) -> impl Iterator<Item = (Span, Span)> {
        self.nodes.iter().filter_map(|data| {
            let Content::Alias(target) = data.content else { return None };
            let anchor = self.data(target).anchor.as_ref()?;
            Some((self.span(&data.range), self.span(anchor)))
        })
    }

    pub(crate) fn invalid_spans(&self) -> impl Iterator<Item = Span> {
        let invalid = self.nodes.iter().filter(|data| matches!(data.content, Content::Invalid));
        invalid.map(|data| self.span(&data.range))
    }

    pub(crate) fn joined(&self) -> &Joined {
        &self.joined
    }

    pub(crate) fn nodes(&self) -> &[Data] {
        &self.nodes
    }

    pub(crate) fn take_nodes(&mut self) -> Vec<Data> {
        std::mem::take(&mut self.nodes)
    }

    pub(crate) fn data(&self, id: Id) -> &Data {
        &self.nodes[id as usize]
    }

    pub(crate) fn span(&self, range: &Range<u32>) -> Span {
        self.joined.span(range.start as usize..range.end as usize)
    }
}
