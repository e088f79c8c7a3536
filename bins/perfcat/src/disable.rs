//! `disable`: skipping tests.

use gfxspec_cli::Result;
use gfxspec_words::joined;
use hip_catalog::Test;
use hip_catalog::edit::{disable, mark_unsupported};

use crate::args::Disable;
use crate::{edit, input};

pub(crate) fn run(arguments: &Disable) -> Result {
    let Disable { edit: chosen, targets, unsupported, .. } = arguments;
    let reason = edit::reason(&arguments.reason)?;
    let state = if *unsupported { "unsupported" } else { "disabled" };
    let done = format!("{state} on {}", joined(targets, ", "));
    let skip = if *unsupported { mark_unsupported } else { disable };
    let catalog = edit::carry_out(&chosen.catalog, chosen.diff, &done, &mut |files| {
        skip(files, &chosen.names(), targets, reason)
    })?;

    input::warn_of_unlisted_gpus(targets);
    let skip_of = if *unsupported { Test::unsupported } else { Test::disabled };
    edit::remark_on_skips(targets, chosen.tests_in(&catalog)?.into_iter().map(skip_of));
    Ok(())
}
