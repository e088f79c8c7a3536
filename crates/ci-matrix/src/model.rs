//! A matrix file, its matrices and their rows.

use std::fmt;

use gfxspec_diagnostics::{Span, Spanned};
use gfxspec_words::joined;
use hwtarget::{Processor, Target};
use serde::{Serialize, Serializer};
use yamldoc::Value;

use crate::{UnknownName, Workflow, json};

/// A file of this family.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Document {
    /// Named lists of rows.
    MatrixFile(MatrixFile),
    /// A GitHub workflow.
    Workflow(Workflow),
}

/// A file of matrices, from which a workflow picks one with yq. [`Workflow::to_matrix_file`] makes
/// one of a workflow's own jobs.
#[derive(Clone, Debug, Serialize)]
pub struct MatrixFile {
    pub(crate) matrices: Vec<Matrix>,
}

/// A named list of rows. Each row is one CI job.
#[derive(Clone, Debug, Serialize)]
pub struct Matrix {
    pub(crate) name: String,
    pub(crate) rows: Vec<Row>,
}

/// One CI job. It serializes as the object that yq makes of it, or as a workflow's `matrix` context.
///
/// Its keys are looked up as GitHub does: in any letter case, and the last of equals wins.
#[derive(Clone, Debug)]
pub struct Row {
    pub(crate) index: usize,
    pub(crate) labels: Vec<Spanned<String>>,
    pub(crate) os_release: Option<String>,
    pub(crate) gpu: Option<Spanned<GpuName>>,
    pub(crate) arch: Option<Spanned<GpuName>>,
    /// Only a workflow's job has this, in the place of `arch`.
    pub(crate) job_gpu: Option<JobGpu>,
    pub(crate) value: Value,
    pub(crate) span: Span,
}

/// The GPU that a workflow's job runs on.
#[derive(Clone, Debug)]
pub(crate) struct JobGpu {
    /// The words that name it.
    pub(crate) words: Vec<String>,
    pub(crate) processors: Vec<Processor>,
}

/// The text under `gpu` or `arch`, with what it names, if `hwtarget` knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GpuName {
    pub(crate) text: String,
    pub(crate) target: Option<Target>,
}

impl Document {
    /// The matrices, unless this is a workflow.
    pub fn as_matrix_file(&self) -> Option<&MatrixFile> {
        if let Self::MatrixFile(file) = self { Some(file) } else { None }
    }

    /// The workflow, if this is one.
    pub fn as_workflow(&self) -> Option<&Workflow> {
        if let Self::Workflow(workflow) = self { Some(workflow) } else { None }
    }
}

impl MatrixFile {
    /// The matrices, in file order.
    pub fn matrices(&self) -> &[Matrix] {
        &self.matrices
    }

    /// The matrix of that name.
    pub fn get(&self, name: &str) -> Option<&Matrix> {
        self.matrices.iter().find(|matrix| matrix.name == name)
    }

    /// The same, with an error that lists the names that there are.
    pub fn find(&self, name: &str) -> Result<&Matrix, UnknownName> {
        let known = self.matrices.iter().map(Matrix::name);
        self.get(name).ok_or_else(|| UnknownName::new("matrix", name, known))
    }

    /// Whether its rows are the jobs of workflows. Those have no `arch` and no `os-release`.
    pub fn is_of_workflows(&self) -> bool {
        self.rows().all(|row| row.job_gpu.is_some())
    }

    /// The rows of all matrices, in file order.
    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.matrices.iter().flat_map(|matrix| &matrix.rows)
    }
}

impl Matrix {
    /// The top-level key, or a workflow's job ID.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rows, in order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The one line of JSON that yq prints for it, and that the workflow gives to `fromJSON`.
    pub fn to_github_json(&self) -> String {
        json::compact(&Value::list(self.rows.iter().map(|row| row.value.clone())))
    }
}

impl Row {
    /// Its position in its matrix, from 0. In a workflow, the jobs without a GPU count too.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The labels under `runner`, all of which a machine must have.
    pub fn labels(&self) -> &[Spanned<String>] {
        &self.labels
    }

    /// The labels as one text.
    pub fn runner(&self) -> String {
        joined(&self.labels, ", ")
    }

    /// `os-release`, as the job sees it.
    pub fn os_release(&self) -> Option<&str> {
        self.os_release.as_deref()
    }

    /// `gpu`, which names the build on the dashboard. For a workflow's job, the first of [`Row::gpus`].
    pub fn gpu(&self) -> Option<&Spanned<GpuName>> {
        self.gpu.as_ref()
    }

    /// The text of `gpu`, or each word that names the GPU of a workflow's job.
    pub fn gpus(&self) -> Vec<&str> {
        match &self.job_gpu {
            Some(gpu) => gpu.words.iter().map(String::as_str).collect(),
            None => self.gpu.iter().map(|gpu| gpu.text()).collect(),
        }
    }

    /// The text of `arch`, or the processors of a workflow's job.
    pub fn archs(&self) -> Vec<&str> {
        match &self.job_gpu {
            Some(gpu) => gpu.processors.iter().map(|processor| processor.name()).collect(),
            None => self.arch.iter().map(|arch| arch.text()).collect(),
        }
    }

    /// `arch`, which picks the container image.
    pub fn arch(&self) -> Option<&Spanned<GpuName>> {
        self.arch.as_ref()
    }

    /// Any key's value.
    pub fn get(&self, key: &str) -> Option<&Value> {
        json::member(&self.value, key)
    }

    /// The processors for which `arch` stands, or that a workflow's job runs on. Empty if unknown.
    pub fn processors(&self) -> Vec<Processor> {
        if let Some(gpu) = &self.job_gpu {
            return gpu.processors.clone();
        }
        match self.arch().and_then(|arch| arch.target) {
            Some(target) => target.processors(),
            None => Vec::new(),
        }
    }

    /// Whether `arch` shares a processor with `name`, or is the same text in any letter case.
    pub fn has_arch(&self, name: &str) -> bool {
        if self.archs().iter().any(|arch| arch.eq_ignore_ascii_case(name)) {
            return true;
        }
        let Ok(other) = name.parse::<Target>() else { return false };
        self.processors().iter().any(|processor| other.processors().contains(processor))
    }

    /// Whether `gpu` is that text, in any letter case.
    pub fn has_gpu(&self, name: &str) -> bool {
        self.gpus().iter().any(|gpu| gpu.eq_ignore_ascii_case(name))
    }

    /// Where the row is written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// A text that two rows share exactly when a job cannot tell them apart.
    pub(crate) fn identity(&self) -> String {
        json::identity(&self.value)
    }
}

impl GpuName {
    /// The text as it is written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it names.
    pub fn target(&self) -> Option<Target> {
        self.target
    }
}

impl fmt::Display for GpuName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// As `mi325 on 24.04`.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let machine = match self.gpu().or(self.arch()) {
            Some(name) => name.to_string(),
            None => self.runner(),
        };
        match &self.os_release {
            Some(os) => f.pad(&format!("{machine} on {os}")),
            None => f.pad(&machine),
        }
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}
