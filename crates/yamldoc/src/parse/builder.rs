//! Assembles nodes from parser events, within the limits.
//!
//! `anchors.rs` adds anchors and aliases to the [`Builder`], and `merge.rs` the keys of mappings.

use std::collections::HashMap;
use std::ops::Range;

use gfxspec_diagnostics::rules::LIMIT_EXCEEDED;
use gfxspec_diagnostics::{Diagnostics, Span};
use gfxspec_words::{grouped, shortened};

use super::Stop;
use crate::document::{Content, Data, Id, Repeat, Scalar, Style};
use crate::joined::Joined;
use crate::scalar::{self, CORE_TAG, Unreadable, Written};
use crate::{Dialect, rules};

pub(super) const MAX_DEPTH: usize = 128;
const MAX_NODES: u32 = 20_000_000;
/// A few aliases of one long text stay far below the limit on nodes, and still fill any memory.
const MAX_TEXT_BYTES: u32 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Map,
}

#[derive(Default)]
pub(super) struct Properties {
    pub(super) anchor: Option<String>,
    pub(super) tag: Option<String>,
}

pub(super) struct Builder<'a> {
    pub(super) joined: &'a Joined,
    pub(super) dialect: Dialect,
    pub(super) out: &'a mut Diagnostics,
    pub(super) nodes: Vec<Data>,
    pub(super) repeats: Vec<Repeat>,
    pub(super) anchors: HashMap<String, Id>,
    open: Vec<Open>,
    /// Nodes so far, with every alias counted as what it stands for.
    expanded: u32,
    /// The bytes of their scalars.
    expanded_bytes: u32,
}

/// What a stream carries from one item's builder to the next.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) anchors: HashMap<String, Id>,
    /// The nodes that aliases have stood for.
    repeated: u32,
    /// The bytes of their scalars.
    repeated_bytes: u32,
}

/// A collection whose end has not come yet. Its node is there already, as an invalid one.
struct Open {
    id: Id,
    kind: Kind,
    has_valid_tag: bool,
    children: Vec<Id>,
}

impl Kind {
    /// Whether PyYAML's safe loader builds such a collection with that tag.
    fn takes_tag(self, tag: &str) -> bool {
        let Some(name) = tag.strip_prefix(CORE_TAG) else { return tag == "!" };
        match self {
            Self::List => matches!(name, "seq" | "omap" | "pairs"),
            Self::Map => matches!(name, "map" | "set"),
        }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn new(joined: &'a Joined, dialect: Dialect, out: &'a mut Diagnostics) -> Self {
        Self {
            joined,
            dialect,
            out,
            nodes: Vec::new(),
            repeats: Vec::new(),
            anchors: HashMap::new(),
            open: Vec::new(),
            expanded: 0,
            expanded_bytes: 0,
        }
    }

    /// For the next item of a stream. `nodes` are those that an alias can still name.
    pub(super) fn resume(
        joined: &'a Joined,
        nodes: Vec<Data>,
        progress: Progress,
        out: &'a mut Diagnostics,
    ) -> Self {
        Self {
            nodes,
            anchors: progress.anchors,
            expanded: progress.repeated,
            expanded_bytes: progress.repeated_bytes,
            ..Self::new(joined, Dialect::Libyaml, out)
        }
    }

    /// After such an item, whose nodes start at `first`. Those that are written out no longer count.
    pub(super) fn suspend(self, first: usize) -> (Vec<Data>, Progress) {
        let mut repeated = self.expanded;
        let mut repeated_bytes = self.expanded_bytes;
        for node in &self.nodes[first..] {
            if !matches!(node.content, Content::Alias(_)) {
                repeated = repeated.saturating_sub(1);
            }
            if node.is_scalar() {
                repeated_bytes = repeated_bytes.saturating_sub(node.text_bytes);
            }
        }
        (self.nodes, Progress { anchors: self.anchors, repeated, repeated_bytes })
    }

    /// The nodes, the root first. An empty file has a null one.
    pub(super) fn finish(mut self) -> Vec<Data> {
        if self.nodes.is_empty() {
            self.push(0..0, Style::Plain, Content::Scalar(Scalar::Null, String::new()));
        }
        self.nodes
    }

    pub(super) fn scalar(
        &mut self,
        range: Range<usize>,
        Properties { anchor, tag }: Properties,
        text: String,
        style: Style,
    ) -> Result<(), Stop> {
        let is_empty = text.is_empty();
        let text_bytes = text.len() as u32;
        let written = Written {
            text: &text,
            tag: tag.as_deref(),
            is_plain: style == Style::Plain,
            is_key: self.expects_key(),
        };
        let content = match scalar::resolve(&written, self.dialect) {
            Ok(scalar) => Content::Scalar(scalar, text),
            Err(fault) => {
                self.report_unreadable(range.clone(), fault, &text, tag.as_deref());
                Content::Invalid
            }
        };
        let id = self.push(range, style, content);
        self.nodes[id as usize].text_bytes = text_bytes;
        // `&name` with no value was meant as `*name`; as a null it would only cause more errors.
        if !self.define(anchor, id) && is_empty {
            self.nodes[id as usize].content = Content::Invalid;
        }
        self.count(id)
    }

    pub(super) fn alias(&mut self, range: Range<usize>, name: &str) -> Result<(), Stop> {
        let Some(target) = self.target_of_alias(range.clone(), name) else {
            let id = self.push(range, Style::Plain, Content::Invalid);
            return self.count(id);
        };
        self.nodes[target as usize].is_aliased = true;
        let Data { size, text_bytes, depth, .. } = self.nodes[target as usize];
        let id = self.push(range, Style::Plain, Content::Alias(target));
        let alias = &mut self.nodes[id as usize];
        alias.size = size;
        alias.text_bytes = text_bytes;
        alias.depth = depth;
        self.check_depth(id, depth.into())?;
        self.count(id)
    }

    pub(super) fn open(
        &mut self,
        kind: Kind,
        range: Range<usize>,
        Properties { anchor, tag }: Properties,
        style: Style,
    ) -> Result<(), Stop> {
        let mut has_valid_tag = true;
        if let Some(tag) = &tag
            && self.dialect.is_pyyaml()
            && !kind.takes_tag(tag)
        {
            self.report_unreadable(range.clone(), Unreadable::UnknownTag, "", Some(tag));
            has_valid_tag = false;
        }
        let id = self.push(range, style, Content::Invalid);
        self.define(anchor, id);
        self.check_depth(id, 1)?;
        self.open.push(Open { id, kind, has_valid_tag, children: Vec::new() });
        self.count(id)
    }

    pub(super) fn close(&mut self, end: usize) -> Result<(), Stop> {
        let Open { id, kind, has_valid_tag, children } = self.open.pop().ok_or(Stop)?;
        let mut size = 1;
        let mut text_bytes = 0;
        let mut deepest = 0;
        for &child in &children {
            let child = &self.nodes[child as usize];
            size += child.size;
            text_bytes += child.text_bytes;
            deepest = deepest.max(child.depth);
        }
        let mut end = end as u32;
        // An indented collection ends, for the parser, only where the next one starts.
        if matches!(self.nodes[id as usize].style, Style::Block | Style::BarePair)
            && let Some(&last) = children.last()
        {
            end = self.nodes[last as usize].range.end;
        }
        if has_valid_tag {
            self.nodes[id as usize].content = match kind {
                Kind::List => Content::List(children),
                Kind::Map => Content::Map(Box::new(self.pairs(&children))),
            };
        }
        let data = &mut self.nodes[id as usize];
        data.range.end = end;
        data.size = size;
        data.text_bytes = text_bytes;
        data.depth = deepest + 1;
        Ok(())
    }

    /// Whether a collection has begun, and not yet ended.
    pub(super) fn is_open(&self, id: Id) -> bool {
        self.open.iter().any(|open| open.id == id)
    }

    pub(super) fn span(&self, id: Id) -> Span {
        self.joined.span(self.nodes[id as usize].offsets())
    }

    /// A mapping's children are its keys and values by turns.
    fn expects_key(&self) -> bool {
        let Some(open) = self.open.last() else { return false };
        open.kind == Kind::Map && open.children.len() % 2 == 0
    }

    fn push(&mut self, range: Range<usize>, style: Style, content: Content) -> Id {
        let id = self.nodes.len() as Id;
        let mut parent = None;
        if let Some(open) = self.open.last_mut() {
            open.children.push(id);
            parent = Some(open.id);
        }
        let range = range.start as u32..range.end as u32;
        self.nodes.push(Data {
            range,
            anchor: None,
            is_aliased: false,
            parent,
            style,
            content,
            size: 1,
            text_bytes: 0,
            depth: 0,
        });
        id
    }

    /// Adds a node that has just been pushed to the totals.
    fn count(&mut self, id: Id) -> Result<(), Stop> {
        let node = &self.nodes[id as usize];
        self.expanded += node.size;
        self.expanded_bytes = self.expanded_bytes.saturating_add(node.text_bytes);
        let limit = if self.expanded > MAX_NODES {
            format!("{} nodes", grouped(MAX_NODES))
        } else if self.expanded_bytes > MAX_TEXT_BYTES {
            format!("{} MiB of text", MAX_TEXT_BYTES >> 20)
        } else {
            return Ok(());
        };
        let message =
            format!("with its aliases expanded, the document is over the limit of {limit}");
        self.out
            .report(&LIMIT_EXCEEDED, self.span(id), message)
            .set_help("look for aliases of aliases that multiply");
        Err(Stop)
    }

    fn check_depth(&mut self, id: Id, levels: usize) -> Result<(), Stop> {
        if self.open.len() + levels <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("nesting is over the limit of {MAX_DEPTH} levels");
        self.out
            .report(&LIMIT_EXCEEDED, self.span(id), message)
            .set_help("look for brackets that are never closed");
        Err(Stop)
    }

    fn report_unreadable(
        &mut self,
        range: Range<usize>,
        fault: Unreadable,
        text: &str,
        tag: Option<&str>,
    ) {
        let text = shortened(text, 60);
        let tag = tag.unwrap_or_default().replace(CORE_TAG, "!!");
        let message = match fault {
            Unreadable::TooLarge => format!("`{text}` is over the limit of 128 bits"),
            Unreadable::UnknownTag => format!("the tag `{tag}` cannot be read here"),
            Unreadable::TagMismatch => format!("`{text}` does not fit its tag `{tag}`"),
            Unreadable::Reserved => format!("a bare `{text}` is not a value"),
            Unreadable::NoDigits => format!("the number `{text}` has no digits"),
            Unreadable::ImpossibleDate => format!("`{text}` is read as a date, but is none"),
        };
        let rule =
            if fault == Unreadable::TooLarge { &LIMIT_EXCEEDED } else { &rules::UNREADABLE_VALUE };
        let help = if tag.is_empty() {
            "quote it"
        } else {
            "remove the tag, or quote the value if the `!` is part of it"
        };
        self.out.report(rule, self.joined.span(range), message).set_help(help);
    }
}
