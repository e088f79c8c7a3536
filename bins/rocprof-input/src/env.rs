//! `env`: the variables that each job becomes.

use std::collections::BTreeMap;

use gfxspec_cli::{Page, ReportFormat, Result, shell};
use serde::Serialize;

use crate::args::Jobs;

#[derive(Serialize)]
struct Report {
    jobs: Vec<JobEnvironment>,
}

#[derive(Serialize)]
struct JobEnvironment {
    index: usize,
    env: BTreeMap<&'static str, String>,
}

pub(crate) fn run(jobs: &Jobs, format: ReportFormat) -> Result {
    let input = gfxspec_cli::accept(jobs.read(&jobs.options()?)?)?;
    let mut report = Report { jobs: Vec::new() };
    for run in input.runs() {
        report.jobs.push(JobEnvironment { index: run.index(), env: run.environment() });
    }
    gfxspec_cli::print_report(format, &report, || page(&report))
}

fn page(report: &Report) -> Page {
    let mut paragraphs = Vec::new();
    for job in &report.jobs {
        let mut lines = format!("# job {}\n", job.index);
        for (name, value) in &job.env {
            lines += &format!("{name}={}\n", shell::quoted(value));
        }
        paragraphs.push(lines);
    }
    Page::of_code(&paragraphs.join("\n"))
}
