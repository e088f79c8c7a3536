//! `perfcat`: queries, checks, edits and generates from the hip-tests catalog.

mod args;
mod check;
mod coverage;
mod edit;
mod git;
mod input;
mod list;
mod report;
mod show;

use std::path::Path;
use std::process::ExitCode;

use cli_common::{Failure, Result};
use hip_catalog::Catalog;
use hip_catalog::generate::{self, Build};
use indexmap::IndexMap;

use args::{Cli, Command, Header, ParamsFormat};

/// A fifth of the time of reading a catalog went to the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        None => list::run(&cli.list),
        Some(Command::Show { catalog, test, format }) => show::run(&catalog.load()?, &test, format),
        Some(Command::Summary { catalog, format }) => report::summary(&catalog.load()?, format),
        Some(Command::Coverage { catalog, ci_matrix, format }) => {
            coverage::run(&catalog, ci_matrix, format)
        }
        Some(Command::Diff(arguments)) => report::diff(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Disable(arguments)) => edit::disable(&arguments),
        Some(Command::Enable(arguments)) => edit::enable(&arguments),
        Some(Command::Header(arguments)) => header(&arguments),
        Some(Command::Params { catalog, format, output }) => {
            emit(&params(&catalog.load()?, format)?, output.as_deref())
        }
    })
}

fn header(arguments: &Header) -> Result {
    let Header { platform, os, arch, .. } = arguments;
    let mut build = Build::new(platform, os, arch.as_deref()).ok_or_else(|| {
        Failure::usage(format!(
            "a build for {platform} {os} needs `--arch`, such as `--arch gfx942`"
        ))
    })?;
    for unknown in build.unknown_words() {
        cli_common::warn(&format!("the header takes its words as they are: {unknown}"));
    }
    (build.asan, build.lacks) = (arguments.asan, arguments.lacks.clone());
    let catalog = arguments.catalog.load()?;
    input::warn_of_unknown_features(&catalog, &arguments.lacks);
    let write = if arguments.no_banner { generate::defines } else { generate::tag_header };
    let text = write(&catalog, &build);
    // The process is about to end, and freeing each test is a good part of its time.
    std::mem::forget(catalog);
    emit(&text, arguments.output.as_deref())
}

fn params(catalog: &Catalog, format: ParamsFormat) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Params<L, C> {
        levels: L,
        categories: C,
    }
    match format {
        ParamsFormat::Cpp => Ok(generate::parameter_header(catalog)),
        ParamsFormat::Json => cli_common::to_json(&Params {
            levels: IndexMap::<_, IndexMap<_, _>>::from_iter(
                catalog
                    .level_options()
                    .iter()
                    .map(|level| (level.name(), level.values().collect())),
            ),
            categories: IndexMap::<_, _>::from_iter(
                catalog.categories().iter().map(|category| (category.name(), category.levels())),
            ),
        }),
    }
}

fn emit(text: &str, output: Option<&Path>) -> Result {
    match output {
        Some(path) => cli_common::replace_file(path, text.as_bytes()),
        None => cli_common::print(text),
    }
}
