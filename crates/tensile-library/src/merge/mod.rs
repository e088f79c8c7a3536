//! Merging newly tuned sizes into logic. Only those sizes change, and every other byte stays.

mod list_text;
mod patched;
mod steps;
mod tags;
mod text;

use std::collections::HashSet;

use gfxspec_diagnostics::{Diagnostics, Source};
use serde::Serialize;

use crate::diff::Choice;
use crate::{Dialect, Logic, Options, Row, Value};
use steps::Plan;

/// How to merge. The default lets the new row win.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Merging {
    /// Whether a new row replaces an old one only if its efficiency is greater.
    pub keep_faster: bool,
    /// Whether to clean up the sizes that are not merged too, as upstream's merge does: to trim
    /// their rows, and to drop every solution that no row names.
    pub tidy: bool,
    /// Whether rows that differ in their leading dimensions are different rows.
    pub no_trim: bool,
    /// Whether rows whose solutions assert different things are, as for classic's alternatives.
    pub solution_tags: bool,
    /// Whether to store 0 as the efficiency of each row that is written.
    pub zero_efficiency: bool,
    /// Whether to go on though the GPUs or the library types differ.
    pub force: bool,
}

/// A merge that was carried out, in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The result, as it was read back from its text.
    pub logic: Logic,
    /// What became of each row and solution.
    pub report: Report,
}

/// What a merge did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Where each solution of the result comes from.
    pub solutions: Vec<Origin>,
    /// The rows of the result.
    pub rows: Vec<MergedRow>,
    /// How many of the base's solutions are gone.
    pub dropped_solutions: usize,
    /// How many of its rows trimming took.
    pub trimmed_from_base: usize,
    /// How many it took from the other inputs.
    pub trimmed_from_new: usize,
    /// How many rows were replaced by one of a lesser efficiency.
    pub slower: usize,
    /// What [`Merging::force`] passed over.
    pub forced: Vec<Mismatch>,
}

/// A solution of one of the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// Which input. The base is 0.
    pub from: usize,
    /// Its position there.
    pub solution: usize,
}

/// A row of the result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MergedRow {
    /// Without leading dimensions.
    pub size: Vec<i64>,
    /// Its solution and efficiency.
    #[serde(flatten)]
    pub choice: Choice,
    /// What became of it.
    pub change: Change,
}

gfxspec_diagnostics::keywords! {
    /// What a merge did to a row.
    pub enum Change: "change" {
        /// The base lacked it.
        Added = "added",
        /// It has the solution and the efficiency that it had.
        Kept = "kept",
        /// It has not.
        Replaced = "replaced",
    }
}

/// Something in which two inputs must agree, and do not.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the {what} of {} is {}, and that of {} is {}", paths[0], values[0], paths[1], values[1])]
#[non_exhaustive]
pub struct Mismatch {
    /// Such as "architecture".
    pub what: &'static str,
    /// The base's path, and the other's.
    pub paths: [String; 2],
    /// What each has.
    pub values: [String; 2],
}

/// Why inputs cannot be merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The result would not load.
    #[error("{0}; one file holds one problem type, for one version of Tensile")]
    Incompatible(Box<Mismatch>),
    /// It would load, and probably be wrong. [`Merging::force`] goes on.
    #[error("{0}; if that is meant, pass --force")]
    Doubtful(Box<Mismatch>),
    /// The file, and its library type.
    #[error("{0} is a `{1}` library, which has no sizes to merge")]
    NoTable(String, String),
    /// The file was read without its solutions.
    #[error("the solutions of {0} were only counted")]
    OnlyCounted(String),
    /// The edited text does not say what it should.
    #[error("the layout of {0} cannot be edited safely, so nothing was written. {1}")]
    ReadBack(String, Diagnostics),
}

/// Merges each of `new` in turn into `base`.
pub fn merge(base: &Logic, new: &[Logic], merging: Merging) -> Result<Merged, MergeError> {
    merge_some(base, new, merging, &|_, _| true)
}

/// The same with only the rows that `takes` chooses. It gets the number of a row's input too, where
/// the base is 0. A row of the base that is not chosen goes, with a solution that only it named.
pub fn merge_some(
    base: &Logic,
    new: &[Logic],
    merging: Merging,
    takes: &dyn Fn(usize, &Row) -> bool,
) -> Result<Merged, MergeError> {
    let inputs: Vec<&Logic> = std::iter::once(base).chain(new).collect();
    let mut forced = Vec::new();
    for input in &inputs {
        forced.extend(compare(base, input, merging.force)?);
    }
    let plan = Plan::of(&inputs, merging, takes);
    if let Some(mismatch) = foreign_problem_key(&plan, &inputs) {
        if !merging.force {
            return Err(MergeError::Doubtful(Box::new(mismatch)));
        }
        forced.push(mismatch);
    }
    let source = base.source.with_text(&text::of(&plan, &inputs));

    let (logic, found) = crate::parse(&source, &Options::QUERY).into_parts();
    let Some(logic) = logic.filter(|logic| plan.is_carried_out_in(logic, &inputs)) else {
        return Err(MergeError::ReadBack(path_of(base), found));
    };
    let mut rows = Vec::new();
    for (row, planned) in logic.rows.iter().zip(&plan.rows) {
        let choice = Choice::of(&logic, row);
        rows.push(MergedRow { size: row.size().to_vec(), choice, change: planned.change(base) });
    }
    let kept_solutions = plan.solutions.iter().filter(|origin| origin.from == 0).count();
    let report = Report {
        dropped_solutions: base.solution_count - kept_solutions,
        solutions: plan.solutions,
        rows,
        trimmed_from_base: plan.trimmed_from_base,
        trimmed_from_new: plan.trimmed_from_new,
        slower: plan.slower,
        forced,
    };
    Ok(Merged { logic, report })
}

/// How many sizes would have no row any more, if `result` were written over `earlier`.
///
/// `None` if either does not load.
pub fn sizes_lost(earlier: &Source, result: &Source) -> Option<usize> {
    let earlier = crate::parse(earlier, &Options::QUERY).into_result().ok()?;
    let result = crate::parse(result, &Options::QUERY).into_result().ok()?;
    let mut lost: HashSet<&[i64]> = earlier.rows.iter().map(Row::size).collect();
    for row in &result.rows {
        lost.remove(row.size());
    }
    Some(lost.len())
}

impl Report {
    /// How many rows changed in this way.
    pub fn count(&self, change: Change) -> usize {
        self.rows.iter().filter(|row| row.change == change).count()
    }
}

fn path_of(logic: &Logic) -> String {
    logic.source.path().display().to_string()
}

/// Gives the mismatches that are forced.
fn compare(base: &Logic, other: &Logic, force: bool) -> Result<Vec<Mismatch>, MergeError> {
    if !other.has_table {
        return Err(MergeError::NoTable(path_of(other), other.header.library.clone()));
    }
    if other.solutions.len() != other.solution_count {
        return Err(MergeError::OnlyCounted(path_of(other)));
    }
    let mut forced = Vec::new();
    for (own, theirs) in traits(base).into_iter().zip(traits(other)) {
        if own.value == theirs.value {
            continue;
        }
        let paths = [path_of(base), path_of(other)];
        let mismatch = Mismatch { what: own.what, paths, values: [own.value, theirs.value] };
        // A range and a size have different numbers.
        if !own.can_be_forced || base.header.has_ranges() != other.header.has_ranges() {
            return Err(MergeError::Incompatible(Box::new(mismatch)));
        }
        if !force {
            return Err(MergeError::Doubtful(Box::new(mismatch)));
        }
        forced.push(mismatch);
    }
    Ok(forced)
}

/// TensileLite refuses a file in which a solution's problem type is not the header's, even in a
/// key that the name does not show.
fn foreign_problem_key(plan: &Plan, inputs: &[&Logic]) -> Option<Mismatch> {
    let base = inputs[0];
    let Value::Map(header) = &base.header.problem_keys else { return None };
    if base.header.tensile.dialect() != Dialect::Lite {
        return None;
    }
    for origin in plan.solutions.iter().filter(|origin| origin.from > 0) {
        let input = inputs[origin.from];
        let Some(own) = input.solutions[origin.solution].get("ProblemType") else { continue };
        for (key, wanted) in header {
            let key = key.python_str();
            let differs = |keys: &Value| keys.get(&key).is_some_and(|one| !one.python_eq(wanted));
            // Where a solution differs from its own header too, the loader evens that out.
            if differs(own) && differs(&input.header.problem_keys) {
                let values = [wanted, own.get(&key)?].map(|value| format!("`{key}: {value}`"));
                let paths = [path_of(base), path_of(input)];
                return Some(Mismatch { what: "problem type", paths, values });
            }
        }
    }
    None
}

struct Trait {
    what: &'static str,
    value: String,
    can_be_forced: bool,
}

fn traits(logic: &Logic) -> [Trait; 6] {
    let header = &logic.header;
    let fixed = |what, value| Trait { what, value, can_be_forced: false };
    let forceable = |what, value| Trait { what, value, can_be_forced: true };
    let edition = header.tensile.edition().map(|edition| edition.to_string());
    [
        fixed("dialect", header.tensile.dialect().to_string()),
        fixed("edition", edition.unwrap_or_default()),
        fixed("problem type", header.problem_type_name().unwrap_or("unknown").to_owned()),
        forceable("architecture", header.architecture.clone()),
        forceable(
            "`CUCount`",
            header.cu_count.map_or("absent".to_owned(), |count| count.to_string()),
        ),
        forceable("library type", header.library.clone()),
    ]
}
