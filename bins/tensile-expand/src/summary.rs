//! The summary: what each group will run, and how much of it.

use std::path::Path;

use cli_common::{Page, ReportFormat, Result, Table};
use diagnostics::words::{counted, grouped, joined};
use serde::Serialize;
use tensile_config::{
    Axis, Config, Dialect, Edition, FinalArgs, Group, Operation, ProblemType, Value,
};

use crate::args::Columns;
use crate::{candidates, selection, units};

const FIRST_CANDIDATES: usize = 5;
/// With more groups than this, their first candidates would bury the rest.
const MOST_GROUPS_WITH_CANDIDATES: usize = 4;
/// Wider tables wrap on most terminals.
const MOST_CANDIDATE_COLUMNS: usize = 8;
const LONGEST_VALUE_LIST: usize = 72;

pub(crate) fn print(path: &Path, config: &Config, format: ReportFormat) -> Result {
    cli_common::print_report(format, &Summary::of(config), || page(path, config))
}

fn page(path: &Path, config: &Config) -> Page {
    let dialect = match (config.dialect(), config.edition()) {
        (_, Some(edition)) => format!("TensileLite, {edition} edition"),
        (dialect, None) => format!("{dialect} Tensile"),
    };
    let mut page = Page::new();
    page.line(format!("{}: {dialect} ({})", path.display(), config.dialect_reason()));
    if config.edition() == Some(Edition::Y2026) {
        page.hint("The rules of 2026 come from reading upstream's source, not from running it.");
    }
    if config.is_genetic_search() {
        page.hint("The Ductile backend searches these candidates; it does not run them all.");
    }
    for group in config.groups() {
        page.heading(selection::title(group)).table(overview(group, config));
        page.gap().table(parameters(group)).gap().table(steps(group));
        let space = group.candidates();
        if space.len() > 1
            && config.groups().len() <= MOST_GROUPS_WITH_CANDIDATES
            && space.varying().len() <= MOST_CANDIDATE_COLUMNS
        {
            let first: Vec<_> = space.iter().take(FIRST_CANDIDATES).collect();
            page.gap().table(candidates::table(space, &first, Columns::default()));
            if let Some(more) =
                space.len().checked_sub(FIRST_CANDIDATES as u128).filter(|&more| more > 0)
            {
                page.hint(format!(
                    "... and {} more: see `tensile-expand candidates`",
                    grouped(more)
                ));
            }
        }
    }
    let runs = config.groups().iter().try_fold(0_u128, |sum, group| sum.checked_add(group.runs()?));
    let flop = config.groups().iter().map(Group::flop).fold(0.0, |sum, flop| sum + flop);
    let (groups, candidates) =
        (counted(config.groups().len(), "group"), counted(config.candidate_count(), "candidate"));
    page.heading(format!(
        "Total: {groups}, {candidates}, {}, {}",
        timed_runs(runs),
        units::flop(flop)
    ));
    page
}

fn overview(group: &Group, config: &Config) -> Table {
    let mut table = Table::of_fields();
    table.field("problem type", describe(group.problem_type()));
    let is_grouped = group.problem_type().is_grouped() && !group.sizes().is_empty();
    let mut sizes = counted(group.sizes().len(), "size");
    if is_grouped {
        sizes = format!("1 grouped problem of {sizes}");
    }
    let mut product = vec![counted(group.candidates().len(), "candidate"), sizes];
    product.extend(group.final_args().into_iter().flat_map(argument_counts));
    let product = match group.steps().count() {
        1 if group.steps().all(|step| step.candidates() == group.candidates().len()) => {
            product.join(" x ") + " ="
        }
        steps => format!("{}; over {},", product.join(", "), counted(steps, "step")),
    };
    table.field("runs", format!("{product} {}", timed_runs(group.runs())));
    if config.is_two_file() && group.sizes().is_empty() {
        table.field("sizes", "none: name the second file with --sizes");
    }
    if let Some(footprint) = group.footprint() {
        table.field("work", format!("{}, at one launch a run", units::flop(group.flop())));
        let bytes = units::bytes(footprint.bytes);
        if is_grouped {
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

fn timed_runs(runs: Option<u128>) -> String {
    runs.map_or("more timed runs than 128 bits can count".to_owned(), |runs| {
        counted(runs, "timed run")
    })
}

fn argument_counts(arguments: &FinalArgs) -> Vec<String> {
    let lists = [
        (arguments.bias_types.len(), "bias type"),
        (arguments.activations.len(), "activation"),
        (arguments.factor_dims.len(), "factor dimension"),
        (arguments.icache_flush.len(), "cache flush setting"),
    ];
    lists
        .into_iter()
        .filter(|&(count, _)| count > 1)
        .map(|(count, noun)| counted(count, noun))
        .collect()
}

fn describe(problem: &ProblemType) -> String {
    let layout = match problem.operation() {
        Operation::Gemm => {
            let letter = |key| if problem.flag(key) { 'T' } else { 'N' };
            let batched = if problem.flag("Batched") { "batched " } else { "" };
            format!("{batched}{}{} GEMM", letter("TransposeA"), letter("TransposeB"))
        }
        _ => format!("contraction over {} indices", problem.index_count()),
    };
    let (a, b) = (problem.a_type(), problem.b_type());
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
    let row = |axis: &Axis, note: &str| {
        [
            format!("{}{note}", axis.parameter()),
            grouped(axis.values().len()),
            listing(axis.values()),
        ]
    };
    space.axes().iter().for_each(|axis| _ = table.row(row(axis, "")));
    for (number, joint) in space.joint_axes().iter().enumerate() {
        table.row([
            format!("Groups[{number}]"),
            grouped(joint.choices()),
            format!("sets {}", listing(&joint.names())),
        ]);
    }
    for step in group.steps() {
        let note = format!(" (step {})", step.name().split('_').next().unwrap_or_default());
        step.tries()
            .iter()
            .filter(|axis| axis.values().len() > 1)
            .for_each(|axis| _ = table.row(row(axis, &note)));
    }
    space.constants().iter().for_each(|axis| _ = table.row(row(axis, "")));
    table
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

/// As many items as fit on a line, and how many do not.
pub(crate) fn listing(items: &[impl ToString]) -> String {
    let mut width = 0;
    let fits = |text: &String| {
        let is_first = width == 0;
        width += text.len() + 2;
        is_first || width <= LONGEST_VALUE_LIST
    };
    let shown: Vec<String> = items.iter().map(ToString::to_string).take_while(fits).collect();
    let rest = Some(items.len() - shown.len())
        .filter(|&rest| rest > 0)
        .map(|rest| format!("and {} more", grouped(rest)));
    joined(shown.into_iter().chain(rest), ", ")
}

#[derive(Serialize)]
struct Summary<'a> {
    dialect: Dialect,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Edition>,
    reason: &'a str,
    candidates: u128,
    groups: Vec<GroupSummary<'a>>,
}

#[derive(Serialize)]
struct GroupSummary<'a> {
    problem: usize,
    group: usize,
    problem_type: &'a str,
    candidates: u128,
    sizes: u128,
    runs: Option<u128>,
    flop: f64,
    memory_bytes: Option<u128>,
    axes: Vec<AxisSummary<'a>>,
    steps: Vec<StepSummary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    final_args: Option<ArgumentCounts>,
    custom_kernels: &'a [String],
}

#[derive(Serialize)]
struct AxisSummary<'a> {
    parameter: &'a str,
    values: Vec<&'a Value>,
}

#[derive(Serialize)]
struct StepSummary<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    permutations: u128,
    candidates: u128,
    sizes: u128,
}

#[derive(Serialize)]
struct ArgumentCounts {
    bias_types: usize,
    activations: usize,
    factor_dims: usize,
    icache_flush: usize,
}

impl<'a> Summary<'a> {
    fn of(config: &'a Config) -> Self {
        Self {
            dialect: config.dialect(),
            edition: config.edition(),
            reason: config.dialect_reason(),
            candidates: config.candidate_count(),
            groups: config.groups().iter().map(GroupSummary::of).collect(),
        }
    }
}

impl<'a> GroupSummary<'a> {
    fn of(group: &'a Group) -> Self {
        let axes = group.candidates().axes().iter().map(|axis| AxisSummary {
            parameter: axis.parameter().name(),
            values: axis.values().iter().map(|value| value.value()).collect(),
        });
        let steps = group.steps().map(|step| StepSummary {
            name: step.name(),
            parameters: step.tries().iter().map(|axis| axis.parameter().name()).collect(),
            permutations: step.permutations(),
            candidates: step.candidates(),
            sizes: step.sizes().len(),
        });
        Self {
            problem: group.problem(),
            group: group.index(),
            problem_type: group.problem_type().name(),
            candidates: group.candidates().len(),
            sizes: group.sizes().len(),
            runs: group.runs(),
            flop: group.flop(),
            memory_bytes: group.footprint().map(|footprint| footprint.bytes),
            axes: axes.collect(),
            steps: steps.collect(),
            final_args: group.final_args().map(|arguments| ArgumentCounts {
                bias_types: arguments.bias_types.len(),
                activations: arguments.activations.len(),
                factor_dims: arguments.factor_dims.len(),
                icache_flush: arguments.icache_flush.len(),
            }),
            custom_kernels: group.custom_kernels(),
        }
    }
}
