//! `diff`.

mod page;
mod sides;

use gfxspec_cli::{Progress, Result, RowFormat};
use serde::Serialize;
use tensile_library::diff::{self, FileDiff};
use tensile_library::files::{self, Fault};
use tensile_library::{Logic, Options, Source};

use crate::args::{Diff, DiffFormat};
use crate::input::Faults;
use crate::output::{self, InFile};
use sides::Pair;

#[derive(Default, Serialize)]
struct Report {
    files: Vec<Changed>,
    unchanged: usize,
}

#[derive(Serialize)]
struct Changed {
    path: String,
    #[serde(flatten)]
    diff: FileDiff,
}

enum Outcome {
    NoLogic,
    Same,
    Differs(FileDiff),
}

pub(crate) fn run(arguments: &Diff) -> Result {
    let pairs = sides::pair(arguments)?;
    let mut report = Report::default();
    let mut faults = Faults::default();
    let progress = Progress::new("Comparing");
    for (done, (pair, outcome)) in pairs.iter().zip(files::in_parallel(&pairs, compare)).enumerate()
    {
        match outcome {
            Ok(Outcome::NoLogic) => {}
            Ok(Outcome::Same) => report.unchanged += 1,
            Ok(Outcome::Differs(diff)) => {
                report.files.push(Changed { path: pair.path.clone(), diff })
            }
            Err(fault) => progress.suspend(|| faults.add(fault)),
        }
        progress.update(done as u64 + 1, pairs.len() as u64);
    }
    drop(progress);

    let rows = report
        .files
        .iter()
        .flat_map(|file| file.diff.sizes.iter().map(|row| InFile { path: &file.path, row }));
    match arguments.format {
        DiffFormat::Text => gfxspec_cli::print_page(&page::of(&report))?,
        DiffFormat::Markdown => gfxspec_cli::print(page::of(&report).to_markdown())?,
        DiffFormat::Json => gfxspec_cli::print_json(&report)?,
        DiffFormat::Jsonl => output::print_rows(RowFormat::Jsonl, rows)?,
        DiffFormat::Csv => output::print_rows(RowFormat::Csv, rows)?,
    }
    faults.conclude()
}

fn compare(pair: &Pair) -> std::result::Result<Outcome, Fault> {
    let [old, new] = pair.sources()?;
    match (&old, &new) {
        (None, None) => return Ok(Outcome::NoLogic),
        // Nearly all of a tree is so, and needs no parsing.
        (Some(old), Some(new)) if pair.is_in_tree && old.text() == new.text() => {
            return Ok(Outcome::Same);
        }
        _ => {}
    }
    let old = old.as_ref().map(read).transpose()?;
    let new = new.as_ref().map(read).transpose()?;
    Ok(diff::between(old.as_ref(), new.as_ref()).map_or(Outcome::Same, Outcome::Differs))
}

fn read(source: &Source) -> std::result::Result<Logic, Fault> {
    tensile_library::parse(source, &Options::QUERY).into_result().map_err(Fault::Broken)
}
