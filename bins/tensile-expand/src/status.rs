//! `status`.

use std::path::Path;

use gfxspec_cli::{Failure, Page, Result, Table};
use gfxspec_words::{grouped, shortened};
use serde::Serialize;
use tensile_tune::split::merge_command;
use tensile_tune::status::{self, Cause, State, Status};

use crate::{args, input, next, units};

/// A row of the log is far wider than a terminal.
const LONGEST_MESSAGE: usize = 160;

#[derive(Serialize)]
struct Report<'a> {
    shards: Vec<&'a Status>,
}

pub(crate) fn run(arguments: &args::Status) -> Result {
    let mut answers = Vec::new();
    let mut failure = None;
    for path in &arguments.paths {
        match status::of(path) {
            Ok(shards) => answers.push((path, shards)),
            Err(error) => failure = Some(input::failure(error).report()),
        }
    }
    let shards: Vec<&Status> = answers.iter().flat_map(|(_, shards)| shards).collect();
    let are_finished = shards.iter().all(|shard| shard.state == State::Finished);
    if !shards.is_empty() {
        gfxspec_cli::print_report(arguments.format, &Report { shards }, || {
            let mut page = Page::new();
            for (path, shards) in &answers {
                add_run(&mut page, path, shards);
            }
            page
        })?;
    }
    match failure {
        Some(failure) => Err(failure),
        None if are_finished => Ok(()),
        None => Err(Failure::reported()),
    }
}

fn add_run(page: &mut Page, path: &Path, shards: &[Status]) {
    let header = ["shard", "state", "timed", "wrong", "progress", "time", ""];
    let mut table = Table::new(header).right_aligned(&[2, 3, 4, 5]);
    for shard in shards {
        table.row([
            shard.shard.clone(),
            shard.state.to_string(),
            grouped(shard.timed),
            grouped(shard.wrong),
            shard.progress.map(progress).unwrap_or_default(),
            shard.whole_seconds().map(units::time).unwrap_or_default(),
            remark(shard),
        ]);
    }
    let finished = shards.iter().filter(|shard| shard.state == State::Finished).count();
    page.heading(format!("{}: {finished} of {} finished", path.display(), shards.len()));
    page.table(table);
    for shard in shards {
        add_failure(page, path, shard);
    }
    if path.is_dir() {
        add_next(page, path, shards);
    } else if finished > 0 {
        page.heading("Next, with the run's output folder").command("tensile-logic results OUTPUT");
    }
}

/// Rounded down, so that 100% is all.
fn progress([done, all]: [u64; 2]) -> String {
    format!("{}%", u128::from(done) * 100 / u128::from(all))
}

fn remark(shard: &Status) -> String {
    let mut remarks = Vec::new();
    remarks.extend(shard.cause.map(|cause| cause.to_string()));
    if shard.state == State::Unfinished
        && let Some(modified) = shard.modified
    {
        let age = units::time(modified.elapsed().unwrap_or_default().as_secs_f64());
        remarks.push(format!("running or stopped: its log last grew {age} ago"));
    }
    if shard.is_edited {
        remarks.push("its config was edited since".to_owned());
    }
    remarks.join("; ")
}

/// The status that a shell gives for a program that is not there.
const NOT_FOUND: &str = "127";

fn add_failure(page: &mut Page, run: &Path, shard: &Status) {
    let (Some(cause), Some(log)) = (shard.cause, &shard.log) else { return };
    page.heading(format!("{} failed: {cause}, in {}", shard.shard, log.display()));
    match (&shard.message, &shard.exit) {
        (Some(message), _) => page.line(shortened(message, LONGEST_MESSAGE)),
        (None, Some(exit)) => page.line(format!("The tuner's exit status is {exit}.")),
        (None, None) => page,
    };
    if shard.is_edited {
        return;
    }
    if cause == Cause::Error && shard.wrong > 0 {
        page.line("It may have stopped at a wrong kernel. `ExitOnFails: 0` lets it go on.");
    } else if shard.exit.as_deref() == Some(NOT_FOUND) {
        page.line("No tuner was found. Set TENSILE to its path, as in `Tensile/bin/Tensile`.");
    } else {
        page.line(cause.remedy());
    }
    if run.is_dir() && shard.may_be_skipped() {
        let exit = log.with_extension("exit");
        page.line(format!("To run it again as it is, first remove {}.", exit.display()));
    }
    if let Some(command) = shard.recovery_command() {
        let place = if run.is_dir() { format!(", in {}", run.display()) } else { String::new() };
        page.line(format!("This writes the logic without timing again{place}:")).command(&command);
    }
}

fn add_next(page: &mut Page, run: &Path, shards: &[Status]) {
    let folder = next::word(run);
    let is_to_start = |shard: &Status| shard.is_edited || !shard.has_timed_all();
    if shards.iter().any(is_to_start) {
        page.heading("Next, when none is running, start what is left");
        let is_local = run.join("run.sh").exists();
        if is_local {
            page.command(&format!("bash {}", next::word(&run.join("run.sh"))));
        }
        if run.join("slurm.sh").exists() {
            let or = if is_local { "  # or, on a cluster" } else { "" };
            page.command(&format!("(cd {folder} && sbatch slurm.sh){or}"));
        } else if !is_local {
            page.line("Run those shards as before, and then:");
            page.command(&format!("tensile-expand status {folder}"));
        }
        return;
    }
    page.heading("Next, see the winners").command(&format!("tensile-logic results {folder}"));
    page.heading("After a coarse round, make the second from the whole config");
    page.command(&format!("tensile-expand narrow CONFIG --results {folder}"));
    if shards.iter().all(|shard| shard.has_logic) {
        let names: Vec<&str> = shards.iter().map(|shard| shard.shard.as_str()).collect();
        let (words, logic) = merge_command(run, &names);
        page.heading("After the last round, merge what beats the stock library");
        if !words.is_empty() {
            page.code(&next::merge(&words, names.len()));
        }
        let logic = next::word(&logic);
        page.command(&format!(
            "tensile-logic merge LIBRARY {logic} --results {folder} --baseline FILE"
        ));
    }
}
