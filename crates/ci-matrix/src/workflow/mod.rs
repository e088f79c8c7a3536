//! The `strategy.matrix` of a GitHub workflow's jobs.

mod combine;
mod expression;
mod strategy;
mod template;

use std::collections::BTreeMap;

use diagnostics::Diagnostics;
use serde::Serialize;
use yamldoc::{Node, Value};

use crate::{Options, json};
use strategy::Strategy;
use template::Template;

/// The jobs of a workflow, as far as their matrices go.
#[derive(Clone, Debug, Serialize)]
pub struct Workflow {
    jobs: Vec<WorkflowJob>,
}

/// One entry of a workflow's `jobs`.
#[derive(Clone, Debug, Serialize)]
pub struct WorkflowJob {
    id: String,
    /// The whole of `strategy` if that is an expression, and otherwise only its `matrix`.
    #[serde(skip)]
    strategy: Option<Template>,
}

/// Why a job's matrix cannot be expanded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExpandError {
    /// GitHub would refuse it, with these values.
    #[error("{0}")]
    Refused(Diagnostics),
    /// An expression needs the value of this path.
    #[error("the matrix needs the value of `{0}`")]
    Unset(String),
    /// This expression is more than `fromJSON`, paths, `'text'` and `||`.
    #[error(
        "the expression `{0}` cannot be worked out here: only `fromJSON`, paths, 'text' and `||` can"
    )]
    Unsupported(String),
}

const STRATEGY_KEYS: [&str; 3] = ["matrix", "fail-fast", "max-parallel"];

/// Whatever depends on an expression is left alone.
pub(crate) fn read(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Workflow {
    let mut jobs = Vec::new();
    for entry in root.get("jobs").into_iter().flat_map(Node::entries) {
        let strategy = entry.value().get("strategy");
        for key in strategy.into_iter().flat_map(Node::entries) {
            if !STRATEGY_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key.name())) {
                let message = format!("`strategy` has no key `{}`", key.name());
                out.report(&yamldoc::rules::UNKNOWN_KEY, key, message)
                    .suggest(key.name(), STRATEGY_KEYS);
            }
        }
        if let Some(matrix) = strategy.and_then(|strategy| strategy.get("matrix")) {
            json::warn_of_changed_numbers(matrix, out);
        }
        let job = WorkflowJob {
            id: entry.name().to_owned(),
            strategy: strategy.and_then(Template::of_strategy),
        };
        if let Some(matrix) = job.strategy.as_ref().and_then(|strategy| strategy.member("matrix")) {
            if let Some(strategy) = Strategy::read(matrix, out).filter(|_| !matrix.has_expression())
            {
                combine::jobs(&strategy, out);
            }
            if let Some(known) = &options.known_runners {
                matrix.runner_labels().iter().for_each(|labels| known.check(labels, out));
            }
        }
        jobs.push(job);
    }
    Workflow { jobs }
}

impl Workflow {
    /// The jobs, in file order.
    pub fn jobs(&self) -> &[WorkflowJob] {
        &self.jobs
    }
}

impl WorkflowJob {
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
    /// `values` gives the text of the paths that expressions use, such as `needs.a.outputs.b`.
    pub fn expand(&self, values: &BTreeMap<String, String>) -> Result<Vec<Value>, ExpandError> {
        let strategy =
            self.strategy.as_ref().map(|strategy| strategy.evaluated(values)).transpose()?;
        let Some(matrix) = strategy.as_ref().and_then(|strategy| strategy.member("matrix")) else {
            return Ok(vec![Value::Null]);
        };
        let mut out = Diagnostics::new();
        let jobs = Strategy::read(matrix, &mut out)
            .and_then(|strategy| combine::jobs(&strategy, &mut out));
        jobs.ok_or(ExpandError::Refused(out))
    }
}
