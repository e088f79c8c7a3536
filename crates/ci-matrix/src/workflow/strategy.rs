//! A matrix's vectors, `include` and `exclude`, and the shapes of them that GitHub refuses.

use std::collections::HashMap;

use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use yamldoc::Value;

use super::entries::Entries;
use super::syntax;
use super::template::{Piece, Template};
use crate::rules::BAD_MATRIX;

pub(super) struct Strategy<'a> {
    pub(super) vectors: Vec<Vector<'a>>,
    pub(super) include: Vec<ListEntry<'a>>,
    pub(super) exclude: Vec<ListEntry<'a>>,
    pub(super) span: Span,
}

/// GitHub's word for a key of the matrix with its values.
pub(super) struct Vector<'a> {
    pub(super) key: String,
    pub(super) values: Vec<Given<'a>>,
}

/// One entry of `include` or `exclude`.
pub(super) struct ListEntry<'a> {
    pub(super) keys: Entries<Given<'a>>,
    pub(super) span: &'a Span,
}

/// A value to compare, and how it is written, so that a finding can point at it.
#[derive(Clone)]
pub(super) struct Given<'a> {
    pub(super) value: Value,
    pub(super) written: &'a Template,
}

impl<'a> Given<'a> {
    fn of(written: &'a Template) -> Self {
        Self { value: written.to_value(), written }
    }
}

impl<'a> Strategy<'a> {
    /// `None` after an error. A part that is an expression is passed over.
    pub(super) fn read(matrix: &'a Template, out: &mut Diagnostics) -> Option<Self> {
        match matrix.piece {
            Piece::Map(_) => {}
            Piece::Expression(_) => return None,
            _ => {
                out.report(&BAD_MATRIX, &matrix.span, "`matrix` must be a mapping")
                    .set_help("put a list of rows under a key: `matrix: {system: [...]}`");
                return None;
            }
        }
        let mut strategy = Self {
            vectors: Vec::new(),
            include: Vec::new(),
            exclude: Vec::new(),
            span: matrix.span.clone(),
        };
        let mut errors = Diagnostics::new();
        refuse_repeated_keys(matrix, &mut errors);
        for (key, value) in matrix.entries() {
            if !syntax::has_expression(key) {
                strategy.add(key, value, &mut errors);
            }
        }
        refuse_excluded_non_vectors(matrix, &mut errors);
        if errors.is_empty() && is_bare(matrix) {
            let message = "the matrix has neither a vector nor an entry of `include`";
            errors
                .report(&BAD_MATRIX, &matrix.span, message)
                .set_help("add one, or remove `strategy.matrix`");
        }
        if !errors.is_empty() {
            out.extend(errors);
            return None;
        }
        Some(strategy)
    }

    pub(super) fn has_vector(&self, key: &str) -> bool {
        self.vectors.iter().any(|vector| vector.key.eq_ignore_ascii_case(key))
    }

    fn add(&mut self, key: &Spanned<String>, value: &'a Template, out: &mut Diagnostics) {
        let items = match &value.piece {
            Piece::List(items) => items,
            Piece::Expression(_) => return,
            _ => {
                let message = format!("`{key}` must be a list, but is `{}`", value.to_value());
                out.report(&BAD_MATRIX, key, message).set_help("write `[...]`");
                return;
            }
        };
        match key.as_str() {
            "include" => self.include = entries(items, key, out),
            "exclude" => self.exclude = entries(items, key, out),
            _ if items.is_empty() => {
                out.report(&BAD_MATRIX, key, format!("the vector `{key}` is empty"))
                    .set_help("give it a value, or skip the job with `if:`");
            }
            _ => {
                let values = items.iter().map(Given::of).collect();
                self.vectors.push(Vector { key: key.to_string(), values });
            }
        }
    }
}

/// Every key but `include` and `exclude`, which count only in lower case.
pub(super) fn is_vector_key(key: &str) -> bool {
    !matches!(key, "include" | "exclude")
}

fn vector_keys(matrix: &Template) -> Vec<&str> {
    let keys = matrix.entries().iter().map(|(key, _)| key.as_str());
    keys.filter(|key| is_vector_key(key)).collect()
}

/// Whether the matrix has nothing to make a job of.
fn is_bare(matrix: &Template) -> bool {
    if let Some(include) = matrix.member("include")
        && (include.has_expression() || include.children().next().is_some())
    {
        return false;
    }
    vector_keys(matrix).is_empty()
}

fn entries<'a>(items: &'a [Template], list: &str, out: &mut Diagnostics) -> Vec<ListEntry<'a>> {
    let mut all = Vec::new();
    for item in items {
        if item.entries().is_empty() && !matches!(item.piece, Piece::Expression(_)) {
            let message = format!("an entry of `{list}` must be a mapping with a key");
            out.report(&BAD_MATRIX, &item.span, message)
                .set_help("write `- key: value`, or remove the entry");
        }
        let mut keys = Entries::new();
        for (key, value) in item.entries() {
            keys.push(key, Given::of(value));
        }
        all.push(ListEntry { keys, span: &item.span });
    }
    all
}

fn refuse_excluded_non_vectors(matrix: &Template, out: &mut Diagnostics) {
    let Some(exclude) = matrix.member("exclude") else { return };
    let vectors = vector_keys(matrix);
    // A key that is an expression could turn out to be any vector.
    if vectors.iter().any(|vector| syntax::has_expression(vector)) {
        return;
    }
    for (key, _) in exclude.children().flat_map(Template::entries) {
        if syntax::has_expression(key)
            || vectors.iter().any(|vector| vector.eq_ignore_ascii_case(key))
        {
            continue;
        }
        let message = format!("`exclude` names `{key}`, which is no vector of the matrix");
        out.report(&BAD_MATRIX, key, message)
            .suggest(key, &vectors)
            .or_help("remove it; keys that `include` adds cannot be excluded");
    }
}

fn refuse_repeated_keys(template: &Template, out: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for (key, _) in template.entries() {
        let Some(earlier) = seen.insert(key.to_lowercase(), key) else { continue };
        let message =
            format!("`{key}` repeats the key `{earlier}`; to GitHub, letter case does not count");
        out.report(&BAD_MATRIX, key, message)
            .add_related(earlier, "first given here")
            .set_help("remove one of the two");
    }
    for child in template.children() {
        refuse_repeated_keys(child, out);
    }
}
