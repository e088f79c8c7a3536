//! Comments that silence a rule: `# gfxspec: ignore[rule-id, ...]`.
//!
//! After a value, one covers its line. On a line of its own it covers the next line that is no
//! comment; or, before all content, the whole file.

use std::collections::HashMap;
use std::path::PathBuf;

use diagnostics::{Diagnostic, Diagnostics, Rule, Source, Span};

use crate::rules;

const NAME: &str = "gfxspec:";
const MARK: &str = "# gfxspec: ignore[";

/// One rule id of one comment.
struct Ignore {
    id: Span,
    /// `None` for the whole file.
    line: Option<usize>,
    is_used: bool,
}

#[derive(Default)]
pub(crate) struct Ignores(HashMap<PathBuf, Vec<Ignore>>);

impl Ignores {
    /// Whether a file has any such comment, and so must be kept until all findings are in.
    pub(crate) fn are_in(source: &Source) -> bool {
        source.text().contains(NAME)
    }

    /// Whether a comment covers the finding. Such a comment then counts as used.
    pub(crate) fn silence(&mut self, finding: &Diagnostic) -> bool {
        let line = finding.span().line();
        let covers = |ignore: &&mut Ignore| {
            ignore.id.text() == finding.rule().id()
                && ignore.line.is_none_or(|covered| covered == line)
        };
        self.of(finding.span().source())
            .iter_mut()
            .filter(covers)
            .map(|ignore| ignore.is_used = true)
            .count()
            > 0
    }

    /// Reports the comments of a file that silenced nothing, but for rules that were not `idle`.
    pub(crate) fn report_unused(&mut self, source: &Source, idle: &[&Rule], out: &mut Diagnostics) {
        let text = source.text();
        for (at, _) in text.match_indices(NAME) {
            let is_meant = text[..at].trim_end_matches(' ').ends_with('#')
                && ["ignore", "disable"]
                    .iter()
                    .any(|verb| text[at + NAME.len()..].trim_start_matches(' ').starts_with(verb));
            if is_meant
                && !text
                    .get(at.saturating_sub(2)..)
                    .is_some_and(|comment| comment.starts_with(MARK))
            {
                out.report(
                    &rules::UNUSED_IGNORE,
                    source.span(at..at + NAME.len()),
                    "this comment is not in the form that silences a rule",
                )
                .set_help(format!("write `{MARK}rule-id]`"));
            }
        }
        for Ignore { id, .. } in self.of(source).iter().filter(|ignore| !ignore.is_used) {
            match crate::family::find_rule(id.text()) {
                Ok(rule) if idle.contains(&rule) => {}
                Ok(rule) => {
                    out.report(
                        &rules::UNUSED_IGNORE,
                        id,
                        format!("there is no `{}` here to ignore", rule.id()),
                    )
                    .set_help("remove it");
                }
                Err(unknown) => {
                    out.report(&rules::UNUSED_IGNORE, id, unknown.to_string());
                }
            }
        }
    }

    fn of(&mut self, source: &Source) -> &mut [Ignore] {
        self.0.entry(source.path().to_owned()).or_insert_with(|| read(source))
    }
}

fn read(source: &Source) -> Vec<Ignore> {
    let (mut ignores, mut waiting) = (Vec::new(), Vec::new());
    let (mut start, mut has_content) = (0, false);
    for line in source.text().split_inclusive('\n') {
        let is_content = !matches!(line.trim(), "" | "---") && !line.trim_start().starts_with('#');
        let ids = ids_in(source, start, line);
        match has_content || is_content {
            true => waiting.extend(ids),
            false => {
                ignores.extend(ids.into_iter().map(|id| Ignore { id, line: None, is_used: false }))
            }
        }
        if is_content {
            let ignore =
                |id| Ignore { id, line: Some(source.position(start).line), is_used: false };
            ignores.extend(waiting.drain(..).map(ignore));
        }
        (start, has_content) = (start + line.len(), has_content || is_content);
    }
    // No finding is on line 0, so what follows the last content is reported as unused.
    ignores.extend(waiting.into_iter().map(|id| Ignore { id, line: Some(0), is_used: false }));
    ignores
}

/// The ids that a line names. It starts at the offset `start`.
fn ids_in(source: &Source, start: usize, line: &str) -> Vec<Span> {
    let Some((before, rest)) = line.split_once(MARK) else { return Vec::new() };
    let mut at = start + before.len() + MARK.len();
    let span = |word: &str| {
        let from = at + word.len() - word.trim_start().len();
        at += word.len() + 1;
        source.span(from..from + word.trim().len())
    };
    rest.split(']').next().unwrap_or(rest).split(',').map(span).collect()
}
