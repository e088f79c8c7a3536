//! `prune`.

use gfxspec_cli::Result;
use gfxspec_words::{counted, grouped};
use tensile_tune::prune::prune;

use crate::args::Prune;
use crate::{input, text};

pub(crate) fn run(arguments: &Prune) -> Result {
    let source = gfxspec_cli::read_source(&arguments.config)?;
    let options = input::options(&arguments.config, &arguments.reading)?;
    let config = gfxspec_cli::accept(tensile_config::parse(&source, &options))?;
    let processor = arguments.gpu.processor()?;
    let pruned = prune(&source, &options, processor).map_err(input::failure)?;

    if let Some(edition) = text::unrun_edition(&config) {
        gfxspec_cli::note(&format!(
            "the rules for the {edition} TensileLite were read in its source, not run"
        ));
    }
    for group in &pruned.hopeless {
        gfxspec_cli::warn(&format!(
            "{group} has no plausible candidate, and is left whole; `screen` says why"
        ));
    }
    if pruned.left > 0 {
        gfxspec_cli::warn(&format!(
            "left {} that an alias names, or that cannot be edited in place",
            counted(pruned.left, "value")
        ));
    }
    gfxspec_cli::note(&format!(
        "removed {}; {} of {} remain",
        counted(pruned.removed, "value"),
        grouped(pruned.remaining),
        counted(config.candidate_count(), "candidate")
    ));
    if arguments.diff {
        return gfxspec_cli::print_diff(&source, &pruned.text);
    }
    gfxspec_cli::print(source.as_saved(&pruned.text))
}
