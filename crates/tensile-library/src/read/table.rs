//! The rows of a table. Whether the file has a table at all is known only after them.

use std::ops::Range;

use gfxspec_diagnostics::{Diagnostics, Source};
use gfxspec_words::counted;
use yamldoc::{Node, View};

use crate::model::{Header, ListPlace, Row, size_len};
use crate::rules::{BAD_LOGIC, DANGLING_SOLUTION};

/// One slip of a script can spoil every row.
pub(super) const MOST_FAULTS: usize = 20;

const ROW_SHAPE: &str = "a row is `[[M, N, batch, K], [solution, efficiency]]`";

#[derive(Default)]
pub(super) struct Table {
    pub(super) is_list: bool,
    pub(super) place: ListPlace,
    rows: Vec<Row>,
    /// The first items that are no rows.
    strays: Vec<Range<usize>>,
}

impl Table {
    pub(super) fn add(&mut self, node: Node<'_>) {
        match row(node) {
            Some(row) => self.rows.push(row),
            None if self.strays.len() < MOST_FAULTS => self.strays.push(node.site().range()),
            None => {}
        }
    }

    pub(super) fn into_rows(
        mut self,
        source: &Source,
        header: &Header,
        index_order: usize,
        solutions: usize,
        out: &mut Diagnostics,
    ) -> Vec<Row> {
        if !self.is_list {
            let message =
                format!("a library of type `{}` needs a list of rows here", header.library);
            out.report(&BAD_LOGIC, source.span(self.place.range), message)
                .set_help("write `[]` if there are none");
        }
        for stray in self.strays {
            out.report(&BAD_LOGIC, source.span(stray), "this is no row of the table")
                .set_help(ROW_SHAPE);
        }
        for row in &mut self.rows {
            if !header.has_ranges() {
                row.size_len = size_len(&row.numbers);
            }
            let solution = solution_at(row.position, solutions);
            row.solution = solution.unwrap_or(0);
            if out.len() >= MOST_FAULTS && out.has_errors() {
                continue;
            }
            if row.numbers.len() < index_order {
                let numbers = counted(row.numbers.len(), "number");
                let message =
                    format!("this size has {numbers}, and the index order has {index_order}");
                out.report(&BAD_LOGIC, source.span(row.place.clone()), message).set_help(ROW_SHAPE);
            } else if solution.is_none() {
                let all = counted(solutions, "solution");
                let message =
                    format!("this row names solution {}, and the file has {all}", row.position);
                out.report(&DANGLING_SOLUTION, source.span(row.place.clone()), message).set_help(
                    "a row names a position in the list, from 0, and not a `SolutionIndex`",
                );
            }
        }
        self.rows
    }
}

pub(super) fn report_absence(source: &Source, library: &str, out: &mut Diagnostics) {
    let message = format!("a library of type `{library}` needs a table, and the file has none");
    out.report(&BAD_LOGIC, source.start(), message)
        .set_help("add `ExactLogic: []`, or `table` under `Library`");
}

/// As in Python, a negative position counts from the end.
pub(crate) fn solution_at(position: i128, solutions: usize) -> Option<usize> {
    let from_start = if position < 0 { position + solutions as i128 } else { position };
    usize::try_from(from_start).ok().filter(|&solution| solution < solutions)
}

fn row(node: Node<'_>) -> Option<Row> {
    let [size, choice] = pair(node)?;
    let [position, efficiency] = pair(choice)?;
    let mut numbers = Vec::new();
    for number in size.as_list()?.iter() {
        numbers.push(number.as_int()?.try_into().ok()?);
    }
    Some(Row {
        size_len: numbers.len(),
        numbers,
        solution: 0,
        position: position.as_int()?,
        efficiency: efficiency_of(efficiency),
        place: node.site().range(),
        position_place: position.site().range(),
        efficiency_place: efficiency.site().range(),
    })
}

fn pair(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    let list = node.as_list().filter(|list| list.len() == 2)?;
    Some([list.get(0)?, list.get(1)?])
}

fn efficiency_of(node: Node<'_>) -> f64 {
    let number = match node.view() {
        View::Float(number) => number,
        View::Int(number) => number as f64,
        // For PyYAML `1e+06` is text, since it has no point.
        View::Str(text) => text.trim().parse().unwrap_or(0.0),
        _ => 0.0,
    };
    if number.is_finite() { number } else { 0.0 }
}
