//! GitHub workflows: the matrices of their jobs, and the machines and GPUs that those ask for.
//!
//! | files | their job |
//! |---|---|
//! | `job`, `inputs`, `template`, `keys` | reading what is written |
//! | `strategy`, `combine`, `entries`, `loose` | GitHub's way from a matrix to jobs |
//! | `syntax`, `expression` | `${{ }}`, and its value for `expand` |
//! | `possible`, `runs`, `runs_on` | values, jobs and labels, as far as the file alone tells |
//! | `empty_label`, `targets`, `mismatch` | the findings |
//! | `rows` | the workflow as a CI matrix |

mod combine;
mod empty_label;
mod entries;
mod expression;
mod inputs;
mod job;
mod keys;
mod loose;
mod mismatch;
mod possible;
mod rows;
mod runs;
mod runs_on;
mod strategy;
mod syntax;
mod targets;
mod template;

use std::sync::Arc;

use gfxspec_diagnostics::Diagnostics;
use serde::Serialize;
use yamldoc::Node;

use crate::{Options, UnknownName};
use inputs::Inputs;
pub use job::WorkflowJob;

/// The jobs of a workflow, as far as their matrices, machines and GPUs go.
#[derive(Clone, Debug, Serialize)]
pub struct Workflow {
    jobs: Vec<WorkflowJob>,
    #[serde(skip)]
    inputs: Arc<Inputs>,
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
    /// This expression has a function or an operator that is not evaluated.
    #[error(
        "the expression `{0}` cannot be worked out here: only `fromJSON`, paths, literals, `==`, `!=`, `!`, `&&` and `||` can"
    )]
    Unsupported(String),
}

pub(crate) fn read(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Workflow {
    let mut workflow = Workflow { jobs: Vec::new(), inputs: Arc::new(Inputs::read(root)) };
    let Some(jobs) = root.get("jobs") else { return workflow };
    for entry in jobs.entries() {
        let job = WorkflowJob::read(entry, Arc::clone(&workflow.inputs), out);
        empty_label::check(&job, out);
        workflow.jobs.push(job);
    }
    targets::check_names(&workflow, out);
    mismatch::check(&workflow, out);
    if let Some(known) = &options.known_runners {
        runs_on::check(&workflow, known, out);
    }
    workflow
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
