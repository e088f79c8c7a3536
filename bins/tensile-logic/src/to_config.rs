//! `to-config`.

use gfxspec_cli::{Failure, Result};
use tensile_library::Options;
use tensile_library::files::File;
use tensile_library::to_config::{ConfigError, to_config};

use crate::args::{ConfigFormat, ToConfig};
use crate::input;

pub(crate) fn run(arguments: &ToConfig) -> Result {
    let logic = File::named(&arguments.file).read(&Options::QUERY).map_err(input::failure)?;
    let logic = logic.ok_or_else(Failure::reported)?;
    let config = to_config(&logic, arguments.solution).map_err(|error| match error {
        ConfigError::NoSuchSolution(..) => Failure::usage(error),
        _ => Failure::input(error),
    })?;
    match arguments.format {
        ConfigFormat::Text => gfxspec_cli::print(&config.text)?,
        ConfigFormat::Json => gfxspec_cli::print_json(&config)?,
    }
    if config.has_stand_in_size {
        gfxspec_cli::warn(
            "no single size leads to this solution, so a size of ones stands in; write your own",
        );
    }
    // It is printed even so, for the findings' lines to be looked up and mended.
    gfxspec_cli::refuse_errors(config.findings)
}
