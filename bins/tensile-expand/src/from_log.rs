//! `from-log`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Result};
use gfxspec_diagnostics::ReadError;
use gfxspec_words::counted;
use tensile_tune::log::{Log, to_config};

use crate::args::FromLog;
use crate::{input, next};

pub(crate) fn run(arguments: &FromLog) -> Result {
    // The template comes first: a log may take minutes, and a pipe cannot be read again.
    let template = gfxspec_cli::read_source(&arguments.template)?;
    let mut options = input::options(&arguments.template, &arguments.reading)?;
    options.architectures.extend(arguments.arch);
    let (_, findings) = tensile_config::parse(&template, &options).into_parts();
    gfxspec_cli::refuse_errors(findings)?;

    let mut log = read_all(&arguments.logs)?;
    if let Some(top) = arguments.top
        && top.get() < log.len()
    {
        // Rounded down, since something was dropped.
        let permille = (log.keep_top(top.get()) * 1000.0).floor().min(999.0);
        gfxspec_cli::note(&format!(
            "kept the heaviest {top}, with {:.1}% of the work",
            permille / 10.0
        ));
    }

    let made = to_config(&log, &template, &options).map_err(input::failure)?;
    // It is printed even with errors, so that the findings' lines can be looked up and mended.
    gfxspec_cli::print(&made.text)?;
    gfxspec_cli::print_findings(&made.findings);
    if made.without_epilogue > 0 {
        gfxspec_cli::warn(&format!(
            "classic Tensile has no bias, activation or scaling, so they are left out of {}",
            counted(made.without_epilogue, "GEMM")
        ));
    }
    if made.of_mixed_types > 0 {
        gfxspec_cli::warn(&format!(
            "left out {} of mixed types, for which the template must be TensileLite's",
            counted(made.of_mixed_types, "GEMM")
        ));
    }
    if !made.commented_out.is_empty() {
        gfxspec_cli::warn(&format!(
            "commented out {} without a kernel, so that the rest will run; give the template a problem whose parameters suit that type",
            counted(made.commented_out.len(), "group")
        ));
    }
    if made.findings.has_errors() {
        return Err(Failure::reported());
    }
    let estimate = next::command("estimate CONFIG");
    gfxspec_cli::note(&format!("next, with the config saved: {estimate}"));
    Ok(())
}

/// Reads logs that have a GEMM between them, and says what they held.
fn read_all(paths: &[PathBuf]) -> Result<Log> {
    let mut log = Log::default();
    for path in paths {
        let one = read(path)?;
        if one.is_empty() && paths.len() > 1 {
            gfxspec_cli::warn(&format!("{} has no GEMM that can be used", path.display()));
        }
        log.merge(one);
    }
    gfxspec_cli::note(&format!(
        "read {}; left out {} and {}",
        counted(log.len(), "distinct GEMM"),
        counted(log.unusable_calls(), "unusable call"),
        counted(log.other_lines(), "other line")
    ));
    if !log.is_empty() {
        Ok(log)
    } else if log.unusable_calls() > 0 {
        Err(Failure::input("none of the log's calls can be used"))
    } else {
        Err(Failure::input(
            "the log has no GEMM; run the application with HIPBLASLT_LOG_MASK=32 or ROCBLAS_LAYER=2",
        ))
    }
}

fn read(path: &Path) -> Result<Log> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { Path::new("<stdin>") } else { path };
    let log =
        if is_stdin { Log::read(io::stdin().lock()) } else { File::open(path).and_then(Log::read) };
    let log = log.map_err(|cause| ReadError::new(name, cause))?;

    for (line, remark) in log.remarks() {
        gfxspec_cli::warn(&format!("{}:{line}: {remark}", name.display()));
    }
    Ok(log)
}
