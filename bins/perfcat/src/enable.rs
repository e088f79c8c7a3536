//! `enable`: letting tests run again.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::joined;
use hip_catalog::edit::{enable, enable_everywhere};
use hip_catalog::{Os, Platform, SkipTarget};

use crate::args::Enable;
use crate::{edit, input};

pub(crate) fn run(arguments: &Enable) -> Result {
    let Enable { edit: chosen, targets, everywhere } = arguments;
    let place =
        if *everywhere { "everywhere".to_owned() } else { format!("on {}", joined(targets, ", ")) };
    let done = format!("enabled {place}");
    let catalog = edit::carry_out(&chosen.catalog, chosen.diff, &done, &mut |files| {
        if *everywhere {
            enable_everywhere(files, &chosen.names())
        } else {
            enable(files, &chosen.names(), targets)
        }
    })?;
    input::warn_of_unlisted_gpus(targets);

    // A wider skip may remain, as `amd_linux` does for `amd_wsl` and for a GPU.
    for test in chosen.tests_in(&catalog)? {
        for target in targets {
            let Some(cause) = test.skip_covering(&as_people_mean(target)) else { continue };
            let name = test.name();
            return Err(Failure::input(format!(
                "`{name}` is still skipped on {target}, since it is {cause}; enable it there too"
            )));
        }
    }
    Ok(())
}

/// To a build `linux` means NVIDIA's alone, but whoever enables a test there expects AMD's too.
fn as_people_mean(target: &SkipTarget) -> SkipTarget {
    if *target == SkipTarget::Os(Os::Linux) { Platform::AmdLinux.into() } else { target.clone() }
}
