//! CMake's `@NAME@` placeholders.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use diagnostics::{Diagnostics, Edit, Source};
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
        let (name, span) = (found.as_str().trim_matches('@'), source.span(found.range()));
        let before = &source.text()[source.line_range(span.line()).start..found.start()];
        match defines.get(name) {
            Some(value) => edits.push(Edit::replace(found.range(), value)),
            None if before.starts_with('#') || before.contains(" #") => {}
            None => {
                _ = out
                    .report(
                        &rules::UNDEFINED_PLACEHOLDER,
                        span,
                        format!("the placeholder `@{name}@` has no value"),
                    )
                    .suggest(name, defines.keys())
                    .or_help(format!(
                        "give it one with `-D {name}=...`, or under `defines` in gfxspec.yaml"
                    ))
            }
        }
    }
    edits
}
