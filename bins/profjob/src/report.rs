//! `report`.

use cli_common::{Failure, Page, Result, RowFormat, Table, shell};
use diagnostics::words::{counted, joined};
use profiler_bench::Metric;
use profiler_bench::report::{self, Overhead};

use crate::args::{OverheadFormat, Report};

pub(crate) fn run(arguments: &Report) -> Result {
    let metric = arguments.metric;
    let mut rows = report::overheads(&arguments.database, metric)?;
    if let Some(earlier) = &arguments.against {
        report::compare(&mut rows, &report::overheads(earlier, metric)?);
    }
    let print = |format| {
        cli_common::print_rows(format, &rows, || page(&rows, metric, arguments.against.is_some()))
    };
    let printed = match arguments.format {
        OverheadFormat::Text => print(RowFormat::Text),
        OverheadFormat::Json => print(RowFormat::Json),
        OverheadFormat::Jsonl => print(RowFormat::Jsonl),
        OverheadFormat::Csv => print(RowFormat::Csv),
        OverheadFormat::Markdown => {
            cli_common::print(page(&rows, metric, arguments.against.is_some()).to_markdown())
        }
        OverheadFormat::Html => cli_common::print(report::html_page(&rows, metric)),
    };
    arguments
        .fail_above
        .map_or(Ok(()), |limit| gate(&rows, limit, arguments.against.is_some()))
        .and(printed)
}

fn page(rows: &[Overhead], metric: Metric, has_previous: bool) -> Page {
    let mut page = Page::new();
    if rows.is_empty() {
        page.line(format!("No application has both baseline and profiled samples of {metric}."));
    }
    let unit =
        if metric.unit().is_empty() { String::new() } else { format!(" in {}", metric.unit()) };
    for job in report::by_job(rows) {
        let comparison = ["before", "change"].into_iter().filter(|_| has_previous);
        let mut table = Table::new(Overhead::COLUMNS.into_iter().chain(comparison))
            .right_aligned(&[2, 3, 4, 5, 7, 8]);
        for row in &job {
            let before =
                row.previous_percent.map_or("new".to_owned(), |percent| format!("{percent:+.1}%"));
            let change = row.rise().map(|points| format!("{points:+.1}")).unwrap_or_default();
            table.row(
                row.cells()
                    .into_iter()
                    .chain([before, change].into_iter().filter(|_| has_previous)),
            );
        }
        let name = job[0].job.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let sdk = job[0]
            .sdk_revision
            .as_ref()
            .map(|revision| format!(", SDK {revision:.12}"))
            .unwrap_or_default();
        page.heading(format!("{name}{} ({metric}{unit}{sdk})", shell::line(&job[0].command)))
            .table(table);
    }
    page
}

fn gate(rows: &[Overhead], limit: f64, has_previous: bool) -> Result {
    let figures: Vec<(&Overhead, f64)> = rows
        .iter()
        .filter_map(|row| {
            Some((row, if has_previous { row.rise() } else { row.overhead_percent }?))
        })
        .collect();
    if figures.is_empty() {
        return Err(Failure::usage(
            "there is nothing to hold to --fail-above: no row has an overhead, or none is in both databases",
        ));
    }
    let above = figures.iter().filter(|(_, figure)| *figure > limit);
    let lines: Vec<String> = above
        .map(|(row, figure)| {
            format!("\n  {}, {}, {}: {figure:+.1}", row.title(), row.set_name(), row.mode)
        })
        .collect();
    let verdict = if has_previous {
        format!("rose by more than {limit} points")
    } else {
        format!("went above {limit}%")
    };
    if lines.is_empty() {
        Ok(())
    } else {
        Err(Failure::input(format!(
            "{} {verdict}:{}",
            counted(lines.len(), "overhead"),
            joined(&lines, "")
        )))
    }
}
