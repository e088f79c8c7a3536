//! `list`: the jobs of a matrix file, or those of a workflow that run on a GPU.

use ci_matrix::{Processor, Row, Target};
use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, joined};
use serde::Serialize;

use crate::args::List;
use crate::input;

#[derive(Serialize)]
struct Listed<'a> {
    matrix: &'a str,
    index: usize,
    row: &'a Row,
    /// A matrix file has them within `row`.
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<Vec<&'a str>>,
    processors: Vec<Processor>,
}

pub(crate) fn run(arguments: &List) -> Result {
    let file = input::machines(&arguments.file)?;
    let is_workflow = file.is_of_workflows();
    let matrices = match &arguments.matrix {
        Some(name) => std::slice::from_ref(file.find(name)?),
        None => file.matrices(),
    };
    let mut rows = Vec::new();
    for matrix in matrices {
        for row in matrix.rows() {
            if is_kept(row, arguments) {
                let labels = row.labels().iter().map(|label| label.as_str()).collect();
                rows.push(Listed {
                    matrix: matrix.name(),
                    index: row.index(),
                    row,
                    labels: if is_workflow { Some(labels) } else { None },
                    processors: row.processors(),
                });
            }
        }
    }
    // A misspelt filter selects nothing, which must not pass for an answer.
    if rows.is_empty()
        && let Some(arch) = &arguments.arch
        && let Err(error) = arch.parse::<Target>()
    {
        gfxspec_cli::warn(&error.to_string());
    }
    gfxspec_cli::print_rows(arguments.format, &rows, || page(&rows, is_workflow))
}

fn is_kept(row: &Row, arguments: &List) -> bool {
    let has_arch = arguments.arch.as_ref().is_none_or(|arch| row.has_arch(arch));
    let has_gpu = arguments.gpu.as_ref().is_none_or(|gpu| row.has_gpu(gpu));
    has_arch && has_gpu
}

fn page(rows: &[Listed<'_>], is_workflow: bool) -> Page {
    let mut page = Page::new();
    for rows in rows.chunk_by(|a, b| a.matrix == b.matrix) {
        let table = if is_workflow { workflow_table(rows) } else { table(rows) };
        page.heading(format!("{}: {}", rows[0].matrix, counted(rows.len(), "job"))).table(table);
    }
    if rows.is_empty() {
        page.line("No rows.");
    }
    page
}

fn table(rows: &[Listed<'_>]) -> Table {
    let columns = ["index", "gpu", "arch", "processors", "os-release", "runner"];
    let mut table = Table::new(columns).right_aligned(&[0]);
    for Listed { index, row, processors, .. } in rows {
        table.row([
            index.to_string().as_str(),
            row.gpu().map_or("", |gpu| gpu.text()),
            row.arch().map_or("", |arch| arch.text()),
            &joined(processors, ", "),
            row.os_release().unwrap_or_default(),
            &row.runner(),
        ]);
    }
    table
}

fn workflow_table(rows: &[Listed<'_>]) -> Table {
    let mut table = Table::new(["index", "gpu", "processors", "labels"]).right_aligned(&[0]);
    for Listed { index, row, processors, .. } in rows {
        table.row([
            index.to_string(),
            row.gpus().join(", "),
            joined(processors, ", "),
            row.runner(),
        ]);
    }
    table
}
