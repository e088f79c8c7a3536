//! `show`: each job, with why it collects what it does.

use cli_common::{Failure, Page, ReportFormat, Result, Table};
use diagnostics::words::{counted, joined};
use indexmap::IndexMap;
use rocprofv3_schema::{CounterGroup, Domain, Input, Job, Options, Run, TraceState, Value};
use serde::Serialize;

use crate::args::File;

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

pub(crate) fn run(file: &File, format: ReportFormat) -> Result {
    let options = file.options()?;
    let (input, found) = crate::read(&file.path, &options)?.into_parts();
    cli_common::print_findings(&found);
    let input = input.ok_or_else(Failure::reported)?;
    let mut runs = input.runs().into_iter().peekable();
    let jobs: Vec<_> = (1..)
        .zip(input.jobs())
        .map(|(index, job)| (index, job, runs.next_if(|run| run.index() == index)))
        .collect();
    let shown: Vec<_> =
        jobs.iter().map(|&(index, job, run)| ShownJob::of(index, job, run)).collect();
    cli_common::print_report(format, &IndexMap::from([("jobs", shown)]), || {
        page(&input, &jobs, &options)
    })?;
    if found.has_errors() { Err(Failure::reported()) } else { Ok(()) }
}

impl<'a> ShownJob<'a> {
    fn of(index: usize, job: &'a Job, run: Option<Run<'_>>) -> Self {
        Self {
            index,
            runs: run.is_some(),
            settings: job.settings().map(|(key, value)| (key.name(), value)).collect(),
            ignored_keys: job.ignored_keys().collect(),
            run: run.map(|run| ShownRun {
                output_directory: run.output_directory(),
                traces: job.traces(),
                counter_groups: job.counter_groups(),
                kernel_iterations: job
                    .kernel_filter()
                    .iterations
                    .into_iter()
                    .map(|range| [*range.start(), *range.end()])
                    .collect(),
            }),
        }
    }
}

fn page(input: &Input, jobs: &[(usize, &Job, Option<Run<'_>>)], options: &Options) -> Page {
    let mut page = Page::new();
    let starts = match input.runs().len() {
        0 => "never starts the application".to_owned(),
        1 => "starts the application once".to_owned(),
        times => format!("starts the application {times} times"),
    };
    page.line(format!("{}: rocprofv3 {} {starts}.", counted(jobs.len(), "job"), input.version()));
    for (index, job, run) in jobs {
        page.heading(format!("Job {index}, line {}", job.span().line()));
        match run {
            Some(run) => page.table(overview(run, options)).gap().table(domains(job)),
            None => page.line("Dropped: of several jobs, only those with `pmc` run."),
        };
    }
    page
}

fn overview(run: &Run<'_>, options: &Options) -> Table {
    let job = run.job();
    let (output, filter, groups) = (job.output(), job.kernel_filter(), job.counter_groups());
    let mut table = Table::of_fields();
    let formats =
        if output.formats.is_empty() { "rocpd".to_owned() } else { joined(&output.formats, ", ") };
    let file = output.file.map(|file| format!(", named {file}")).unwrap_or_default();
    table.field("writes", format!("{formats} to {}{file}", run.output_directory()));
    for (number, group) in (1..).zip(&groups) {
        table.field(
            &if groups.len() > 1 {
                format!("counters, turn {number}")
            } else {
                "counters".to_owned()
            },
            joined(group.words(), " "),
        );
        for counters in options
            .processors()
            .into_iter()
            .filter_map(|processor| options.counters.table(processor))
        {
            let usage = counters.usage(group.words().iter().map(|word| word.name()));
            table.field(&format!("  slots on {}", counters.processor()), joined(usage, ", "));
        }
    }
    let range = |range: &std::ops::RangeInclusive<u64>| {
        if range.start() == range.end() {
            range.start().to_string()
        } else {
            format!("{}-{}", range.start(), range.end())
        }
    };
    let optional = [
        ("kernels that match", filter.include),
        ("but not", filter.exclude),
        ("iterations", Some(joined(filter.iterations.iter().map(range), ", "))),
        (
            "PC sampling",
            job.pc_sampling().map(|sampling| {
                format!("{}, every {} of {}", sampling.method, sampling.interval, sampling.unit)
            }),
        ),
        ("thread trace", job.thread_trace().map(|_| "on".to_owned())),
        ("other settings", Some(other_settings(job))),
        ("ignored keys", Some(joined(job.ignored_keys(), ", "))),
    ];
    for (label, value) in optional {
        value.filter(|value| !value.is_empty()).map(|value| table.field(label, value));
    }
    table
}

fn other_settings(job: &Job) -> String {
    let others = job.settings().filter(|(key, _)| {
        !SHOWN_ELSEWHERE.contains(&key.name()) && !key.name().ends_with("_trace")
    });
    joined(others.map(|(key, value)| format!("{}: {value}", key.name())), ", ")
}

fn domains(job: &Job) -> Table {
    let (touched, untouched): (Vec<_>, Vec<_>) = job
        .trace_states()
        .into_iter()
        .partition(|state| state.through.is_some() || state.set_by.is_some());
    let mut table = Table::new(["domain", "traced", "why"]);
    for state in &touched {
        table.row([state.domain.name(), if state.is_on { "yes" } else { "no" }, &why(state)]);
    }
    if !touched.is_empty() && !untouched.is_empty() {
        table.row([counted(untouched.len(), "other").as_str(), "no", "nothing switches them on"]);
    }
    table
}

fn why(state: &TraceState) -> String {
    let through = state.through.map(|aggregate| format!("on through `{aggregate}`"));
    let set_by = state.set_by.as_ref().map(|(key, span)| {
        let other_key = if *key == state.domain.key() {
            String::new()
        } else {
            format!(", which sets `{key}`")
        };
        format!("{} by line {}{other_key}", if state.is_on { "on" } else { "off" }, span.line())
    });
    joined(through.into_iter().chain(set_by), "; ")
}
