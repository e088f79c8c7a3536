//! `command`: a rocprofv3 command line for each job that runs.

use gfxspec_cli::{Failure, Page, ReportFormat, Result, shell};
use serde::Serialize;

use crate::args::File;

#[derive(Serialize)]
struct Report {
    commands: Vec<JobCommand>,
}

#[derive(Serialize)]
struct JobCommand {
    index: usize,
    argv: Vec<String>,
}

pub(crate) fn run(file: &File, application: &[String], format: ReportFormat) -> Result {
    let input = gfxspec_cli::accept(file.read(&file.options()?)?)?;
    let mut commands = Vec::new();
    let mut script = String::new();
    for run in input.runs() {
        let argv = run.command(application).map_err(Failure::input)?;
        script += &format!("{}\n", shell::line(&argv));
        commands.push(JobCommand { index: run.index(), argv });
    }
    gfxspec_cli::print_report(format, &Report { commands }, || Page::of_code(&script))
}
