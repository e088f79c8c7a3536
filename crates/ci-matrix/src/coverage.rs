//! Which GPUs and operating systems each matrix covers.

use indexmap::IndexSet;
use serde::Serialize;

use crate::{Matrix, MatrixFile, Row};

/// What each matrix of a file covers, and what it lacks of the others.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Coverage<'a> {
    /// In file order.
    pub matrices: Vec<MatrixCoverage<'a>>,
}

/// What one matrix covers. Each list has its values once, in order of first appearance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatrixCoverage<'a> {
    /// The matrix's name.
    pub name: &'a str,
    /// How many rows it has.
    pub jobs: usize,
    /// The values of `gpu`. In a workflow, the words that name the GPUs.
    pub gpus: Vec<&'a str>,
    /// The values of `arch`. In a workflow, the processors.
    pub archs: Vec<&'a str>,
    /// The values of `os-release`.
    pub os_releases: Vec<&'a str>,
    /// The labels.
    pub runners: Vec<&'a str>,
    /// What another matrix of the file covers, and this one does not.
    pub missing: Vec<Cell<'a>>,
}

/// A GPU under an operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// The value of `gpu`.
    pub gpu: &'a str,
    /// The value of `os-release`.
    pub os_release: &'a str,
}

impl<'a> Coverage<'a> {
    /// The coverage of a file.
    pub fn of(file: &'a MatrixFile) -> Self {
        let anywhere = cells(file.rows());
        let matrices = file.matrices().iter().map(|matrix| MatrixCoverage::of(matrix, &anywhere));
        Self { matrices: matrices.collect() }
    }
}

impl<'a> MatrixCoverage<'a> {
    fn of(matrix: &'a Matrix, anywhere: &IndexSet<Cell<'a>>) -> Self {
        let rows = matrix.rows();
        let covered = cells(rows.iter());
        Self {
            name: matrix.name(),
            jobs: rows.len(),
            gpus: distinct(rows.iter().flat_map(Row::gpus)),
            archs: distinct(rows.iter().flat_map(Row::archs)),
            os_releases: distinct(rows.iter().filter_map(Row::os_release)),
            runners: distinct(rows.iter().flat_map(Row::labels).map(|label| label.as_str())),
            missing: anywhere.difference(&covered).copied().collect(),
        }
    }
}

fn distinct<'a>(values: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let set: IndexSet<&str> = values.collect();
    set.into_iter().collect()
}

impl Row {
    /// What the row covers, if it has both keys.
    pub fn cell(&self) -> Option<Cell<'_>> {
        Some(Cell { gpu: self.gpu()?.text(), os_release: self.os_release()? })
    }
}

pub(crate) fn cells<'a>(rows: impl Iterator<Item = &'a Row>) -> IndexSet<Cell<'a>> {
    rows.filter_map(Row::cell).collect()
}
