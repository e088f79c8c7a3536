//! The jobs and the coverage that an edit of a matrix file gains and loses.

use std::collections::BTreeSet;

use hwtarget::Processor;
use indexmap::IndexSet;
use serde::Serialize;
use yamldoc::Value;

use crate::coverage::cells;
use crate::{Cell, Matrix, MatrixFile, Row, json};

/// The differences between two matrix files. The order of rows and keys does not count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diff<'a> {
    /// The matrices that differ, or that only one side has.
    pub matrices: Vec<MatrixChange<'a>>,
    /// The processors that no row had before.
    pub processors_gained: Vec<Processor>,
    /// The processors that no row has any more.
    pub processors_lost: Vec<Processor>,
}

/// How one matrix differs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatrixChange<'a> {
    /// Its name.
    pub name: &'a str,
    /// How many rows it has. A side that lacks it has 0.
    pub jobs: Pair<usize>,
    /// The rows that are new.
    pub added: Vec<&'a Row>,
    /// The rows that are gone.
    pub removed: Vec<&'a Row>,
    /// The rows that keep their GPU and OS, but differ otherwise.
    pub changed: Vec<RowChange<'a>>,
    /// What it now covers and did not.
    pub gained: Vec<Cell<'a>>,
    /// What it covered and no longer does.
    pub lost: Vec<Cell<'a>>,
}

/// Something before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Pair<T> {
    /// Before.
    pub old: T,
    /// After.
    pub new: T,
}

/// One job, before and after.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RowChange<'a> {
    /// Before.
    pub old: &'a Row,
    /// After.
    pub new: &'a Row,
}

impl<'a> Diff<'a> {
    /// Compares two files.
    pub fn between(old: &'a MatrixFile, new: &'a MatrixFile) -> Self {
        let names: IndexSet<&str> =
            new.matrices().iter().chain(old.matrices()).map(Matrix::name).collect();
        let rows = |file: &'a MatrixFile, name| file.get(name).map_or(&[][..], Matrix::rows);
        let matrices =
            names.into_iter().map(|name| MatrixChange::of(name, rows(old, name), rows(new, name)));
        let [before, after] =
            [old, new].map(|file| file.rows().flat_map(Row::processors).collect::<BTreeSet<_>>());
        Self {
            matrices: matrices
                .filter(|change| {
                    change.added.len() + change.removed.len() + change.changed.len() > 0
                })
                .collect(),
            processors_gained: after.difference(&before).copied().collect(),
            processors_lost: before.difference(&after).copied().collect(),
        }
    }
}

impl<'a> MatrixChange<'a> {
    fn of(name: &'a str, old: &'a [Row], new: &'a [Row]) -> Self {
        let (mut removed, mut added): (Vec<&Row>, Vec<&Row>) =
            (old.iter().collect(), new.iter().collect());
        // Takes out the pairs that belong together, and returns them.
        let mut pair_up = |belong: &dyn Fn(&Row, &Row) -> bool| {
            let mut pairs = Vec::new();
            added.retain(|&new| {
                let old =
                    removed.iter().position(|old| belong(old, new)).map(|at| removed.remove(at));
                old.map(|old| pairs.push(RowChange { old, new })).is_none()
            });
            pairs
        };
        pair_up(&|old, new| old.cell() == new.cell() && old.identity() == new.identity());
        let changed = pair_up(&|old, new| old.cell().is_some() && old.cell() == new.cell());
        let (before, after) = (cells(old.iter()), cells(new.iter()));
        let (gained, lost) = (
            after.difference(&before).copied().collect(),
            before.difference(&after).copied().collect(),
        );
        Self {
            name,
            jobs: Pair { old: old.len(), new: new.len() },
            added,
            removed,
            changed,
            gained,
            lost,
        }
    }
}

impl RowChange<'_> {
    /// Each key that differs, with its text before and after. An absent key has the empty text.
    pub fn keys(&self) -> Vec<(String, Pair<String>)> {
        let entries = [self.new, self.old].into_iter().flat_map(|row| {
            if let Value::Map(entries) = &row.value { entries.as_slice() } else { &[] }
        });
        let keys: IndexSet<String> =
            entries.map(|(key, _)| json::text(key).to_lowercase()).collect();
        let differs = |key: &String| {
            self.old.get(key).map(json::identity) != self.new.get(key).map(json::identity)
        };
        let text = |row: &Row, key: &str| row.get(key).map(json::text).unwrap_or_default();
        keys.into_iter()
            .filter(differs)
            .map(|key| (key.clone(), Pair { old: text(self.old, &key), new: text(self.new, &key) }))
            .collect()
    }
}
