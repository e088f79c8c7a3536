//! The `strategy.matrix` of a GitHub workflow's jobs.

mod combine;
mod entries;
mod expression;
mod loose;
mod strategy;
mod template;

use std::collections::BTreeMap;

use gfxspec_diagnostics::Diagnostics;
use serde::Serialize;
use yamldoc::{Node, Value};

use crate::{Options, UnknownName, json};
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
    let Some(all) = root.get("jobs") else { return Workflow { jobs } };
    for entry in all.entries() {
        let mut job = WorkflowJob { id: entry.name().to_owned(), strategy: None };
        if let Some(strategy) = entry.value().get("strategy") {
            check_as_written(strategy, out);
            job.strategy = Template::of_strategy(strategy);
        }
        if let Some(matrix) = job.strategy.as_ref().and_then(|strategy| strategy.member("matrix")) {
            check_matrix(matrix, options, out);
        }
        jobs.push(job);
    }
    Workflow { jobs }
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

fn check_matrix(matrix: &Template, options: &Options, out: &mut Diagnostics) {
    if let Some(strategy) = Strategy::read(matrix, out)
        && !matrix.has_expression()
    {
        // Only to learn whether they are too many.
        combine::jobs(&strategy, out);
    }
    if let Some(known) = &options.known_runners {
        for labels in matrix.runner_labels() {
            known.check(&labels, out);
        }
    }
}

impl Workflow {
    /// The jobs, in file order.
    pub fn jobs(&self) -> &[WorkflowJob] {
        &self.jobs
    }

    /// The job with that key under `jobs`. The error lists those that there are.
    pub fn find(&self, id: &str) -> Result<&WorkflowJob, UnknownName> {
        let job = self.jobs.iter().find(|job| job.id == id);
        job.ok_or_else(|| UnknownName::new("job", id, self.jobs.iter().map(WorkflowJob::id)))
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
        let Some(written) = &self.strategy else { return Ok(vec![Value::Null]) };
        let evaluated = written.evaluated(values)?;
        let Some(matrix) = evaluated.member("matrix") else { return Ok(vec![Value::Null]) };
        let mut out = Diagnostics::new();
        if let Some(strategy) = Strategy::read(matrix, &mut out)
            && let Some(jobs) = combine::jobs(&strategy, &mut out)
        {
            return Ok(jobs);
        }
        Err(ExpandError::Refused(out))
    }
}
