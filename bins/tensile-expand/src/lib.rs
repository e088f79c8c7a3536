//! `tensile-expand`: what a Tensile tuning config will try, without a GPU.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = tensile_expand::run(["tensile-expand", "../../fixtures/tensile/sgemm.yaml"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod candidates;
mod diff;
mod estimate;
mod from_log;
mod input;
mod json_rows;
mod narrow;
mod next;
mod prune;
mod screen;
mod selection;
mod sizes;
mod split;
mod status;
mod steps;
mod summary;
mod summary_data;
mod text;
mod units;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        None => summary::run(&cli.config.unwrap_or_default(), &cli.reading, cli.format),
        Some(Command::Candidates { config, reading, rows, columns }) => {
            candidates::print(&input::load(&config, &reading)?, &rows, columns)
        }
        Some(Command::Sizes { config, reading, rows }) => {
            sizes::print(&input::load(&config, &reading)?, &rows)
        }
        Some(Command::Steps { config, reading, format }) => {
            steps::print(&input::load(&config, &reading)?, format)
        }
        Some(Command::Diff { old, new, reading, format }) => {
            diff::run(&old, &new, &reading, format)
        }
        Some(Command::Screen(arguments)) => screen::run(&arguments),
        Some(Command::Prune(arguments)) => prune::run(&arguments),
        Some(Command::Narrow(arguments)) => narrow::run(&arguments),
        Some(Command::Estimate(arguments)) => estimate::run(&arguments),
        Some(Command::Split(arguments)) => split::run(&arguments),
        Some(Command::Status(arguments)) => status::run(&arguments),
        Some(Command::FromLog(arguments)) => from_log::run(&arguments),
    })
}
