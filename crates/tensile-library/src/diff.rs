//! What changed between two versions of a file, in rows and parameters and not in lines.
//!
//! Renumbering, renaming and a change of form are no difference.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use indexmap::IndexMap;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;
use yamldoc::Value;

use crate::solution::{LABELS, STAGGER_DETAILS};
use crate::{Header, Logic, Row, Solution};

/// Upstream writes these anew from the rest.
const REGENERATED: [&str; 4] = ["KernelNameMin", "BaseName", "ISA", "ProblemType"];

static ZERO: Value = Value::Int(0);

gfxspec_diagnostics::keywords! {
    /// What became of a file.
    pub enum FileChange: "change" {
        /// Both sides have it.
        Changed = "changed",
        /// Only the new side has it.
        Added = "added",
        /// Only the old side has it.
        Removed = "removed",
    }
}

gfxspec_diagnostics::keywords! {
    /// What became of a row.
    pub enum RowChange: "change" {
        /// Its size is new.
        Added = "added",
        /// It names another kernel.
        Repointed = "repointed",
        /// Only its efficiency differs.
        Retimed = "retimed",
        /// Its size is gone.
        Removed = "removed",
    }
}

/// The differences in one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileDiff {
    /// What became of it.
    pub change: FileChange,
    /// The fields that differ, each as it was and as it is.
    pub header: IndexMap<&'static str, [Value; 2]>,
    /// How many solutions have no equal in the old file.
    pub solutions_added: usize,
    /// How many have none in the new.
    pub solutions_removed: usize,
    /// In the new file's order, and then those that were removed.
    pub sizes: Vec<RowDiff>,
}

/// A row that differs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RowDiff {
    /// How.
    pub change: RowChange,
    /// Without leading dimensions.
    pub size: Vec<i64>,
    /// `None` if it was added.
    pub old: Option<Choice>,
    /// `None` if it was removed.
    pub new: Option<Choice>,
    /// The keys in which its two solutions differ, each as it was and as it is.
    pub parameters: BTreeMap<String, [Value; 2]>,
    /// Those of the keys that a config sets. Upstream derives the others.
    #[serde(skip)]
    pub tuned: Vec<String>,
}

/// What a row says of its size.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The solution's position.
    pub solution: usize,
    /// Its name.
    pub name: Option<String>,
    /// How fast it was.
    pub efficiency: f64,
}

impl Choice {
    pub(crate) fn of(logic: &Logic, row: &Row) -> Self {
        let name = logic.name_for(row).map(str::to_owned);
        Self { solution: row.solution, name, efficiency: row.efficiency }
    }
}

impl FileDiff {
    /// How many rows changed in this way.
    pub fn count(&self, change: RowChange) -> usize {
        self.sizes.iter().filter(|row| row.change == change).count()
    }
}

/// `None` if there is no difference. A side that lacks the file is `None` too.
pub fn between(old: Option<&Logic>, new: Option<&Logic>) -> Option<FileDiff> {
    match (old, new) {
        (Some(old), Some(new)) => changed(old, new),
        (None, Some(new)) => Some(whole(new, FileChange::Added)),
        (Some(old), None) => Some(whole(old, FileChange::Removed)),
        (None, None) => None,
    }
}

fn whole(logic: &Logic, change: FileChange) -> FileDiff {
    let is_added = change == FileChange::Added;
    let row_change = if is_added { RowChange::Added } else { RowChange::Removed };
    FileDiff {
        change,
        header: IndexMap::new(),
        solutions_added: if is_added { logic.solution_count } else { 0 },
        solutions_removed: if is_added { 0 } else { logic.solution_count },
        sizes: logic.rows.iter().map(|row| one_sided(logic, row, row_change)).collect(),
    }
}

fn one_sided(logic: &Logic, row: &Row, change: RowChange) -> RowDiff {
    let size = row.size().to_vec();
    let mut diff = RowDiff {
        change,
        size,
        old: None,
        new: None,
        parameters: BTreeMap::new(),
        tuned: Vec::new(),
    };
    let side = if change == RowChange::Added { &mut diff.new } else { &mut diff.old };
    *side = Some(Choice::of(logic, row));
    diff
}

fn changed(old: &Logic, new: &Logic) -> Option<FileDiff> {
    let mut old_side = Side::new(old);
    let mut new_side = Side::new(new);
    // A key that a version of upstream added or dropped says nothing of a kernel.
    let shared =
        old_side.keys().intersection(&new_side.keys()).map(|&key| key.to_owned()).collect();
    old_side.compare_by(&shared);
    new_side.compare_by(&shared);

    let mut header = IndexMap::new();
    for ((field, was), (_, is)) in fields(&old.header).into_iter().zip(fields(&new.header)) {
        if was != is {
            header.insert(field, [was, is]);
        }
    }
    let diff = FileDiff {
        change: FileChange::Changed,
        header,
        solutions_added: new_side.without_equal_in(&old_side),
        solutions_removed: old_side.without_equal_in(&new_side),
        sizes: rows(&old_side, &new_side, &shared),
    };
    let has_same_solutions = diff.solutions_added + diff.solutions_removed == 0;
    if diff.header.is_empty() && has_same_solutions && diff.sizes.is_empty() {
        None
    } else {
        Some(diff)
    }
}

fn fields(header: &Header) -> [(&'static str, Value); 9] {
    [
        ("version", header.version.as_str().into()),
        ("schedule", header.schedule.as_str().into()),
        ("architecture", header.architecture.as_str().into()),
        ("cu_count", header.cu_count.map(Value::from).unwrap_or_default()),
        ("apu", header.apu.map(Value::from).unwrap_or_default()),
        ("devices", Value::list(header.devices.iter().map(String::as_str))),
        ("problem_type", header.problem_type_name().map(Value::from).unwrap_or_default()),
        ("library", header.library.as_str().into()),
        ("metric", header.metric.as_str().into()),
    ]
}

/// The n-th row of a size in one file pairs with the n-th in the other.
fn rows(old: &Side<'_>, new: &Side<'_>, keys: &BTreeSet<String>) -> Vec<RowDiff> {
    let mut unpaired: HashMap<&[i64], VecDeque<usize>> = HashMap::new();
    for (number, row) in old.logic.rows.iter().enumerate() {
        unpaired.entry(row.size()).or_default().push_back(number);
    }
    let mut diffs = Vec::new();
    for row in &new.logic.rows {
        let mut diff = one_sided(new.logic, row, RowChange::Added);
        if let Some(number) = unpaired.get_mut(row.size()).and_then(VecDeque::pop_front) {
            let earlier = &old.logic.rows[number];
            diff.old = Some(Choice::of(old.logic, earlier));
            if old.fingerprints[earlier.solution] != new.fingerprints[row.solution] {
                diff.change = RowChange::Repointed;
                diff.parameters =
                    differences(old.view(earlier.solution), new.view(row.solution), keys);
                diff.tuned = diff
                    .parameters
                    .keys()
                    .filter(|key| new.defaults.contains_key(*key))
                    .cloned()
                    .collect();
            } else if earlier.efficiency != row.efficiency {
                diff.change = RowChange::Retimed;
            } else {
                continue;
            }
        }
        diffs.push(diff);
    }
    let removed: BTreeSet<usize> = unpaired.into_values().flatten().collect();
    for number in removed {
        diffs.push(one_sided(old.logic, &old.logic.rows[number], RowChange::Removed));
    }
    diffs
}

fn differences(
    old: View<'_>,
    new: View<'_>,
    keys: &BTreeSet<String>,
) -> BTreeMap<String, [Value; 2]> {
    let mut differences = BTreeMap::new();
    for key in keys {
        let values = [old.get(key), new.get(key)];
        if !values[0].python_eq(values[1]) {
            differences.insert(key.clone(), values.map(Value::clone));
        }
    }
    differences
}

/// One of the two files.
struct Side<'a> {
    logic: &'a Logic,
    /// Those of its version of upstream.
    defaults: HashMap<String, Value>,
    /// By solution.
    fingerprints: Vec<u128>,
}

/// A solution as it is compared.
struct View<'a> {
    values: HashMap<&'a str, &'a Value>,
    defaults: &'a HashMap<String, Value>,
}

impl<'a> Side<'a> {
    fn new(logic: &'a Logic) -> Self {
        let mut defaults = HashMap::new();
        for parameter in logic.header.tensile.parameters() {
            if let Some(default) = parameter.default_value() {
                defaults.insert(parameter.name().to_owned(), default.clone());
            }
        }
        Self { logic, defaults, fingerprints: Vec::new() }
    }

    fn keys(&self) -> HashSet<&str> {
        let written = self.logic.solutions.iter().flat_map(Solution::iter).map(|(key, _)| key);
        let mut keys: HashSet<&str> =
            written.chain(self.defaults.keys().map(String::as_str)).collect();
        keys.retain(|key| !LABELS.contains(key) && !REGENERATED.contains(key));
        keys
    }

    fn view(&self, solution: usize) -> View<'_> {
        let mut view = View {
            values: self.logic.solutions[solution].iter().collect(),
            defaults: &self.defaults,
        };
        if view.get("StaggerU").python_int() == Some(0) {
            view.values.extend(STAGGER_DETAILS.map(|key| (key, &ZERO)));
        }
        view
    }

    fn compare_by(&mut self, keys: &BTreeSet<String>) {
        for solution in 0..self.logic.solutions.len() {
            let view = self.view(solution);
            let mut hash = Xxh3::new();
            for key in keys {
                hash.update(view.get(key).python_identity().as_bytes());
                hash.update(b"\n");
            }
            self.fingerprints.push(hash.digest128());
        }
    }

    fn without_equal_in(&self, other: &Side<'_>) -> usize {
        let others: HashSet<&u128> = other.fingerprints.iter().collect();
        self.fingerprints.iter().filter(|own| !others.contains(own)).count()
    }
}

impl View<'_> {
    fn get(&self, key: &str) -> &Value {
        self.values.get(key).copied().or_else(|| self.defaults.get(key)).unwrap_or(&Value::Null)
    }
}
