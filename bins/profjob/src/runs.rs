//! `runs`: the runs of a database.

use std::path::Path;

use gfxspec_cli::{Page, Result, RowFormat, Table};
use gfxspec_words::grouped;
use profiler_bench::{Run, report};

pub(crate) fn run(database: &Path, format: RowFormat) -> Result {
    let runs = report::runs(database)?;
    gfxspec_cli::print_rows(format, &runs, || page(&runs))
}

fn page(runs: &[Run]) -> Page {
    let mut table = Table::new(["run", "began", "host", "samples", ""]).right_aligned(&[0, 3]);
    for run in runs {
        let remark = if run.id == Run::UPSTREAM {
            "all of upstream's runner"
        } else if run.is_finished() {
            ""
        } else {
            "unfinished"
        };
        table.row([
            run.id.to_string(),
            run.date().unwrap_or_default(),
            run.host.clone().unwrap_or_default(),
            grouped(run.samples),
            remark.to_owned(),
        ]);
    }
    let mut page = Page::new();
    if runs.is_empty() {
        page.line("The database has no run yet.");
    }
    page.table(table);
    page
}
