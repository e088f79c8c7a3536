//! `disable` and `enable`.

use std::path::Path;

use cli_common::{Failure, Result};
use diagnostics::Source;
use diagnostics::words::joined;
use hip_catalog::edit::{self, Change, EditError};
use hip_catalog::{Catalog, Files, Machine, Options};

use crate::args::{Disable, Edit};

pub(crate) fn disable(Disable { edit: arguments, reason, unsupported }: &Disable) -> Result {
    let reason = reason.trim();
    if reason.is_empty() {
        return Err(Failure::usage(
            "`--reason` is empty; say why, with a ticket: 'ROCM-1234 hangs'",
        ));
    }
    let change = if *unsupported { edit::mark_unsupported } else { edit::disable };
    let done = format!(
        "{} on {}",
        if *unsupported { "unsupported" } else { "disabled" },
        joined(&arguments.targets, ", ")
    );
    let catalog = carry_out(arguments, &done, |files, tests| {
        change(files, tests, &arguments.targets, reason)
    })?;
    let mut tests =
        catalog.tests().filter(|test| arguments.tests.iter().any(|name| name == test.name()));
    if tests.any(|test| {
        if *unsupported { test.unsupported() } else { test.disabled() }.tickets().is_empty()
    }) {
        cli_common::warn(
            "the reason names no ticket, such as ROCM-1234, and upstream's checker demands one",
        );
    }
    Ok(())
}

pub(crate) fn enable(arguments: &Edit) -> Result {
    let done = format!("enabled on {}", joined(&arguments.targets, ", "));
    let catalog =
        carry_out(arguments, &done, |files, tests| edit::enable(files, tests, &arguments.targets))?;
    for test in
        catalog.tests().filter(|test| arguments.tests.iter().any(|name| name == test.name()))
    {
        for target in &arguments.targets {
            if let Some(cause) = Machine::new(target.clone()).cause(test) {
                return Err(Failure::input(format!(
                    "`{}` is still skipped on {target}, since it is {cause}; enable it there too",
                    test.name()
                )));
            }
        }
    }
    Ok(())
}

/// Writes or shows the changes, and returns the catalog as it is with them.
fn carry_out(
    arguments: &Edit,
    done: &str,
    plan: impl FnOnce(&Files, &[&str]) -> std::result::Result<Vec<Change>, EditError>,
) -> Result<Catalog> {
    if arguments.catalog.path.as_deref() == Some(Path::new("-")) && !arguments.diff {
        return Err(Failure::usage("standard input cannot be changed; name a file, or add --diff"));
    }
    let mut files = arguments.catalog.files()?;
    let changes = plan(&files, &Vec::from_iter(arguments.tests.iter().map(String::as_str)))
        .map_err(|error| match error {
            EditError::Broken(found) => {
                cli_common::print_findings(&found);
                Failure::input("the catalog was not changed; mend these errors first")
            }
            EditError::UnknownTest { .. } => Failure::usage(error),
            _ => Failure::input(error),
        })?;
    if changes.is_empty() {
        cli_common::note("there is nothing to change");
    }
    for Change { source, text, .. } in &changes {
        if arguments.diff {
            cli_common::print(cli_common::unified_diff(source, text))?;
        } else {
            cli_common::replace_file(source.path(), &source.encode(text))?;
        }
        files.replace(&Source::new(source.path(), text.as_str()));
    }
    // Reported only once all are written, so that a closed pipe cannot end the edit halfway.
    for change in changes.iter().filter(|_| !arguments.diff) {
        cli_common::print(format!("Changed {}: {done}\n", change.source.path().display()))?;
    }
    hip_catalog::parse_files(&files, &Options::default())
        .into_parts()
        .0
        .ok_or_else(Failure::reported)
}
