//! `report`: one run's overhead against its baseline.

use gfxspec_cli::{Page, Result, Table, shell};
use gfxspec_words::counted;
use profiler_bench::report::{Report, Section, WhichRun};

use crate::args::{self, OverheadFormat};
use crate::gate;

pub(crate) fn run(arguments: &args::Report) -> Result {
    let which = arguments.run.map_or(WhichRun::Latest, WhichRun::Numbered);
    let mut report = Report::read(&arguments.database, arguments.metric, which)?;
    if let Some(earlier) = &arguments.against {
        let which = arguments.against_run.map_or(WhichRun::LatestFinished, WhichRun::Numbered);
        report.compare(&Report::read(earlier, arguments.metric, which)?);
    }
    let verdict = arguments.fail_above.map(|limit| report.hold_to(limit));

    let printed = match arguments.format {
        OverheadFormat::Rows(format) => {
            gfxspec_cli::print_rows(format, &report.rows, || page(&report))
        }
        OverheadFormat::Markdown => gfxspec_cli::print(page(&report).to_markdown()),
        OverheadFormat::Html => gfxspec_cli::print(report.to_html()),
    };
    // The verdict stands even if nobody read the report to its end.
    if let Some(verdict) = verdict {
        gate::conclude(&report, verdict)?;
    }
    printed
}

fn page(report: &Report) -> Page {
    let mut page = Page::new();
    if let Some(run) = &report.run {
        page.line(format!("From {run}"));
    }
    if let Some(run) = report.earlier_run() {
        page.line(format!("Against {run}"));
    }
    if report.other_runs > 0 {
        let others = counted(report.other_runs, "other run");
        page.hint(format!(
            "The database has {others}: `profjob runs` lists them, and --run chooses one."
        ));
    }
    if report.rows.is_empty() {
        let metric = report.metric;
        page.line(format!("No application has both baseline and profiled samples of {metric}."));
    }
    for section in report.sections() {
        page.heading(heading(report, &section)).table(table(report, &section));
    }
    if !report.lost().is_empty() {
        let mut lost = Table::new(["job", "set", "mode"]);
        for row in report.lost() {
            lost.row([&row.title(), row.set_name(), &row.mode]);
        }
        page.heading("No longer measured").table(lost);
    }
    page
}

fn heading(report: &Report, section: &Section<'_>) -> String {
    let mut heading = String::new();
    if let Some(name) = &section.rows[0].job {
        heading += &format!("{name}: ");
    }
    heading += &shell::line(&section.command());
    let metric = report.describe_metric();
    match section.describe_sdk() {
        Some(sdk) => format!("{heading} ({metric}, {sdk})"),
        None => format!("{heading} ({metric})"),
    }
}

fn table(report: &Report, section: &Section<'_>) -> Table {
    let columns = report.columns();
    let numbers: Vec<usize> =
        (0..columns.len()).filter(|&index| columns[index].is_number).collect();
    let mut table = Table::new(columns.iter().map(|column| column.name)).right_aligned(&numbers);
    for row in &section.rows {
        table.row(report.cells(row));
    }
    table
}
