//! `prune`.

use std::path::PathBuf;

use cli_common::{Failure, Result};
use diagnostics::Source;
use diagnostics::words::{counted, grouped};

use crate::args::{Gpu, Reading};
use crate::failure;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The config, or `-` for standard input
    config: PathBuf,
    #[command(flatten)]
    gpu: Gpu,
    #[command(flatten)]
    reading: Reading,
    /// Print the change, and not the whole config
    #[arg(long)]
    diff: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let source = cli_common::read_source(&arguments.config)?;
    let options = crate::options(&arguments.config, &arguments.reading)?;
    let before = cli_common::accept(tensile_config::parse(&source, &options))?;
    let pruned = tensile_tune::prune::prune(&source, &options, arguments.gpu.processor()?)
        .map_err(failure)?;
    let after = tensile_config::parse(&Source::new(source.path(), pruned.text.as_str()), &options);
    let after = after.into_result().map_err(|found| Failure::findings(&found))?;

    if before.edition() == Some(tensile_config::Edition::Y2026) {
        cli_common::note("the rules for the 2026 TensileLite were read in its source, not run");
    }
    for group in &pruned.hopeless {
        cli_common::warn(&format!(
            "{group} has no plausible candidate, and is left whole; `screen` says why"
        ));
    }
    if pruned.left > 0 {
        cli_common::warn(&format!(
            "left {} that an alias names, or that cannot be edited in place",
            counted(pruned.left, "value")
        ));
    }
    let (removed, remaining) = (counted(pruned.removed, "value"), grouped(after.candidate_count()));
    cli_common::note(&format!(
        "removed {removed}; {remaining} of {} remain",
        counted(before.candidate_count(), "candidate")
    ));
    if arguments.diff {
        return cli_common::print_diff(&source, &pruned.text);
    }
    cli_common::print(source.as_saved(&pruned.text))
}
