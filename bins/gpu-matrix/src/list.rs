//! `list`: the jobs of a matrix file.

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
    processors: Vec<Processor>,
}

pub(crate) fn run(arguments: &List) -> Result {
    let file = input::matrix_file(&arguments.file)?;
    let matrices = match &arguments.matrix {
        Some(name) => std::slice::from_ref(file.find(name)?),
        None => file.matrices(),
    };
    let mut rows = Vec::new();
    for matrix in matrices {
        for (index, row) in matrix.rows().iter().enumerate() {
            if is_kept(row, arguments) {
                rows.push(Listed {
                    matrix: matrix.name(),
                    index,
                    row,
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
    gfxspec_cli::print_rows(arguments.format, &rows, || page(&rows))
}

fn is_kept(row: &Row, arguments: &List) -> bool {
    let has_arch = arguments.arch.as_ref().is_none_or(|arch| row.has_arch(arch));
    let has_gpu = arguments.gpu.as_ref().is_none_or(|gpu| row.has_gpu(gpu));
    has_arch && has_gpu
}

fn page(rows: &[Listed<'_>]) -> Page {
    let mut page = Page::new();
    for rows in rows.chunk_by(|a, b| a.matrix == b.matrix) {
        let mut table = Table::new(["index", "gpu", "arch", "processors", "os-release", "runner"])
            .right_aligned(&[0]);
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
        page.heading(format!("{}: {}", rows[0].matrix, counted(rows.len(), "job"))).table(table);
    }
    if rows.is_empty() {
        page.line("No rows.");
    }
    page
}
