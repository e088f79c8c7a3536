//! Which rows and solutions the result has. The text comes later.

use std::collections::{HashMap, HashSet};

use super::tags::Tags;
use super::{Change, Merging, Origin};
use crate::{Logic, Row};

/// Whether to take a row of the input of that number.
type Takes<'a> = &'a dyn Fn(usize, &Row) -> bool;

pub(super) struct Plan {
    pub(super) solutions: Vec<Origin>,
    pub(super) rows: Vec<PlannedRow>,
    pub(super) trimmed_from_base: usize,
    pub(super) trimmed_from_new: usize,
    pub(super) slower: usize,
}

#[derive(Clone)]
pub(super) struct PlannedRow {
    /// Its position in the base. `None` if it is added.
    pub(super) in_base: Option<usize>,
    pub(super) numbers: Vec<i64>,
    size_len: usize,
    pub(super) solution: Origin,
    pub(super) efficiency: f64,
    /// Whether a new row gave it its solution and efficiency.
    is_written: bool,
    /// The same for all rows, unless solution tags count.
    tags: Tags,
}

struct Merger<'a> {
    inputs: &'a [&'a Logic],
    merging: Merging,
    trims: bool,
    plan: Plan,
    fingerprints: HashMap<Origin, u128>,
}

impl Plan {
    pub(super) fn of(inputs: &[&Logic], merging: Merging, takes: Takes<'_>) -> Self {
        let base = inputs[0];
        let plan = Self {
            solutions: (0..base.solution_count)
                .map(|solution| Origin { from: 0, solution })
                .collect(),
            rows: rows_of(base, 0, merging, takes),
            trimmed_from_base: 0,
            trimmed_from_new: 0,
            slower: 0,
        };
        let trims = !merging.no_trim && !base.header.has_ranges();
        let mut merger = Merger { inputs, merging, trims, plan, fingerprints: HashMap::new() };
        if merger.plan.rows.len() < base.rows.len() {
            let mut never_named: HashSet<Origin> = merger.plan.solutions.iter().copied().collect();
            for row in &base.rows {
                never_named.remove(&Origin { from: 0, solution: row.solution });
            }
            merger.drop_unnamed_solutions(&never_named);
        }
        for from in 1..inputs.len() {
            merger.merge(from, takes);
        }
        // Only now, since each input was compared with the figures of the earlier ones.
        if merging.zero_efficiency {
            for row in merger.plan.rows.iter_mut().filter(|row| row.is_written) {
                row.efficiency = 0.0;
            }
        }
        merger.plan
    }

    /// By origin, a solution's position in the result.
    pub(super) fn positions(&self) -> HashMap<Origin, usize> {
        self.solutions.iter().copied().zip(0..).collect()
    }

    /// Whether a file has just these rows and solutions.
    pub(super) fn is_carried_out_in(&self, result: &Logic, inputs: &[&Logic]) -> bool {
        if result.rows.len() != self.rows.len() || result.solutions.len() != self.solutions.len() {
            return false;
        }
        let has_rows = result.rows.iter().zip(&self.rows).all(|(row, planned)| {
            row.numbers == planned.numbers
                && row.efficiency == planned.efficiency
                && self.solutions[row.solution] == planned.solution
        });
        let has_solutions =
            result.solutions.iter().zip(&self.solutions).all(|(solution, origin)| {
                let original = &inputs[origin.from].solutions[origin.solution];
                // The base's defaults may give an added solution keys that it never had.
                solution.fingerprint() == original.fingerprint()
                    || original.iter().all(|(key, value)| {
                        key == "SolutionIndex"
                            || solution.get(key).is_some_and(|own| own.python_eq(value))
                    })
            });
        has_rows && has_solutions
    }
}

impl PlannedRow {
    fn size(&self) -> &[i64] {
        &self.numbers[..self.size_len]
    }

    fn has_leading(&self) -> bool {
        self.size_len < self.numbers.len()
    }

    pub(super) fn change(&self, base: &Logic) -> Change {
        let Some(position) = self.in_base else { return Change::Added };
        let old = &base.rows[position];
        let has_same_solution = self.solution == Origin { from: 0, solution: old.solution };
        if has_same_solution && self.efficiency == old.efficiency {
            Change::Kept
        } else {
            Change::Replaced
        }
    }
}

fn rows_of(logic: &Logic, from: usize, merging: Merging, takes: Takes<'_>) -> Vec<PlannedRow> {
    let mut rows = Vec::new();
    for (position, row) in logic.rows.iter().enumerate() {
        if !takes(from, row) {
            continue;
        }
        let solution = &logic.solutions[row.solution];
        rows.push(PlannedRow {
            in_base: if from == 0 { Some(position) } else { None },
            numbers: row.numbers.clone(),
            size_len: row.size_len,
            solution: Origin { from, solution: row.solution },
            efficiency: row.efficiency,
            is_written: from > 0,
            tags: if merging.solution_tags { Tags::of(solution) } else { Tags::default() },
        });
    }
    rows
}

/// Selection ignores leading dimensions, so a row that has them goes if another has its size: an
/// earlier one, or any without them. Gives how many went.
fn trim(rows: &mut Vec<PlannedRow>, is_touched: impl Fn(&[i64]) -> bool) -> usize {
    let key = |row: &PlannedRow| (row.size().to_vec(), row.tags.clone());
    let mut taken: HashSet<_> = rows.iter().filter(|row| !row.has_leading()).map(key).collect();
    let before = rows.len();
    rows.retain(|row| !row.has_leading() || !is_touched(row.size()) || taken.insert(key(row)));
    before - rows.len()
}

impl Merger<'_> {
    fn merge(&mut self, from: usize, takes: Takes<'_>) {
        let mut new_rows = rows_of(self.inputs[from], from, self.merging, takes);
        // Shipped files have solutions that no row names. They are not this merge's to drop.
        let mut spared = HashSet::new();
        if !self.merging.tidy {
            spared.extend(&self.plan.solutions);
            for row in &self.plan.rows {
                spared.remove(&row.solution);
            }
        }
        if self.trims {
            self.plan.trimmed_from_new += trim(&mut new_rows, |_| true);
            let touched: HashSet<&[i64]> = new_rows.iter().map(PlannedRow::size).collect();
            let tidy = self.merging.tidy;
            self.plan.trimmed_from_base +=
                trim(&mut self.plan.rows, |size| tidy || touched.contains(size));
        }
        self.drop_unnamed_solutions(&spared);
        self.take_rows(new_rows);
        self.drop_unnamed_solutions(&spared);
    }

    fn drop_unnamed_solutions(&mut self, spared: &HashSet<Origin>) {
        let named: HashSet<Origin> = self.plan.rows.iter().map(|row| row.solution).collect();
        self.plan.solutions.retain(|origin| named.contains(origin) || spared.contains(origin));
    }

    fn take_rows(&mut self, new_rows: Vec<PlannedRow>) {
        // A new row is compared with the rows as they are now, whatever an earlier one does to them.
        let old_rows = self.plan.rows.clone();
        let mut by_numbers: HashMap<&[i64], Vec<usize>> = HashMap::new();
        for (position, row) in old_rows.iter().enumerate() {
            by_numbers
                .entry(if self.trims { row.size() } else { &row.numbers })
                .or_default()
                .push(position);
        }
        let mut known = HashMap::new();
        for origin in self.plan.solutions.clone() {
            known.entry(self.fingerprint(origin)).or_insert(origin);
        }

        for mut row in new_rows {
            if self.trims {
                row.numbers.truncate(row.size_len);
            }
            let rivals = by_numbers.get(row.numbers.as_slice()).map_or(&[][..], Vec::as_slice);
            let matching = rivals.iter().copied().rfind(|&rival| old_rows[rival].tags == row.tags);
            let loses = match matching {
                Some(old) => self.merging.keep_faster && row.efficiency <= old_rows[old].efficiency,
                None => rivals.iter().any(|&rival| {
                    old_rows[rival].tags.covers(&row.tags)
                        && old_rows[rival].efficiency > row.efficiency
                }),
            };
            if !loses {
                row.solution = self.first_equal(row.solution, &mut known);
                self.write(row, matching);
            }
        }
    }

    /// One that has no equal is added.
    fn first_equal(&mut self, origin: Origin, known: &mut HashMap<u128, Origin>) -> Origin {
        *known.entry(self.fingerprint(origin)).or_insert_with(|| {
            self.plan.solutions.push(origin);
            origin
        })
    }

    fn fingerprint(&mut self, origin: Origin) -> u128 {
        let solution = &self.inputs[origin.from].solutions[origin.solution];
        *self.fingerprints.entry(origin).or_insert_with(|| solution.fingerprint())
    }

    fn write(&mut self, row: PlannedRow, matching: Option<usize>) {
        if let Some(position) = matching
            && row.efficiency < self.plan.rows[position].efficiency
        {
            self.plan.slower += 1;
        }
        let Some(position) = matching else {
            self.plan.rows.push(row);
            return;
        };
        self.plan.rows[position].solution = row.solution;
        self.plan.rows[position].efficiency = row.efficiency;
        self.plan.rows[position].is_written = true;
    }
}
