//! A workflow as a CI matrix: each job that runs on a GPU is a row.

use gfxspec_diagnostics::Spanned;
use hwtarget::{Processor, Target};
use indexmap::IndexMap;
use yamldoc::Value;

use super::possible::{Choice, Scope};
use super::runs::Run;
use super::runs_on::Labels;
use super::template::{Piece, Template};
use super::{Workflow, WorkflowJob};
use crate::model::JobGpu;
use crate::runners::is_hosted;
use crate::{GpuName, Matrix, MatrixFile, Row};

/// A word that names a GPU, with its place.
type Named = Spanned<(String, Target)>;

impl Workflow {
    /// A matrix for each job ID, with a row for each of its jobs that runs on a GPU. Inputs are at
    /// their defaults. A job ID without such a job is left out.
    ///
    /// A job's GPU is the one that its labels name. If they name none and are not GitHub's own, it
    /// is a product under the matrix key `gpu`; a gfx name there is only built for.
    pub fn to_matrix_file(&self) -> MatrixFile {
        let mut matrices = Vec::new();
        for job in &self.jobs {
            let mut rows = Vec::new();
            for (index, run) in job.runs(Choice::Defaults).iter().enumerate() {
                rows.extend(row(job, run, index));
            }
            if !rows.is_empty() {
                matrices.push(Matrix { name: job.id.clone(), rows });
            }
        }
        MatrixFile { matrices }
    }
}

fn row(job: &WorkflowJob, run: &Run, index: usize) -> Option<Row> {
    let scope = Scope { inputs: &job.inputs, choice: Choice::Defaults, run: Some(run) };
    let alternatives = job.labels(scope);
    let mut labels = Labels::new();
    let mut gpus = Vec::new();
    let mut processors = Vec::new();
    // Where a condition is not known, the job may get any of these machines.
    for machine in &alternatives {
        let named = gpus_in(machine);
        if !named.is_empty() {
            labels.extend_from_slice(machine);
            processors.extend(processors_of(&named));
            gpus.extend(named);
        }
    }
    if gpus.is_empty() {
        labels = own_labels(&alternatives)?;
        gpus.push(product_in(&run.matrix)?);
        processors = processors_of(&gpus);
    }
    processors.sort();
    processors.dedup();

    let first = gpus.first()?;
    let (text, target) = first.value().clone();
    let words = gpus.iter().map(|gpu| gpu.value().0.clone()).collect();
    Some(Row {
        index,
        labels: distinct(labels),
        os_release: None,
        gpu: Some(Spanned::new(GpuName { text, target: Some(target) }, first.span().clone())),
        arch: None,
        job_gpu: Some(JobGpu { words, processors }),
        value: run.matrix.to_value(),
        span: first.span().clone(),
    })
}

fn gpus_in(labels: &[Spanned<String>]) -> Vec<Named> {
    let mut found = Vec::new();
    for label in labels {
        for (words, target) in Target::in_label(label) {
            found.push(Spanned::new((words.to_owned(), target), label.span().clone()));
        }
    }
    found
}

/// In `[navi3, gfx1101]` one word narrows the other. Words that disagree all count.
fn processors_of(gpus: &[Named]) -> Vec<Processor> {
    let each: Vec<Vec<Processor>> = gpus.iter().map(|gpu| gpu.value().1.processors()).collect();
    let all = each.concat();
    let mut shared = all.clone();
    shared.retain(|processor| each.iter().all(|named| named.contains(processor)));
    if shared.is_empty() { all } else { shared }
}

/// The labels of the machines that are not GitHub's. `None` if the job can get no such machine.
fn own_labels(alternatives: &[Labels]) -> Option<Labels> {
    let mut own = alternatives.to_vec();
    own.retain(|labels| !labels.iter().any(|label| is_hosted(label)));
    if own.is_empty() && !alternatives.is_empty() { None } else { Some(own.concat()) }
}

/// The product under `gpu`, which may be within a row: `matrix.system.gpu`.
fn product_in(matrix: &Template) -> Option<Named> {
    if let Some(gpu) = matrix.at(&"gpu".into())
        && let Piece::Scalar(Value::Str(text)) = &gpu.piece
        && let Ok(target @ Target::Product(_)) = text.parse()
    {
        return Some(Spanned::new((text.clone(), target), gpu.span.clone()));
    }
    matrix.entries().iter().find_map(|(_, value)| product_in(value))
}

fn distinct(labels: Labels) -> Labels {
    let mut by_text = IndexMap::new();
    for label in labels {
        by_text.entry(label.to_lowercase()).or_insert(label);
    }
    by_text.into_values().collect()
}
