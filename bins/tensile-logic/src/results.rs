//! `results`.

use gfxspec_cli::{Failure, Page, Result, RowFormat, Table};
use gfxspec_words::grouped;
use indexmap::IndexMap;
use tensile_library::results::{Results, ResultsError, ValueShare, Winner};

use crate::input::Faults;
use crate::{args, output, text};

pub(crate) fn run(arguments: &args::Results) -> Result {
    let mut results = Results::read(&arguments.paths)?;
    for leftover in &results.leftovers {
        gfxspec_cli::warn(&leftover.to_string());
    }
    let mut faults = Faults::default();
    for fault in results.faults.drain(..) {
        let status = if matches!(fault, ResultsError::Unreadable(_)) { 2 } else { 1 };
        faults.add_failure(failure(fault), status);
    }
    let winners = results.winners();
    if winners.is_empty() {
        faults.conclude()?;
        return Err(Failure::input(
            "there are no timings there; a run writes them to `2_BenchmarkData` once a group is done",
        ));
    }

    match (arguments.parameters, arguments.format) {
        (false, RowFormat::Text) => gfxspec_cli::print_page(&winners_page(&results, &winners))?,
        (false, format) => output::print_rows(format, &winners)?,
        (true, format) => {
            let shares = results.shares().map_err(failure)?;
            if format == RowFormat::Text {
                gfxspec_cli::print_page(&shares_page(&shares))?;
            } else {
                output::print_rows(format, &shares)?;
            }
        }
    }
    faults.conclude()
}

fn failure(error: ResultsError) -> Failure {
    match error {
        ResultsError::Unreadable(error) => error.into(),
        ResultsError::Broken(found) => Failure::findings(&found),
        other => Failure::input(other),
    }
}

fn winners_page(results: &Results, winners: &[Winner]) -> Page {
    let is_per_cu = results.files.iter().any(|file| file.is_per_cu);
    let unit = if is_per_cu { "GFLOP/s per CU" } else { "GFLOP/s" };
    let mut tables: IndexMap<&str, Table> = IndexMap::new();
    for winner in winners {
        let table = tables.entry(&winner.problem_type).or_insert_with(|| {
            Table::new(["size", "timed", unit, "lead", "winner", ""]).right_aligned(&[1, 2, 3, 4])
        });
        let mut row = vec![text::size(&winner.size), grouped(winner.timed)];
        if let Some(figure) = winner.gflops {
            row.extend([
                text::figure(figure),
                winner.runner_up.map(|next| text::percent(figure / next - 1.0)).unwrap_or_default(),
                winner.solution.unwrap_or(0).to_string(),
                text::name(winner.name.as_deref()),
            ]);
        }
        table.row(row);
    }
    let mut page = Page::new();
    for (problem_type, table) in tables {
        page.heading(problem_type).table(table);
    }
    page.gap().hint("The lead is over the runner-up. --parameters shows which values won.");
    page
}

fn shares_page(shares: &[ValueShare]) -> Page {
    let mut page = Page::new();
    if shares.is_empty() {
        page.line("No parameter has several values among the solutions that were timed.");
        return page;
    }
    for of_one_type in shares.chunk_by(|one, next| one.problem_type == next.problem_type) {
        let header = ["parameter", "value", "solutions", "wins", "best", "worst"];
        let mut table = Table::new(header).right_aligned(&[2, 3, 4, 5]);
        let mut last_parameter = "";
        for share in of_one_type {
            let parameter = if share.parameter == last_parameter { "" } else { &share.parameter };
            last_parameter = &share.parameter;
            table.row([
                parameter.to_owned(),
                share.value.to_string(),
                grouped(share.solutions),
                grouped(share.wins),
                text::percent(share.best),
                text::percent(share.worst),
            ]);
        }
        page.heading(&of_one_type[0].problem_type).table(table);
    }
    page.gap()
        .hint("Best and worst are a value's fastest kernel against the winner, over the sizes.");
    page.hint("A value with a low best can go from the next config; one whose worst is near 100% can stand alone.");
    page
}
