//! `tensile-expand`: what a Tensile tuning config will try, without a GPU.

mod args;
mod candidates;
mod diff;
mod from_log;
mod prune;
mod screen;
mod selection;
mod sizes;
mod split;
mod summary;
mod units;

use std::path::Path;
use std::process::ExitCode;

use cli_common::{Failure, Result};
use tensile_config::{Config, Options, PlanGraph};

use args::{Cli, Command, GraphFormat, Reading};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        None => {
            let path = cli.config.unwrap_or_default();
            summary::print(&path, &load(&path, &cli.reading)?, cli.format)
        }
        Some(Command::Candidates { config, reading, rows, columns }) => {
            candidates::print(&load(&config, &reading)?, &rows, columns)
        }
        Some(Command::Sizes { config, reading, rows }) => {
            sizes::print(&load(&config, &reading)?, &rows)
        }
        Some(Command::Steps { config, reading, format }) => {
            let graph = PlanGraph::of(&load(&config, &reading)?);
            cli_common::print(match format {
                GraphFormat::Text => graph.to_text(),
                GraphFormat::Dot => graph.to_dot(),
                GraphFormat::Mermaid => graph.to_mermaid(),
            })
        }
        Some(Command::Diff { old, new, reading, format }) => {
            // Both are read first, so that the faults of one do not hide the other's.
            let (old, new) = (load(&old, &reading), load(&new, &reading));
            diff::print(&old?, &new?, format)
        }
        Some(Command::Screen(arguments)) => screen::run(&arguments),
        Some(Command::Prune(arguments)) => prune::run(&arguments),
        Some(Command::Split(arguments)) => split::run(&arguments),
        Some(Command::FromLog(arguments)) => from_log::run(&arguments),
    })
}

/// How to read the config at `path`: by its settings, overridden by the flags.
fn options(path: &Path, reading: &Reading) -> Result<Options> {
    let settings = settings::for_path(path)?;
    let mut options = Options::default();
    (options.dialect, options.edition) = settings.tensile(reading.dialect, reading.edition)?;
    if reading.table.is_some() {
        // Like the other two flags, it overrides the settings.
        options.dialect = reading.dialect;
        options.edition = reading.edition;
        options.table.clone_from(&reading.table);
    }
    if let Some(conflict) = options.conflict() {
        return Err(Failure::usage(conflict));
    }
    options.sizes = reading.sizes.as_deref().map(cli_common::read_source).transpose()?;
    Ok(options)
}

fn failure(error: tensile_tune::Error) -> Failure {
    match error {
        tensile_tune::Error::Broken(found) => Failure::findings(&found),
        tensile_tune::Error::NeedsLite => Failure::input(error),
        other => Failure::usage(other),
    }
}

fn load(path: &Path, reading: &Reading) -> Result<Config> {
    let options = options(path, reading)?;
    let config =
        cli_common::accept(tensile_config::parse(&cli_common::read_source(path)?, &options))?;
    if options.sizes.is_some() && !config.is_two_file() {
        return Err(Failure::usage(
            "`--sizes` is for the two-file format, which has `ProblemType` at the top level",
        ));
    }
    match config.convolutions().first() {
        Some(place) => {
            Err(Failure::input(format!("{place}: convolution problems cannot be expanded")))
        }
        None => Ok(config),
    }
}
