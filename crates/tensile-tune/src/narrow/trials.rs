//! What a run's results say of each value that a group lists.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use tensile_config::{Alternative, Axis, Config, Group, Size, Value};
use tensile_library::results::{Results, TimedSize, Timings, Winner};

use crate::Error;
use crate::screen::Dead;

/// Upstream raises a stride that is too short for the depth, so a solution that has one is no
/// trial of it.
const NEVER_NARROWED: &str = "StaggerUStride";

/// No run times more sizes of one group, and a range may stand for far more.
const MOST_SIZES: usize = 1_000_000;

/// A solution's parameters, as a config would write them.
type Parameters<'a> = IndexMap<&'a str, Cow<'a, Value>>;

/// The winners of one problem type, by size. A size has one for each set of leading dimensions.
type Winners<'a> = HashMap<&'a [i64], Vec<&'a Winner>>;

/// One group, against the results.
pub(super) struct Trial<'a> {
    pub(super) group: &'a Group,
    pub(super) size_without_winner: Option<Size>,
    /// The winner's figure at each of its sizes that has one, by the size and its leading dimensions.
    best: IndexMap<Vec<i64>, f64>,
    /// Its axes, and then the entries of its `Groups`.
    lists: Vec<ListTrial>,
}

struct ListTrial {
    /// By the position of a value: whether a near solution has it.
    is_near: Vec<bool>,
    /// By the position of a value, and then of a size.
    was_tried: Vec<Vec<bool>>,
    /// Whether a near solution has none of the values, since upstream derived another.
    is_bypassed: bool,
}

/// A trial for each group. `margin` is in percent.
pub(super) fn of<'a>(
    config: &'a Config,
    results: &Results,
    margin: f64,
) -> Result<Vec<Trial<'a>>, Error> {
    let winners = results.winners();
    let mut by_type: HashMap<&str, Winners<'_>> = HashMap::new();
    for winner in winners.iter().filter(|winner| winner.gflops.is_some()) {
        let of_type = by_type.entry(&winner.problem_type).or_default();
        of_type.entry(&winner.size).or_default().push(winner);
    }
    let mut trials = Vec::new();
    for group in config.groups() {
        let of_type = by_type.entry(group.problem_type().name()).or_default();
        trials.push(Trial::new(group, of_type));
    }
    if trials.iter().all(|trial| trial.best.is_empty()) {
        return Err(no_results(config, &winners));
    }

    for file in &results.files {
        let mut concerned: Vec<&mut Trial<'_>> = trials.iter_mut().collect();
        concerned.retain(|trial| trial.has_use_for(file));
        if concerned.is_empty() {
            continue;
        }
        let solutions = file.solutions()?;
        for (column, solution) in solutions.all.iter().enumerate() {
            let parameters = solutions.table.of(solution);
            for trial in &mut concerned {
                trial.add(&parameters, file, column, margin);
            }
        }
    }
    Ok(trials)
}

fn no_results(config: &Config, winners: &[Winner]) -> Error {
    let mut wanted = IndexSet::new();
    for group in config.groups() {
        wanted.insert(group.problem_type().name().to_owned());
    }
    let mut found = IndexSet::new();
    for winner in winners {
        found.insert(winner.problem_type.clone());
    }
    Error::NoResults { wanted: wanted.into_iter().collect(), found: found.into_iter().collect() }
}

impl<'a> Trial<'a> {
    fn new(group: &'a Group, winners: &Winners<'_>) -> Self {
        let sizes: IndexSet<Size> = group.sizes().iter().take(MOST_SIZES).collect();
        let listed: HashSet<&[i64]> = sizes.iter().map(Size::numbers).collect();
        let mut best = IndexMap::new();
        let mut size_without_winner = group.sizes().get(MOST_SIZES as u128);
        for size in sizes.iter().rev() {
            let own = winners_for(size, winners, &listed);
            if own.is_empty() {
                size_without_winner = Some(size.clone());
            }
            for winner in own {
                best.insert(
                    numbers_of(&winner.size, &winner.leading),
                    winner.gflops.unwrap_or(0.0),
                );
            }
        }

        let space = group.candidates();
        let mut lists = Vec::new();
        for axis in space.axes() {
            lists.push(ListTrial::new(axis.values().len(), best.len()));
        }
        for joint in space.joint_axes() {
            lists.push(ListTrial::new(joint.alternatives().len(), best.len()));
        }
        Self { group, size_without_winner, best, lists }
    }

    fn has_use_for(&self, file: &Timings) -> bool {
        file.problem_type == self.group.problem_type().name()
            && file.sizes.iter().any(|timed| self.winner_at(timed).is_some())
    }

    /// The position of the size, and the winner's figure there.
    fn winner_at(&self, timed: &TimedSize) -> Option<(usize, f64)> {
        let numbers = numbers_of(&timed.size, &timed.leading);
        let (position, _, &figure) = self.best.get_full(&numbers)?;
        Some((position, figure))
    }

    /// Takes in one solution of a file.
    fn add(&mut self, parameters: &Parameters<'_>, file: &Timings, column: usize, margin: f64) {
        let mut tried_at = Vec::new();
        let mut is_near = false;
        for timed in &file.sizes {
            // A solution that was skipped as slow (0) or was wrong (-1) was tried, and lost.
            if let Some(figure) = timed.figures[column]
                && let Some((position, best)) = self.winner_at(timed)
            {
                tried_at.push(position);
                is_near |= figure * 100.0 >= best * (100.0 - margin);
            }
        }
        for (list, had) in self.lists.iter_mut().zip(positions_had(self.group, parameters)) {
            list.is_bypassed |= is_near && had.is_empty();
            for position in had {
                list.is_near[position] |= is_near;
                for &size in &tried_at {
                    list.was_tried[position][size] = true;
                }
            }
        }
    }

    /// At a size without a winner anything might win.
    pub(super) fn is_decided(&self) -> bool {
        self.size_without_winner.is_none() && !self.best.is_empty()
    }

    pub(super) fn has_untried_values(&self) -> bool {
        let mut values = self.lists.iter().flat_map(|list| &list.was_tried);
        !self.is_decided() || values.any(|at_sizes| at_sizes.contains(&false))
    }

    pub(super) fn losers(&self) -> Dead {
        let mut losers = Dead::default();
        if !self.is_decided() {
            return losers;
        }
        let axes = self.group.candidates().axes();
        let (of_axes, of_groups) = self.lists.split_at(axes.len());
        for (axis, list) in axes.iter().zip(of_axes) {
            let stays_whole = axis.parameter().name() == NEVER_NARROWED;
            losers.values.push(if stays_whole { Vec::new() } else { list.losers() });
        }
        losers.alternatives = of_groups.iter().map(ListTrial::losers).collect();
        losers
    }
}

impl ListTrial {
    fn new(values: usize, sizes: usize) -> Self {
        let was_tried = vec![vec![false; sizes]; values];
        Self { is_near: vec![false; values], was_tried, is_bypassed: false }
    }

    fn losers(&self) -> Vec<usize> {
        let mut losers = Vec::new();
        for (position, at_sizes) in self.was_tried.iter().enumerate() {
            if !self.is_bypassed && !self.is_near[position] && !at_sizes.contains(&false) {
                losers.push(position);
            }
        }
        losers
    }
}

fn numbers_of(size: &[i64], leading: &[i64]) -> Vec<i64> {
    [size, leading].concat()
}

/// The winner with the size's own leading dimensions. Failing that, those with others will do,
/// unless they are for another of the group's `listed` sizes.
fn winners_for<'w>(
    size: &Size,
    winners: &Winners<'w>,
    listed: &HashSet<&[i64]>,
) -> Vec<&'w Winner> {
    let mut others = Vec::new();
    for &winner in winners.get(size.dimensions()).into_iter().flatten() {
        let numbers = numbers_of(&winner.size, &winner.leading);
        if numbers == size.numbers() {
            return vec![winner];
        }
        if !listed.contains(numbers.as_slice()) {
            others.push(winner);
        }
    }
    others
}

/// For each of the group's lists, the positions of the values that a solution has.
fn positions_had(group: &Group, parameters: &Parameters<'_>) -> Vec<Vec<usize>> {
    let mut lists = Vec::new();
    for axis in group.candidates().axes() {
        lists.push(values_had(axis, parameters));
    }
    for joint in group.candidates().joint_axes() {
        let mut positions = Vec::new();
        for (position, alternative) in joint.alternatives().iter().enumerate() {
            if has_alternative(alternative, parameters) {
                positions.push(position);
            }
        }
        lists.push(positions);
    }
    lists
}

fn has_alternative(alternative: &Alternative, parameters: &Parameters<'_>) -> bool {
    alternative.axes().iter().all(|axis| !values_had(axis, parameters).is_empty())
}

fn values_had(axis: &Axis, parameters: &Parameters<'_>) -> Vec<usize> {
    let name = axis.parameter().name();
    let mut positions = Vec::new();
    let Some(own) = parameters.get(name) else { return positions };
    for (position, listed) in axis.values().iter().enumerate() {
        if is_same(name, listed.value(), own) {
            positions.push(position);
        }
    }
    positions
}

fn is_same(name: &str, listed: &Value, own: &Value) -> bool {
    // Four numbers name the instruction alone, where a solution has all nine.
    if name == "MatrixInstruction"
        && let Some(listed @ [_, _, _, _]) = listed.as_list()
        && let Some(own) = own.as_list()
    {
        return own.starts_with(listed);
    }
    listed.python_eq(own)
}
