//! Work of any size, to show that its cost grows in step with it.

mod checks;
mod commands;

use std::fs;
use std::path::Path;

use gfxspec_cli::Result;

use super::SLOW_RUNS;
use super::measure::Bench;

/// Files by their names.
type Files = Vec<(&'static str, String)>;

/// A command, and its input at any size.
pub(super) struct Growing {
    pub(super) name: &'static str,
    /// A line for the shell, which runs in the folder of the files.
    command: &'static str,
    /// What it exits with, if it has done the work.
    status: u8,
    files: fn(usize) -> Files,
}

pub(super) fn all() -> impl Iterator<Item = &'static Growing> {
    checks::ALL.iter().chain(commands::ALL)
}

impl Growing {
    /// The CPU time for an input of this many pieces.
    pub(super) fn cost(&self, bench: &Bench, scratch: &Path, pieces: usize) -> Result<f64> {
        let folder = tempfile::tempdir_in(scratch)?;
        for (name, text) in (self.files)(pieces) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            fs::write(path, text)?;
        }
        let command = bench.shell(folder.path(), self.command, self.status);
        Ok(bench.best_of(SLOW_RUNS, &command)?.cpu)
    }
}

/// A head, and then one piece for each unit of size.
fn repeat(head: &str, pieces: usize, piece: fn(usize) -> String) -> String {
    let mut text = head.to_owned();
    for index in 0..pieces {
        text += &piece(index);
    }
    text
}
