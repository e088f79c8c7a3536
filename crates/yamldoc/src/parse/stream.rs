//! Reading a large document one item at a time.

use std::collections::HashMap;
use std::ops::Range;

use gfxspec_diagnostics::rules::LIMIT_EXCEEDED;
use gfxspec_diagnostics::{Diagnostics, Source, Span};
use libyaml_safer::{Event, EventData, MappingStyle, SequenceStyle};

use super::builder::{Builder, MAX_DEPTH, Progress};
use super::{Stop, explain, guard, kept, yaml};
use crate::joined::Joined;
use crate::{Dialect, Document, Node, damage, repeats, rules};

/// A document of [`Dialect::Libyaml`] that is never in memory as a whole.
///
/// It lends one item at a time as an ordinary [`Node`], and then drops all of it that has no
/// anchor. Only what aliases repeat counts towards the limit on a document's nodes.
///
/// ```
/// use gfxspec_diagnostics::{Diagnostics, Source};
/// use yamldoc::Stream;
///
/// let source = Source::new("logic.yaml", "- [skipped]\n- [{size: &s 64}, {size: *s}]\n");
/// let mut stream = Stream::new(&source);
/// assert!(stream.enter());
/// stream.skip();
/// let mut sizes = Vec::new();
/// stream.for_each_item(|item| sizes.extend(item.get("size").and_then(|size| size.as_int())));
/// assert_eq!(sizes, [64, 64]);
/// assert!(stream.finish(Diagnostics::new()).is_empty());
/// ```
pub struct Stream<'a> {
    events: Box<dyn Iterator<Item = Result<Event, libyaml_safer::Error>> + 'a>,
    /// The event that starts the next item, or ends the present collection.
    next: Option<Event>,
    /// Its nodes are those with anchors, and then the item that was lent last.
    document: Document,
    kept_nodes: usize,
    progress: Progress,
    entered: Vec<Entered>,
    /// Where the last thing that is written ends.
    end: usize,
    has_document: bool,
    /// After a syntax error, or a limit, there are no more items.
    has_stopped: bool,
    /// `None` for a text of ASCII alone, which has none.
    lookalikes: Option<Vec<Span>>,
    out: Diagnostics,
}

/// What the next item of a [`Stream`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A sequence.
    List,
    /// A mapping.
    Map,
    /// A scalar.
    Scalar,
    /// An alias, which may stand for any of those.
    Alias,
}

struct Entered {
    start: usize,
    is_flow: bool,
    /// A mapping's keys so far.
    keys: HashMap<String, Range<usize>>,
}

impl<'a> Stream<'a> {
    /// It stands before the document's root.
    pub fn new(source: &'a Source) -> Self {
        let joined = Joined::new(source, None, &[]);
        let mut out = Diagnostics::new();
        source.check(&mut out);
        let is_readable = source.is_text() && guard::check(&joined, &mut out).is_ok();
        Self {
            events: Box::new(yaml::events(source.text())),
            next: None,
            document: Document::new(joined, Vec::new()),
            kept_nodes: 0,
            progress: Progress::default(),
            entered: Vec::new(),
            end: 0,
            has_document: false,
            has_stopped: !is_readable,
            lookalikes: if source.text().is_ascii() { None } else { Some(Vec::new()) },
            out,
        }
    }

    /// `None` at the end of the collection that was entered last, and after a syntax error.
    pub fn peek(&mut self) -> Option<Shape> {
        match self.look()?.data {
            EventData::SequenceStart { .. } => Some(Shape::List),
            EventData::MappingStart { .. } => Some(Shape::Map),
            EventData::Scalar { .. } => Some(Shape::Scalar),
            EventData::Alias { .. } => Some(Shape::Alias),
            _ => None,
        }
    }

    /// Goes into the next item, if that is a collection which no alias can name. Otherwise it is
    /// still the next.
    pub fn enter(&mut self) -> bool {
        let is_root = self.entered.is_empty();
        let Some(event) = self.look() else { return false };
        let is_flow = match &event.data {
            EventData::SequenceStart { style, .. } => *style == SequenceStyle::Flow,
            EventData::MappingStart { style, .. } => *style == MappingStyle::Flow,
            _ => return false,
        };
        if has_properties(event) && !is_root {
            return false;
        }
        let start = event.start_mark.index as usize;
        self.take();
        self.entered.push(Entered { start, is_flow, keys: HashMap::new() });
        true
    }

    /// Passes over the rest of the collection that was entered last, and gives its place.
    pub fn leave(&mut self) -> Span {
        while self.skip().is_some() {}
        self.take();
        let start = self.entered.pop().map_or(self.end, |entered| entered.start);
        self.span(start..self.end)
    }

    /// Whether the collection that was entered last is written in brackets or braces.
    pub fn is_in_flow(&self) -> bool {
        self.entered.last().is_some_and(|entered| entered.is_flow)
    }

    /// The next item, whole.
    pub fn next_node(&mut self) -> Option<Node<'_>> {
        self.peek()?;
        let root = self.build()?;
        Some(Node::new(&self.document, root, None))
    }

    /// In a mapping, the next key. Its value is then the next item.
    pub fn next_key(&mut self) -> Option<String> {
        let node = self.next_node()?;
        let key = node.text().unwrap_or_default().to_owned();
        let place = node.site();
        if let Some(earlier) = self.entered.last_mut()?.keys.insert(key.clone(), place.range()) {
            let earlier = self.span(earlier);
            let message = format!("key `{key}` is repeated, and only this last value counts");
            self.out
                .report(&rules::DUPLICATE_KEY, place, message)
                .add_related(earlier, "this value is lost")
                .set_help("remove one of the two, or join them");
        }
        Some(key)
    }

    /// Passes over the next item, and gives its place. Only its syntax and aliases are checked.
    pub fn skip(&mut self) -> Option<Span> {
        self.peek()?;
        let start = self.look()?.start_mark.index as usize;
        let mut depth = 0;
        loop {
            let event = self.look()?;
            if has_properties(event) || matches!(event.data, EventData::Alias { .. }) {
                self.build()?;
            } else {
                depth += depth_change(&self.take()?);
            }
            if depth == 0 {
                return Some(self.span(start..self.end));
            }
            if depth > MAX_DEPTH as isize {
                let message = format!("nesting is over the limit of {MAX_DEPTH} levels");
                self.out.report(&LIMIT_EXCEEDED, self.span(self.end..self.end), message);
                self.has_stopped = true;
            }
        }
    }

    /// Lends each item of the next one, if that is a list, and gives the list's place. Anything
    /// else is passed over, and its place is the error.
    pub fn for_each_item(&mut self, mut visit: impl FnMut(Node<'_>)) -> Result<Span, Span> {
        if self.peek() == Some(Shape::List) && self.enter() {
            while let Some(item) = self.next_node() {
                visit(item);
            }
            return Ok(self.leave());
        }
        let here = self.span(self.end..self.end);
        let node = self.next_node().ok_or(here)?;
        for item in node.items() {
            visit(item);
        }
        if node.as_list().is_some() { Ok(node.site()) } else { Err(node.site()) }
    }

    /// Reads to the end, and adds what is wrong with the YAML to what the caller has `found`. After
    /// a syntax error the caller's findings are dropped, since it saw only a part.
    pub fn finish(mut self, found: Diagnostics) -> Diagnostics {
        while !self.entered.is_empty() {
            self.leave();
        }
        while self.skip().is_some() {}
        let joined = self.document.joined();
        if self.has_stopped {
            damage::report_lookalikes(joined, None, &mut self.out);
        } else {
            damage::report_lookalikes_at(&self.lookalikes.unwrap_or_default(), &mut self.out);
            self.out.extend(found);
        }
        if self.out.has_errors() {
            damage::explain_damage(joined.main(), &mut self.out);
        }
        self.out
    }

    fn span(&self, range: Range<usize>) -> Span {
        let length = self.document.joined().text().len();
        let end = range.end.min(length);
        self.document.joined().span(range.start.min(end)..end)
    }

    /// The next event that belongs to a node.
    fn look(&mut self) -> Option<&Event> {
        while self.next.is_none() && !self.has_stopped {
            let joined = self.document.joined();
            let event = match self.events.next()? {
                Ok(event) => event,
                Err(error) => {
                    explain::syntax_error(&error, joined, &mut self.out);
                    self.has_stopped = true;
                    break;
                }
            };
            match event.data {
                EventData::DocumentStart { .. } if self.has_document => {
                    yaml::report_second_document(&event, joined, &mut self.out);
                    self.has_stopped = true;
                }
                EventData::DocumentStart { .. } => self.has_document = true,
                EventData::StreamStart { .. }
                | EventData::DocumentEnd { .. }
                | EventData::StreamEnd => {}
                _ => self.next = Some(event),
            }
        }
        if self.has_stopped { None } else { self.next.as_ref() }
    }

    fn take(&mut self) -> Option<Event> {
        self.look()?;
        let event = self.next.take()?;
        // An indented collection ends, for the parser, only where the next thing starts.
        if event.end_mark.index > event.start_mark.index {
            self.end = event.end_mark.index as usize;
        }
        Some(event)
    }

    /// Builds the next item in the place of the last one, and gives its id.
    fn build(&mut self) -> Option<u32> {
        let joined = self.document.joined().clone();
        let mut nodes = self.document.take_nodes();
        kept::drop_unanchored(&mut nodes, self.kept_nodes, &mut self.progress.anchors, &joined);
        self.kept_nodes = nodes.len();

        let mut out = Diagnostics::new();
        let progress = std::mem::take(&mut self.progress);
        let mut builder = Builder::resume(&joined, nodes, progress, &mut out);
        let built = self.feed_one_item(&mut builder);
        let repeated = std::mem::take(&mut builder.repeats);
        let (nodes, progress) = builder.suspend(self.kept_nodes);
        self.progress = progress;
        if let Some(lookalikes) = &mut self.lookalikes {
            lookalikes.extend(damage::lookalikes_in(&joined, &nodes[self.kept_nodes..]));
        }
        self.document = Document::new(joined, nodes);
        self.out.extend(out);
        if built.is_err() {
            self.has_stopped = true;
            return None;
        }
        repeats::report(&self.document, &repeated, Dialect::Libyaml, &mut self.out);
        Some(self.kept_nodes as u32)
    }

    fn feed_one_item(&mut self, builder: &mut Builder<'_>) -> Result<(), Stop> {
        let mut depth = 0;
        loop {
            let event = self.take().ok_or(Stop)?;
            depth += depth_change(&event);
            yaml::feed(builder, event)?;
            if depth == 0 {
                return Ok(());
            }
        }
    }
}

fn depth_change(event: &Event) -> isize {
    match event.data {
        EventData::SequenceStart { .. } | EventData::MappingStart { .. } => 1,
        EventData::SequenceEnd | EventData::MappingEnd => -1,
        _ => 0,
    }
}

fn has_properties(event: &Event) -> bool {
    match &event.data {
        EventData::Scalar { anchor, tag, .. }
        | EventData::SequenceStart { anchor, tag, .. }
        | EventData::MappingStart { anchor, tag, .. } => anchor.is_some() || tag.is_some(),
        _ => false,
    }
}

impl std::fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stream").field("source", self.document.source()).finish_non_exhaustive()
    }
}
