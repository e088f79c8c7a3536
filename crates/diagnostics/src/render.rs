//! The long form of a diagnostic, in the manner of rustc.

use std::borrow::Cow;
use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet,
};

use crate::{Diagnostic, Position, Severity, Source, Span};
use gfxspec_words::printable;

/// Places further apart get a snippet each, so that rendering never reads much of a large file.
const NEARBY_LINES: usize = 200;

/// Text of more bytes is not quoted, since a line may be a whole file with thousands of findings.
const LONGEST_QUOTED: usize = 8 << 10;

/// A place to underline.
#[derive(Clone, Copy)]
struct Mark<'a> {
    span: &'a Span,
    /// The primary place has none.
    label: Option<&'a str>,
}

impl Diagnostic {
    /// The message with its source lines, related places and help, as plain text.
    pub fn render(&self) -> String {
        Renderer::plain().render(&[self.group()])
    }

    /// The same as [`Diagnostic::render`], with ANSI colours.
    pub fn render_styled(&self) -> String {
        Renderer::styled().render(&[self.group()])
    }

    fn group(&self) -> Group<'_> {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group =
            Group::with_title(level.primary_title(printable(self.message())).id(self.rule().id()));
        for marks in self.clusters() {
            group = group.elements(quotation(&marks));
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(printable(help)));
        }
        group
    }

    /// The places, in sets that are near enough to share a snippet.
    fn clusters(&self) -> Vec<Vec<Mark<'_>>> {
        let mut clusters = vec![vec![Mark { span: self.span(), label: None }]];
        for related in self.related() {
            let mark = Mark { span: related.span(), label: Some(related.label()) };
            match clusters.iter_mut().find(|cluster| is_nearby(cluster[0].span, mark.span)) {
                Some(cluster) => cluster.push(mark),
                None => clusters.push(vec![mark]),
            }
        }
        clusters
    }
}

fn is_nearby(a: &Span, b: &Span) -> bool {
    a.source() == b.source()
        && a.line().abs_diff(b.line()) <= NEARBY_LINES
        && a.range().start.abs_diff(b.range().start) <= LONGEST_QUOTED
}

/// The lines of the marks, or if one is too long, only their places.
fn quotation<'a>(marks: &[Mark<'a>]) -> Vec<Element<'a>> {
    if marks.iter().all(|mark| line_of(mark.span).len() <= LONGEST_QUOTED) {
        return vec![snippet(marks).into()];
    }
    let mut elements = Vec::new();
    for mark in marks {
        let Position { line, column } = mark.span.position();
        let origin = Origin::path(path(mark.span.source())).line(line).char_column(column);
        elements.push(origin.into());
        if let Some(label) = mark.label {
            elements.push(Level::NOTE.message(printable(label)).into());
        }
    }
    elements
}

/// The bytes of the line on which a span starts.
fn line_of(span: &Span) -> Range<usize> {
    span.source().line_range(span.line())
}

fn path(source: &Source) -> String {
    printable(&source.path().to_string_lossy()).into_owned()
}

fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let source = marks[0].span.source();
    let first = marks.iter().map(|mark| mark.span.line()).min().unwrap_or(1);
    let last = marks.iter().map(|mark| mark.span.line()).max().unwrap_or(1);
    let shown = source.line_range(first).start..source.line_range(last).end;
    let text = &source.text()[shown.clone()];
    let mut snippet = Snippet::source(quotable(text)).line_start(first).path(path(source));
    for mark in marks {
        let underlined = first_line_of(mark.span);
        // A stand-in for a control character is longer than it, which moves what follows.
        let start = quotable(&text[..underlined.start - shown.start]).len();
        let end = quotable(&text[..underlined.end - shown.start]).len();
        let kind = match mark.label {
            Some(_) => AnnotationKind::Context,
            None => AnnotationKind::Primary,
        };
        snippet = snippet.annotation(kind.span(start..end).label(mark.label.map(printable)));
    }
    snippet
}

/// The renderer has symbols for ASCII's control characters, but passes on the others, such as
/// U+009B, which a terminal takes for the start of a command.
fn quotable(text: &str) -> Cow<'_, str> {
    if text.contains(is_passed_on) {
        Cow::Owned(text.replace(is_passed_on, "\u{fffd}"))
    } else {
        Cow::Borrowed(text)
    }
}

fn is_passed_on(character: char) -> bool {
    character.is_control() && !character.is_ascii()
}

/// A whole block would bury the message, so only its first line is underlined.
fn first_line_of(span: &Span) -> Range<usize> {
    let line_end = line_of(span).end;
    span.range().start.min(line_end)..span.range().end.min(line_end)
}

#[cfg(test)]
mod tests {
    use crate::rules::LIMIT_EXCEEDED;
    use crate::{Diagnostic, Source};

    #[test]
    fn related_places_may_be_in_other_files() {
        let group = Source::new("unit/memory.yaml", "memory:\r\n  A: &slow 1\r\n  B: *slow\r\n");
        let definitions = Source::new("definitions.yaml", "slow: &slow\n  level: 2\n");
        let mut found = Diagnostic::new(&LIMIT_EXCEEDED, group.span(14..19), "defined twice");
        found
            .add_related(definitions.span(6..22), "first defined here")
            .add_related(group.span(28..33), "used here")
            .set_help("rename one");
        insta::assert_snapshot!(found.render(), @"
        error[limit-exceeded]: defined twice
         --> unit/memory.yaml:2:6
          |
        2 |   A: &slow 1
          |      ^^^^^
        3 |   B: *slow
          |      ----- used here
          |
         ::: definitions.yaml:1:7
          |
        1 | slow: &slow
          |       ----- first defined here
          |
          = help: rename one
        ");
    }

    #[test]
    fn control_characters_never_reach_the_terminal() {
        let source = Source::new("a\x1b.yaml", "k: \x1b[2J\n");
        let mut found = Diagnostic::new(&LIMIT_EXCEEDED, source.span(3..4), "bad \x1b[2J");
        found.set_help("\x1b[2J").add_related(source.span(0..1), "\x1b[2J");
        assert!(!found.render().contains('\x1b'));
        assert!(!found.to_string().contains('\x1b'));
    }

    #[test]
    fn nor_do_those_beyond_ascii_and_the_underline_stays_in_place() {
        let source = Source::new("f", "\u{9b}\u{9b}: word\n");
        let shown = Diagnostic::new(&LIMIT_EXCEEDED, source.span(6..10), "m").render();
        assert!(shown.ends_with("1 | \u{fffd}\u{fffd}: word\n  |     ^^^^"), "{shown}");
    }

    #[test]
    fn a_very_long_line_is_not_quoted_but_its_column_is_right() {
        let source = Source::new("f", format!("a\n{}x", "é".repeat(9_999)));
        let end = source.text().len();
        let found = Diagnostic::new(&LIMIT_EXCEEDED, source.span(end - 1..end), source.text());
        assert!(found.render().contains("f:2:10000") && found.render().len() < 2_000);
    }

    #[test]
    fn the_end_of_a_file_can_be_pointed_at() {
        for text in ["", "a\n", "a\r\n"] {
            let end = Source::new("f", text).span(text.len()..text.len());
            let place = end.to_string();
            assert!(Diagnostic::new(&LIMIT_EXCEEDED, end, "m").render().contains(&place));
        }
    }
}
