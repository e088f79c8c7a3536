//! One CSV file of a run: a row for each size, and a column for each solution.

use std::ops::Range;
use std::path::{Path, PathBuf};

use csv::{ByteRecord, ReaderBuilder, Trim};
use gfxspec_diagnostics::ReadError;
use indexmap::IndexMap;

use super::{Leftover, ResultsError};

/// A size, and its leading dimensions.
type SizeKey = (Vec<i64>, Vec<i64>);

/// The timings of one group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timings {
    /// Its file.
    pub path: PathBuf,
    /// The name of its problem type, which is that of the file.
    pub problem_type: String,
    /// Whether the figures are GFLOP/s for each compute unit, and not for the whole GPU.
    pub is_per_cu: bool,
    /// Of the solutions, by column.
    pub names: Vec<String>,
    /// Each size once.
    pub sizes: Vec<TimedSize>,
}

/// What each solution did at one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TimedSize {
    /// Without leading dimensions.
    pub size: Vec<i64>,
    /// Those of D, C, A and B.
    pub leading: Vec<i64>,
    /// By column, the best over all bias types and activations. It is -1 if validation failed, 0 if
    /// the solution was skipped, and `None` for an empty cell.
    pub figures: Vec<Option<f64>>,
}

impl TimedSize {
    /// The columns that have a figure above 0, each with that.
    pub fn timed(&self) -> impl Iterator<Item = (usize, f64)> {
        let figures = self.figures.iter().map(|figure| figure.unwrap_or(0.0));
        figures.enumerate().filter(|&(_, figure)| figure > 0.0)
    }
}

/// The NAME of `NAME_00.csv` and `NAME_00_CSVWinner.csv`.
pub(super) fn problem_type_in(path: &Path) -> Option<&str> {
    let stem = path.file_stem()?.to_str()?;
    let (name, number) = stem.strip_suffix("_CSVWinner").unwrap_or(stem).rsplit_once('_')?;
    number.parse::<u32>().ok().map(|_| name)
}

/// Where the parts of a row are.
struct Columns {
    size: Vec<usize>,
    leading: Vec<usize>,
    solutions: Range<usize>,
}

pub(super) fn read(path: &Path) -> Result<(Option<Timings>, Vec<Leftover>), ResultsError> {
    let unreadable = |error: csv::Error| ReadError::new(path, error.into());
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All);
    let mut records = builder.from_path(path).map_err(unreadable)?.into_byte_records();
    let headings = records.next().transpose().map_err(unreadable)?.unwrap_or_default();
    let headings: Vec<String> =
        headings.iter().map(|cell| String::from_utf8_lossy(cell).into()).collect();
    let first = headings.first().map_or("", String::as_str);
    if !"GFlopsPerCU".starts_with(first) {
        return Err(ResultsError::NoTimings(path.to_owned()));
    }
    let Some(columns) = Columns::of(&headings) else {
        return Ok((None, vec![Leftover::Empty(path.to_owned())]));
    };

    let mut leftovers = Vec::new();
    let mut sizes: IndexMap<SizeKey, Vec<Option<f64>>> = IndexMap::new();
    for record in records {
        let record = record.map_err(unreadable)?;
        let line = record.position().map_or(0, csv::Position::line);
        if record.len() < columns.solutions.end {
            leftovers.push(Leftover::ShortRow(path.to_owned(), line));
            continue;
        }
        let key = numbers(&record, &columns.size).zip(numbers(&record, &columns.leading));
        let key = key.ok_or_else(|| ResultsError::BadSize(path.to_owned(), line))?;
        let figures = sizes.entry(key).or_insert_with(|| vec![None; columns.solutions.len()]);
        for (best, column) in figures.iter_mut().zip(columns.solutions.clone()) {
            let figure = parse::<f64>(&record[column]).filter(|figure| figure.is_finite());
            if figure > *best {
                *best = figure;
            }
        }
    }
    if sizes.is_empty() && leftovers.is_empty() {
        leftovers.push(Leftover::Empty(path.to_owned()));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let timings = Timings {
        path: path.to_owned(),
        problem_type: problem_type_in(path).unwrap_or(&stem).to_owned(),
        is_per_cu: first == "GFlopsPerCU",
        names: headings[columns.solutions].to_vec(),
        sizes: sizes
            .into_iter()
            .map(|((size, leading), figures)| TimedSize { size, leading, figures })
            .collect(),
    };
    Ok((Some(timings), leftovers))
}

impl Columns {
    fn of(headings: &[String]) -> Option<Self> {
        let position = |name: &str| headings.iter().position(|heading| heading == name);
        let flops = position("TotalFlops")?;
        let starting = |start: &str| {
            (0..flops).filter(|&column| headings[column].starts_with(start)).collect()
        };
        let first_solution = position("WinnerName").unwrap_or(flops) + 1;
        // A line may end in a comma.
        let end = headings.iter().rposition(|heading| !heading.is_empty())? + 1;
        Some(Self {
            size: starting("Size"),
            leading: starting("LD"),
            solutions: first_solution..end,
        })
    }
}

fn numbers(record: &ByteRecord, columns: &[usize]) -> Option<Vec<i64>> {
    columns.iter().map(|&column| parse(&record[column])).collect()
}

fn parse<T: std::str::FromStr>(cell: &[u8]) -> Option<T> {
    str::from_utf8(cell).ok()?.parse().ok()
}
