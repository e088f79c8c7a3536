//! `enable`: letting tests run again.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::joined;
use hip_catalog::Machine;
use hip_catalog::edit::enable;

use crate::args::Edit;
use crate::edit::{carry_out, named_tests};

pub(crate) fn run(arguments: &Edit) -> Result {
    let targets = &arguments.targets;
    let done = format!("enabled on {}", joined(targets, ", "));
    let catalog = carry_out(arguments, &done, &|files, tests| enable(files, tests, targets))?;

    // A wider skip may remain, as `amd_linux` does for `amd_wsl`.
    for test in named_tests(&catalog, arguments) {
        for target in targets {
            let Some(cause) = Machine::new(target.clone()).obstacle(test) else { continue };
            let name = test.name();
            return Err(Failure::input(format!(
                "`{name}` is still skipped on {target}, since it is {cause}; enable it there too"
            )));
        }
    }
    Ok(())
}
