//! Looking at one node.

use std::fmt;

use gfxspec_diagnostics::{Located, Related, Span, Spanned};
use gfxspec_words::shortened;
use serde::{Serialize, Serializer};

use crate::document::{Content, Data, Id, Scalar, Style};
use crate::{Document, List, Map, Value};

/// A value in a [`Document`]. Aliases are followed, but the node remembers the way that it came.
///
/// It displays as a short form for messages, and serializes as its resolved value.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    /// The node in this position of the text, which may be an alias.
    slot: Id,
    id: Id,
    /// The outermost alias on the way from the root.
    via: Option<Id>,
}

/// What a [`Node`] holds, for matching.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View<'a> {
    /// Nothing, `~` or `null`.
    Null,
    /// A boolean, in any of the dialect's spellings.
    Bool(bool),
    /// An integer, in any base.
    Int(i128),
    /// A floating-point number.
    Float(f64),
    /// Text.
    Str(&'a str),
    /// A date or time stamp, as written.
    Date(&'a str),
    /// A sequence.
    List(List<'a>),
    /// A mapping.
    Map(Map<'a>),
    /// Something that could not be read, which has been reported.
    Invalid,
}

impl<'a> Node<'a> {
    pub(crate) fn new(document: &'a Document, slot: Id, via: Option<Id>) -> Self {
        match document.data(slot).content {
            Content::Alias(id) => Self { document, slot, id, via: via.or(Some(slot)) },
            _ => Self { document, slot, id: slot, via },
        }
    }

    pub(crate) fn child(self, slot: Id, merged_via: Option<Id>) -> Self {
        Self::new(self.document, slot, self.via.or(merged_via))
    }

    pub(crate) fn data(self) -> &'a Data {
        self.document.data(self.id)
    }

    /// The node where it is written, as if no alias had led there.
    pub(crate) fn at_anchor(self) -> Self {
        Self::new(self.document, self.id, None)
    }

    /// Ids rise in the order of the text.
    pub(crate) fn slot(self) -> Id {
        self.slot
    }

    /// Whether the value, for an alias its anchor, stands before the position of `other`.
    pub(crate) fn is_written_before(self, other: Self) -> bool {
        self.id < other.slot
    }

    /// The collection in which this position is written.
    pub fn parent(self) -> Option<Self> {
        let parent = self.document.data(self.slot).parent?;
        Some(Self::new(self.document, parent, None))
    }

    pub(crate) fn is_at_same_site(self, other: Self) -> bool {
        self.slot == other.slot
    }

    /// Whether the way here leads through an alias other than the node itself.
    pub(crate) fn is_inside_alias(self) -> bool {
        self.via.is_some_and(|via| via != self.slot)
    }

    /// The document that holds the node.
    pub fn document(self) -> &'a Document {
        self.document
    }

    /// What the node holds.
    pub fn view(self) -> View<'a> {
        match &self.data().content {
            Content::Scalar(Scalar::Null, _) => View::Null,
            Content::Scalar(Scalar::Bool(value), _) => View::Bool(*value),
            Content::Scalar(Scalar::Int(value), _) => View::Int(*value),
            Content::Scalar(Scalar::Float(value), _) => View::Float(*value),
            Content::Scalar(Scalar::Str | Scalar::MergeKey, text) => View::Str(text),
            Content::Scalar(Scalar::Date, text) => View::Date(text),
            Content::List(items) => View::List(List::new(self, items)),
            Content::Map(pairs) => View::Map(Map::new(self, pairs)),
            Content::Alias(_) | Content::Invalid => View::Invalid,
        }
    }

    /// Where the value is written: for an alias, at its anchor.
    pub fn span(self) -> Span {
        self.document.span(&self.data().range)
    }

    /// What stands in this position of the text: for an alias, the alias itself.
    pub fn site(self) -> Span {
        self.document.span(&self.document.data(self.slot).range)
    }

    /// The alias through which the node was reached, by itself, a parent or a merge.
    pub fn via(self) -> Option<Span> {
        self.via.map(|alias| self.document.span(&self.document.data(alias).range))
    }

    /// Whether an alias stands in this position.
    pub fn is_alias(self) -> bool {
        self.slot != self.id
    }

    /// The `&name` that stands in this position, if any.
    pub fn anchor(self) -> Option<Span> {
        self.document.data(self.slot).anchor.as_ref().map(|range| self.document.span(range))
    }

    /// Whether an anchor is defined here or anywhere below.
    pub fn defines_anchor(self) -> bool {
        if self.anchor().is_some() {
            return true;
        }
        if self.is_alias() {
            return false;
        }
        match self.view() {
            View::List(list) => list.iter().any(Self::defines_anchor),
            View::Map(map) => map.written().any(|entry| entry.value().defines_anchor()),
            _ => false,
        }
    }

    /// Whether an alias names the anchor that stands in this position.
    pub fn has_used_anchor(self) -> bool {
        self.anchor().is_some() && self.data().is_aliased
    }

    /// About how many bytes the node takes as YAML with its aliases spelt out, erring on the high side.
    pub fn expanded_bytes(self) -> u64 {
        let data = self.data();
        // Each node may get a line of its own, indented to the deepest level.
        let around_each = 2 * u64::from(data.depth) + 4;
        u64::from(data.text_bytes) + u64::from(data.size) * around_each
    }

    /// Pairs something made from the node with the node's place.
    pub fn spanned<T>(self, value: T) -> Spanned<T> {
        Spanned::new(value, self.span())
    }

    /// A scalar's text before it is typed: `22.10`, not 22.1.
    pub fn text(self) -> Option<&'a str> {
        match &self.data().content {
            Content::Scalar(_, text) => Some(text),
            _ => None,
        }
    }

    /// Whether this is a scalar without quotes.
    pub(crate) fn is_plain(self) -> bool {
        self.data().style == Style::Plain
    }

    /// Whether this is a collection written with brackets or braces.
    pub fn is_flow(self) -> bool {
        matches!(self.data().style, Style::Flow | Style::BarePair)
    }

    /// Whether the value is null.
    pub fn is_null(self) -> bool {
        matches!(self.view(), View::Null)
    }

    /// Whether the node could not be read.
    pub fn is_invalid(self) -> bool {
        matches!(self.view(), View::Invalid)
    }

    /// The text, if the value is a string.
    pub fn as_str(self) -> Option<&'a str> {
        if let View::Str(text) = self.view() { Some(text) } else { None }
    }

    /// The value, if it is an integer.
    pub fn as_int(self) -> Option<i128> {
        if let View::Int(value) = self.view() { Some(value) } else { None }
    }

    /// The items, if the value is a list.
    pub fn as_list(self) -> Option<List<'a>> {
        if let View::List(list) = self.view() { Some(list) } else { None }
    }

    /// The entries, if the value is a mapping.
    pub fn as_map(self) -> Option<Map<'a>> {
        if let View::Map(map) = self.view() { Some(map) } else { None }
    }

    /// The value under `key`, if this is a mapping that has it.
    pub fn get(self, key: &str) -> Option<Self> {
        self.as_map()?.get(key)
    }

    /// The items of a list. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.as_list().into_iter().flat_map(List::iter)
    }

    /// The entries of a mapping. Anything else has none.
    pub fn entries(self) -> impl Iterator<Item = crate::Entry<'a>> + Clone + use<'a> {
        self.as_map().into_iter().flat_map(Map::iter)
    }

    /// A copy of the value, without places. An invalid node becomes null.
    pub fn to_value(self) -> Value {
        match self.view() {
            View::Null | View::Invalid => Value::Null,
            View::Bool(value) => Value::Bool(value),
            View::Int(value) => Value::Int(value),
            View::Float(value) => Value::Float(value),
            View::Str(text) => Value::Str(text.to_owned()),
            View::Date(text) => Value::Date(text.to_owned()),
            View::List(list) => Value::List(list.iter().map(Self::to_value).collect()),
            View::Map(map) => {
                let entries =
                    map.iter().map(|entry| (entry.key().to_value(), entry.value().to_value()));
                Value::Map(entries.collect())
            }
        }
    }

    /// The kind of value in words, for "found ..." in a message: "a list", "the number `4`".
    pub fn describe(self) -> String {
        match self.view() {
            View::Null | View::Invalid => "nothing".to_owned(),
            View::Bool(_) => format!("the boolean `{self}`"),
            View::Int(_) | View::Float(_) => format!("the number `{self}`"),
            View::Str("") => "empty text".to_owned(),
            View::Str(_) => format!("the text `{self}`"),
            View::Date(_) => format!("the date `{self}`"),
            View::List(_) => "a list".to_owned(),
            View::Map(_) => "a mapping".to_owned(),
        }
    }
}

impl Located for Node<'_> {
    fn location(&self) -> Span {
        self.span()
    }

    fn usage(&self) -> Option<Related> {
        self.via().map(|alias| Related::new(alias, "used here"))
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 80;
        match self.text() {
            Some(text) if !text.is_empty() => f.write_str(&shortened(text, LONGEST)),
            _ => f.write_str(&shortened(&self.to_value().to_string(), LONGEST)),
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node({})", self.site())
    }
}

/// Dates, `.inf` and `.nan` become strings, as written; other keys than strings, their JSON text.
impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.view() {
            View::Str(text) => serializer.serialize_str(text),
            View::Float(value) if !value.is_finite() => self.text().serialize(serializer),
            View::List(list) => serializer.collect_seq(list.iter()),
            View::Map(map) => serializer.collect_map(
                map.iter().map(|entry| (entry.key().to_value().key_text(), entry.value())),
            ),
            _ => self.to_value().serialize(serializer),
        }
    }
}
