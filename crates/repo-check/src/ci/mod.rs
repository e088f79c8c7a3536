//! The machines that CI runs, and how much of a catalog they test.

mod coverage;
mod machines;

use std::path::Path;

use ci_matrix::{MatrixFile, Row};
use hwtarget::Processor;
use indexmap::IndexMap;

use crate::Error;
pub use coverage::{RowCoverage, TestCoverage};
pub(crate) use machines::RowMachines;

/// The machines that CI runs, as a matrix file or its workflows list them.
#[derive(Debug)]
pub struct Ci {
    file: MatrixFile,
    /// Each processor, with the first row that has it, by position in the file.
    first_rows: IndexMap<Processor, usize>,
}

impl Ci {
    /// Reads a matrix file, a workflow or a folder of workflows. Their warnings are left to a check.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(ci_matrix::load_machines(path)?))
    }

    /// The machines of every matrix in `file`.
    pub fn new(file: MatrixFile) -> Self {
        let mut first_rows = IndexMap::new();
        for (position, row) in file.rows().enumerate() {
            for processor in row.likely_processors() {
                first_rows.entry(processor).or_insert(position);
            }
        }
        Self { file, first_rows }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.file.rows()
    }

    /// The processors that the rows run on, in the order of the file.
    pub(crate) fn processors(&self) -> impl Iterator<Item = Processor> {
        self.first_rows.keys().copied()
    }

    /// The first row that runs on a processor.
    pub(crate) fn row_of(&self, processor: Processor) -> Option<&Row> {
        let position = *self.first_rows.get(&processor)?;
        self.rows().nth(position)
    }

    pub(crate) fn machines(&self) -> Vec<RowMachines<'_>> {
        self.rows().map(RowMachines::of).collect()
    }
}
