//! The profiler's overhead against the baseline in one run, how sure that figure is, how it has
//! changed since another run, and whether it is within a limit.

mod compare;
mod gate;
mod html;
mod interval;
mod overhead;
mod section;

use std::cmp::Ordering;
use std::path::Path;

use crate::database::{self, read_pairs, read_runs};
use crate::{DatabaseFault, Error, Metric, Run};
pub use gate::Verdict;
pub use overhead::Overhead;
pub use section::{Column, Section};

/// Which run of a database to report on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhichRun {
    /// The latest.
    Latest,
    /// The latest that has all its samples, or else the latest.
    LatestFinished,
    /// The one of this number.
    Numbered(i64),
}

/// The overheads of one run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What is compared.
    pub metric: Metric,
    /// The run. `None` if the database has none.
    pub run: Option<Run>,
    /// How many other runs the database has.
    pub other_runs: usize,
    /// The overheads, the largest first.
    pub rows: Vec<Overhead>,
    /// What [`Report::compare`] found.
    pub comparison: Option<Comparison>,
    /// The limit of [`Report::hold_to`].
    pub limit: Option<f64>,
}

/// The run that a report is compared with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// That run. `None` if its database has none.
    pub run: Option<Run>,
    /// Its rows that the report lacks.
    pub lost: Vec<Overhead>,
}

/// The runs of a database, the latest last. No row is changed.
pub fn runs(path: impl AsRef<Path>) -> Result<Vec<Run>, Error> {
    database::read(path.as_ref(), |connection| Ok(read_runs(connection)?))
}

impl Report {
    /// Reads one run of a database. No row is changed.
    pub fn read(path: impl AsRef<Path>, metric: Metric, which: WhichRun) -> Result<Self, Error> {
        database::read(path.as_ref(), |connection| {
            let runs = read_runs(connection)?;
            let run = choose(&runs, which)?;
            let mut rows = Vec::new();
            if let Some(run) = run {
                for pair in read_pairs(connection, run, metric)? {
                    rows.push(Overhead::of(pair, run));
                }
            }
            rows.sort_by(largest_first);
            let other_runs = runs.len().saturating_sub(1);
            Ok(Self { metric, run: run.cloned(), other_runs, rows, comparison: None, limit: None })
        })
    }

    /// The rows that an earlier run had and this one lacks.
    pub fn lost(&self) -> &[Overhead] {
        match &self.comparison {
            Some(comparison) => &comparison.lost,
            None => &[],
        }
    }

    /// The run that this one was compared with.
    pub fn earlier_run(&self) -> Option<&Run> {
        self.comparison.as_ref()?.run.as_ref()
    }
}

/// A row without an overhead comes last, and equal ones in the order in which they were stored.
fn largest_first(a: &Overhead, b: &Overhead) -> Ordering {
    let size_of_a = a.overhead_percent.unwrap_or(f64::NEG_INFINITY);
    let size_of_b = b.overhead_percent.unwrap_or(f64::NEG_INFINITY);
    size_of_b.total_cmp(&size_of_a).then(a.subject.ids.cmp(&b.subject.ids))
}

fn choose(runs: &[Run], which: WhichRun) -> Result<Option<&Run>, DatabaseFault> {
    match which {
        WhichRun::Latest => Ok(runs.last()),
        WhichRun::LatestFinished => Ok(runs.iter().rfind(|run| run.is_finished()).or(runs.last())),
        WhichRun::Numbered(id) => match runs.iter().find(|run| run.id == id) {
            Some(run) => Ok(Some(run)),
            None => Err(DatabaseFault::NoSuchRun(id)),
        },
    }
}
