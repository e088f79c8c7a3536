//! Where the result of a merge goes. All its files are written, or none.

use std::fs;
use std::path::{Path, PathBuf};

use gfxspec_cli::{Changes, Failure, FileKind, OutputFile, Result};
use gfxspec_words::counted;
use tensile_library::files::{self, File};
use tensile_library::{Source, merge};

use super::Outcome;
use crate::args::Merge;

const LOGIC: FileKind = FileKind { name: "library logic", matches: tensile_library::detect };

pub(super) enum Written {
    Nowhere,
    /// Nothing else may follow it there.
    ToStandardOutput,
    To(PathBuf),
}

pub(super) fn write(outcomes: &[Outcome<'_>], arguments: &Merge) -> Result<Written> {
    if arguments.in_place {
        in_place(outcomes, &arguments.base)?;
        return Ok(Written::To(arguments.base.clone()));
    }
    let Some(out) = &arguments.out else { return Ok(Written::Nowhere) };
    if arguments.base.is_dir() {
        to_folder(outcomes, out, arguments.force)?;
        warn_of_other_files(outcomes, out)?;
        return Ok(Written::To(out.clone()));
    }
    let mut written = Written::To(out.clone());
    for outcome in outcomes {
        let file = OutputFile::open(out, LOGIC, outcome.inputs())?;
        if let Some(earlier) = file.earlier() {
            refuse_losing_sizes(earlier, outcome, arguments.force)?;
        }
        // A file that is replaced keeps its own byte order mark, if it has one.
        let text =
            if file.earlier().is_some() { outcome.result.text() } else { &outcome.as_saved() };
        file.write(text)?;
        if file.is_stdout() {
            written = Written::ToStandardOutput;
        }
    }
    Ok(written)
}

fn in_place(outcomes: &[Outcome<'_>], base: &Path) -> Result {
    if base == Path::new("-") {
        return Err(Failure::usage("standard input cannot be changed in place; use `--out`"));
    }
    let mut changes = Changes::new();
    for outcome in outcomes {
        if outcome.has_logic[0] {
            changes.edit(&outcome.base, outcome.result.text());
        } else {
            create(&mut changes, &base.join(&outcome.job.path), outcome)?;
        }
    }
    Ok(changes.write()?)
}

fn to_folder(outcomes: &[Outcome<'_>], folder: &Path, force: bool) -> Result {
    let mut changes = Changes::new();
    for outcome in outcomes {
        let path = folder.join(&outcome.job.path);
        let exists = path.exists();
        if exists && let Some(earlier) = OutputFile::open(&path, LOGIC, outcome.inputs())?.earlier()
        {
            refuse_losing_sizes(earlier, outcome, force)?;
            changes.edit(earlier, outcome.result.text());
        } else {
            create(&mut changes, &path, outcome)?;
        }
    }
    Ok(changes.write()?)
}

/// `--out LIBRARY` is easily taken for "merge into the library".
fn refuse_losing_sizes(earlier: &Source, outcome: &Outcome<'_>, force: bool) -> Result {
    if force {
        return Ok(());
    }
    let lost = merge::sizes_lost(earlier, &outcome.result).unwrap_or(0);
    if lost == 0 {
        return Ok(());
    }
    Err(Failure::usage(format!(
        "--out would replace {}, and lose {}; to merge into it, name it first and use --in-place, or pass --force",
        earlier.path().display(),
        counted(lost, "tuned size")
    )))
}

/// What an earlier merge left there would go into the library with the rest.
fn warn_of_other_files(outcomes: &[Outcome<'_>], folder: &Path) -> Result {
    if outcomes.is_empty() {
        return Ok(());
    }
    let mut others = files::pair(&[folder.to_owned()])?;
    for outcome in outcomes {
        others.remove(&outcome.job.path);
    }
    if let Some(first) = others.keys().next() {
        gfxspec_cli::warn(&format!(
            "{} also has {} that this merge did not write, such as {}",
            folder.display(),
            counted(others.len(), "file"),
            first.display()
        ));
    }
    Ok(())
}

fn create(changes: &mut Changes, path: &Path, outcome: &Outcome<'_>) -> Result {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| {
            Failure::usage(format!("cannot make {}: {cause}", folder.display()))
        })?;
    }
    changes.create(path, &outcome.as_saved());
    Ok(())
}

pub(super) fn print_diffs(outcomes: &[Outcome<'_>], base: &Path) -> Result {
    for outcome in outcomes {
        if outcome.has_logic[0] {
            gfxspec_cli::print_diff(&outcome.base, outcome.result.text())?;
        } else {
            let path = base.join(&outcome.job.path);
            gfxspec_cli::note(&format!("{} would be a new file", path.display()));
        }
    }
    Ok(())
}

impl Outcome<'_> {
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.job.files.iter().flatten().map(File::path)
    }

    fn as_saved(&self) -> String {
        self.base.as_saved(self.result.text())
    }
}
