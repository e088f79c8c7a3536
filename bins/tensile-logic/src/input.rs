//! Going through many files, so that one which is at fault does not hide the others' answers.

use gfxspec_cli::{Failure, Progress, Result};
use tensile_library::files::{self, Fault, File};
use tensile_library::{Logic, Options};

use crate::args::Tree;

/// The exit status that the faults so far call for.
#[derive(Default)]
pub(crate) struct Faults {
    status: u8,
}

impl Faults {
    /// Tells of it at once.
    pub(crate) fn add(&mut self, fault: Fault) {
        let status = if matches!(fault, Fault::Unreadable(_)) { 2 } else { 1 };
        self.add_failure(failure(fault), status);
    }

    pub(crate) fn add_failure(&mut self, failure: Failure, status: u8) {
        failure.report();
        self.status = self.status.max(status);
    }

    pub(crate) fn conclude(&self) -> Result {
        if self.status == 0 { Ok(()) } else { Err(Failure::with_status(self.status)) }
    }
}

pub(crate) fn failure(fault: Fault) -> Failure {
    match fault {
        Fault::Unreadable(error) => error.into(),
        Fault::Broken(found) => Failure::findings(&found),
        other => Failure::input(other),
    }
}

/// Has `digest` make an answer of each logic file on some core, and gives those to `take` in order.
pub(crate) fn for_each_file<T: Send>(
    tree: &Tree,
    options: &Options,
    digest: impl Fn(&File, &Logic) -> T + Sync,
    mut take: impl FnMut(T) -> Result,
) -> Result<Faults> {
    let processor = tree.arch.map(|arch| arch.processor()).transpose()?;
    let found = files::find(&tree.paths)?;
    let answers = files::in_parallel(&found, |file| {
        let logic = match processor {
            Some(processor) => file.read_for(options, processor)?,
            None => file.read(options)?,
        };
        Ok(logic.map(|logic| digest(file, &logic)))
    });

    let progress = Progress::beside_output("Reading");
    let mut faults = Faults::default();
    let mut has_logic = false;
    for (done, answer) in answers.enumerate() {
        match answer {
            Ok(None) => {}
            Ok(Some(answer)) => {
                has_logic = true;
                take(answer)?;
            }
            Err(fault) => progress.suspend(|| faults.add(fault)),
        }
        progress.update(done as u64 + 1, found.len() as u64);
    }
    if !has_logic && faults.status == 0 {
        let of_gpu = processor.map(|processor| format!(" for {processor}")).unwrap_or_default();
        gfxspec_cli::warn(&format!("there is no library logic{of_gpu} there"));
    }
    Ok(faults)
}
