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
    /// The values of `gpu`.
    pub gpus: Vec<&'a str>,
    /// The values of `arch`.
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
        let of_matrix = |matrix: &'a Matrix| {
            let rows = || matrix.rows().iter();
            let distinct = |values: &mut dyn Iterator<Item = &'a str>| {
                values.collect::<IndexSet<_>>().into_iter().collect()
            };
            MatrixCoverage {
                name: matrix.name(),
                jobs: matrix.rows().len(),
                gpus: distinct(&mut rows().filter_map(|row| Some(row.gpu()?.text()))),
                archs: distinct(&mut rows().filter_map(|row| Some(row.arch()?.text()))),
                os_releases: distinct(&mut rows().filter_map(Row::os_release)),
                runners: distinct(&mut rows().flat_map(Row::labels).map(|label| label.as_str())),
                missing: anywhere.difference(&cells(rows())).copied().collect(),
            }
        };
        Self { matrices: file.matrices().iter().map(of_matrix).collect() }
    }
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
