//! `check`.

use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, FileKind, FindingsFormat, OutputFile, Progress, Result};
use gfxspec_diagnostics::Safety;
use gfxspec_words::{counted, grouped, printable};
use repo_check::{Baseline, Checker, Error, Options, Report};

use crate::args::Check;
use crate::fix;

const BASELINE: FileKind = FileKind { name: "a baseline", matches: Baseline::detect };

pub(crate) fn run(arguments: &Check) -> Result {
    if let Some(path) = &arguments.write_baseline {
        return write_baseline(arguments, path);
    }
    if arguments.fix && !arguments.diff && arguments.paths.iter().any(|path| path == "-") {
        return fix_standard_input(arguments);
    }
    let mut report = check(arguments, |_| {})?;
    if arguments.diff {
        return fix::show(&report);
    }
    let written = fix::write(&mut report);
    // A file that could not be written still has its findings.
    if written.is_err() {
        let changes = report.changes;
        report = check(arguments, |options| options.fix = None)?;
        report.changes = changes;
    }
    let concluded = conclude(&report, arguments.format);
    written?;
    concluded
}

fn write_baseline(arguments: &Check, path: &Path) -> Result {
    let output = OutputFile::open(path, BASELINE, arguments.paths.iter().map(PathBuf::as_path))?;
    let mut baseline = match output.earlier() {
        Some(source) => Baseline::parse(source)?,
        None => Baseline::new(path),
    };
    let report = check(arguments, Options::for_recording)?;
    // With a file unread, the baseline would lack that file's findings.
    if !report.unreadable.is_empty() {
        return conclude(&report, arguments.format);
    }
    let kept = baseline.record(&report, &arguments.paths);
    output.write(&baseline.to_json())?;
    if output.is_stdout() {
        return Ok(());
    }
    let found = counted(report.diagnostics.len(), "finding");
    let mut told = format!("Recorded {found} in {}", printable(&path.to_string_lossy()));
    if kept > 0 {
        told += &format!(", and kept {} of other files", grouped(kept));
    }
    gfxspec_cli::print(told + "\n")
}

fn fix_standard_input(arguments: &Check) -> Result {
    if arguments.paths.len() > 1 || arguments.format != FindingsFormat::Text {
        return Err(Failure::usage(
            "`--fix -` prints the fixed text, so it takes no other path and no `--format`",
        ));
    }
    let checker = Checker::for_path(Path::new("."), |options| apply_flags(arguments, options));
    fix::filter(&checker.map_err(failure)?)
}

/// `adjust` has the last word, after the settings and the flags.
fn check(arguments: &Check, adjust: fn(&mut Options)) -> Result<Report> {
    let progress = Progress::new("Checking");
    let report = Checker::check_tree(
        &arguments.paths,
        |options| {
            apply_flags(arguments, options);
            adjust(options);
        },
        |done, total| progress.update(done as u64, total as u64),
    );
    report.map_err(failure)
}

fn apply_flags(arguments: &Check, options: &mut Options) {
    arguments.versions.apply(options);
    options.rocprofv3.defines.extend(arguments.defines.iter().cloned());
    options.kind = arguments.kind;
    options.counter_defs.clone_from(&arguments.counter_defs);
    if let Some(path) = &arguments.ci_matrix {
        options.ci_matrix = Some(path.clone());
    }
    if let Some(path) = &arguments.known_runners {
        options.known_runners = Some(path.clone());
    }
    if let Some(path) = &arguments.baseline {
        options.baseline = Some(path.clone());
    }
    options.deny_warnings = arguments.deny.is_some();
    if arguments.fix || arguments.diff {
        options.fix = Some(if arguments.unsafe_fixes { Safety::Unsafe } else { Safety::Safe });
    }
}

fn conclude(report: &Report, format: FindingsFormat) -> Result {
    gfxspec_cli::conclude_check(&report.diagnostics, &report.unreadable, format, report)
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Broken(found) => Failure::findings(&found),
        other => other.into(),
    }
}
