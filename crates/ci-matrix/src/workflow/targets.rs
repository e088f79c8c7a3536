//! The GPUs that a workflow says that it is for, and `unknown-gpu` for a gfx name that is none.

use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use gfxspec_words::one_of;
use hwtarget::{Processor, Target};
use yamldoc::Value;

use super::template::{Piece, Template};
use super::{Workflow, keys};
use crate::rules::UNKNOWN_GPU;

/// TheRock had it until 2026-02, so it is right on the branches of older releases.
const FORMER_FAMILY: &str = "gfx90X-dcgpu";

/// A key such as `GPU_ARCHS`, with its text.
pub(super) struct TargetKey<'a> {
    pub(super) key: &'a str,
    /// Several where the value is a list.
    pub(super) texts: Vec<Spanned<String>>,
}

impl TargetKey<'_> {
    /// What its names stand for together. `None` unless there are some, and all are known.
    pub(super) fn processors(&self) -> Option<Vec<Processor>> {
        let mut processors = Vec::new();
        for text in &self.texts {
            // One name may have blanks too: `Instinct MI300X`.
            if let Some(target) = Target::find(text) {
                processors.extend(target.processors());
                continue;
            }
            for word in words(text) {
                processors.extend(word.parse::<Target>().ok()?.processors());
            }
        }
        processors.sort();
        processors.dedup();
        if processors.is_empty() { None } else { Some(processors) }
    }
}

/// The target keys among `entries`, at any depth. One whose value has an expression is left alone.
pub(super) fn find(entries: &[(Spanned<String>, Template)]) -> Vec<TargetKey<'_>> {
    let mut found = Vec::new();
    for (key, value) in entries {
        if keys::is_target(key) && !value.has_expression() {
            found.push(TargetKey { key, texts: texts(value) });
        }
        found.extend(find(value.entries()));
        if let Piece::List(items) = &value.piece {
            found.extend(items.iter().flat_map(|item| find(item.entries())));
        }
    }
    found
}

fn texts(value: &Template) -> Vec<Spanned<String>> {
    match &value.piece {
        Piece::Scalar(Value::Str(text)) => vec![Spanned::new(text.clone(), value.span.clone())],
        Piece::List(items) => items.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Names are joined by `;`, `,` or blanks, and in an input also as JSON.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ";,[]\"'".contains(c));
    words.filter(|word| !word.is_empty())
}

pub(super) fn check_names(workflow: &Workflow, out: &mut Diagnostics) {
    for input in workflow.inputs.iter().filter(|input| keys::is_target(&input.name)) {
        for text in input.written_values() {
            check_text(&input.name, text, text.span(), out);
        }
    }
    for job in &workflow.jobs {
        check_entries(&job.env, out);
        check_entries(&job.with, out);
        if let Some(matrix) = job.strategy.as_ref().and_then(|strategy| strategy.member("matrix")) {
            for (key, value) in matrix.entries() {
                // No job has what is excluded.
                if key.as_str() != "exclude" {
                    check_value(key, value, out);
                }
            }
        }
    }
}

fn check_entries(entries: &[(Spanned<String>, Template)], out: &mut Diagnostics) {
    for (key, value) in entries {
        check_value(key, value, out);
    }
}

fn check_value(key: &str, value: &Template, out: &mut Diagnostics) {
    match &value.piece {
        Piece::Scalar(Value::Str(text)) if keys::is_target(key) => {
            check_text(key, text, &value.span, out);
        }
        Piece::List(items) => {
            for item in items {
                check_value(key, item, out);
            }
        }
        _ => check_entries(value.entries(), out),
    }
}

/// Any other word may be the workflow's own, such as `none` or `x86_64`.
fn check_text(key: &str, text: &str, at: &Span, out: &mut Diagnostics) {
    for word in words(text) {
        if !word.to_lowercase().starts_with("gfx") || word.eq_ignore_ascii_case(FORMER_FAMILY) {
            continue;
        }
        let Err(error) = word.parse::<Target>() else { continue };
        let help = if word.contains(':') {
            error.to_string()
        } else if error.suggestions().is_empty() {
            "`gfxspec target` lists the known names".into()
        } else {
            format!("did you mean {}?", one_of(error.suggestions()))
        };
        let message = format!("`{key}` has `{word}`, which is no known GPU");
        out.report(&UNKNOWN_GPU, keys::placed(word, at), message).set_help(help);
    }
}
