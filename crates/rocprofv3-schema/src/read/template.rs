//! CMake's `@NAME@` placeholders.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use gfxspec_diagnostics::{Diagnostics, Edit, Source, Span};
use regex::Regex;

use crate::rules;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("@[A-Za-z_][A-Za-z0-9_]*@").expect("the pattern is valid"));

/// The edits that fill in the placeholders. One without a value stays, where CMake would erase it.
pub(super) fn replacements(
    source: &Source,
    defines: &BTreeMap<String, String>,
    out: &mut Diagnostics,
) -> Vec<Edit> {
    if !source.text().contains('@') {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for found in PLACEHOLDER.find_iter(source.text()) {
        let name = found.as_str().trim_matches('@');
        if let Some(value) = defines.get(name) {
            edits.push(Edit::replace(found.range(), value));
            continue;
        }
        let span = source.span(found.range());
        if is_in_a_comment(&span) {
            continue;
        }
        let message = format!("the placeholder `@{name}@` has no value");
        let help = format!("give it one with `-D {name}=...`, or under `defines` in gfxspec.yaml");
        out.report(&rules::UNDEFINED_PLACEHOLDER, span, message)
            .suggest(name, defines.keys())
            .or_help(help);
    }
    edits
}

pub(super) fn is_in_a_comment(span: &Span) -> bool {
    let source = span.source();
    let line_start = source.line_range(span.line()).start;
    let before = &source.text()[line_start..span.range().start];
    before.starts_with('#') || before.contains(" #")
}
