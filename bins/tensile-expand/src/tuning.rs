//! `prune`, `split` and `from-log`: the commands that write configs.

use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use cli_common::{Failure, Page, Result, Table, keyword};
use diagnostics::words::{counted, grouped};
use diagnostics::{Diagnostics, Source};
use tensile_config::Edition;
use tensile_tune::Error;
use tensile_tune::log::Log;
use tensile_tune::split::{self, By, Split};

use crate::args::{Gpu, Reading};

const UNREADABLE_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Prune {
    /// The config, or `-` for standard input
    config: PathBuf,
    #[command(flatten)]
    gpu: Gpu,
    #[command(flatten)]
    reading: Reading,
    /// Print the change, and not the whole config
    #[arg(long)]
    diff: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Shards {
    /// The config, or `-` for standard input
    config: PathBuf,
    /// The most configs to write
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    shards: u16,
    /// The folder to write to. It must hold no earlier shards
    #[arg(long, visible_alias = "output", value_name = "DIR")]
    out: PathBuf,
    /// What to deal out
    #[arg(long, default_value = "sizes", value_parser = keyword::<By>())]
    by: By,
    /// Also write run.sh, for the GPUs of one machine
    #[arg(long)]
    local: bool,
    /// Also write slurm.sh, a job array
    #[arg(long)]
    slurm: bool,
    /// Also write matrix.json, for a GitHub workflow
    #[arg(long)]
    github: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Debug, clap::Args)]
pub(crate) struct FromLog {
    /// What HIPBLASLT_LOG_MASK=32 or 64, or ROCBLAS_LAYER=2, wrote; or `-` for standard input
    log: PathBuf,
    /// The config whose globals and parameters to use
    #[arg(long, value_name = "CONFIG")]
    template: PathBuf,
    /// Keep only this many GEMMs: the heaviest, by FLOP times calls
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn failure(error: Error) -> Failure {
    match error {
        Error::Broken(found) => Failure::findings(&found),
        other => Failure::usage(other),
    }
}

pub(crate) fn prune(arguments: &Prune) -> Result {
    let (source, options) = (
        cli_common::read_source(&arguments.config)?,
        crate::options(&arguments.config, &arguments.reading)?,
    );
    let before = cli_common::accept(tensile_config::parse(&source, &options))?;
    let pruned = tensile_tune::prune::prune(&source, &options, arguments.gpu.processor()?)
        .map_err(failure)?;
    let after = tensile_config::parse(&Source::new(source.path(), pruned.text.as_str()), &options);
    let after = after.into_result().map_err(|found| Failure::findings(&found))?;

    if before.edition() == Some(tensile_config::Edition::Y2026) {
        cli_common::note("the rules for the 2026 TensileLite were read in its source, not run");
    }
    for group in &pruned.hopeless {
        cli_common::warn(&format!(
            "{group} has no plausible candidate, and is left whole; `screen` says why"
        ));
    }
    if pruned.left > 0 {
        cli_common::warn(&format!(
            "left {} that an alias names, or that cannot be edited in place",
            counted(pruned.left, "value")
        ));
    }
    let (removed, remaining) = (counted(pruned.removed, "value"), grouped(after.candidate_count()));
    cli_common::note(&format!(
        "removed {removed}; {remaining} of {} remain",
        counted(before.candidate_count(), "candidate")
    ));
    if arguments.diff {
        return cli_common::print_diff(&source, &pruned.text);
    }
    let mut out = cli_common::stdout();
    out.write_all(&source.encode(&pruned.text))?;
    Ok(out.flush()?)
}

pub(crate) fn split(arguments: &Shards) -> Result {
    let source = cli_common::read_source(&arguments.config)?;
    let mut options = split::Options::new(usize::from(arguments.shards).try_into()?, arguments.by);
    options.reading = crate::options(&arguments.config, &arguments.reading)?;
    options.isolate = arguments.local || arguments.slurm || arguments.github;
    let config = cli_common::accept(tensile_config::parse(&source, &options.reading))?;
    let split = split::split(&source, &options).map_err(failure)?;
    if let Some(device) =
        config.global("Device").filter(|device| options.isolate && device.is_truthy())
    {
        cli_common::note(&format!(
            "`Device: {device}` is 0 in the shards, since each sees just one GPU"
        ));
    }

    let shard = |(index, shard): (usize, &split::Shard)| {
        (
            Split::shard_name(index) + ".yaml",
            shard.text.clone(),
            format!("{:.1}% of the work", 100.0 * shard.share),
        )
    };
    let extra = |is_wanted: bool, name: &str, text: String, about: &str| {
        is_wanted.then(|| (name.to_owned(), text, about.to_owned()))
    };
    let extras = [
        extra(
            arguments.local,
            "run.sh",
            split.local_script(),
            "for bash, on the machine with the GPUs",
        ),
        extra(
            arguments.slurm,
            "slurm.sh",
            split.slurm_script(),
            "for sbatch, from within that folder",
        ),
        extra(
            arguments.github,
            "matrix.json",
            split.github_matrix(),
            "for `strategy.matrix`, through fromJSON",
        ),
    ];
    let files: Vec<_> =
        split.shards.iter().enumerate().map(shard).chain(extras.into_iter().flatten()).collect();
    write_new(&arguments.out, &files)?;

    let (mut page, mut table) = (Page::new(), Table::of_fields());
    files.iter().for_each(|(name, _, about)| _ = table.field(name, about));
    page.heading(format!(
        "Wrote {} to {}, split by {}",
        counted(split.shards.len(), "shard"),
        arguments.out.display(),
        split.by
    ))
    .table(table);
    if split.shards.len() < options.shards.get() {
        page.hint(format!("There are too few {} for {} shards.", split.by, options.shards));
    }
    cli_common::print_page(
        page.heading(format!(
            "When all have run, merge their results, in {}",
            arguments.out.display()
        ))
        .code(&split.merge_commands()),
    )
}

/// Shards of an earlier split would be run, or merged, beside the new ones.
fn write_new(folder: &Path, files: &[(String, String, String)]) -> Result {
    if let Some(taken) = files.iter().map(|(name, ..)| folder.join(name)).find(|path| path.exists())
    {
        return Err(Failure::usage(format!(
            "{} exists already; remove the earlier split, or choose another --out",
            taken.display()
        )));
    }
    fs::create_dir_all(folder)
        .map_err(|error| Failure::usage(format!("cannot create {}: {error}", folder.display())))?;
    let mut changes = cli_common::Changes::new();
    for (name, text, _) in files {
        changes.create(&folder.join(name), text);
    }
    Ok(changes.write()?)
}

pub(crate) fn from_log(arguments: &FromLog) -> Result {
    let source = cli_common::read_source(&arguments.log)?;
    // An application may print in any encoding, so only a log without any text is refused.
    if !source.is_text() {
        let mut found = Diagnostics::new();
        source.check(&mut found);
        cli_common::print_findings(&found);
        return Err(Failure::input(
            "keep only the log's calls, as with `grep -a -e -bench -e function:`",
        ));
    }
    let mut log = Log::read(&source);
    for line in log.unreadable().iter().take(UNREADABLE_SHOWN) {
        cli_common::warn(&format!("{}: left out, as {}", line.span(), line.value()));
    }
    let (unusable, others) = (
        counted(log.unreadable().len(), "unusable call"),
        counted(log.other_lines(), "other line"),
    );
    cli_common::note(&format!(
        "read {}; left out {unusable} and {others}",
        counted(log.len(), "distinct GEMM")
    ));
    if log.is_empty() && !log.unreadable().is_empty() {
        return Err(Failure::input("none of the log's calls can be used"));
    }
    if log.is_empty() {
        return Err(Failure::input(
            "the log has no GEMM; run the application with HIPBLASLT_LOG_MASK=32 or ROCBLAS_LAYER=2",
        ));
    }
    if let Some(top) = arguments.top.filter(|top| top.get() < log.len()) {
        // Rounded down, since something was dropped.
        let share = (log.keep_top(top.get()) * 1000.0).floor().min(999.0) / 1000.0;
        cli_common::note(&format!(
            "kept the heaviest {top}, with {:.1}% of the work",
            100.0 * share
        ));
    }

    let (template, mut options) = (
        cli_common::read_source(&arguments.template)?,
        crate::options(&arguments.template, &arguments.reading)?,
    );
    let text = log.to_config(&template, &options).map_err(failure)?;
    cli_common::print(&text)?;
    // It is printed first, so that the findings' lines can be looked up and mended.
    if let Ok(config) = tensile_config::parse(&template, &options).into_result() {
        // The template's edition holds: a GEMM that needs a later one must not pass unnoticed.
        let edition = config.edition().filter(|&edition| edition == Edition::Y2024);
        (options.dialect, options.edition) = (Some(config.dialect()), options.edition.or(edition));
    }
    if options.dialect == Some(tensile_config::Dialect::Classic) && log.with_epilogue() > 0 {
        cli_common::warn(&format!(
            "classic Tensile has no bias, activation or scaling, so they are left out of {}",
            counted(log.with_epilogue(), "GEMM")
        ));
    }
    cli_common::accept(tensile_config::parse(&Source::new("<output>", text), &options)).map(drop)
}
