//! `gpu-matrix`: lists, compares and expands CI GPU matrices.

mod args;
mod expand;
mod report;

use std::path::Path;
use std::process::ExitCode;

use ci_matrix::{Document, Matrix, MatrixFile, Options};
use cli_common::{Failure, Result};
use diagnostics::suggest;
use diagnostics::words::all_of;

use args::{Cli, Command};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        Command::List(arguments) => report::list(&matrix_file(&arguments.file)?, &arguments),
        Command::Github { file, matrix } => {
            cli_common::print(named(&matrix_file(&file)?, &matrix)?.to_github_json() + "\n")
        }
        Command::Coverage { file, format } => report::coverage(&matrix_file(&file)?, format),
        Command::Diff { old, new, format } => {
            // Both are read first, so that the faults of one do not hide the other's.
            let (old, new) = (matrix_file(&old), matrix_file(&new));
            report::diff(&old?, &new?, format)
        }
        Command::Expand(arguments) => expand::run(&arguments),
    })
}

fn document(path: &Path) -> Result<Document> {
    cli_common::accept(ci_matrix::parse(&cli_common::read_source(path)?, &Options::default()))
}

fn matrix_file(path: &Path) -> Result<MatrixFile> {
    match document(path)? {
        Document::MatrixFile(file) => Ok(file),
        _ => Err(Failure::usage(format!(
            "{} is a workflow; `gpu-matrix expand` reads those",
            path.display()
        ))),
    }
}

fn named<'a>(file: &'a MatrixFile, name: &str) -> Result<&'a Matrix> {
    file.get(name)
        .ok_or_else(|| no_such("matrix", name, file.matrices().iter().map(Matrix::name).collect()))
}

fn no_such(noun: &str, name: &str, known: Vec<&str>) -> Failure {
    let hint = suggest::closest(name, &known)
        .map(|nearest| format!(" (did you mean `{nearest}`?)"))
        .unwrap_or_default();
    Failure::usage(format!("there is no {noun} `{name}`{hint}; the file has {}", all_of(known)))
}
