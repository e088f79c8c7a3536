//! `check`.

use cli_common::{Failure, FileKind, FindingsFormat, OutputFile, Progress, Result};
use diagnostics::Safety;
use diagnostics::words::counted;
use repo_check::{Baseline, Checker, Error, Options};

use crate::args::Check;
use crate::fix;

pub(crate) fn run(arguments: Check) -> Result {
    let (paths, format) = (arguments.paths.clone(), arguments.format);
    let new_baseline = arguments.write_baseline.clone();
    let (is_diff, is_filter) =
        (arguments.diff, arguments.fix && !arguments.diff && paths.iter().any(|path| path == "-"));
    if is_filter && (paths.len() > 1 || format != FindingsFormat::Text) {
        return Err(Failure::usage(
            "`--fix -` prints the fixed text, so it takes no other path and no `--format`",
        ));
    }
    let mut options = options(arguments)?;
    let checker = Checker::new(options.clone()).map_err(|error| match error {
        Error::Broken(found) => Failure::findings(&found),
        other => other.into(),
    })?;
    if is_filter {
        return fix::filter(&checker);
    }
    let progress = Progress::new("Checking");
    let mut report =
        checker.check_paths(&paths, |done, total| progress.update(done as u64, total as u64));
    drop(progress);
    // With a file unread, a new baseline would forget that file's findings.
    if let Some(path) = new_baseline.filter(|_| report.unreadable.is_empty()) {
        let kind = FileKind { name: "a baseline", matches: Baseline::detect };
        let output = OutputFile::open(&path, kind, paths.iter().map(|path| path.as_path()))?;
        output.write(&Baseline::of(&report.diagnostics, &path).to_json())?;
        return cli_common::print(format!(
            "Recorded {} in {}\n",
            counted(report.diagnostics.len(), "finding"),
            path.display()
        ));
    }
    if is_diff {
        return fix::show(&report);
    }
    let written = fix::write(&mut report);
    // A file that could not be written still has its findings.
    if written.is_err() {
        options.fix = None;
        let changes = report.changes;
        report = Checker::new(options)?.check_paths(&paths, |_, _| ());
        report.changes = changes;
    }
    let verdict =
        cli_common::conclude_check(&report.diagnostics, &report.unreadable, format, &report);
    written.and(verdict)
}

/// The settings, overridden by the flags.
fn options(arguments: Check) -> Result<Options> {
    let mut options = Options::from_settings(&settings::discover()?)?;
    arguments.versions.apply(&mut options);
    options.rocprofv3.defines.extend(arguments.defines);

    options.fix = (arguments.fix || arguments.diff).then_some(if arguments.unsafe_fixes {
        Safety::Unsafe
    } else {
        Safety::Safe
    });
    (options.kind, options.counter_defs) = (arguments.kind, arguments.counter_defs);
    options.ci_matrix = arguments.ci_matrix.or(options.ci_matrix);
    options.known_runners = arguments.known_runners.or(options.known_runners);
    options.baseline =
        arguments.baseline.or(options.baseline).filter(|_| arguments.write_baseline.is_none());
    options.deny_warnings = arguments.deny.is_some();
    Ok(options)
}
