//! The text that is parsed, and the way back from it to what the user wrote.
//!
//! Upstream joins a prelude to a file, or fills in a template, before it parses. Doing the same
//! keeps its rules, and a table of segments keeps every place in the user's own file.

use std::ops::Range;

use diagnostics::{Edit, Source, Span};

#[derive(Debug)]
pub(crate) struct Joined {
    text: String,
    main: Source,
    segments: Vec<Segment>,
}

#[derive(Debug)]
struct Segment {
    /// Where it starts in the joined text.
    at: usize,
    origin: Span,
    /// Whether the text is a copy of `origin`, rather than put in its place.
    verbatim: bool,
}

impl Joined {
    pub(crate) fn new(main: &Source, prelude: Option<&Source>, replacements: &[Edit]) -> Self {
        let mut joined = Self { text: String::new(), main: main.clone(), segments: Vec::new() };
        let mut done = 0;
        if let Some(prelude) = prelude {
            joined.copy_prelude(prelude);
            joined.text.push('\n');
            done = main.text().len() - main.text().trim_start_matches('-').trim_start().len();
        }
        for replacement in replacements {
            let origin = main.span(replacement.range());
            if origin.range().start >= done {
                joined.copy(main.span(done..origin.range().start));
                done = origin.range().end;
                joined.segments.push(Segment { at: joined.text.len(), origin, verbatim: false });
                joined.text.push_str(replacement.text());
            }
        }
        joined.copy(main.span(done..main.text().len()));
        joined
    }

    /// A prelude is parsed once for each file, so its comment lines are cut down to their `#`.
    /// After a quote such a line may be part of a text, and stays.
    fn copy_prelude(&mut self, prelude: &Source) {
        let (mut copied, mut start) = (0, 0);
        for line in prelude.text().split_inclusive('\n') {
            let content = line.trim_end_matches(['\r', '\n']);
            if content.starts_with('#') && content.bytes().all(|byte| (b' '..=b'~').contains(&byte))
            {
                self.copy(prelude.span(copied..start + 1));
                copied = start + content.len();
            } else if content.bytes().any(|byte| matches!(byte, b'"' | b'\'' | b'|' | b'>')) {
                break;
            }
            start += line.len();
        }
        self.copy(prelude.span(copied..prelude.text().len()));
    }

    fn copy(&mut self, origin: Span) {
        let at = self.text.len();
        self.text.push_str(origin.text());
        self.segments.push(Segment { at, origin, verbatim: true });
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The file itself, as opposed to its prelude.
    pub(crate) fn main(&self) -> &Source {
        &self.main
    }

    /// Where a range of the joined text was written. One that crosses files ends with the first.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let first = self.segment_at(range.start);
        let last = self.segment_at(range.end.saturating_sub(1).max(range.start));
        let source = first.origin.source();
        let start = first.offset(range.start).unwrap_or(first.origin.range().start);
        let end = match last.origin.source() == source {
            true => last.offset(range.end).unwrap_or(last.origin.range().end),
            false => source.text().len(),
        };
        source.span(start..end)
    }

    /// The first word at an offset, for a fault that has a start but no known end.
    pub(crate) fn word_at(&self, offset: usize) -> Span {
        let rest = self.text.get(offset..).unwrap_or_default();
        let length = match rest.find([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']) {
            Some(0) => usize::from(!rest.starts_with(['\r', '\n'])),
            found => found.unwrap_or(rest.len()),
        };
        self.span(offset..offset + length)
    }

    fn segment_at(&self, offset: usize) -> &Segment {
        // The first segment starts at 0, so there is always one.
        &self.segments[self.segments.partition_point(|segment| segment.at <= offset) - 1]
    }
}

impl Segment {
    fn offset(&self, joined_offset: usize) -> Option<usize> {
        self.verbatim.then(|| self.origin.range().start + joined_offset.saturating_sub(self.at))
    }
}
