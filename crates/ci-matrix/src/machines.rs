//! The machines that CI runs, from a matrix file, a workflow or a folder of workflows.

use std::fs;
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostics, ReadError, Severity, Source};
use yamldoc::Outline;

use crate::{Document, MatrixFile, Options, detect, parse};

/// Why a path does not tell which machines CI runs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MachinesError {
    /// A file or the folder cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A file has errors.
    #[error("{0}")]
    Broken(#[from] Diagnostics),
    /// No job of this workflow, or of this folder's workflows, runs on a GPU that can be told.
    #[error(
        "no job of {} runs on a known GPU: no label names one, as `linux-mi325-1gpu` would, and no matrix has a product under `gpu`. If the matrix is made at run time, name the file that it is made of",
        .0.display()
    )]
    NoGpuJob(PathBuf),
}

/// The rows of a matrix file, or the jobs that run on a GPU in a workflow or a folder of workflows.
///
/// Warnings are left to a check of those files.
pub fn load_machines(path: impl AsRef<Path>) -> Result<MatrixFile, MachinesError> {
    let (file, errors) = load_machines_and_errors(path)?;
    if errors.is_empty() { Ok(file) } else { Err(errors.into()) }
}

/// The same as far as the files can be read, with their errors. If there are any, it may have no row.
pub fn load_machines_and_errors(
    path: impl AsRef<Path>,
) -> Result<(MatrixFile, Diagnostics), MachinesError> {
    let path = path.as_ref();
    let mut errors = Diagnostics::new();
    let file = if path.is_dir() {
        of_folder(path, &mut errors)?
    } else {
        of_source(&Source::read(path)?, &mut errors)
    };
    if errors.is_empty() {
        return Ok((with_a_row(file, path)?, errors));
    }
    Ok((file, errors))
}

impl Document {
    /// The rows of a matrix file, or the jobs of a workflow that run on a GPU. `path` names the
    /// document in the error, which is given if there is none.
    pub fn into_machines(self, path: &Path) -> Result<MatrixFile, MachinesError> {
        with_a_row(self.into_matrix_file(), path)
    }

    fn into_matrix_file(self) -> MatrixFile {
        match self {
            Self::MatrixFile(file) => file,
            Self::Workflow(workflow) => workflow.to_matrix_file(),
        }
    }
}

fn with_a_row(file: MatrixFile, path: &Path) -> Result<MatrixFile, MachinesError> {
    if file.rows().next().is_none() {
        return Err(MachinesError::NoGpuJob(path.to_owned()));
    }
    Ok(file)
}

fn of_source(source: &Source, errors: &mut Diagnostics) -> MatrixFile {
    let (document, mut found) = parse(source, &Options::default()).into_parts();
    found.retain(|finding| finding.severity() == Severity::Error);
    errors.extend(found);
    match document {
        Some(document) => document.into_matrix_file(),
        None => MatrixFile { matrices: Vec::new() },
    }
}

/// A matrix is named by its job ID. Where an earlier file has that too, its own file goes in front.
fn of_folder(folder: &Path, errors: &mut Diagnostics) -> Result<MatrixFile, MachinesError> {
    let mut all = MatrixFile { matrices: Vec::new() };
    for path in yaml_files(folder)? {
        let source = Source::read(&path)?;
        // What is no text may be a workflow all the same, and reading it says why not.
        if source.is_text() && !detect(&Outline::of(source.text())) {
            continue;
        }
        for mut matrix in of_source(&source, errors).matrices {
            if all.get(&matrix.name).is_some() {
                let file = path.file_name().unwrap_or_default().display();
                matrix.name = format!("{file}:{}", matrix.name);
            }
            all.matrices.push(matrix);
        }
    }
    Ok(all)
}

/// In order of name. GitHub does not look into the folders below `.github/workflows` either.
fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| ReadError::new(folder, cause))? {
        let path = entry.map_err(|cause| ReadError::new(folder, cause))?.path();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if (extension == "yml" || extension == "yaml") && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
