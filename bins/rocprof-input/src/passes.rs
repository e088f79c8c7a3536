//! `passes`: dividing counters, or the jobs of a file.

use std::path::Path;

use gfxspec_cli::{Failure, Page, ReportFormat, Result, Table};
use gfxspec_words::{counted, joined};
use hwcounters::{CounterTable, Split, SplitError};
use rocprofv3_schema::{DivideError, Format, Input, Job, Options};
use serde::Serialize;

use crate::args::Passes;
use crate::input::tables;

#[derive(Serialize)]
struct Report<'a> {
    pass_count: usize,
    passes: &'a [Vec<&'a str>],
    minimal: bool,
}

pub(crate) fn run(arguments: &Passes) -> Result {
    let path = arguments.input.as_deref().unwrap_or(Path::new("."));
    let options = arguments.reading.options(path, &arguments.arch)?;
    let together: Vec<Vec<&str>> = arguments.together.iter().map(|group| names_in(group)).collect();
    if arguments.input.is_some() {
        return divide_file(path, &together, &options, arguments.format);
    }
    let definitions = options.counters();
    let tables = tables(&definitions, &arguments.arch)?;

    let names: Vec<&str> = arguments.names.iter().flat_map(|word| names_in(word)).collect();
    let split = hwcounters::split_together(&tables, &names, &together).map_err(failure)?;
    if arguments.format == ReportFormat::Yaml {
        let version = options.version;
        let jobs = split.passes.iter().map(|pass| Job::new(version).with_counters(pass.clone()));
        return gfxspec_cli::print(Input::new(version, jobs).write(Format::Yaml));
    }
    let report =
        Report { pass_count: split.passes.len(), passes: &split.passes, minimal: split.is_minimal };
    gfxspec_cli::print_report(arguments.format, &report, || page(&split, &tables))
}

fn names_in(word: &str) -> Vec<&str> {
    word.split([',', ' ']).filter(|name| !name.is_empty()).collect()
}

fn failure(error: SplitError) -> Failure {
    match error {
        // Here the fault lies with `--arch`, and not with the counters.
        SplitError::UnknownSlots { .. } => Failure::usage(error),
        SplitError::Unknown { counters, .. } => {
            for counter in counters {
                gfxspec_cli::error(&counter.to_string());
            }
            Failure::reported()
        }
        _ => Failure::input(error),
    }
}

fn page(split: &Split<'_>, tables: &[CounterTable<'_>]) -> Page {
    let passes = counted(split.passes.len(), "pass");
    let processors = joined(tables.iter().map(|table| table.processor()), ", ");
    let certainty = if split.is_minimal {
        "the fewest possible"
    } else {
        "perhaps not the fewest: there are too many ways to try them all"
    };
    let mut page = Page::new();
    page.line(format!("{passes} on {processors}, {certainty}."));
    for (position, names) in split.passes.iter().enumerate() {
        let mut fields = Table::of_fields();
        fields.field("pmc:", names.join(" "));
        for table in tables {
            let usage = table.usage(names.iter().copied());
            fields.field(table.processor().name(), joined(usage, ", "));
        }
        page.heading(format!("Pass {}", position + 1)).table(fields);
    }
    page
}

fn divide_file(
    path: &Path,
    together: &[Vec<&str>],
    options: &Options,
    format: ReportFormat,
) -> Result {
    let source = gfxspec_cli::read_source(path)?;
    let input = gfxspec_cli::accept(rocprofv3_schema::parse_for_dividing(&source, options))?;
    require_counter_data(&input, options)?;
    let format = match format {
        ReportFormat::Json => Format::Json,
        ReportFormat::Yaml => Format::Yaml,
        ReportFormat::Text => input.format(),
        _ => {
            return Err(Failure::usage(
                "with `--input` the result is an input file: use `--format text`, `json` or `yaml`",
            ));
        }
    };
    let divided = match input.divided_keeping(together, format, options) {
        Ok(divided) => divided,
        Err(DivideError::Split(error)) => return Err(failure(error)),
        Err(error) => {
            if let DivideError::Refused(found) = &error {
                gfxspec_cli::print_in_full(found);
            }
            return Err(Failure::input(error));
        }
    };
    if divided == input {
        gfxspec_cli::note("every job fits as it is");
    } else {
        let before = counted(input.counter_group_count(), "counter list");
        gfxspec_cli::note(&format!("{before} became {}", divided.counter_group_count()));
    }
    gfxspec_cli::print(divided.write(format))
}

/// Fails for a GPU that has no table, unless the file's `extra_counters` stand in for one.
fn require_counter_data(input: &Input, options: &Options) -> Result {
    let definitions = options.counters();
    for target in &options.architectures {
        let processors = target.processors();
        if !processors.iter().all(|&each| input.defines_its_counters(&definitions, each)) {
            tables(&definitions, std::slice::from_ref(target))?;
        }
    }
    Ok(())
}
