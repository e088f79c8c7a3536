//! The summary: what each group will run, and how much of it.

use std::path::Path;
use std::time::Duration;

use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, grouped};
use tensile_config::{Axis, CandidateSpace, Config, FinalArgs, Group, Operation, ProblemType};
use tensile_tune::estimate;
use tensile_tune::kernels::{self, Counts};

use crate::args::{Columns, Reading};
use crate::summary_data::Summary;
use crate::text::{self, listing};
use crate::{candidates, input, units};

const FIRST_CANDIDATES: usize = 5;
/// With more groups than this, their first candidates would bury the rest.
const MOST_GROUPS_WITH_CANDIDATES: usize = 4;
/// Wider tables wrap on most terminals.
const MOST_CANDIDATE_COLUMNS: usize = 8;
/// The summary is to come at once. `screen` takes its time.
const COUNTING_BUDGET: Duration = Duration::from_millis(150);

pub(crate) fn run(path: &Path, reading: &Reading, format: ReportFormat) -> Result {
    let config = input::load(path, reading)?;
    let counts = kernels::count_quickly(&config, COUNTING_BUDGET);
    let summary = Summary::of(&config, counts.as_ref());
    gfxspec_cli::print_report(format, &summary, || page(path, &config, counts.as_ref()))
}

fn page(path: &Path, config: &Config, counts: Option<&Counts>) -> Page {
    let dialect = match config.edition() {
        Some(edition) => format!("TensileLite, {edition} edition"),
        None => format!("{} Tensile", config.dialect()),
    };
    let mut page = Page::new();
    page.line(format!("{}: {dialect} ({})", path.display(), config.dialect_reason()));
    text::hint_at_unrun_rules(&mut page, config);
    if config.is_genetic_search() {
        page.hint("The Ductile backend searches these candidates; it does not run them all.");
    }
    let estimate = counts.and_then(|counts| estimate::from_counts(config, counts));
    for (position, group) in config.groups().iter().enumerate() {
        let time = estimate.as_ref().map(|all| text::time_range(all, all.groups[position].cost));
        page.heading(text::title(group)).table(overview(group, config, counts, time));
        page.gap().table(parameters(group));
        page.gap().table(steps(group));
        if config.groups().len() <= MOST_GROUPS_WITH_CANDIDATES {
            add_first_candidates(&mut page, group.candidates());
        }
    }
    let work = match &estimate {
        Some(estimate) => estimate.range(estimate.cost()).map(units::time).join(" to "),
        None => units::flop(config.flop()),
    };
    page.heading(format!(
        "Total: {}, {}, {}, {work}",
        counted(config.groups().len(), "group"),
        counted(config.candidate_count(), "candidate"),
        timed_runs(config.runs())
    ));
    if let Some(estimate) = &estimate {
        page.hint(format!(
            "The time is for one {} (basis: {}); see `tensile-expand estimate`.",
            estimate.rates, estimate.basis
        ));
    }
    page
}

fn add_first_candidates(page: &mut Page, space: &CandidateSpace) {
    if space.len() <= 1 || space.varying().len() > MOST_CANDIDATE_COLUMNS {
        return;
    }
    let first: Vec<_> = space.iter().take(FIRST_CANDIDATES).collect();
    page.gap().table(candidates::table(space, &first, Columns::default()));
    let more = space.len() - first.len() as u128;
    if more > 0 {
        page.hint(format!("... and {} more: see `tensile-expand candidates`", grouped(more)));
    }
}

fn overview(
    group: &Group,
    config: &Config,
    counts: Option<&Counts>,
    time: Option<String>,
) -> Table {
    let mut table = Table::of_fields();
    table.field("problem type", describe(group.problem_type()));
    table.field("runs", runs(group));
    if let Some(counts) = counts
        && let Some(survey) = counts.surveys.get(&group.id())
        && let Some(kernels) = text::kernels(std::slice::from_ref(survey))
    {
        let gpu = counts.processor;
        table.field("screened", format!("{kernels} on {gpu}: see `tensile-expand screen`"));
    }
    if config.is_two_file() && group.sizes().is_empty() {
        table.field("sizes", "none: name the second file with --sizes");
    }
    if let Some(footprint) = group.footprint() {
        match time {
            Some(time) => table.field("time", time),
            None => table.field("work", units::flop(group.flop()) + ", at one launch a run"),
        };
        let bytes = units::bytes(footprint.bytes);
        if group.problem_type().is_grouped() {
            table.field("GPU memory", format!("{bytes} for all sizes together"));
        } else {
            table.field("GPU memory", format!("{bytes} for the largest size, {}", footprint.size));
        }
    }
    if !group.custom_kernels().is_empty() {
        table.field("custom kernels", format!("{} (not counted)", listing(group.custom_kernels())));
    }
    table
}

/// The timed runs, and what they are made of.
fn runs(group: &Group) -> String {
    let mut sizes = counted(group.sizes().len(), "size");
    if group.problem_type().is_grouped() && !group.sizes().is_empty() {
        sizes = format!("1 grouped problem of {sizes}");
    }
    let candidates = group.candidates().len();
    let mut factors = vec![counted(candidates, "candidate"), sizes];
    if let Some(arguments) = group.final_args() {
        factors.extend(argument_counts(arguments));
    }
    let total = timed_runs(group.runs());
    let steps = group.steps().count();
    if steps == 1 && group.steps().all(|step| step.candidates() == candidates) {
        format!("{} = {total}", factors.join(" x "))
    } else {
        format!("{}; over {}, {total}", factors.join(", "), counted(steps, "step"))
    }
}

fn timed_runs(runs: Option<u128>) -> String {
    match runs {
        Some(runs) => counted(runs, "timed run"),
        None => "more timed runs than 128 bits can count".to_owned(),
    }
}

fn argument_counts(arguments: &FinalArgs) -> Vec<String> {
    let lists = [
        (arguments.bias_types.len(), "bias type"),
        (arguments.activations.len(), "activation"),
        (arguments.factor_dims.len(), "factor dimension"),
        (arguments.icache_flush.len(), "cache flush setting"),
    ];
    let mut counts = Vec::new();
    for (count, noun) in lists {
        if count > 1 {
            counts.push(counted(count, noun));
        }
    }
    counts
}

fn describe(problem: &ProblemType) -> String {
    let layout = match problem.operation() {
        Operation::Gemm => {
            let batched = if problem.flag("Batched") { "batched " } else { "" };
            let a = if problem.flag("TransposeA") { 'T' } else { 'N' };
            let b = if problem.flag("TransposeB") { 'T' } else { 'N' };
            format!("{batched}{a}{b} GEMM")
        }
        _ => format!("contraction over {} indices", problem.index_count()),
    };
    let a = problem.a_type();
    let b = problem.b_type();
    let input = if a == b { a.to_string() } else { format!("{a} and {b}") };
    format!(
        "{layout}; {input} in, {} out, computed in {}",
        problem.dest_type(),
        problem.compute_type()
    )
}

/// The axes in the order in which they turn, then what the steps try, then the constants.
fn parameters(group: &Group) -> Table {
    let space = group.candidates();
    let mut table = Table::new(["parameter", "count", "values"]).right_aligned(&[1]);
    for axis in space.axes() {
        table.row(axis_row(axis, ""));
    }
    for (number, joint) in space.joint_axes().iter().enumerate() {
        table.row([
            format!("Groups[{number}]"),
            grouped(joint.choices()),
            format!("sets {}", listing(&joint.names())),
        ]);
    }
    for step in group.steps() {
        let number = step.name().split('_').next().unwrap_or_default();
        for axis in step.tries() {
            if axis.values().len() > 1 {
                table.row(axis_row(axis, &format!(" (step {number})")));
            }
        }
    }
    for axis in space.constants() {
        table.row(axis_row(axis, ""));
    }
    table
}

fn axis_row(axis: &Axis, note: &str) -> [String; 3] {
    [format!("{}{note}", axis.parameter()), grouped(axis.values().len()), listing(axis.values())]
}

fn steps(group: &Group) -> Table {
    let mut table = Table::new(["step", "live", "candidates", "sizes"]).right_aligned(&[1, 2, 3]);
    for step in group.steps() {
        table.row([
            step.name().to_owned(),
            grouped(step.permutations()),
            grouped(step.candidates()),
            grouped(step.sizes().len()),
        ]);
    }
    table
}
