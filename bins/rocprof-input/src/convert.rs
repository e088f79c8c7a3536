//! `convert`: the jobs in another format.

use gfxspec_cli::{Failure, Result};
use rocprofv3_schema::Format;

use crate::args::{Given, Jobs};

pub(crate) fn run(jobs: &Jobs, to: Format) -> Result {
    let options = jobs.options()?;
    // Only the list of jobs has to be readable: mending it may be why it is converted.
    let checked = match jobs.given() {
        Given::File(path) => {
            rocprofv3_schema::parse_for_converting(&gfxspec_cli::read_source(path)?, &options)
        }
        Given::CommandLine(_) => jobs.read(&options)?,
    };
    let (input, found) = checked.into_parts();
    gfxspec_cli::print_findings(&found);
    let Some(mut input) = input else { return Err(Failure::reported()) };
    for key in input.remove_flag_only_settings() {
        let flag = key.long_flag().unwrap_or(key.name());
        gfxspec_cli::warn(&format!(
            "no file can hold `{flag}`; go on passing it, beside `-i FILE`"
        ));
    }
    gfxspec_cli::print(input.write(to))
}
