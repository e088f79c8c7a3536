//! `coverage`: which tests CI's machines run.

use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, grouped, joined};
use repo_check::ci::{Ci, TestCoverage};

use crate::args::CatalogPath;
use crate::output::hint_at_rest;

const MOST_TESTS: usize = 50;

pub(crate) fn run(
    catalog: &CatalogPath,
    ci_matrix: Option<PathBuf>,
    format: ReportFormat,
) -> Result {
    let path = match ci_matrix {
        Some(path) => path,
        None => matrix_of_settings(catalog)?,
    };
    let ci = Ci::load(&path).map_err(crate::input::failure)?;
    let catalog = catalog.load()?;
    let coverage = ci.test_coverage(&catalog);
    gfxspec_cli::print_report(format, &coverage, || page(&coverage))
}

fn matrix_of_settings(catalog: &CatalogPath) -> Result<PathBuf> {
    let settings = gfxspec_settings::for_path(catalog.path.as_deref().unwrap_or(Path::new(".")))?;
    settings.ci_matrix.ok_or_else(|| {
        Failure::usage(
            "name a matrix file or workflows with --ci-matrix, or as `ci-matrix` in gfxspec.yaml",
        )
    })
}

fn page(coverage: &TestCoverage<'_>) -> Page {
    let mut page = Page::new();
    for rows in coverage.rows.chunk_by(|a, b| a.matrix == b.matrix) {
        let mut table =
            Table::new(["job", "platform", "processors", "runs", "skips"]).right_aligned(&[3, 4]);
        for row in rows {
            table.row([
                row.row.to_string(),
                row.platform.to_string(),
                joined(&row.processors, ", "),
                grouped(row.runs),
                grouped(row.skips),
            ]);
        }
        page.heading(rows[0].matrix).table(table);
    }
    let mut never = Table::new(["test", "group", "skipped on"]);
    for test in coverage.never_run.iter().take(MOST_TESTS) {
        never.row([test.name(), test.group(), &joined(test.skip_targets(), ", ")]);
    }
    let never_run = coverage.never_run.len();
    let all = counted(coverage.tests, "test");
    page.heading(format!("No job runs {} of {all}", grouped(never_run))).table(never);
    hint_at_rest(&mut page, never_run, MOST_TESTS);
    page
}
