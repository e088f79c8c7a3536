//! `list`, `coverage` and `diff`.

use std::collections::HashSet;

use ci_matrix::diff::{Diff, MatrixChange, Pair};
use ci_matrix::{Cell, Coverage, MatrixFile, Row};
use cli_common::{Page, ReportFormat, Result, Table};
use diagnostics::words::{counted, joined};
use hwtarget::{Processor, Target};
use indexmap::IndexSet;
use serde::Serialize;

use crate::args::List;

#[derive(Serialize)]
struct Listed<'a> {
    matrix: &'a str,
    index: usize,
    row: &'a Row,
    processors: Vec<Processor>,
}

pub(crate) fn list(file: &MatrixFile, arguments: &List) -> Result {
    let only = arguments.matrix.as_deref().map(|name| crate::named(file, name)).transpose()?;
    let mut rows = Vec::new();
    for matrix in only.map_or(file.matrices(), std::slice::from_ref) {
        let is_kept = |(_, row): &(usize, &Row)| {
            arguments.arch.iter().all(|arch| row.has_arch(arch))
                && arguments.gpu.iter().all(|gpu| row.has_gpu(gpu))
        };
        let kept = matrix.rows().iter().enumerate().filter(is_kept);
        rows.extend(kept.map(|(index, row)| Listed {
            matrix: matrix.name(),
            index,
            row,
            processors: row.processors(),
        }));
    }
    // A misspelt filter selects nothing, which must not pass for an answer.
    let unknown = arguments
        .arch
        .iter()
        .filter(|_| rows.is_empty())
        .find_map(|arch| arch.parse::<Target>().err());
    unknown.iter().for_each(|error| cli_common::warn(&error.to_string()));
    cli_common::print_rows(arguments.format, &rows, || list_page(&rows))
}

fn list_page(rows: &[Listed<'_>]) -> Page {
    let mut page = Page::new();
    for rows in rows.chunk_by(|a, b| a.matrix == b.matrix) {
        let mut table = Table::new(["index", "gpu", "arch", "processors", "os-release", "runner"])
            .right_aligned(&[0]);
        for Listed { index, row, processors, .. } in rows {
            let os = joined(row.os_release(), "");
            table.row([
                index.to_string(),
                joined(row.gpu(), ""),
                joined(row.arch(), ""),
                joined(processors, ", "),
                os,
                row.runner(),
            ]);
        }
        page.heading(format!("{}: {}", rows[0].matrix, counted(rows.len(), "job"))).table(table);
    }
    if rows.is_empty() {
        page.line("No rows.");
    }
    page
}

pub(crate) fn coverage(file: &MatrixFile, format: ReportFormat) -> Result {
    cli_common::print_report(format, &Coverage::of(file), || coverage_page(file))
}

/// Every matrix has the same grid, so that what one lacks shows as a gap.
fn coverage_page(file: &MatrixFile) -> Page {
    let cells = || file.rows().filter_map(Row::cell);
    let (gpus, releases): (IndexSet<_>, IndexSet<_>) =
        cells().map(|cell| (cell.gpu, cell.os_release)).unzip();
    let mut page = Page::new();
    for matrix in file.matrices() {
        let mut table = Table::new(["gpu", "arch"].iter().chain(&releases));
        for &gpu in &gpus {
            let of_gpu = |row: &&Row| row.gpu().is_some_and(|own| own.text() == gpu);
            let archs: IndexSet<_> =
                file.rows().filter(of_gpu).filter_map(|row| Some(row.arch()?.text())).collect();
            let mark = |&release: &&str| match matrix
                .rows()
                .iter()
                .filter(of_gpu)
                .filter(|row| row.os_release() == Some(release))
                .count()
            {
                0 => "-".to_owned(),
                1 => "yes".to_owned(),
                jobs => counted(jobs, "job"),
            };
            table.row(
                [gpu.to_owned(), joined(archs, ", ")].into_iter().chain(releases.iter().map(mark)),
            );
        }
        page.heading(format!("{}: {}", matrix.name(), counted(matrix.rows().len(), "job")))
            .table(table);
    }
    page
}

pub(crate) fn diff(old: &MatrixFile, new: &MatrixFile, format: ReportFormat) -> Result {
    let diff = Diff::between(old, new);
    cli_common::print_report(format, &diff, || {
        let mut page = Page::new();
        if diff.matrices.is_empty() {
            page.line("No differences: both files give the same jobs.");
        }
        diff.matrices.iter().for_each(|change| add_change(&mut page, change));
        for (verdict, processors) in [
            ("No job runs any more on", &diff.processors_lost),
            ("Now tested for the first time:", &diff.processors_gained),
        ] {
            if !processors.is_empty() {
                page.heading(format!("{verdict} {}", joined(processors, ", ")));
            }
        }
        page
    })
}

fn add_change(page: &mut Page, change: &MatrixChange<'_>) {
    let mut table = Table::new(["change", "job", "details"]);
    for (verb, rows, cells, effect) in [
        ("added", &change.added, &change.gained, "gained"),
        ("removed", &change.removed, &change.lost, "lost"),
    ] {
        let cells: HashSet<&Cell<'_>> = cells.iter().collect();
        for row in rows {
            let is_only_one = row.cell().is_some_and(|cell| cells.contains(&cell));
            let effect = if is_only_one { format!("; coverage {effect}") } else { String::new() };
            table.row([
                verb.to_owned(),
                row.to_string(),
                format!("runner {}{effect}", row.runner()),
            ]);
        }
    }
    for changed in &change.changed {
        let keys = changed
            .keys()
            .into_iter()
            .map(|(key, Pair { old, new })| format!("{key}: {old} -> {new}"));
        table.row(["changed".to_owned(), changed.new.to_string(), joined(keys, "; ")]);
    }
    page.heading(format!(
        "{}: {} -> {}",
        change.name,
        change.jobs.old,
        counted(change.jobs.new, "job")
    ))
    .table(table);
}
