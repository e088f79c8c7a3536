//! `split`.

use std::fs;
use std::path::{Path, PathBuf};

use cli_common::{Changes, Failure, Page, Result, Table, keyword};
use diagnostics::words::counted;
use hwtarget::Target;
use tensile_tune::Error;
use tensile_tune::split::{self, By, Split};

use crate::args::Reading;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The config, or `-` for standard input
    config: PathBuf,
    /// The most configs to write
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    shards: u16,
    /// The folder to write to. It must hold no shards or results of an earlier split
    #[arg(long, visible_alias = "output", value_name = "DIR")]
    out: PathBuf,
    /// What to deal out
    #[arg(long, default_value = "sizes", value_parser = keyword::<By>())]
    by: By,
    /// The GPU that will be tuned, on which each group must have a kernel [default: the one that the config names, or else any]
    #[arg(long, value_name = "GFX")]
    arch: Option<Target>,
    /// Do not predict rejections: for a Tensile that builds what `screen` rejects
    #[arg(long, conflicts_with = "arch")]
    no_screen: bool,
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

/// A file to write.
struct File {
    name: String,
    text: String,
    about: String,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let source = cli_common::read_source(&arguments.config)?;
    let mut options = split::Options::new(usize::from(arguments.shards).try_into()?, arguments.by);
    options.reading = crate::options(&arguments.config, &arguments.reading)?;
    options.reading.architectures.extend(arguments.arch);
    options.isolate = arguments.local || arguments.slurm || arguments.github;
    options.screen = !arguments.no_screen;
    let config = cli_common::accept(tensile_config::parse(&source, &options.reading))?;
    refuse_leftovers(&arguments.out)?;
    let split = split::split(&source, &options).map_err(failure)?;
    if options.isolate
        && let Some(device) = config.global("Device")
        && device.is_truthy()
    {
        cli_common::note(&format!(
            "`Device: {device}` is 0 in the shards, since each sees just one GPU"
        ));
    }

    let files = files(&split, arguments);
    write(&arguments.out, &files)?;
    cli_common::print_page(&page(&split, &files, arguments))
}

fn failure(error: Error) -> Failure {
    let Error::NoKernel(found) = error else { return crate::failure(error) };
    cli_common::print_findings(&found);
    Failure::input(format!(
        "nothing was written, since the run would end at {}; mend or remove each, or name the right GPU with --arch",
        counted(found.len(), "group")
    ))
}

fn refuse_leftovers(folder: &Path) -> Result {
    let leftovers = split::leftovers(folder);
    let Some(first) = leftovers.first() else { return Ok(()) };
    let more = match leftovers.len() - 1 {
        0 => String::new(),
        count => format!(", and {count} more like it"),
    };
    Err(Failure::usage(format!(
        "an earlier split left {}{more}; remove all of it, or choose another --out",
        first.display()
    )))
}

fn files(split: &Split, arguments: &Arguments) -> Vec<File> {
    let mut files = Vec::new();
    let mut add = |name: &str, text: String, about: &str| {
        files.push(File { name: name.to_owned(), text, about: about.to_owned() });
    };
    for (index, shard) in split.shards.iter().enumerate() {
        let share = format!("{:.1}% of the work", 100.0 * shard.share);
        add(&(Split::shard_name(index) + ".yaml"), shard.text.clone(), &share);
    }
    if arguments.local {
        add("run.sh", split.local_script(), "for bash, on the machine with the GPUs");
    }
    if arguments.slurm {
        add("slurm.sh", split.slurm_script(), "for sbatch, from within that folder");
    }
    if arguments.github {
        add("matrix.json", split.github_matrix(), "for `strategy.matrix`, through fromJSON");
    }
    files
}

fn write(folder: &Path, files: &[File]) -> Result {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::usage(format!("cannot create {}: {error}", folder.display())))?;
    let mut changes = Changes::new();
    for file in files {
        changes.create(&folder.join(&file.name), &file.text);
    }
    Ok(changes.write()?)
}

fn page(split: &Split, files: &[File], arguments: &Arguments) -> Page {
    let folder = arguments.out.display();
    let mut table = Table::of_fields();
    for file in files {
        table.field(&file.name, &file.about);
    }
    let mut page = Page::new();
    let shards = counted(split.shards.len(), "shard");
    page.heading(format!("Wrote {shards} to {folder}, split by {}", split.by)).table(table);
    if split.shards.len() < arguments.shards.into() {
        let lacking = match split.by {
            By::Sizes => "sizes that can be timed apart",
            _ => "candidates that surely give a kernel",
        };
        page.hint(format!("There are too few {lacking} for {} shards.", arguments.shards));
    }
    if split.writes_logic {
        page.heading(format!("When all have run, merge their results, in {folder}"));
        page.code(&split.merge_commands());
    } else {
        page.heading("There will be nothing to merge");
        page.line("The config has no `LibraryLogic` section, so the shards write timings but no library logic.");
    }
    page
}
