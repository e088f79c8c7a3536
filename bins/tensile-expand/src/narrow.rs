//! `narrow`.

use std::path::PathBuf;

use gfxspec_cli::{Failure, Result};
use gfxspec_words::{counted, grouped};
use serde::Serialize;
use tensile_tune::narrow::{self, Narrowed, NarrowedGroup};
use tensile_tune::tensile_library::results::Results;

use crate::args::{ConfigFormat, Narrow};
use crate::{input, next, prune};

#[derive(Serialize)]
struct Report<'a> {
    groups: &'a [NarrowedGroup],
}

pub(crate) fn run(arguments: &Narrow) -> Result {
    let source = gfxspec_cli::read_source(&arguments.config)?;
    let mut options = input::options(&arguments.config, &arguments.reading)?;
    options.architectures.extend(arguments.arch);
    gfxspec_cli::accept(tensile_config::parse(&source, &options))?;
    let narrowed = if arguments.coarse {
        narrow::coarse(&source, &options, &arguments.hold)
    } else {
        narrow::by_results(&source, &options, &read(&arguments.results)?, arguments.margin)
    };
    let narrowed = narrowed.map_err(input::failure)?;

    match arguments.format {
        ConfigFormat::Json => gfxspec_cli::print_json(&Report { groups: &narrowed.groups })?,
        ConfigFormat::Text if arguments.diff => gfxspec_cli::print_diff(&source, &narrowed.text)?,
        ConfigFormat::Text => gfxspec_cli::print(source.as_saved(&narrowed.text))?,
    }
    warn(&narrowed, arguments);
    note_what_is_next(&narrowed, arguments);
    Ok(())
}

/// A file that cannot be read may hold a winner, so it ends the command.
fn read(paths: &[PathBuf]) -> Result<Results> {
    let mut results = Results::read(paths)?;
    for leftover in &results.leftovers {
        gfxspec_cli::warn(&leftover.to_string());
    }
    let faults = std::mem::take(&mut results.faults);
    let failures = faults.into_iter().map(|fault| input::failure(fault.into()).report());
    match failures.collect::<Vec<Failure>>().pop() {
        Some(failure) => Err(failure),
        None => Ok(results),
    }
}

fn warn(narrowed: &Narrowed, arguments: &Narrow) {
    for (group, size) in &narrowed.undecided {
        let lack = match size {
            Some(size) => format!("the results have no winner at {size}"),
            None => "it has no sizes".to_owned(),
        };
        gfxspec_cli::warn(&format!("{group} is left whole, since {lack}"));
    }
    prune::tell_of_what_stayed(&narrowed.kept_signs, narrowed.left);
    if !narrowed.without_kernel.is_empty() {
        gfxspec_cli::print_findings(&narrowed.without_kernel);
        if arguments.coarse {
            gfxspec_cli::warn(
                "put a value that survives first in each list, or `prune` the config",
            );
        }
    }
    if !narrowed.has_untried_values {
        gfxspec_cli::warn(
            "every value here was timed already; a second round is made from the whole config, not from the coarse one",
        );
    }
}

fn note_what_is_next(narrowed: &Narrowed, arguments: &Narrow) {
    let before: u128 = narrowed.groups.iter().map(|group| group.before).sum();
    let after: u128 = narrowed.groups.iter().map(|group| group.after).sum();
    let values = narrowed.groups.iter().flat_map(|group| group.dropped.values());
    gfxspec_cli::note(&format!(
        "dropped {}; {} of {} remain",
        counted(values.map(Vec::len).sum::<usize>(), "value"),
        grouped(after),
        counted(before, "candidate")
    ));

    let round = if arguments.coarse { "round1" } else { "round2" };
    let split = next::command(&format!("split {round}.yaml --shards N --out {round} --local"));
    gfxspec_cli::note(&format!("next, with the config saved and N GPUs: {split}"));
    if arguments.coarse {
        let whole = next::config(&arguments.config);
        let second = next::command(&format!("narrow {whole} --results round1"));
        gfxspec_cli::note(&format!("when that has run: {second}"));
    }
}
