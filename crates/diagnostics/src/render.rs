//! The long form of a diagnostic, in the manner of rustc.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::words::printable;
use crate::{Diagnostic, Severity, Span};

/// Places further apart get a snippet each, so that rendering never reads much of a large file.
const NEARBY_LINES: usize = 200;

/// A place to underline. The primary one has no label.
type Mark<'a> = (&'a Span, Option<&'a str>);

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
        let mut clusters: Vec<Vec<Mark<'_>>> = vec![vec![(self.span(), None)]];
        for related in self.related() {
            let mark = (related.span(), Some(related.label()));
            match clusters.iter_mut().find(|cluster| is_nearby(cluster[0].0, related.span())) {
                Some(cluster) => cluster.push(mark),
                None => clusters.push(vec![mark]),
            }
        }
        level
            .primary_title(printable(self.message()))
            .id(self.rule().id())
            .elements(clusters.iter().map(|marks| snippet(marks)))
            .elements(self.help().map(|help| Level::HELP.message(printable(help))))
    }
}

fn is_nearby(a: &Span, b: &Span) -> bool {
    a.source() == b.source() && a.line().abs_diff(b.line()) <= NEARBY_LINES
}

fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let source = marks[0].0.source();
    let lines = || marks.iter().map(|(span, _)| span.line());
    let (first, last) = (lines().min().unwrap_or(1), lines().max().unwrap_or(1));
    let shown = source.line_range(first).start..source.line_range(last).end;
    let annotations = marks.iter().map(|&(span, label)| {
        let Range { start, end } = first_line_of(span);
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(start - shown.start..end - shown.start).label(label.map(printable))
    });
    Snippet::source(&source.text()[shown.clone()])
        .line_start(first)
        .path(printable(&source.path().to_string_lossy()).into_owned())
        .annotations(annotations)
}

/// A whole block would bury the message, so only its first line is underlined.
fn first_line_of(span: &Span) -> Range<usize> {
    let line_end = span.source().line_range(span.line()).end;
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
            .with_related(definitions.span(6..22), "first defined here")
            .with_related(group.span(28..33), "used here")
            .with_help("rename one");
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
        found.with_help("\x1b[2J").with_related(source.span(0..1), "\x1b[2J");
        assert!(!found.render().contains('\x1b'));
        assert!(!found.to_string().contains('\x1b'));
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
