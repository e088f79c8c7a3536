//! `passes`: dividing counters, or the jobs of a file.

use std::path::Path;

use cli_common::{Failure, Page, ReportFormat, Result};
use diagnostics::words::{counted, joined};
use diagnostics::{Checked, Source};
use hwcounters::{Split, Table};
use rocprofv3_schema::{Format, Options};
use serde::Serialize;

use crate::args::Passes;
use crate::counters::tables;

#[derive(Serialize)]
struct Report<'a> {
    pass_count: usize,
    passes: &'a [Vec<&'a str>],
    minimal: bool,
}

pub(crate) fn run(arguments: &Passes) -> Result {
    let input = arguments.input.as_deref().unwrap_or(Path::new("."));
    let mut options = arguments.reading.options(input)?;
    options.architectures.clone_from(&arguments.arch);
    let tables = tables(&options.counters, &arguments.arch)?;
    if let Some(unknown) = tables.iter().find(|table| !table.knows_slots()) {
        return Err(Failure::usage(format!(
            "the slots of {} are not known, so passes cannot be worked out for it",
            unknown.processor()
        )));
    }
    if let Some(path) = &arguments.input {
        return divide_file(path, &options, arguments.format);
    }
    let names: Vec<&str> = arguments
        .names
        .iter()
        .flat_map(|word| word.split([',', ' ']))
        .filter(|name| !name.is_empty())
        .collect();
    let split = hwcounters::split(&tables, &names).map_err(Failure::input)?;
    let report =
        Report { pass_count: split.passes.len(), passes: &split.passes, minimal: split.is_minimal };
    cli_common::print_report(arguments.format, &report, || page(&split, &tables))
}

fn page(split: &Split<'_>, tables: &[Table<'_>]) -> Page {
    let mut page = Page::new();
    let certainty = if split.is_minimal {
        "the fewest possible"
    } else {
        "perhaps not the fewest: there are too many ways to try them all"
    };
    page.line(format!(
        "{} on {}, {certainty}.",
        counted(split.passes.len(), "pass"),
        joined(tables.iter().map(|table| table.processor()), ", ")
    ));
    for (number, names) in (1..).zip(&split.passes) {
        let mut fields = cli_common::Table::of_fields();
        fields.field("pmc:", names.join(" "));
        for table in tables {
            fields
                .field(table.processor().name(), joined(table.usage(names.iter().copied()), ", "));
        }
        page.heading(format!("Pass {number}")).table(fields);
    }
    page
}

fn divide_file(path: &Path, options: &Options, format: ReportFormat) -> Result {
    // Overfull blocks are what is to be mended, so the file is first read for no GPU in particular.
    let mut for_any_gpu = options.clone();
    for_any_gpu.architectures.clear();
    let (input, mut found) = crate::read(path, &for_any_gpu)?.into_parts();
    found.retain(|finding| finding.rule() != &rocprofv3_schema::rules::OVERFULL_BLOCK);
    let input = cli_common::accept(Checked::new(input, found))?;
    let fitted = input
        .with_fitting_passes(&options.counters, &options.processors())
        .map_err(Failure::input)?;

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
    let text = fitted.write(format);
    let name = format!("<result>.{}", if format == Format::Text { "txt" } else { format.name() });
    let (_, found) = crate::parse(&Source::new(name, text.as_str()), options).into_parts();
    if cli_common::refuse_errors(found).is_err() {
        return Err(Failure::input(
            "the counters can be divided, but rocprofv3 would refuse the result",
        ));
    }
    cli_common::note(&match fitted == input {
        true => "every job fits as it is".to_owned(),
        false => {
            format!("{} became {}", counted(groups_in(&input), "counter list"), groups_in(&fitted))
        }
    });
    cli_common::print(text)
}

fn groups_in(input: &rocprofv3_schema::Input) -> usize {
    input.jobs().iter().map(|job| job.counter_groups().len()).sum()
}
