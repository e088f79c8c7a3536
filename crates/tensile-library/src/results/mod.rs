//! The timings that a tuning run writes to `2_BenchmarkData`: the winners, and what made them win.

mod shares;
mod solutions;
mod timings;

use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostics, ReadError};
use indexmap::IndexMap;
use serde::Serialize;

use crate::files::{self, File};
pub use shares::ValueShare;
pub use solutions::Solutions;
pub use timings::{TimedSize, Timings};

/// The timings of one run, or of several.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// One for each group of each problem, in the order of their paths.
    pub files: Vec<Timings>,
    /// What was passed over, since a run was stopped while it wrote it.
    pub leftovers: Vec<Leftover>,
    /// The files that give no answer.
    pub faults: Vec<ResultsError>,
}

/// What a stopped run leaves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Leftover {
    /// A file without a whole line of headings.
    #[error("{} has no timings; its run may have been stopped", .0.display())]
    Empty(PathBuf),
    /// A file, and the number of the line.
    #[error("{}:{}: this row is cut short, and left out; its run may have been stopped", .0.display(), .1)]
    ShortRow(PathBuf, u64),
}

/// Why results cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResultsError {
    /// A file cannot be opened.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// A named file is of another kind.
    #[error("{} is not a run's timings, which start with `GFlops`; give the run's folder", .0.display())]
    NoTimings(PathBuf),
    /// A file, and the number of the line.
    #[error("{}:{}: a size is not a whole number; the file is damaged", .0.display(), .1)]
    BadSize(PathBuf, u64),
    /// A list of solutions is no YAML.
    #[error("{0}")]
    Broken(Diagnostics),
    /// The list, how many solutions it has, and how many were timed.
    #[error("{} has {} solutions, and {} were timed; it is cut off, or of another run", .0.display(), .1, .2)]
    OtherSolutions(PathBuf, usize, usize),
}

/// One size of one problem type, with its fastest solution in any file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Winner {
    /// The name of the problem type.
    pub problem_type: String,
    /// Without leading dimensions.
    pub size: Vec<i64>,
    /// Those of D, C, A and B.
    pub leading: Vec<i64>,
    /// The winner's file. This and the next three are `None` if nothing was timed.
    pub path: Option<PathBuf>,
    /// Its column there, from 0.
    pub solution: Option<usize>,
    /// Its name.
    pub name: Option<String>,
    /// Its figure.
    pub gflops: Option<f64>,
    /// That of the next solution.
    pub runner_up: Option<f64>,
    /// How many solutions have a figure above 0.
    pub timed: usize,
}

impl Results {
    /// Reads the files that are named, and those below each folder. A path that is not there is an
    /// error; other faults leave the rest of the answer.
    pub fn read(paths: &[PathBuf]) -> Result<Self, ReadError> {
        files::ensure_present(paths)?;
        let mut found = Vec::new();
        for path in paths {
            if path.is_dir() {
                found.extend(files::below(path, is_named_as_timings)?);
            } else {
                found.push(File::named(path));
            }
        }
        found.retain(|file| !file.relative().is_some_and(is_passed_over));
        let mut results = Self::default();
        for (file, read) in
            found.iter().zip(files::in_parallel(&found, |file| timings::read(file.path())))
        {
            match read {
                Ok((timings, leftovers)) => {
                    results.files.extend(timings);
                    results.leftovers.extend(leftovers);
                }
                Err(ResultsError::NoTimings(_)) if file.relative().is_some() => {}
                Err(fault) => results.faults.push(fault),
            }
        }
        Ok(results)
    }

    /// In the order in which the sizes first appear. In a tie the earlier file and column wins, as
    /// in upstream's own analysis.
    pub fn winners(&self) -> Vec<Winner> {
        let mut winners: IndexMap<(&str, &[i64], &[i64]), Winner> = IndexMap::new();
        for file in &self.files {
            for timed in &file.sizes {
                let key =
                    (file.problem_type.as_str(), timed.size.as_slice(), timed.leading.as_slice());
                let winner = winners.entry(key).or_insert_with(|| Winner::none_yet(file, timed));
                for (column, figure) in timed.timed() {
                    winner.add(file, column, figure);
                }
            }
        }
        winners.into_values().collect()
    }
}

/// `1_BenchmarkProblems` holds copies, and `old/shard-0.1` an attempt that was started again.
fn is_passed_over(relative: &Path) -> bool {
    let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
    names.iter().any(|name| name == "1_BenchmarkProblems")
        || names.windows(2).any(|pair| pair[0] == "old" && pair[1].starts_with("shard-"))
}

fn is_named_as_timings(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "csv")
        && timings::problem_type_in(path).is_some()
}

impl Winner {
    fn none_yet(file: &Timings, timed: &TimedSize) -> Self {
        Self {
            problem_type: file.problem_type.clone(),
            size: timed.size.clone(),
            leading: timed.leading.clone(),
            path: None,
            solution: None,
            name: None,
            gflops: None,
            runner_up: None,
            timed: 0,
        }
    }

    fn add(&mut self, file: &Timings, column: usize, figure: f64) {
        self.timed += 1;
        if Some(figure) > self.gflops {
            self.runner_up = self.gflops.replace(figure);
            self.path = Some(file.path.clone());
            self.solution = Some(column);
            self.name = Some(file.names[column].clone());
        } else if Some(figure) > self.runner_up {
            self.runner_up = Some(figure);
        }
    }
}
