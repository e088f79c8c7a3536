//! Reading the config that a command is given.

use std::path::Path;

use gfxspec_cli::{Failure, Result};
use tensile_config::{Config, Options, Source};
use tensile_tune::Error;
use tensile_tune::tensile_library::results::ResultsError;

use crate::args::Reading;

/// How to read the config at `path`: by its settings, overridden by the flags.
pub(crate) fn options(path: &Path, reading: &Reading) -> Result<Options> {
    let settings = gfxspec_settings::for_path(path)?;
    let mut options = Options::default();
    if reading.table.is_some() {
        // A table names its version, so it overrides the settings as the other two flags do.
        options.dialect = reading.dialect;
        options.edition = reading.edition;
        options.table.clone_from(&reading.table);
    } else {
        (options.dialect, options.edition) = settings.tensile(reading.dialect, reading.edition)?;
    }
    if let Some(conflict) = options.conflict() {
        return Err(Failure::usage(conflict));
    }
    if let Some(path) = &reading.sizes {
        options.sizes = Some(gfxspec_cli::read_source(path)?);
    }
    Ok(options)
}

/// Prints the config's findings, and gives it unless it cannot be expanded.
pub(crate) fn load(path: &Path, reading: &Reading) -> Result<Config> {
    let options = options(path, reading)?;
    expand(&gfxspec_cli::read_source(path)?, &options)
}

/// The same for a text that is read already.
pub(crate) fn expand(source: &Source, options: &Options) -> Result<Config> {
    let config = gfxspec_cli::accept(tensile_config::parse(source, options))?;
    if options.sizes.is_some() && !config.is_two_file() {
        return Err(Failure::usage(
            "`--sizes` is for the two-file format, which has `ProblemType` at the top level",
        ));
    }
    if let Some(place) = config.convolutions().first() {
        return Err(Failure::input(format!("{place}: convolution problems cannot be expanded")));
    }
    Ok(config)
}

/// The exit status for what `tensile-tune` cannot work on.
pub(crate) fn failure(error: Error) -> Failure {
    match error {
        Error::Broken(found) | Error::Results(ResultsError::Broken(found)) => {
            Failure::findings(&found)
        }
        Error::Results(ResultsError::Unreadable(_)) => Failure::usage(error),
        Error::NeedsLite
        | Error::NoResults { .. }
        | Error::Results(_)
        | Error::NothingToCalibrateBy(_) => Failure::input(error),
        other => Failure::usage(other),
    }
}
