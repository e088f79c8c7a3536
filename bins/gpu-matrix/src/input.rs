//! From a path on the command line to a matrix file or a workflow.

use std::path::Path;

use ci_matrix::{Document, MachinesError, MatrixFile, Options, Workflow};
use gfxspec_cli::{Failure, Result};

pub(crate) fn matrix_file(path: &Path) -> Result<MatrixFile> {
    let Document::MatrixFile(file) = document(path)? else {
        let path = path.display();
        return Err(Failure::usage(format!(
            "{path} is a workflow; `list`, `coverage` and `expand` read those"
        )));
    };
    Ok(file)
}

/// A matrix file, or the jobs that run on a GPU in a workflow or a folder of workflows.
pub(crate) fn machines(path: &Path) -> Result<MatrixFile> {
    if path.is_dir() {
        return ci_matrix::load_machines(path).map_err(|error| match error {
            MachinesError::Broken(found) => Failure::findings(&found),
            other => other.into(),
        });
    }
    document(path)?.into_machines(path).map_err(Failure::usage)
}

pub(crate) fn workflow(path: &Path) -> Result<Workflow> {
    let Document::Workflow(workflow) = document(path)? else {
        let path = path.display();
        let message = format!("{path} is no workflow; `gpu-matrix list` reads matrix files");
        return Err(Failure::usage(message));
    };
    Ok(workflow)
}

fn document(path: &Path) -> Result<Document> {
    let source = gfxspec_cli::read_source(path)?;
    gfxspec_cli::accept(ci_matrix::parse(&source, &Options::default()))
}
