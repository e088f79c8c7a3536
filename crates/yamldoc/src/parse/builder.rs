//! Assembles nodes from parser events: anchors, aliases, tags and the limits.

use std::collections::HashMap;
use std::ops::Range;

use diagnostics::rules::LIMIT_EXCEEDED;
use diagnostics::words::{grouped, shortened};
use diagnostics::{Diagnostics, Span};

use super::Stop;
use crate::document::{Content, Data, Id, Repeat, Scalar, Style};
use crate::joined::Joined;
use crate::scalar::{self, CORE_TAG, Unreadable};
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
    anchors: HashMap<String, Id>,
    open: Vec<Open>,
    /// Nodes so far, with every alias counted as what it stands for.
    expanded: u32,
    /// The bytes of their scalars.
    expanded_bytes: u32,
}

/// A collection whose end has not come yet. Its node is there already, as an invalid one.
struct Open {
    id: Id,
    kind: Kind,
    has_valid_tag: bool,
    children: Vec<Id>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(joined: &'a Joined, dialect: Dialect, out: &'a mut Diagnostics) -> Self {
        let (nodes, repeats, anchors, open) = Default::default();
        Self { joined, dialect, out, nodes, repeats, anchors, open, expanded: 0, expanded_bytes: 0 }
    }

    /// The nodes and the root, which is the first.
    pub(super) fn finish(mut self) -> (Vec<Data>, Id) {
        if self.nodes.is_empty() {
            self.push(0..0, Style::Plain, Content::Scalar(Scalar::Null, String::new()));
        }
        (self.nodes, 0)
    }

    pub(super) fn scalar(
        &mut self,
        range: Range<usize>,
        Properties { anchor, tag }: Properties,
        text: String,
        style: Style,
    ) -> Result<(), Stop> {
        let is_key = self
            .open
            .last()
            .is_some_and(|open| open.kind == Kind::Map && open.children.len() % 2 == 0);
        let is_empty = text.is_empty();
        let text_bytes = text.len() as u32;
        let typed =
            scalar::resolve(&text, tag.as_deref(), style == Style::Plain, is_key, self.dialect);
        let content = match typed {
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
        let target = self.anchors.get(name).copied();
        let Some(target) = target.filter(|&id| self.open.iter().all(|open| open.id != id)) else {
            self.report_bad_alias(self.joined.span(range.clone()), name, target);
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
        let fitting: &[&str] =
            if kind == Kind::List { &["seq", "omap", "pairs"] } else { &["map", "set"] };
        let fits = |tag: &str| {
            tag == "!" || tag.strip_prefix(CORE_TAG).is_some_and(|name| fitting.contains(&name))
        };
        let bad_tag = tag.filter(|tag| self.dialect.is_pyyaml() && !fits(tag));
        if bad_tag.is_some() {
            self.report_unreadable(range.clone(), Unreadable::UnknownTag, "", bad_tag.as_deref());
        }
        let id = self.push(range, style, Content::Invalid);
        self.define(anchor, id);
        self.check_depth(id, 1)?;
        self.open.push(Open { id, kind, has_valid_tag: bad_tag.is_none(), children: Vec::new() });
        self.count(id)
    }

    pub(super) fn close(&mut self, end: usize) -> Result<(), Stop> {
        let Open { id, kind, has_valid_tag, children } = self.open.pop().ok_or(Stop)?;
        let of_children = || children.iter().map(|&child| &self.nodes[child as usize]);
        let size = 1 + of_children().map(|child| child.size).sum::<u32>();
        let text_bytes = of_children().map(|child| child.text_bytes).sum();
        let depth = 1 + of_children().map(|child| child.depth).max().unwrap_or(0);
        // An indented collection ends, for the parser, only where the next one starts.
        let end = match (self.nodes[id as usize].style, of_children().next_back()) {
            (Style::Block | Style::BarePair, Some(last)) => last.range.end,
            _ => end as u32,
        };
        let content = match kind {
            _ if !has_valid_tag => Content::Invalid,
            Kind::List => Content::List(children),
            Kind::Map => Content::Map(Box::new(self.pairs(&children))),
        };
        let data = &mut self.nodes[id as usize];
        (data.range.end, data.size, data.depth, data.content) = (end, size, depth, content);
        data.text_bytes = text_bytes;
        Ok(())
    }

    pub(super) fn span(&self, id: Id) -> Span {
        let range = &self.nodes[id as usize].range;
        self.joined.span(range.start as usize..range.end as usize)
    }

    fn push(&mut self, range: Range<usize>, style: Style, content: Content) -> Id {
        let id = self.nodes.len() as Id;
        let parent = self.open.last_mut().map(|open| {
            open.children.push(id);
            open.id
        });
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

    /// Gives a node its anchor. False if the name is taken and the dialect refuses that.
    fn define(&mut self, anchor: Option<String>, id: Id) -> bool {
        let Some(name) = anchor else { return true };
        let data = &mut self.nodes[id as usize];
        let from = data.range.start as usize;
        let start = from + self.joined.text()[from..].find('&').unwrap_or(0);
        let range = start..start + 1 + name.len();
        data.anchor = Some(range.start as u32..range.end as u32);
        match self.anchors.get(&name) {
            Some(&first) if self.dialect.is_pyyaml() => {
                let first = self.anchor_span(first);
                self.out
                    .report(
                        &rules::DUPLICATE_ANCHOR,
                        self.joined.span(range),
                        format!("anchor `{name}` is defined twice"),
                    )
                    .add_related(first, "first defined here")
                    .set_help(format!("write `*{name}` to use it, or give this one another name"));
                false
            }
            _ => {
                self.anchors.insert(name, id);
                true
            }
        }
    }

    fn anchor_span(&self, id: Id) -> Span {
        self.joined.word_at(
            self.nodes[id as usize].anchor.as_ref().map_or(0, |range| range.start as usize),
        )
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

    fn report_bad_alias(&mut self, at: Span, name: &str, enclosing: Option<Id>) {
        if let Some(anchor) = enclosing.map(|id| self.anchor_span(id)) {
            self.out
                .report(
                    &rules::UNKNOWN_ALIAS,
                    at,
                    format!("alias `*{name}` stands inside its own anchor"),
                )
                .add_related(anchor, "defined here")
                .set_help("a value cannot hold itself; move the alias out");
            return;
        }
        // Comparing every stray alias with every anchor would be quadratic.
        const MOST_COMPARED: usize = 500;
        let mut known: Vec<&String> =
            self.anchors.keys().filter(|_| self.anchors.len() <= MOST_COMPARED).collect();
        known.sort();
        let nearest = diagnostics::suggest::closest(name, known.iter().copied())
            .map(|near| (near, self.anchor_span(self.anchors[near])));
        let found = self.out.report(
            &rules::UNKNOWN_ALIAS,
            at,
            format!("no anchor `{name}` is defined before this alias"),
        );
        match nearest {
            Some((near, anchor)) => found
                .suggest(&format!("*{name}"), known.iter().map(|anchor| format!("*{anchor}")))
                .set_help(format!("did you mean `*{near}`?"))
                .add_related(anchor, "a similar anchor"),
            None => found
                .set_help(format!("define `&{name}` further up, or quote the value if it is text")),
        };
    }

    fn report_unreadable(
        &mut self,
        range: Range<usize>,
        fault: Unreadable,
        text: &str,
        tag: Option<&str>,
    ) {
        let (text, tag) = (shortened(text, 60), tag.unwrap_or_default().replace(CORE_TAG, "!!"));
        let (rule, message) = match fault {
            Unreadable::TooLarge => {
                (&LIMIT_EXCEEDED, format!("`{text}` is over the limit of 128 bits"))
            }
            Unreadable::UnknownTag => {
                (&rules::UNREADABLE_VALUE, format!("the tag `{tag}` cannot be read here"))
            }
            Unreadable::TagMismatch => {
                (&rules::UNREADABLE_VALUE, format!("`{text}` does not fit its tag `{tag}`"))
            }
            Unreadable::Reserved => {
                (&rules::UNREADABLE_VALUE, format!("a bare `{text}` is not a value"))
            }
            Unreadable::NoDigits => {
                (&rules::UNREADABLE_VALUE, format!("the number `{text}` has no digits"))
            }
            Unreadable::ImpossibleDate => {
                (&rules::UNREADABLE_VALUE, format!("`{text}` is read as a date, but is none"))
            }
        };
        let help = if tag.is_empty() {
            "quote it"
        } else {
            "remove the tag, or quote the value if the `!` is part of it"
        };
        self.out.report(rule, self.joined.span(range), message).set_help(help);
    }
}
