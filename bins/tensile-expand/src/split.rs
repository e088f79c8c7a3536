//! `split`.

use std::fs;
use std::path::Path;

use gfxspec_cli::{Changes, Failure, Page, Result, Table};
use gfxspec_words::counted;
use serde::Serialize;
use tensile_tune::Error;
use tensile_tune::split::{self, By, Split};

use crate::{args, input, next, units};

/// A file to write.
struct File {
    name: String,
    text: String,
    about: String,
}

#[derive(Serialize)]
struct Report<'a> {
    by: By,
    rates: &'static str,
    /// Those of the longest shard.
    seconds: u128,
    shards: Vec<ShardReport<'a>>,
    files: Vec<&'a str>,
}

#[derive(Serialize)]
struct ShardReport<'a> {
    shard: &'a str,
    config: String,
    output: String,
    share: f64,
    seconds: u128,
}

impl<'a> Report<'a> {
    fn of(split: &'a Split, files: &'a [File]) -> Self {
        let mut shards = Vec::new();
        for shard in &split.shards {
            shards.push(ShardReport {
                shard: &shard.name,
                config: shard.config_file(),
                output: shard.results_folder(),
                share: shard.share,
                seconds: units::whole(shard.cost.seconds()),
            });
        }
        Self {
            by: split.by,
            rates: split.rates,
            seconds: units::whole(split.longest().seconds()),
            shards,
            files: files.iter().map(|file| file.name.as_str()).collect(),
        }
    }
}

pub(crate) fn run(arguments: &args::Split) -> Result {
    let source = gfxspec_cli::read_source(&arguments.config)?;
    let mut options = split::Options::new(usize::from(arguments.shards).try_into()?, arguments.by);
    options.reading = input::options(&arguments.config, &arguments.reading)?;
    options.reading.architectures.extend(arguments.arch);
    options.isolate = arguments.local || arguments.slurm || arguments.github;
    options.screen = !arguments.no_screen;
    let config = gfxspec_cli::accept(tensile_config::parse(&source, &options.reading))?;
    refuse_leftovers(&arguments.out)?;
    let split = split::split(&source, &options).map_err(failure)?;
    if options.isolate
        && let Some(device) = config.global("Device")
        && device.is_truthy()
    {
        gfxspec_cli::note(&format!(
            "`Device: {device}` is 0 in the shards, since each sees just one GPU"
        ));
    }

    let files = files(&split, arguments);
    write(&arguments.out, &files)?;
    let report = Report::of(&split, &files);
    gfxspec_cli::print_report(arguments.format, &report, || page(&split, &files, arguments))
}

fn failure(error: Error) -> Failure {
    let Error::NoKernel(found) = error else { return input::failure(error) };
    gfxspec_cli::print_findings(&found);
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

fn files(split: &Split, arguments: &args::Split) -> Vec<File> {
    let mut files = Vec::new();
    for shard in &split.shards {
        let time = units::time(shard.cost.seconds());
        let share = format!("{:.1}% of the work, about {time}", 100.0 * shard.share);
        files.push(File::new(&shard.config_file(), shard.text.clone(), &share));
    }
    if arguments.local {
        let about = "for bash, on the machine with the GPUs";
        files.push(File::new("run.sh", split.local_script(), about));
    }
    if arguments.slurm {
        let about = "for sbatch, from within that folder";
        files.push(File::new("slurm.sh", split.slurm_script(), about));
    }
    if arguments.github {
        let about = "for `strategy.matrix`, through fromJSON";
        files.push(File::new("matrix.json", split.github_matrix(), about));
    }
    files
}

impl File {
    fn new(name: &str, text: String, about: &str) -> Self {
        Self { name: name.to_owned(), text, about: about.to_owned() }
    }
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

fn page(split: &Split, files: &[File], arguments: &args::Split) -> Page {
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
    if arguments.by.is_none() && split.by == By::Candidates {
        page.hint("A split by sizes would take longer.");
    }
    page.hint(format!("The times are for {}; `estimate` gives their range.", split.rates));
    add_next(&mut page, split, arguments);
    page
}

fn add_next(page: &mut Page, split: &Split, arguments: &args::Split) {
    let run = next::word(&arguments.out);
    page.heading("Next");
    if arguments.local {
        page.command(&format!("bash {}", next::word(&arguments.out.join("run.sh"))));
    } else if arguments.slurm {
        page.command(&format!("(cd {run} && sbatch slurm.sh)"));
    } else {
        page.line(
            "Run `Tensile shard-N.yaml results/shard-N` there, and log to results/shard-N.log.",
        );
    }
    page.command(&format!("tensile-expand status {run}"));

    let folder = arguments.out.display();
    let names: Vec<&str> = split.shards.iter().map(|shard| shard.name.as_str()).collect();
    let (words, logic) = split::merge_command(Path::new(""), &names);
    if !split.writes_logic {
        page.heading("There will be nothing to merge");
        page.line("The config has no `LibraryLogic` section, so the shards write timings but no library logic.");
    } else if words.is_empty() {
        page.heading(format!("When it has run, its logic is in {}, in {folder}", logic.display()));
    } else {
        page.heading(format!("When all have run, merge their results, in {folder}"));
        page.code(&next::merge(&words, names.len()));
    }
}
