//! The labels that a job asks for.

use std::collections::HashSet;

use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use yamldoc::Value;

use super::Workflow;
use super::WorkflowJob;
use super::inputs::Input;
use super::keys;
use super::possible::{Choice, MOST_OUTCOMES, Outcome, Scope};
use super::template::{Piece, Template};
use crate::{KnownRunners, json};

/// Labels that one machine must all have. Those that are not known are left out.
pub(super) type Labels = Vec<Spanned<String>>;

impl WorkflowJob {
    /// Each set of labels that one of its jobs may ask for, or hand to the workflow that it calls.
    pub(super) fn labels(&self, scope: Scope<'_>) -> Vec<Labels> {
        self.label_sources().flat_map(|source| alternatives(source, scope)).collect()
    }

    /// `runs-on`, and the values of `with` that stand for it.
    pub(super) fn label_sources(&self) -> impl Iterator<Item = &Template> {
        let handed_on = self.with.iter().filter(|(key, _)| keys::hands_on_labels(key));
        self.runs_on.iter().chain(handed_on.map(|(_, value)| value))
    }
}

impl Input {
    /// Whether its values are labels, even if only a script reads it.
    pub(super) fn holds_labels(&self) -> bool {
        self.is_text() && keys::holds_runs_on(&self.name)
    }
}

/// Warns of each label of the workflow that no machine has.
pub(super) fn check(workflow: &Workflow, known: &KnownRunners, out: &mut Diagnostics) {
    let mut all = Vec::new();
    for input in workflow.inputs.iter().filter(|input| input.holds_labels()) {
        all.extend(input.written_values().map(|text| of_text(text, text.span())));
    }
    for job in &workflow.jobs {
        // Only with defaults is a matrix known that is made of inputs.
        for choice in [Choice::Any, Choice::WrittenDefaults] {
            for run in job.runs(choice) {
                all.extend(job.labels(Scope { inputs: &job.inputs, choice, run: Some(&run) }));
            }
        }
    }
    // Most jobs of a matrix ask for the same.
    let mut seen = HashSet::new();
    for labels in &all {
        let identity: Vec<_> =
            labels.iter().map(|one| (one.as_str(), one.span().range())).collect();
        if seen.insert(identity) {
            known.check(labels, out);
        }
    }
}

/// A label, a list of labels, or a mapping whose `labels` is either. Its `group` is no label.
fn alternatives(written: &Template, scope: Scope<'_>) -> Vec<Labels> {
    match &written.piece {
        Piece::Scalar(Value::Null | Value::Bool(_)) => vec![Labels::new()],
        Piece::Scalar(value) => vec![of_text(&json::text(value), &written.span)],
        Piece::List(items) => of_list(items, scope),
        Piece::Map(_) => match written.at(&"labels".into()) {
            Some(labels) => alternatives(labels, scope),
            None => vec![Labels::new()],
        },
        Piece::Expression(_) => {
            let mut all = Vec::new();
            for outcome in scope.outcomes(written) {
                match outcome {
                    Outcome::Known(value) => {
                        all.extend(alternatives(&value, scope.without_matrix()))
                    }
                    _ => all.push(Labels::new()),
                }
            }
            all
        }
    }
}

fn of_list(items: &[Template], scope: Scope<'_>) -> Vec<Labels> {
    let mut all = vec![Labels::new()];
    for item in items {
        let choices = alternatives(item, scope);
        if let [only] = choices.as_slice() {
            for labels in &mut all {
                labels.extend_from_slice(only);
            }
        } else if all.len() * choices.len() <= MOST_OUTCOMES {
            all = each_with_each(&all, &choices);
        }
    }
    all
}

fn each_with_each(starts: &[Labels], ends: &[Labels]) -> Vec<Labels> {
    let mut all = Vec::new();
    for start in starts {
        for end in ends {
            all.push([start.as_slice(), end].concat());
        }
    }
    all
}

/// An input can only be text, so what is meant for `fromJSON` travels as JSON.
pub(super) fn of_text(text: &str, at: &Span) -> Labels {
    let is_json = text.trim_start().starts_with(['[', '{', '"']);
    let value = match serde_json::from_str(text) {
        Ok(parsed) if is_json => parsed,
        _ => Value::from(text),
    };
    let listed = match &value {
        Value::Map(_) => json::member(&value, "labels").unwrap_or(&Value::Null),
        other => other,
    };
    let mut labels = Labels::new();
    for item in listed.as_list().unwrap_or(std::slice::from_ref(listed)) {
        let name = json::text(item);
        // Empty text is no label.
        if !name.trim().is_empty() {
            labels.push(keys::placed(name.trim(), at));
        }
    }
    labels
}
