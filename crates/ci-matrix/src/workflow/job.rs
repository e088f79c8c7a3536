//! One entry of a workflow's `jobs`: reading it, and expanding its matrix.

use std::collections::BTreeMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use serde::Serialize;
use yamldoc::{Entry, Node, Value};

use super::expression::Paths;
use super::inputs::Inputs;
use super::keys::Reads;
use super::strategy::Strategy;
use super::template::Template;
use super::{ExpandError, combine};
use crate::json;

const STRATEGY_KEYS: [&str; 3] = ["matrix", "fail-fast", "max-parallel"];

/// One entry of a workflow's `jobs`.
#[derive(Clone, Debug)]
pub struct WorkflowJob {
    pub(super) id: String,
    pub(super) span: Span,
    /// The whole of `strategy` if that is an expression, and otherwise only its `matrix`.
    pub(super) strategy: Option<Template>,
    /// Whether `strategy` is there, even if no matrix could be read of it.
    pub(super) has_strategy: bool,
    pub(super) runs_on: Option<Template>,
    pub(super) env: Vec<(Spanned<String>, Template)>,
    /// What it hands to the workflow that it `uses`.
    pub(super) with: Vec<(Spanned<String>, Template)>,
    /// What its own `if` and those of its steps read.
    pub(super) conditions: Reads,
    /// What any part of it reads.
    pub(super) reads: Reads,
    /// Those of its workflow.
    pub(super) inputs: Arc<Inputs>,
}

impl WorkflowJob {
    pub(super) fn read(entry: Entry<'_>, inputs: Arc<Inputs>, out: &mut Diagnostics) -> Self {
        let node = entry.value();
        let strategy = node.get("strategy");
        let mut job = Self {
            id: entry.name().to_owned(),
            span: entry.key().span(),
            strategy: strategy.and_then(Template::of_strategy),
            has_strategy: strategy.is_some(),
            runs_on: node.get("runs-on").map(Template::of),
            env: entries_under(node, "env"),
            with: entries_under(node, "with"),
            conditions: conditions(node),
            reads: Reads::default(),
            inputs,
        };
        job.reads.add_all(node);
        if let Some(strategy) = strategy {
            check_as_written(strategy, out);
        }
        if let Some(matrix) = job.strategy.as_ref().and_then(|strategy| strategy.member("matrix")) {
            check_matrix(matrix, out);
        }
        job
    }

    /// The key under `jobs`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether it has a matrix, or an expression that may give one.
    pub fn has_matrix(&self) -> bool {
        self.strategy.is_some()
    }

    /// The `matrix` context of each job that GitHub starts, in its order. Where the matrix gives
    /// none, or there is no matrix, that is one job whose context is null.
    ///
    /// `values` gives the text of the paths that expressions use, such as `needs.a.outputs.b`. An
    /// input that is not among them has its default.
    pub fn expand(&self, values: &BTreeMap<String, String>) -> Result<Vec<Value>, ExpandError> {
        let Some(written) = &self.strategy else { return Ok(vec![Value::Null]) };
        let evaluated = written.evaluated(&Paths { given: values, inputs: &self.inputs })?;
        let Some(matrix) = evaluated.member("matrix") else { return Ok(vec![Value::Null]) };
        let mut out = Diagnostics::new();
        if let Some(strategy) = Strategy::read(matrix, &mut out)
            && let Some(jobs) = combine::jobs(&strategy, &mut out)
        {
            return Ok(jobs.iter().map(Template::to_value).collect());
        }
        Err(ExpandError::Refused(out))
    }
}

/// As `{"id": …}`.
impl Serialize for WorkflowJob {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("id", &self.id)])
    }
}

fn entries_under(job: Node<'_>, key: &str) -> Vec<(Spanned<String>, Template)> {
    match job.get(key) {
        Some(node) => Template::of(node).entries().to_vec(),
        None => Vec::new(),
    }
}

fn conditions(job: Node<'_>) -> Reads {
    let mut owners = vec![job];
    if let Some(steps) = job.get("steps") {
        owners.extend(steps.items());
    }
    let mut reads = Reads::default();
    for condition in owners.into_iter().filter_map(|owner| owner.get("if")) {
        reads.add_all(condition);
    }
    reads
}

fn check_as_written(strategy: Node<'_>, out: &mut Diagnostics) {
    for entry in strategy.entries() {
        let name = entry.name();
        if !STRATEGY_KEYS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            let message = format!("`strategy` has no key `{name}`");
            out.report(&yamldoc::rules::UNKNOWN_KEY, entry, message).suggest(name, STRATEGY_KEYS);
        }
    }
    if let Some(matrix) = strategy.get("matrix") {
        json::warn_of_changed_numbers(matrix, out);
    }
}

/// Whatever depends on an expression is left alone.
fn check_matrix(matrix: &Template, out: &mut Diagnostics) {
    if let Some(strategy) = Strategy::read(matrix, out)
        && !matrix.has_expression()
    {
        // Only to learn whether they are too many.
        combine::jobs(&strategy, out);
    }
}
