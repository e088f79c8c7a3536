//! How near each value of each parameter came to winning.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use serde::Serialize;
use yamldoc::Value;

use super::{Results, ResultsError, Timings, Winner};
use crate::files;

/// One value of a parameter that has several among a problem type's timed solutions.
///
/// Its *share* at a size is its best figure divided by the winner's, or 0 if it was not timed there.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueShare {
    /// The name of the problem type.
    pub problem_type: String,
    /// That of the parameter.
    pub parameter: String,
    /// The value.
    pub value: Value,
    /// How many timed solutions have it.
    pub solutions: usize,
    /// At how many sizes its share is 1.
    pub wins: usize,
    /// Its greatest share. If that is low, the value can go from the next config.
    pub best: f64,
    /// Its least. If that is near 1, it can stand alone.
    pub worst: f64,
}

/// By the parameter's name, and then by what Python compares of the value.
type Tallies = BTreeMap<String, IndexMap<String, Tally>>;

struct Tally {
    value: Value,
    solutions: usize,
    /// By the position of a size among the winners.
    best: HashMap<usize, f64>,
}

impl Results {
    /// By problem type, by the parameter's name, and then in the order in which values first appear.
    /// This reads each file's [solutions](Timings::solutions).
    pub fn shares(&self) -> Result<Vec<ValueShare>, ResultsError> {
        let winners = self.winners();
        let mut positions = HashMap::new();
        for (position, winner) in winners.iter().enumerate() {
            positions
                .insert((winner.problem_type.as_str(), &winner.size, &winner.leading), position);
        }
        let of_files = files::in_parallel(&self.files, |file| {
            let keys =
                file.sizes.iter().map(|one| (file.problem_type.as_str(), &one.size, &one.leading));
            tally(file, &keys.map(|key| positions[&key]).collect::<Vec<_>>())
        });
        let mut by_type: IndexMap<&str, Tallies> = IndexMap::new();
        for (file, tallies) in self.files.iter().zip(of_files) {
            merge(by_type.entry(&file.problem_type).or_default(), tallies?);
        }

        let mut shares = Vec::new();
        for (problem_type, tallies) in by_type {
            for (parameter, values) in tallies.into_iter().filter(|(_, values)| values.len() > 1) {
                for tally in values.into_values() {
                    shares.push(share(problem_type, &parameter, tally, &winners));
                }
            }
        }
        Ok(shares)
    }
}

/// `positions` has, for each of the file's sizes, its place among the winners.
fn tally(file: &Timings, positions: &[usize]) -> Result<Tallies, ResultsError> {
    let mut tallies = Tallies::new();
    // A run that was stopped may have written no solutions either.
    if file.sizes.is_empty() {
        return Ok(tallies);
    }
    let mut figures: Vec<Vec<(usize, f64)>> = vec![Vec::new(); file.names.len()];
    for (size, &position) in file.sizes.iter().zip(positions) {
        for (column, figure) in size.timed() {
            figures[column].push((position, figure));
        }
    }
    let solutions = file.solutions()?;
    for (solution, figures) in solutions.all.iter().zip(figures).filter(|(_, own)| !own.is_empty())
    {
        for (parameter, value) in solutions.table.of(solution) {
            let values = tallies.entry(parameter.to_owned()).or_default();
            let tally = values.entry(value.python_identity()).or_insert_with(|| Tally::new(&value));
            tally.add(1, figures.iter().copied());
        }
    }
    Ok(tallies)
}

fn merge(all: &mut Tallies, more: Tallies) {
    for (parameter, values) in more {
        let known = all.entry(parameter).or_default();
        for (identity, tally) in values {
            known
                .entry(identity)
                .or_insert_with(|| Tally::new(&tally.value))
                .add(tally.solutions, tally.best);
        }
    }
}

impl Tally {
    fn new(value: &Value) -> Self {
        Self { value: value.clone(), solutions: 0, best: HashMap::new() }
    }

    fn add(&mut self, solutions: usize, figures: impl IntoIterator<Item = (usize, f64)>) {
        self.solutions += solutions;
        for (size, figure) in figures {
            let best = self.best.entry(size).or_default();
            *best = best.max(figure);
        }
    }
}

fn share(problem_type: &str, parameter: &str, tally: Tally, winners: &[Winner]) -> ValueShare {
    let mut share = ValueShare {
        problem_type: problem_type.to_owned(),
        parameter: parameter.to_owned(),
        value: tally.value,
        solutions: tally.solutions,
        wins: 0,
        best: 0.0,
        worst: 1.0,
    };
    for (position, winner) in winners.iter().enumerate() {
        let Some(fastest) = winner.gflops else { continue };
        if winner.problem_type == problem_type {
            let here = tally.best.get(&position).unwrap_or(&0.0) / fastest;
            share.wins += usize::from(here == 1.0);
            share.best = share.best.max(here);
            share.worst = share.worst.min(here);
        }
    }
    share
}
