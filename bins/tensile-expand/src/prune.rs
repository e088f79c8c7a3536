//! `prune`.

use cli_common::Result;
use diagnostics::words::{counted, grouped};
use tensile_tune::prune::prune;

use crate::args::Prune;
use crate::{input, text};

pub(crate) fn run(arguments: &Prune) -> Result {
    let source = cli_common::read_source(&arguments.config)?;
    let options = input::options(&arguments.config, &arguments.reading)?;
    let config = cli_common::accept(tensile_config::parse(&source, &options))?;
    let processor = arguments.gpu.processor()?;
    let pruned = prune(&source, &options, processor).map_err(input::failure)?;

    if let Some(edition) = text::unrun_edition(&config) {
        cli_common::note(&format!(
            "the rules for the {edition} TensileLite were read in its source, not run"
        ));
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
    cli_common::note(&format!(
        "removed {}; {} of {} remain",
        counted(pruned.removed, "value"),
        grouped(pruned.remaining),
        counted(config.candidate_count(), "candidate")
    ));
    if arguments.diff {
        return cli_common::print_diff(&source, &pruned.text);
    }
    cli_common::print(source.as_saved(&pruned.text))
}
