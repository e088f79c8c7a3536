//! `coverage`: which GPUs each matrix covers, under which operating systems.

use std::path::Path;

use ci_matrix::{Coverage, Grid, MatrixFile};
use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::counted;

use crate::input;

pub(crate) fn run(path: &Path, format: ReportFormat) -> Result {
    let file = input::machines(path)?;
    let coverage = Coverage::of(&file);
    if file.is_of_workflows() {
        return gfxspec_cli::print_report(format, &coverage, || workflow_page(&coverage));
    }
    gfxspec_cli::print_report(format, &coverage, || page(&file))
}

/// A workflow's jobs have no `os-release`, so there is no grid.
fn workflow_page(coverage: &Coverage<'_>) -> Page {
    let mut table = Table::new(["job", "runs", "gpus", "processors", "labels"]).right_aligned(&[1]);
    for matrix in &coverage.matrices {
        table.row([
            matrix.name.to_owned(),
            matrix.jobs.to_string(),
            matrix.gpus.join(", "),
            matrix.archs.join(", "),
            matrix.runners.join(", "),
        ]);
    }
    let mut page = Page::new();
    page.heading("Jobs that run on a GPU").table(table);
    page
}

fn page(file: &MatrixFile) -> Page {
    let grid = Grid::of(file);
    let mut header = vec!["gpu", "arch"];
    header.extend(grid.os_releases());

    let mut page = Page::new();
    for matrix in file.matrices() {
        let mut table = Table::new(&header);
        for line in grid.lines(matrix) {
            let mut row = vec![line.gpu.to_owned(), line.archs.join(", ")];
            row.extend(line.jobs.into_iter().map(mark));
            table.row(row);
        }
        page.heading(format!("{}: {}", matrix.name(), counted(matrix.rows().len(), "job")));
        page.table(table);
    }
    page
}

fn mark(jobs: usize) -> String {
    match jobs {
        0 => "-".to_owned(),
        1 => "yes".to_owned(),
        _ => counted(jobs, "job"),
    }
}
