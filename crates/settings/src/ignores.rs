//! Comments that silence a rule: `# gfxspec: ignore[rule-id, ...]`.
//!
//! After a value, one covers its line. On a line of its own it covers the next line that is no
//! comment; or, before all content, the whole file.

use std::collections::HashMap;
use std::path::PathBuf;

use gfxspec_diagnostics::{Diagnostic, Source, Span};

/// The comments of the files met so far, and which of them have silenced a finding.
#[derive(Debug, Default)]
pub struct Ignores {
    by_file: HashMap<PathBuf, Vec<Ignore>>,
}

/// One rule id of one comment.
#[derive(Debug)]
struct Ignore {
    id: Span,
    reach: Reach,
    is_used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    File,
    Line(usize),
    /// The comment stands after the last content.
    Nothing,
}

impl Ignores {
    /// How such a comment starts.
    pub const MARK: &str = "# gfxspec: ignore[";

    /// Whether a comment covers the finding. Such a comment then counts as used.
    pub fn silence(&mut self, finding: &Diagnostic) -> bool {
        let own_line = Reach::Line(finding.span().line());
        let mut is_silenced = false;
        for ignore in self.of(finding.span().source()) {
            let is_in_reach = ignore.reach == Reach::File || ignore.reach == own_line;
            if is_in_reach && ignore.id.text() == finding.rule().id() {
                ignore.is_used = true;
                is_silenced = true;
            }
        }
        is_silenced
    }

    /// The rule ids in a file's comments that have silenced nothing so far.
    pub fn unused(&mut self, source: &Source) -> Vec<Span> {
        let unused = self.of(source).iter().filter(|ignore| !ignore.is_used);
        unused.map(|ignore| ignore.id.clone()).collect()
    }

    fn of(&mut self, source: &Source) -> &mut [Ignore] {
        self.by_file.entry(source.path().to_owned()).or_insert_with(|| read(source))
    }
}

fn read(source: &Source) -> Vec<Ignore> {
    let mut ignores = Vec::new();
    if !source.text().contains(Ignores::MARK) {
        return ignores;
    }
    let mut waiting = Vec::new();
    let mut has_content = false;
    let mut start = 0;
    for line in source.text().split_inclusive('\n') {
        waiting.extend(ids_in(source, start, line));
        if is_content(line) {
            has_content = true;
            settle(&mut waiting, Reach::Line(source.position(start).line), &mut ignores);
        } else if !has_content {
            settle(&mut waiting, Reach::File, &mut ignores);
        }
        start += line.len();
    }
    settle(&mut waiting, Reach::Nothing, &mut ignores);
    ignores
}

fn settle(waiting: &mut Vec<Span>, reach: Reach, ignores: &mut Vec<Ignore>) {
    for id in waiting.drain(..) {
        ignores.push(Ignore { id, reach, is_used: false });
    }
}

fn is_content(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && line != "---" && !line.starts_with('#')
}

/// The ids that a line names. It starts at the offset `start`.
fn ids_in(source: &Source, start: usize, line: &str) -> Vec<Span> {
    let mut ids = Vec::new();
    let Some((before, rest)) = line.split_once(Ignores::MARK) else { return ids };
    let list = rest.split(']').next().unwrap_or(rest);
    let mut word_start = start + before.len() + Ignores::MARK.len();
    for word in list.split(',') {
        let id_start = word_start + word.len() - word.trim_start().len();
        ids.push(source.span(id_start..id_start + word.trim().len()));
        word_start += word.len() + ",".len();
    }
    ids
}

#[cfg(test)]
mod tests {
    use gfxspec_diagnostics::rules::BAD_ENCODING;

    use super::*;

    /// Puts a finding on each line, and compares the lines on which it is silenced.
    #[track_caller]
    fn check(text: &str, expected: &[usize]) {
        let source =
            Source::new("a.yaml", text.replace("IGNORE", "# gfxspec: ignore[bad-encoding]"));
        let mut ignores = Ignores::default();
        let mut silenced = Vec::new();
        for line in 1..=text.lines().count() {
            let finding = Diagnostic::new(&BAD_ENCODING, source.span(source.line_range(line)), "");
            if ignores.silence(&finding) {
                silenced.push(line);
            }
        }
        assert_eq!(silenced, expected);
    }

    #[test]
    fn a_comment_after_a_value_covers_its_line() {
        check("a: 1 IGNORE\nb: 2\n", &[1]);
    }

    #[test]
    fn a_comment_on_its_own_line_covers_the_next_content() {
        check("a: 1\nIGNORE\n\n# why\nb: 2\nc: 3\n", &[5]);
    }

    #[test]
    fn a_comment_before_all_content_covers_the_file() {
        check("---\nIGNORE\na: 1\nb: 2\n", &[1, 2, 3, 4]);
    }

    #[test]
    fn a_comment_after_all_content_covers_nothing() {
        check("a: 1\nIGNORE\n", &[]);
    }

    #[test]
    fn a_comment_covers_only_the_rules_that_it_names() {
        check(
            "a: 1 # gfxspec: ignore[other]\nb: 2 # gfxspec: ignore[other, bad-encoding ]\n",
            &[2],
        );
    }

    #[test]
    fn an_id_that_silenced_nothing_is_unused() {
        let source = Source::new("a.yaml", "a: 1 # gfxspec: ignore[bad-encoding,  other]\n");
        let mut ignores = Ignores::default();
        ignores.silence(&Diagnostic::new(&BAD_ENCODING, source.start(), ""));
        let unused = ignores.unused(&source);
        assert_eq!(unused.iter().map(Span::text).collect::<Vec<_>>(), ["other"]);
    }
}
