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
                let tenths = (1000.0 * (gflops / stock.gflops - 1.0)).round();
                // Adding 0 turns -0.0 into 0.0.
                gain = Some(tenths / 10.0 + 0.0);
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
    /// Rows, among those, that are not the winner whose gain stood for theirs.
    pub of_another_figure: usize,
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
    gflops: Option<f64>,
    gain: Option<f64>,
}

impl Gate {
    /// `least` is in percent.
    pub fn new(gains: Vec<Gain>, least: f64) -> Self {
        let mut gate = Self { gains: HashMap::new(), least };
        for Gain { winner, gain, .. } in gains {
            let of_size = gate.gains.entry((winner.problem_type, winner.size)).or_default();
            of_size.insert(winner.leading, Figures { gflops: winner.gflops, gain });
        }
        gate
    }

    /// The gain of the winner at a row's size.
    pub fn gain(&self, logic: &Logic, row: &Row) -> Option<f64> {
        self.winner(logic, row)?.gain
    }

    /// Whether a row's efficiency is GFLOP/s, and not those of the winner at its size.
    fn has_another_figure(&self, logic: &Logic, row: &Row) -> bool {
        let Some(Figures { gflops: Some(gflops), gain: Some(_) }) = self.winner(logic, row) else {
            return false;
        };
        // Up to 100 it may be a share of the peak. Upstream rounds what it stores.
        row.efficiency() > 100.0 && (row.efficiency() / gflops - 1.0).abs() > 0.002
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
        let mut of_another_figure = 0;
        for logic in files {
            for row in logic.rows() {
                gains.push(self.gain(logic, row));
                of_another_figure += usize::from(self.has_another_figure(logic, row));
            }
        }
        Tally { of_another_figure, ..Tally::of(gains, self.least) }
    }
}
