//! `prune`.

use gfxspec_cli::Result;
use gfxspec_words::{counted, grouped, joined};
use tensile_tune::Span;
use tensile_tune::prune::{Pruning, prune};

use crate::args::Prune;
use crate::{input, text};

pub(crate) fn run(arguments: &Prune) -> Result {
    let source = gfxspec_cli::read_source(&arguments.config)?;
    let options = input::options(&arguments.config, &arguments.reading)?;
    let config = gfxspec_cli::accept(tensile_config::parse(&source, &options))?;
    let processor = arguments.gpu.processor(&config)?;
    let mut pruning = Pruning::default();
    pruning.drops_groups = arguments.drop_groups;
    pruning.budget = arguments.budget.unwrap_or(pruning.budget);
    let pruned = prune(&source, &options, processor, pruning).map_err(input::failure)?;

    text::note_unrun_rules(&config);
    for group in &pruned.dropped {
        gfxspec_cli::note(&format!("took out {group}, which has no kernel on {processor}"));
    }
    let remedy = if !arguments.drop_groups {
        "`screen` says why, and `--drop-groups` takes it out"
    } else if pruned.hopeless.len() == config.groups().len() {
        "without such groups the config would be empty"
    } else {
        "it holds the sign of the config's version, or an anchor that is named elsewhere"
    };
    for group in &pruned.hopeless {
        gfxspec_cli::warn(&format!(
            "{group} has no plausible candidate, and is left whole; {remedy}"
        ));
    }
    for group in &pruned.uncounted {
        gfxspec_cli::warn(&format!(
            "{group} could not be counted in {}, and is left whole; give a larger --budget",
            text::seconds(pruning.budget)
        ));
    }
    tell_of_what_stayed(&pruned.kept_signs, pruned.left);
    gfxspec_cli::note(&format!(
        "removed {} for {processor}; {} of {} remain",
        counted(pruned.removed, "value"),
        grouped(pruned.remaining),
        counted(config.candidate_count(), "candidate")
    ));
    if arguments.diff {
        return gfxspec_cli::print_diff(&source, &pruned.text);
    }
    gfxspec_cli::print(source.as_saved(&pruned.text))
}

/// Of the values that should have gone.
pub(crate) fn tell_of_what_stayed(kept_signs: &[Span], left: usize) {
    if !kept_signs.is_empty() {
        let lines = joined(kept_signs.iter().map(|sign| sign.line()), " and ");
        gfxspec_cli::note(&format!(
            "kept what shows the config's version, on line {lines}; with `--edition` that goes too"
        ));
    }
    if left > 0 {
        gfxspec_cli::warn(&format!(
            "left {} that an alias names, or that cannot be edited in place",
            counted(left, "value")
        ));
    }
}
