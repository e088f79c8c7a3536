//! `check`.

use cli_common::{Failure, Progress, Result};
use diagnostics::words::counted;
use repo_check::{Baseline, Checker, Error, Options};

use crate::args::Check;

pub(crate) fn run(arguments: Check) -> Result {
    let (paths, format) = (arguments.paths.clone(), arguments.format);
    let new_baseline = arguments.write_baseline.clone();
    let checker = Checker::new(options(arguments)?).map_err(|error| match error {
        Error::Broken(found) => Failure::findings(&found),
        other => other.into(),
    })?;
    let progress = Progress::new("Checking");
    let report =
        checker.check_paths(&paths, |done, total| progress.update(done as u64, total as u64));
    drop(progress);
    // With a file unread, a new baseline would forget that file's findings.
    if let Some(path) = new_baseline.filter(|_| report.unreadable.is_empty()) {
        cli_common::replace_file(
            &path,
            Baseline::of(&report.diagnostics, &path).to_json().as_bytes(),
        )?;
        return cli_common::print(format!(
            "Recorded {} in {}\n",
            counted(report.diagnostics.len(), "finding"),
            path.display()
        ));
    }
    cli_common::conclude_check(&report.diagnostics, &report.unreadable, format, &report)
}

/// The settings, overridden by the flags.
fn options(arguments: Check) -> Result<Options> {
    let settings = settings::discover()?;
    let mut options = Options::from_settings(&settings)?;
    (options.tensile.dialect, options.tensile.edition) =
        settings.tensile(arguments.dialect, arguments.edition)?;
    options.rocprofv3.version = arguments.rocprofv3_version.unwrap_or(options.rocprofv3.version);
    options.rocprofv3.defines.extend(arguments.defines);
    options.rocprofv3.architectures = arguments.arch;
    (options.kind, options.counter_defs) = (arguments.kind, arguments.counter_defs);
    options.ci_matrix = arguments.ci_matrix.or(options.ci_matrix);
    options.known_runners = arguments.known_runners.or(options.known_runners);
    options.baseline =
        arguments.baseline.or(options.baseline).filter(|_| arguments.write_baseline.is_none());
    options.denies_warnings = arguments.deny.is_some();
    Ok(options)
}
