//! `convert`: the jobs in another format.

use gfxspec_cli::{Failure, Result};
use rocprofv3_schema::Format;

use crate::args::File;

pub(crate) fn run(file: &File, to: Format) -> Result {
    let options = file.options()?;
    let source = gfxspec_cli::read_source(&file.path)?;
    // Only the list of jobs has to be readable: mending it may be why it is converted.
    let (input, found) = rocprofv3_schema::parse_for_converting(&source, &options).into_parts();
    gfxspec_cli::print_findings(&found);
    let Some(input) = input else { return Err(Failure::reported()) };
    gfxspec_cli::print(input.write(to))
}
