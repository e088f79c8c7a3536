//! What a run's winners gain over the library that is installed, as `hipblaslt-bench` timed it.

use std::collections::HashMap;
use std::io::{self, Read};

use gemm_log::{Kind, Timing};
use indexmap::IndexMap;
use serde::Serialize;
use tensile_library::results::{Results, Winner};
use tensile_library::{Logic, Row};

use crate::log::problem_type_names;

/// In percent. Repeated runs of one kernel differ by 1 to 4.
pub const USUAL_LEAST_GAIN: f64 = 3.0;

/// The installed library's speed at some GEMMs.
#[derive(Clone, Debug, Default)]
pub struct Stock {
    /// By M, N, batch and K.
    by_size: HashMap<Vec<i64>, Vec<Timing>>,
    /// How the names of the problem types that serve each kind begin.
    names: HashMap<Kind, Vec<String>>,
}

/// A winner, against the installed library.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The winner.
    #[serde(flatten)]
    pub winner: Winner,
    /// The library's greatest figure for that GEMM.
    pub stock: Option<f64>,
    /// The solution that gave it.
    pub stock_name: Option<String>,
    /// In percent, to one decimal. `None` also where the winner's figure is for one compute unit.
    pub gain: Option<f64>,
}

impl Stock {
    /// Adds what `hipblaslt-bench` printed, and gives how many figures that had.
    pub fn read(&mut self, output: impl Read) -> io::Result<usize> {
        let timings = gemm_log::read_timings(output)?;
        let count = timings.len();
        for timing in timings {
            let kind = timing.gemm.kind();
            self.names.entry(kind.clone()).or_insert_with(|| problem_type_names(kind));
            self.by_size.entry(timing.gemm.size().to_vec()).or_default().push(timing);
        }
        Ok(count)
    }

    /// One for each of the [winners](Results::winners).
    pub fn gains(&self, results: &Results) -> Vec<Gain> {
        let mut per_cu = results.files.iter().collect::<Vec<_>>();
        per_cu.retain(|file| file.is_per_cu);
        let mut gains = Vec::new();
        for winner in results.winners() {
            let fastest = self.fastest_for(&winner);
            let is_per_cu = per_cu.iter().any(|file| Some(&file.path) == winner.path.as_ref());
            let mut gain = None;
            if let Some(stock) = fastest
                && let Some(gflops) = winner.gflops
                && !is_per_cu
            {
                gain = Some(percent_over(stock.gflops, gflops));
            }
            gains.push(Gain {
                stock: fastest.map(|timing| timing.gflops),
                stock_name: fastest.and_then(|timing| timing.name.clone()),
                gain,
                winner,
            });
        }
        gains
    }

    fn fastest_for(&self, winner: &Winner) -> Option<&Timing> {
        let mut fastest: Option<&Timing> = None;
        for timing in self.by_size.get(&winner.size)? {
            let names = &self.names[timing.gemm.kind()];
            if names.iter().any(|start| begins_with_words(&winner.problem_type, start))
                && fastest.is_none_or(|so_far| timing.gflops > so_far.gflops)
            {
                fastest = Some(timing);
            }
        }
        fastest
    }
}

/// To one decimal.
fn percent_over(stock: f64, gflops: f64) -> f64 {
    let tenths = (1000.0 * (gflops / stock - 1.0)).round();
    // Adding 0 turns -0.0 into 0.0.
    tenths / 10.0 + 0.0
}

fn begins_with_words(name: &str, start: &str) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

/// How many winners gain, and how many do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// At least the least gain.
    pub enough: usize,
    /// Less than that, or a loss.
    pub too_little: usize,
    /// Their gain is not known.
    pub unknown: usize,
}

impl Tally {
    /// Of gains in percent.
    pub fn of(gains: impl IntoIterator<Item = Option<f64>>, least: f64) -> Self {
        let mut tally = Self::default();
        for gain in gains {
            match gain {
                Some(gain) if gain >= least => tally.enough += 1,
                Some(_) => tally.too_little += 1,
                None => tally.unknown += 1,
            }
        }
        tally
    }
}

/// Tells which rows of newly tuned logic are worth shipping.
#[derive(Clone, Debug)]
pub struct Gate {
    /// By problem type and size, and then by leading dimensions.
    gains: HashMap<(String, Vec<i64>), ByLeading>,
    least: f64,
}

type ByLeading = IndexMap<Vec<i64>, Figures>;

/// Of one winner.
#[derive(Clone, Copy, Debug)]
struct Figures {
    stock: Option<f64>,
    gain: Option<f64>,
}

impl Gate {
    /// `least` is in percent.
    pub fn new(gains: Vec<Gain>, least: f64) -> Self {
        let mut gate = Self { gains: HashMap::new(), least };
        for Gain { winner, stock, gain, .. } in gains {
            let of_size = gate.gains.entry((winner.problem_type, winner.size)).or_default();
            of_size.insert(winner.leading, Figures { stock, gain });
        }
        gate
    }

    /// A row's own gain where its efficiency is GFLOP/s, and otherwise that of the winner at its size.
    ///
    /// The two differ for the logic of another round, or of one shard.
    pub fn gain(&self, logic: &Logic, row: &Row) -> Option<f64> {
        let winner = self.winner(logic, row)?;
        let winners_gain = winner.gain?;
        // Up to 100 it may be a share of the peak.
        if logic.header().metric == "DeviceEfficiency" && row.efficiency() > 100.0 {
            return Some(percent_over(winner.stock?, row.efficiency()));
        }
        Some(winners_gain)
    }

    fn winner(&self, logic: &Logic, row: &Row) -> Option<Figures> {
        let problem_type = logic.header().problem_type_name()?.to_owned();
        let of_size = self.gains.get(&(problem_type, row.size().to_vec()))?;
        // Most rows have no leading dimensions.
        of_size.get(row.leading()).or_else(|| of_size.values().next()).copied()
    }

    /// Whether a row gains enough, or its gain is not known.
    pub fn passes(&self, logic: &Logic, row: &Row) -> bool {
        self.gain(logic, row).is_none_or(|gain| gain >= self.least)
    }

    /// Of the rows of some files.
    pub fn tally(&self, files: &[Logic]) -> Tally {
        let mut gains = Vec::new();
        for logic in files {
            for row in logic.rows() {
                gains.push(self.gain(logic, row));
            }
        }
        Tally::of(gains, self.least)
    }
}
