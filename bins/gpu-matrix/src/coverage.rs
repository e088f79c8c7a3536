//! `coverage`: which GPUs each matrix covers, under which operating systems.

use std::path::Path;

use ci_matrix::{Coverage, Grid, MatrixFile};
use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::counted;

use crate::input;

pub(crate) fn run(path: &Path, format: ReportFormat) -> Result {
    let file = input::matrix_file(path)?;
    gfxspec_cli::print_report(format, &Coverage::of(&file), || page(&file))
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
