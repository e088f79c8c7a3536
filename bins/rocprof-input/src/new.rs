//! `new`: an input file for a question.

use gfxspec_cli::{Failure, Result};
use rocprofv3_schema::{TopicError, input_for};

use crate::args::New;
use crate::input::tables;

pub(crate) fn run(arguments: &New) -> Result {
    let mut options = arguments.install.options(&gfxspec_settings::discover()?)?;
    options.architectures.clone_from(&arguments.arch);
    if arguments.topics.iter().any(|topic| topic.takes_counters()) {
        tables(&options.counters(), &arguments.arch)?;
    } else if arguments.kernel.is_some() {
        gfxspec_cli::warn("--kernel is left out: it limits counting, and never a timeline");
    }
    match input_for(&arguments.topics, arguments.kernel.as_deref(), &options) {
        Ok(text) => gfxspec_cli::print(text),
        Err(TopicError::Refused(found)) => {
            gfxspec_cli::print_in_full(&found);
            Err(Failure::usage("rocprofv3 would not do what that file says, so it is not printed"))
        }
        Err(error) => Err(Failure::input(error)),
    }
}
