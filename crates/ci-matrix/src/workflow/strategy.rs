//! A matrix's vectors, `include` and `exclude`, and the shapes of them that GitHub refuses.

use std::collections::HashMap;

use diagnostics::{Diagnostics, Located, Span};
use yamldoc::Value;

use super::template::{Piece, Template};
use crate::rules;

/// Keys with their values, in order.
pub(super) type Entries = Vec<(String, Value)>;

pub(super) struct Strategy {
    pub(super) vectors: Vec<(String, Vec<Value>)>,
    pub(super) include: Vec<Entries>,
    pub(super) exclude: Vec<Entries>,
    pub(super) span: Span,
}

impl Strategy {
    /// `None` after an error. A part that is an expression is passed over.
    pub(super) fn read(matrix: &Template, out: &mut Diagnostics) -> Option<Self> {
        let errors_before = out.error_count();
        let mut strategy = Self {
            vectors: Vec::new(),
            include: Vec::new(),
            exclude: Vec::new(),
            span: matrix.span.clone(),
        };
        match matrix.piece {
            Piece::Map(_) => refuse_repeated_keys(matrix, out),
            Piece::Expression(_) => return None,
            _ => refuse(
                out,
                &matrix.span,
                "`matrix` must be a mapping",
                "put a list of rows under a key: `matrix: {system: [...]}`",
            ),
        }
        let is_vector = |key: &str| !matches!(key, "include" | "exclude");
        let has_open_keys = matrix.entries().iter().any(|(key, _)| key.contains("${{"));
        for (key, value) in matrix.entries().iter().filter(|(key, _)| !key.contains("${{")) {
            match &value.piece {
                Piece::List(items) if is_vector(key) && items.is_empty() => {
                    refuse(
                        out,
                        key,
                        format!("the vector `{key}` is empty"),
                        "give it a value, or skip the job with `if:`",
                    );
                }
                Piece::List(items) if is_vector(key) => strategy
                    .vectors
                    .push((key.to_string(), items.iter().map(Template::to_value).collect())),
                Piece::List(items) if key.as_str() == "include" => {
                    strategy.include = entries(items, key, out)
                }
                Piece::List(items) => strategy.exclude = entries(items, key, out),
                Piece::Expression(_) => {}
                _ => refuse(
                    out,
                    key,
                    format!("`{key}` must be a list, but is `{}`", value.to_value()),
                    "write `[...]`",
                ),
            }
        }

        let vectors =
            || matrix.entries().iter().map(|(key, _)| key.as_str()).filter(|key| is_vector(key));
        let excluded_keys = matrix
            .member("exclude")
            .into_iter()
            .flat_map(Template::children)
            .flat_map(Template::entries);
        for (key, _) in excluded_keys.filter(|(key, _)| {
            !has_open_keys
                && !key.contains("${{")
                && !vectors().any(|vector| vector.eq_ignore_ascii_case(key))
        }) {
            out.report(
                &rules::BAD_MATRIX,
                key,
                format!("`exclude` names `{key}`, which is no vector of the matrix"),
            )
            .suggest(key, vectors())
            .or_help("remove it; keys that `include` adds cannot be excluded");
        }
        let has_include = matrix
            .member("include")
            .is_some_and(|include| include.has_expression() || include.children().next().is_some());
        if out.error_count() == errors_before && vectors().next().is_none() && !has_include {
            refuse(
                out,
                &matrix.span,
                "the matrix has neither a vector nor an entry of `include`",
                "add one, or remove `strategy.matrix`",
            );
        }
        (out.error_count() == errors_before).then_some(strategy)
    }
}

fn entries(items: &[Template], list: &str, out: &mut Diagnostics) -> Vec<Entries> {
    for item in items
        .iter()
        .filter(|item| item.entries().is_empty() && !matches!(item.piece, Piece::Expression(_)))
    {
        refuse(
            out,
            &item.span,
            format!("an entry of `{list}` must be a mapping with a key"),
            "write `- key: value`, or remove the entry",
        );
    }
    items
        .iter()
        .map(|item| {
            item.entries().iter().map(|(key, value)| (key.to_string(), value.to_value())).collect()
        })
        .collect()
}

fn refuse_repeated_keys(template: &Template, out: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for (key, _) in template.entries() {
        if let Some(earlier) = seen.insert(key.to_lowercase(), key) {
            out.report(
                &rules::BAD_MATRIX,
                key,
                format!(
                    "`{key}` repeats the key `{earlier}`; to GitHub, letter case does not count"
                ),
            )
            .add_related(earlier, "first given here")
            .set_help("remove one of the two");
        }
    }
    template.children().for_each(|child| refuse_repeated_keys(child, out));
}

fn refuse(out: &mut Diagnostics, at: impl Located, message: impl Into<String>, help: &str) {
    out.report(&rules::BAD_MATRIX, at, message).set_help(help);
}
