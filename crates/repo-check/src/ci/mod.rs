//! The questions that a CI matrix answers together with the other families: do the counters exist
//! on CI's GPUs, does any machine run this test, and is that config's GPU tested at all?

mod counters;
mod tests_run;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use ci_matrix::{Document, MatrixFile, Row};
use diagnostics::Diagnostics;
use diagnostics::words::joined;
use hwtarget::Processor;
use indexmap::IndexMap;

use crate::{Error, rules};
pub use tests_run::{RowCoverage, TestCoverage};

/// The machines that CI runs, as a matrix file lists them.
#[derive(Debug)]
pub struct Ci {
    file: MatrixFile,
    /// Each processor, with the first row that has it, by position in the file.
    processors: IndexMap<Processor, usize>,
    /// Whether any document had counters, and so whether missing data is worth a word.
    has_met_counters: AtomicBool,
}

impl Ci {
    /// Reads a matrix file. Its warnings are left to a check of that file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match ci_matrix::load(path, &ci_matrix::Options::default())?.into_result()? {
            Document::MatrixFile(file) => Ok(Self::new(file)),
            _ => Err(Error::Invalid(format!(
                "{} is a workflow, but a file of matrix rows is needed",
                path.display()
            ))),
        }
    }

    /// The machines of every matrix in `file`.
    pub fn new(file: MatrixFile) -> Self {
        let mut processors = IndexMap::new();
        for (position, row) in file.rows().enumerate() {
            row.likely_processors()
                .into_iter()
                .for_each(|processor| _ = processors.entry(processor).or_insert(position));
        }
        Self { file, processors, has_met_counters: AtomicBool::new(false) }
    }

    fn row_of(&self, processor: Processor) -> Option<&Row> {
        self.file.rows().nth(*self.processors.get(&processor)?)
    }

    pub(crate) fn check_architectures(
        &self,
        config: &tensile_config::Config,
        out: &mut Diagnostics,
    ) {
        // Here a family's other members count: the row's build covers them.
        let is_built = |processor: &Processor| {
            self.processors.contains_key(processor)
                || self.file.rows().any(|row| row.processors().contains(processor))
        };
        for target in
            config.architectures().iter().filter(|target| !target.processors().iter().any(is_built))
        {
            let found = out.report(
                &rules::UNTESTED_ARCHITECTURE,
                target,
                format!("this config is for {target}, which no row of the CI matrix has"),
            );
            if let Some(first) = self.file.rows().next() {
                found.add_related(
                    first.span(),
                    format!("the rows have {}", joined(self.processors.keys(), ", ")),
                );
            }
            found.set_help("add a row for it, or retire the config");
        }
    }
}
