//! `show`: each job, with why it collects what it does.

use std::ops::RangeInclusive;

use gfxspec_cli::{Failure, Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, joined};
use indexmap::IndexMap;
use rocprofv3_schema::{CounterGroup, Domain, Input, Job, Options, Run, TraceState, Value};
use serde::Serialize;

use crate::args::Jobs;

/// The keys that the overview and the table of domains already account for.
const SHOWN_ELSEWHERE: [&str; 11] = [
    "kernel_exclude_regex",
    "kernel_include_regex",
    "kernel_iteration_range",
    "output_directory",
    "output_file",
    "output_format",
    "pc_sampling_interval",
    "pc_sampling_method",
    "pc_sampling_unit",
    "pmc",
    "pmc_groups",
];

#[derive(Serialize)]
struct Report<'a> {
    jobs: Vec<ShownJob<'a>>,
}

#[derive(Serialize)]
struct ShownJob<'a> {
    index: usize,
    runs: bool,
    settings: IndexMap<&'static str, &'a Value>,
    ignored_keys: Vec<&'a str>,
    #[serde(flatten)]
    run: Option<ShownRun>,
}

#[derive(Serialize)]
struct ShownRun {
    output_directory: String,
    traces: Vec<Domain>,
    counter_groups: Vec<CounterGroup>,
    kernel_iterations: Vec<[u64; 2]>,
}

pub(crate) fn run(jobs: &Jobs, format: ReportFormat) -> Result {
    let options = jobs.options()?;
    let (input, found) = jobs.read(&options)?.into_parts();
    gfxspec_cli::print_findings(&found);
    let Some(input) = input else { return Err(Failure::reported()) };
    gfxspec_cli::print_report(format, &report(&input), || page(&input, &options))?;
    if found.has_errors() {
        return Err(Failure::reported());
    }
    Ok(())
}

fn report(input: &Input) -> Report<'_> {
    let mut jobs = Vec::new();
    for (position, run) in input.run_of_each_job().into_iter().enumerate() {
        let job = &input.jobs()[position];
        jobs.push(ShownJob {
            index: position + 1,
            runs: run.is_some(),
            settings: job.settings().map(|(key, value)| (key.name(), value)).collect(),
            ignored_keys: job.ignored_keys().collect(),
            run: run.map(shown_run),
        });
    }
    Report { jobs }
}

fn shown_run(run: Run<'_>) -> ShownRun {
    let job = run.job();
    let iterations = job.kernel_filter().iterations;
    ShownRun {
        output_directory: run.output_directory(),
        traces: job.traces(),
        counter_groups: job.counter_groups(),
        kernel_iterations: iterations.iter().map(|range| [*range.start(), *range.end()]).collect(),
    }
}

fn page(input: &Input, options: &Options) -> Page {
    let jobs = counted(input.jobs().len(), "job");
    let starts = match input.runs().len() {
        0 => "never starts the application".to_owned(),
        1 => "starts the application once".to_owned(),
        times => format!("starts the application {times} times"),
    };
    let mut page = Page::new();
    page.line(format!("{jobs}: rocprofv3 {} {starts}.", input.version()));
    for (position, run) in input.run_of_each_job().into_iter().enumerate() {
        let job = &input.jobs()[position];
        let mut title = format!("Job {}", position + 1);
        if !job.span().source().is_command_line() {
            title += &format!(", line {}", job.span().line());
        }
        page.heading(title);
        match run {
            Some(run) => page.table(overview(run, options)).gap().table(domains(job)),
            None => page.line("Dropped: of several jobs, only those with `pmc` run."),
        };
    }
    page
}

fn overview(run: Run<'_>, options: &Options) -> Table {
    let job = run.job();
    let mut table = Table::of_fields();
    table.field("writes", destination(run));
    add_counters(&mut table, job, options);

    let filter = job.kernel_filter();
    add_unless_empty(&mut table, "kernels that match", &filter.include.unwrap_or_default());
    add_unless_empty(&mut table, "but not", &filter.exclude.unwrap_or_default());
    let iterations = joined(filter.iterations.iter().map(range_text), ", ");
    add_unless_empty(&mut table, "iterations", &iterations);
    if let Some(sampling) = job.pc_sampling() {
        let text = format!("{}, every {} of {}", sampling.method, sampling.interval, sampling.unit);
        table.field("PC sampling", text);
    }
    if job.thread_trace().is_some() {
        table.field("thread trace", "on");
    }
    add_unless_empty(&mut table, "other settings", &other_settings(job));
    add_unless_empty(&mut table, "ignored keys", &joined(job.ignored_keys(), ", "));
    table
}

fn add_unless_empty(table: &mut Table, label: &str, value: &str) {
    if !value.is_empty() {
        table.field(label, value);
    }
}

fn destination(run: Run<'_>) -> String {
    let output = run.job().output();
    let formats =
        if output.formats.is_empty() { "rocpd".to_owned() } else { joined(&output.formats, ", ") };
    let directory = run.output_directory();
    match output.file {
        Some(file) => format!("{formats} to {directory}, named {file}"),
        None => format!("{formats} to {directory}"),
    }
}

fn add_counters(table: &mut Table, job: &Job, options: &Options) {
    let definitions = job.definitions(&options.counters());
    let groups = job.counter_groups();
    for (position, group) in groups.iter().enumerate() {
        let label = if groups.len() > 1 {
            format!("counters, turn {}", position + 1)
        } else {
            "counters".to_owned()
        };
        table.field(&label, joined(group.words(), " "));
        for processor in options.processors() {
            let Some(counters) = definitions.table(processor) else { continue };
            let usage = counters.usage(group.words().iter().map(|word| word.name()));
            table.field(&format!("  slots on {processor}"), joined(usage, ", "));
        }
    }
}

fn range_text(range: &RangeInclusive<u64>) -> String {
    if range.start() == range.end() {
        return range.start().to_string();
    }
    format!("{}-{}", range.start(), range.end())
}

fn other_settings(job: &Job) -> String {
    let mut others = Vec::new();
    for (key, value) in job.settings() {
        let name = key.name();
        if !SHOWN_ELSEWHERE.contains(&name) && !name.ends_with("_trace") {
            others.push(format!("{name}: {value}"));
        }
    }
    others.join(", ")
}

fn domains(job: &Job) -> Table {
    let mut table = Table::new(["domain", "traced", "why"]);
    let mut untouched = 0;
    for state in job.trace_states() {
        if state.through.is_none() && state.set_by.is_none() {
            untouched += 1;
            continue;
        }
        let traced = if state.is_on { "yes" } else { "no" };
        table.row([state.domain.name(), traced, &why(&state)]);
    }
    if !table.is_empty() && untouched > 0 {
        table.row([counted(untouched, "other").as_str(), "no", "nothing switches them on"]);
    }
    table
}

fn why(state: &TraceState) -> String {
    let mut reasons = Vec::new();
    if let Some(aggregate) = state.through {
        reasons.push(format!("on through `{aggregate}`"));
    }
    if let Some(key) = &state.set_by {
        let switched = if state.is_on { "on" } else { "off" };
        let mut reason = format!("{switched} by line {}", key.span().line());
        if key.span().source().is_command_line() {
            reason = format!("{switched} by `{}`", key.span().text());
        } else if **key != state.domain.key() {
            reason += &format!(", which sets `{key}`");
        }
        reasons.push(reason);
    }
    reasons.join("; ")
}
