//! The jobs and the coverage that an edit of a matrix file gains and loses.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::Hash;

use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};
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

/// One key of a changed job. Where the key is absent, its text is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyChange {
    /// The key, in lower case.
    pub key: String,
    /// Its text before.
    pub old: String,
    /// Its text after.
    pub new: String,
}

impl<'a> Diff<'a> {
    /// Compares two files.
    pub fn between(old: &'a MatrixFile, new: &'a MatrixFile) -> Self {
        let names: IndexSet<&str> =
            new.matrices().iter().chain(old.matrices()).map(Matrix::name).collect();
        let old_rows = rows_by_name(old);
        let new_rows = rows_by_name(new);
        let mut matrices = Vec::new();
        for name in names {
            let before = old_rows.get(name).copied().unwrap_or_default();
            let after = new_rows.get(name).copied().unwrap_or_default();
            let change = MatrixChange::of(name, before, after);
            if !change.is_empty() {
                matrices.push(change);
            }
        }
        let before: BTreeSet<Processor> = old.rows().flat_map(Row::processors).collect();
        let after: BTreeSet<Processor> = new.rows().flat_map(Row::processors).collect();
        Self {
            matrices,
            processors_gained: after.difference(&before).copied().collect(),
            processors_lost: before.difference(&after).copied().collect(),
        }
    }
}

impl<'a> MatrixChange<'a> {
    fn of(name: &'a str, old: &'a [Row], new: &'a [Row]) -> Self {
        let mut removed: Vec<&Row> = old.iter().collect();
        let mut added: Vec<&Row> = new.iter().collect();
        // Equal rows cancel out. Of the rest, those for one GPU and OS are the same job, changed.
        take_pairs(&mut removed, &mut added, |row| Some((row.cell(), row.identity())));
        let changed = take_pairs(&mut removed, &mut added, Row::cell);
        let before = cells(old.iter());
        let after = cells(new.iter());
        Self {
            name,
            jobs: Pair { old: old.len(), new: new.len() },
            added,
            removed,
            changed,
            gained: after.difference(&before).copied().collect(),
            lost: before.difference(&after).copied().collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty()
    }
}

fn rows_by_name(file: &MatrixFile) -> HashMap<&str, &[Row]> {
    file.matrices().iter().map(|matrix| (matrix.name(), matrix.rows())).collect()
}

/// Takes out the rows that have the same key on both sides, and pairs them in file order.
fn take_pairs<'a, K: Eq + Hash>(
    old: &mut Vec<&'a Row>,
    new: &mut Vec<&'a Row>,
    key: impl Fn(&'a Row) -> Option<K>,
) -> Vec<RowChange<'a>> {
    let mut unpaired: Vec<Option<&Row>> = old.iter().copied().map(Some).collect();
    let mut positions: HashMap<K, VecDeque<usize>> = HashMap::new();
    for (position, row) in old.iter().enumerate() {
        if let Some(key) = key(row) {
            positions.entry(key).or_default().push_back(position);
        }
    }
    let mut pairs = Vec::new();
    for row in std::mem::take(new) {
        if let Some(key) = key(row)
            && let Some(waiting) = positions.get_mut(&key)
            && let Some(position) = waiting.pop_front()
        {
            unpaired[position] = None;
            pairs.push(RowChange { old: old[position], new: row });
        } else {
            new.push(row);
        }
    }
    *old = unpaired.into_iter().flatten().collect();
    pairs
}

impl RowChange<'_> {
    /// Each key that differs.
    pub fn keys(&self) -> Vec<KeyChange> {
        let old = members(self.old);
        let new = members(self.new);
        let keys: IndexSet<&String> = new.keys().chain(old.keys()).collect();
        let mut differences = Vec::new();
        for key in keys {
            let before = old.get(key).copied();
            let after = new.get(key).copied();
            if before.map(json::identity) != after.map(json::identity) {
                let old = before.map(json::text).unwrap_or_default();
                let new = after.map(json::text).unwrap_or_default();
                differences.push(KeyChange { key: key.clone(), old, new });
            }
        }
        differences
    }
}

/// A row's values by their keys in lower case, which is how GitHub compares keys.
fn members(row: &Row) -> IndexMap<String, &Value> {
    let Value::Map(entries) = &row.value else { return IndexMap::new() };
    entries.iter().map(|(key, value)| (json::text(key).to_lowercase(), value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Source};

    /// A file with a row for each GPU and label.
    fn file(rows: &[(&str, &str)]) -> MatrixFile {
        let mut text = "matrix:\n".to_owned();
        for (gpu, runner) in rows {
            text += &format!("  - {{os-release: '24.04', gpu: {gpu}, runner: {runner}}}\n");
        }
        let checked = crate::parse(&Source::new("m.yml", text), &Options::default());
        checked.model().unwrap().as_matrix_file().unwrap().clone()
    }

    fn runners(rows: &[&Row]) -> Vec<String> {
        rows.iter().map(|row| row.runner()).collect()
    }

    #[test]
    fn equal_rows_pair_up_first_and_then_those_of_one_gpu_and_os() {
        let old = file(&[("mi325", "a"), ("mi325", "b"), ("mi325", "b"), ("mi210", "c")]);
        let new = file(&[("navi31", "d"), ("mi325", "b"), ("mi325", "e")]);
        let diff = Diff::between(&old, &new);
        let change = &diff.matrices[0];
        assert_eq!(runners(&change.added), ["d"]);
        assert_eq!(runners(&change.removed), ["b", "c"]);
        assert_eq!(runners(&[change.changed[0].old, change.changed[0].new]), ["a", "e"]);
    }
}
