//! `disable`: skipping tests.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::joined;
use hip_catalog::edit::{disable, mark_unsupported};

use crate::args::Disable;
use crate::edit::{carry_out, named_tests};

pub(crate) fn run(arguments: &Disable) -> Result {
    let reason = arguments.reason.trim();
    if reason.is_empty() {
        return Err(Failure::usage(
            "`--reason` is empty; say why, with a ticket: 'ROCM-1234 hangs'",
        ));
    }
    let targets = &arguments.edit.targets;
    let state = if arguments.unsupported { "unsupported" } else { "disabled" };
    let done = format!("{state} on {}", joined(targets, ", "));
    let catalog = carry_out(&arguments.edit, &done, &|files, tests| {
        if arguments.unsupported {
            mark_unsupported(files, tests, targets, reason)
        } else {
            disable(files, tests, targets, reason)
        }
    })?;

    for test in named_tests(&catalog, &arguments.edit)? {
        let skip = if arguments.unsupported { test.unsupported() } else { test.disabled() };
        if skip.reason().is_some() && skip.tickets().is_empty() {
            gfxspec_cli::warn(
                "the reason names no ticket, such as ROCM-1234, and upstream's checker demands one",
            );
            break;
        }
    }
    Ok(())
}
