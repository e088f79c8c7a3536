//! `results`.

use std::path::PathBuf;

use gfxspec_cli::{Failure, Page, Result, RowFormat, Table, shell};
use gfxspec_words::{counted, grouped, joined};
use indexmap::IndexMap;
use tensile_library::results::{Results, ResultsError, ValueShare};
use tensile_tune::picture;
use tensile_tune::stock::{Gain, Tally, USUAL_LEAST_GAIN};

use crate::input::Faults;
use crate::{args, output, stock, text};

pub(crate) fn run(arguments: &args::Results) -> Result {
    let stock = stock::read(&arguments.baseline)?;
    let (results, faults) = read(&arguments.paths)?;
    let gains = stock.gains(&results);
    let has_baseline = !arguments.baseline.is_empty();
    if has_baseline {
        stock::warn_if_nothing_compares(&gains);
    }

    match (arguments.parameters, arguments.format.for_rows()) {
        (_, None) => print_picture(&results, &gains, arguments.parameters)?,
        (false, Some(RowFormat::Text)) => {
            gfxspec_cli::print_page(&winners_page(&results, &gains, arguments))?;
        }
        (false, Some(format)) if has_baseline => output::print_rows(format, &gains)?,
        (false, Some(format)) => output::print_rows(format, gains.iter().map(|one| &one.winner))?,
        (true, Some(RowFormat::Text)) => {
            gfxspec_cli::print_page(&shares_page(&results.shares().map_err(failure)?))?;
        }
        (true, Some(format)) => output::print_rows(format, results.shares().map_err(failure)?)?,
    }
    faults.conclude()
}

/// Tells of the files that are at fault. It fails if no other has a timing.
pub(crate) fn read(paths: &[PathBuf]) -> Result<(Results, Faults)> {
    let mut results = Results::read(paths)?;
    for leftover in &results.leftovers {
        gfxspec_cli::warn(&leftover.to_string());
    }
    let mut faults = Faults::default();
    for fault in results.faults.drain(..) {
        let status = if matches!(fault, ResultsError::Unreadable(_)) { 2 } else { 1 };
        faults.add_failure(failure(fault), status);
    }
    if results.files.iter().all(|file| file.sizes.is_empty()) {
        faults.conclude()?;
        return Err(Failure::input(
            "there are no timings there; a run writes them to `2_BenchmarkData` once a group is done",
        ));
    }
    Ok((results, faults))
}

fn failure(error: ResultsError) -> Failure {
    match error {
        ResultsError::Unreadable(error) => error.into(),
        ResultsError::Broken(found) => Failure::findings(&found),
        other => Failure::input(other),
    }
}

/// The winners are worth a page by themselves, unless the parameters were asked for.
fn print_picture(results: &Results, gains: &[Gain], needs_parameters: bool) -> Result {
    let shares = match results.shares() {
        Ok(shares) => Some(shares),
        Err(ResultsError::Unreadable(error)) if !needs_parameters => {
            gfxspec_cli::warn(&format!("the page has no parameters: {error}"));
            None
        }
        Err(error) => return Err(failure(error)),
    };
    gfxspec_cli::print(picture::to_html(results, gains, shares.as_deref()))
}

fn winners_page(results: &Results, gains: &[Gain], arguments: &args::Results) -> Page {
    let is_per_cu = results.files.iter().any(|file| file.is_per_cu);
    let has_baseline = !arguments.baseline.is_empty();
    let mut header = vec!["size", "timed", if is_per_cu { "GFLOP/s per CU" } else { "GFLOP/s" }];
    if has_baseline {
        header.extend(["stock", "gain"]);
    }
    header.extend(["lead", "winner", ""]);
    let numbers: Vec<usize> = (1..header.len() - 1).collect();

    let mut tables: IndexMap<&str, Table> = IndexMap::new();
    for gain in gains {
        let table = tables.entry(&gain.winner.problem_type);
        let table = table.or_insert_with(|| Table::new(&header).right_aligned(&numbers));
        table.row(winner_row(gain, has_baseline));
    }
    let mut page = Page::new();
    for (problem_type, table) in tables {
        page.heading(problem_type).table(table);
    }
    page.gap().hint("The lead is over the runner-up. --parameters shows which values won.");
    add_next(&mut page, gains, arguments);
    page
}

fn winner_row(gain: &Gain, has_baseline: bool) -> Vec<String> {
    let winner = &gain.winner;
    let mut row = vec![text::size(&winner.size), grouped(winner.timed)];
    let Some(figure) = winner.gflops else { return row };
    row.push(text::figure(figure));
    if has_baseline {
        row.push(gain.stock.map(text::figure).unwrap_or_default());
        row.push(gain.gain.map(|gain| format!("{gain:+.1}%")).unwrap_or_default());
    }
    row.extend([
        winner.runner_up.map(|next| text::percent(figure / next - 1.0)).unwrap_or_default(),
        winner.solution.unwrap_or(0).to_string(),
        text::name(winner.name.as_deref()),
    ]);
    row
}

fn add_next(page: &mut Page, gains: &[Gain], arguments: &args::Results) {
    if arguments.baseline.is_empty() {
        page.heading("Next, time these sizes with hipblaslt-bench, and compare");
        let paths = flagged("", &arguments.paths);
        page.command(&format!("tensile-logic results {paths} --baseline FILE"));
        return;
    }
    let tally = Tally::of(gains.iter().map(|one| one.gain), USUAL_LEAST_GAIN);
    page.heading(format!(
        "Faster than stock by {USUAL_LEAST_GAIN}% or more: {} of {}",
        grouped(tally.enough),
        counted(tally.enough + tally.too_little, "size")
    ));
    if tally.unknown > 0 {
        page.line(format!("No gain is known for {} more.", grouped(tally.unknown)));
    }
    page.line(stock::ADVICE);
    if tally.enough + tally.unknown > 0 {
        page.heading("Next, merge the gains").command(&format!(
            "tensile-logic merge LIBRARY LOGIC {} {}",
            flagged("--results ", &arguments.paths),
            flagged("--baseline ", &arguments.baseline)
        ));
    }
}

fn flagged(flag: &str, paths: &[PathBuf]) -> String {
    joined(
        paths.iter().map(|path| format!("{flag}{}", shell::quoted(&path.to_string_lossy()))),
        " ",
    )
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
