//! One logic file. It holds shared values and rows of numbers, and no node of its YAML.

use std::ops::Range;
use std::sync::Arc;

use gfxspec_diagnostics::{Source, Span};
use tensile_config::{ProblemType, Version};
use yamldoc::Value;

use crate::Solution;

/// The library types whose table points sizes to solutions.
pub(crate) const WITH_TABLE: [&str; 8] =
    ["Equality", "Range", "GridBased", "Euclidean", "Manhattan", "Ratio", "JSD", "Random"];

/// Those that choose a solution in another way.
pub(crate) const WITHOUT_TABLE: [&str; 4] =
    ["FreeSize", "DecisionTree", "Prediction", "MLPClassification"];

/// The leading dimensions that may end a size: those of D, C, A and B.
const LEADING_DIMENSIONS: usize = 4;

/// The solutions for one problem type on one GPU, and the sizes that lead to them.
#[derive(Clone, Debug)]
pub struct Logic {
    pub(crate) source: Source,
    pub(crate) header: Header,
    pub(crate) solution_count: usize,
    pub(crate) solutions: Vec<Solution>,
    /// `DefaultSolution`.
    pub(crate) defaults: Option<Arc<Solution>>,
    pub(crate) rows: Vec<Row>,
    pub(crate) has_table: bool,
    pub(crate) places: Places,
}

gfxspec_diagnostics::keywords! {
    /// How a file is laid out.
    pub enum Form: "form" {
        /// Its parts are known by their position.
        List = "list",
        /// They have keys.
        Mapping = "mapping",
    }
}

/// All that a file says of itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Header {
    /// Its layout.
    pub form: Form,
    /// The Tensile that reads it.
    pub tensile: Version,
    /// `MinimumRequiredVersion`.
    pub version: String,
    /// `ScheduleName`.
    pub schedule: String,
    /// A gfx name, or `fallback` for any GPU.
    pub architecture: String,
    /// If it is only for GPUs with so many compute units.
    pub cu_count: Option<i64>,
    /// If it is only for APUs, or only for the others.
    pub apu: Option<bool>,
    /// `DeviceNames`.
    pub devices: Vec<String>,
    /// The keys of its problem type, as they are written.
    pub problem_keys: Value,
    /// `None` if those make none.
    pub problem_type: Option<ProblemType>,
    /// How a size finds its row: `Equality`, `GridBased` and so on.
    pub library: String,
    /// `PerfMetric`.
    pub metric: String,
    /// Whether it is for rocBLAS's other way to multiply halves.
    pub is_fp16_alt: bool,
}

/// A size, and the solution that was fastest at it.
#[derive(Clone, Debug)]
pub struct Row {
    pub(crate) numbers: Vec<i64>,
    /// How many of those are no leading dimension.
    pub(crate) size_len: usize,
    pub(crate) solution: usize,
    /// As it is written, which may be from the end.
    pub(crate) position: i128,
    pub(crate) efficiency: f64,
    pub(crate) place: Range<usize>,
    pub(crate) position_place: Range<usize>,
    pub(crate) efficiency_place: Range<usize>,
}

/// Where things stand in the text, for findings and for edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    pub(crate) architecture: Range<usize>,
    pub(crate) devices: Range<usize>,
    pub(crate) library: Range<usize>,
    pub(crate) solutions: ListPlace,
    pub(crate) table: ListPlace,
    pub(crate) anchors: Vec<Range<usize>>,
    pub(crate) aliases: Vec<Alias>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ListPlace {
    pub(crate) range: Range<usize>,
    /// Whether it stands within brackets or braces, where no indented list can.
    pub(crate) is_in_flow: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub(crate) place: Range<usize>,
    /// Where the anchored value starts.
    pub(crate) target: usize,
    pub(crate) value: Arc<Value>,
}

impl Logic {
    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its GPU, problem type and library type.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How many solutions it has.
    pub fn solution_count(&self) -> usize {
        self.solution_count
    }

    /// In order. Empty if they were [only counted](crate::Options::only_count_solutions).
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether sizes lead to its solutions. A `FreeSize` library has no table.
    pub fn has_table(&self) -> bool {
        self.has_table
    }

    /// The table, in order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The name of the solution that a row names.
    pub fn name_for(&self, row: &Row) -> Option<&str> {
        self.solutions.get(row.solution)?.name()
    }

    /// For each solution, how many rows name it.
    pub fn rows_per_solution(&self) -> Vec<usize> {
        let mut counts = vec![0; self.solution_count];
        for row in &self.rows {
            counts[row.solution] += 1;
        }
        counts
    }

    pub(crate) fn span(&self, range: &Range<usize>) -> Span {
        self.source.span(range.clone())
    }
}

impl Header {
    /// Such as `Cijk_Alik_Bljk_HHS_BH`.
    pub fn problem_type_name(&self) -> Option<&str> {
        self.problem_type.as_ref().map(ProblemType::name)
    }

    /// Whether a row has the least and the greatest of each number, and not one size.
    pub fn has_ranges(&self) -> bool {
        self.library == "Range"
    }
}

impl Row {
    /// For a GEMM, M, N, batch and K. In a `Range` library, the least and the greatest of each,
    /// with -1 for no bound.
    pub fn size(&self) -> &[i64] {
        &self.numbers[..self.size_len]
    }

    /// The leading dimensions at which it was timed, if it has them. Selection ignores them.
    pub fn leading(&self) -> &[i64] {
        &self.numbers[self.size_len..]
    }

    /// The position of its solution, from 0.
    pub fn solution(&self) -> usize {
        self.solution
    }

    /// How fast that was. It has no fixed unit, and may be 0 throughout a table.
    pub fn efficiency(&self) -> f64 {
        self.efficiency
    }
}

/// How many of a size's numbers are no leading dimension.
pub(crate) fn size_len(numbers: &[i64]) -> usize {
    if numbers.len() >= 2 * LEADING_DIMENSIONS {
        numbers.len() - LEADING_DIMENSIONS
    } else {
        numbers.len()
    }
}
