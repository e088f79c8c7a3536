//! `cargo xtask`: the workspace's chores.

mod bench;
mod codegen;
mod wheel;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use gfxspec_cli::{Failure, FindingsFormat, Result};
use repo_check::Checker;

/// The workspace's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
enum Task {
    /// Check every config file below some folders, as `gfxspec check` does. In fixtures/ a warning fails too
    Validate {
        /// Files and folders
        #[arg(value_name = "PATH", default_value = "fixtures")]
        paths: Vec<PathBuf>,
    },
    /// Write the generated pages of docs/
    Codegen {
        /// Write nothing, and fail if a page is out of date
        #[arg(long)]
        check: bool,
    },
    /// Measure speed and memory, as ratios within one run
    Bench(bench::Arguments),
    /// Build the wheel that holds every binary, into target/wheels
    Wheel,
}

fn main() -> ExitCode {
    gfxspec_cli::run(std::env::args_os(), |task: Task| match task {
        Task::Validate { paths } => validate(&paths),
        Task::Codegen { check } => codegen::run(check),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Wheel => wheel::run(),
    })
}

fn validate(paths: &[PathBuf]) -> Result {
    let settings = gfxspec_settings::discover()?;
    let report = Checker::check_tree(paths, |_| {}, |_, _| ())?;
    gfxspec_cli::conclude_check(
        &report.diagnostics,
        &report.unreadable,
        FindingsFormat::Text,
        &report,
    )?;

    let Ok(fixtures) = settings.root.join("fixtures").canonicalize() else { return Ok(()) };
    for finding in &report.diagnostics {
        let Ok(file) = finding.span().source().path().canonicalize() else { continue };
        if file.starts_with(&fixtures) {
            let message = "the fixtures are the docs' examples, so they may draw no warning";
            return Err(Failure::input(message));
        }
    }
    Ok(())
}

/// Where cargo builds.
fn target_folder() -> PathBuf {
    match std::env::var_os("CARGO_TARGET_DIR") {
        Some(folder) => PathBuf::from(folder),
        None => workspace_root().join("target"),
    }
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
