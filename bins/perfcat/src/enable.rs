//! `enable`: letting tests run again.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::joined;
use hip_catalog::edit::enable;
use hip_catalog::{Os, Platform, SkipTarget};

use crate::args::Edit;
use crate::edit::{carry_out, named_tests};

pub(crate) fn run(arguments: &Edit) -> Result {
    let targets = &arguments.targets;
    let done = format!("enabled on {}", joined(targets, ", "));
    let catalog = carry_out(arguments, &done, &|files, tests| enable(files, tests, targets))?;

    // A wider skip may remain, as `amd_linux` does for `amd_wsl` and for a GPU.
    for test in named_tests(&catalog, arguments)? {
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
