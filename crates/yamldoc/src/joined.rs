//! The text that is parsed, and the way back from it to what the user wrote.
//!
//! Upstream joins a prelude to a file, or fills in a template, before it parses. Doing the same
//! keeps its rules, and a table of segments keeps every place in the user's own file.

use std::ops::Range;
use std::sync::Arc;

use gfxspec_diagnostics::{Edit, Source, Span};

/// Cloning shares it.
#[derive(Clone, Debug)]
pub(crate) struct Joined {
    main: Source,
    /// `None` if the text is that of `main`, as it mostly is.
    assembled: Option<Arc<Assembled>>,
}

#[derive(Debug, Default)]
struct Assembled {
    text: String,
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

impl Assembled {
    fn new(main: &Source, prelude: Option<Span>, replacements: &[Edit]) -> Self {
        let mut joined = Self::default();
        let mut done = 0;
        if let Some(prelude) = prelude {
            joined.copy_prelude(&prelude);
            joined.text.push('\n');
            // The hip-tests build strips these, so that a `---` starts no second document.
            let kept = main.text().trim_start_matches('-').trim_start();
            done = main.text().len() - kept.len();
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
    fn copy_prelude(&mut self, part: &Span) {
        let prelude = part.source();
        let mut copied = 0;
        let mut start = 0;
        for line in part.text().split_inclusive('\n') {
            let content = line.trim_end_matches(['\r', '\n']);
            if is_harmless_comment(content) {
                self.copy(prelude.span(copied..start + 1));
                copied = start + content.len();
            } else if content.bytes().any(|byte| matches!(byte, b'"' | b'\'' | b'|' | b'>')) {
                break;
            }
            start += line.len();
        }
        self.copy(prelude.span(copied..part.range().end));
    }

    fn copy(&mut self, origin: Span) {
        let at = self.text.len();
        self.text.push_str(origin.text());
        self.segments.push(Segment { at, origin, verbatim: true });
    }

    fn segment_at(&self, offset: usize) -> &Segment {
        // The first segment starts at 0, so there is always one.
        &self.segments[self.segments.partition_point(|segment| segment.at <= offset) - 1]
    }
}

impl Joined {
    pub(crate) fn new(main: &Source, prelude: Option<Span>, replacements: &[Edit]) -> Self {
        let mut assembled = None;
        if prelude.is_some() || !replacements.is_empty() {
            assembled = Some(Arc::new(Assembled::new(main, prelude, replacements)));
        }
        Self { main: main.clone(), assembled }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.assembled {
            Some(assembled) => &assembled.text,
            None => self.main.text(),
        }
    }

    /// The file itself, as opposed to its prelude.
    pub(crate) fn main(&self) -> &Source {
        &self.main
    }

    /// Where a range of the joined text was written. One that crosses files ends with the first.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let Some(assembled) = &self.assembled else { return self.main.span(range) };
        let first = assembled.segment_at(range.start);
        let last = assembled.segment_at(range.end.saturating_sub(1).max(range.start));
        let source = first.origin.source();
        let start = first.offset(range.start).unwrap_or(first.origin.range().start);
        if last.origin.source() != source {
            return source.span(start..source.text().len());
        }
        let end = last.offset(range.end).unwrap_or(last.origin.range().end);
        source.span(start..end)
    }

    /// The first word at an offset, for a fault that has a start but no known end.
    pub(crate) fn word_at(&self, offset: usize) -> Span {
        let rest = self.text().get(offset..).unwrap_or_default();
        let length = match rest.find([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']) {
            Some(0) if rest.starts_with(['\r', '\n']) => 0,
            // A blank, a comma or a bracket is a word by itself.
            Some(0) => 1,
            Some(length) => length,
            None => rest.len(),
        };
        self.span(offset..offset + length)
    }
}

/// Where the first top-level key after a prelude's last anchor starts. `None` unless it is sure to
/// be a key, and `main` starts with a top-level key of its own instead of continuing the last.
pub(crate) fn end_of_anchors(prelude: &str, main: &str) -> Option<usize> {
    let first_line = main.lines().find(|line| is_content(line))?;
    if !is_key(first_line) {
        return None;
    }
    let last_anchor = prelude.rfind('&')?;
    let mut start = 0;
    let mut open_brackets = 0_isize;
    for line in prelude.split_inclusive('\n') {
        if start > last_anchor && open_brackets == 0 && is_key(line) {
            return Some(start);
        }
        if is_content(line) {
            for byte in line.bytes() {
                match byte {
                    b'"' | b'\'' | b'#' => return None,
                    b'[' | b'{' => open_brackets += 1,
                    b']' | b'}' => open_brackets -= 1,
                    _ => {}
                }
            }
        }
        start += line.len();
    }
    None
}

fn is_content(line: &str) -> bool {
    !matches!(line.trim(), "" | "---") && !line.trim_start().starts_with('#')
}

fn is_key(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// A comment with any other character than printable ASCII may hold something to report.
fn is_harmless_comment(line: &str) -> bool {
    line.starts_with('#') && line.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

impl Segment {
    /// The offset in the user's file. Text that was put in has none.
    fn offset(&self, joined_offset: usize) -> Option<usize> {
        if !self.verbatim {
            return None;
        }
        Some(self.origin.range().start + joined_offset.saturating_sub(self.at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prelude_is_cut_only_where_that_changes_nothing() {
        assert_eq!(end_of_anchors("a: &a [1]\nb: 2\n", "---\n# it's\nc: *a\n"), Some(10));
        assert_eq!(end_of_anchors("a: &a [1]\nb:\n", "# continued\n  c: *a\n"), None);
        assert_eq!(end_of_anchors("a: &a [1,\nb]\n", "c: *a\n"), None);
        assert_eq!(end_of_anchors("a: &a 'one\nb: two'\n", "c: *a\n"), None);
    }

    #[test]
    fn its_comments_are_cut_but_not_text_that_looks_like_one() {
        let prelude = Source::new("prelude", "# gone\na: 'one\n# kept'\n");
        let whole = prelude.span(0..prelude.text().len());
        let joined = Joined::new(&Source::new("main", "b: 2\n"), Some(whole), &[]);
        assert_eq!(joined.text(), "#\na: 'one\n# kept'\n\nb: 2\n");
        assert_eq!(joined.span(2..3).text(), "a");
    }
}
