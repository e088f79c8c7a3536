//! Aligned columns.

use std::fmt::Display;

use comfy_table::CellAlignment;
use diagnostics::words::printable;

use crate::page::markdown_text;
use crate::style;

/// Rows of cells under column names, for a [`Page`](crate::Page).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    right_aligned: Vec<usize>,
}

impl Table {
    /// A table with these column names.
    pub fn new(header: impl IntoIterator<Item = impl Display>) -> Self {
        Self { header: cells(header), ..Self::default() }
    }

    /// A table without column names, for labels and their values.
    pub fn of_fields() -> Self {
        Self::default()
    }

    /// Aligns the columns of these indices to the right, as suits numbers.
    pub fn right_aligned(self, columns: &[usize]) -> Self {
        Self { right_aligned: columns.to_vec(), ..self }
    }

    /// Adds a row.
    pub fn row(&mut self, row: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.rows.push(cells(row));
        self
    }

    /// Adds a label and its value.
    pub fn field(&mut self, label: &str, value: impl Display) -> &mut Self {
        self.row([label.to_owned(), value.to_string()])
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn text_lines(&self) -> Vec<String> {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::NOTHING);
        table.add_rows(
            std::iter::once(&self.header).filter(|header| !header.is_empty()).chain(&self.rows),
        );
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.right_aligned.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let mut lines: Vec<String> = table.lines().map(|line| line.trim_end().to_owned()).collect();
        if let Some(first) = lines.first_mut().filter(|_| !self.header.is_empty()) {
            *first = style::dim(first);
        }
        lines
    }

    pub(crate) fn markdown_lines(&self) -> Vec<String> {
        let width = self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max);
        let line = |cell: &dyn Fn(usize) -> String| {
            format!("| {} |", (0..width).map(cell).collect::<Vec<_>>().join(" | "))
        };
        let row = |cells: &Vec<String>| {
            line(&|index| cells.get(index).map(|cell| markdown_text(cell)).unwrap_or_default())
        };
        let rule = line(&|index| {
            if self.right_aligned.contains(&index) { "--:" } else { "---" }.to_owned()
        });
        [row(&self.header), rule].into_iter().chain(self.rows.iter().map(row)).collect()
    }
}

fn cells(row: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    row.into_iter().map(|cell| printable(&cell.to_string()).into_owned()).collect()
}
