//! Aligned columns.

use std::fmt::Display;

use comfy_table::CellAlignment;
use gfxspec_words::printable;

use crate::{markdown, style};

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
        if !self.header.is_empty() {
            table.add_row(&self.header);
        }
        table.add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.right_aligned.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let mut lines: Vec<String> = table.lines().map(|line| line.trim_end().to_owned()).collect();
        if !self.header.is_empty()
            && let Some(first) = lines.first_mut()
        {
            *first = style::dim(first);
        }
        lines
    }

    pub(crate) fn markdown_lines(&self) -> Vec<String> {
        let widest_row = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let columns = widest_row.max(self.header.len());
        let mut alignments = Vec::new();
        for column in 0..columns {
            alignments.push(if self.right_aligned.contains(&column) { "--:" } else { "---" });
        }

        // Markdown has no table without a header, so one of fields gets an empty one.
        let mut lines = vec![markdown_row(&self.header, columns)];
        lines.push(format!("| {} |", alignments.join(" | ")));
        for row in &self.rows {
            lines.push(markdown_row(row, columns));
        }
        lines
    }
}

fn cells(row: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    row.into_iter().map(|cell| printable(&cell.to_string()).into_owned()).collect()
}

fn markdown_row(row: &[String], columns: usize) -> String {
    let mut cells: Vec<String> = row.iter().map(|cell| markdown::text(cell)).collect();
    cells.resize(columns, String::new());
    format!("| {} |", cells.join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_row_is_filled_up_in_markdown() {
        let mut table = Table::of_fields().right_aligned(&[1]);
        table.field("kernels", 12).row(["none"]);
        assert_eq!(
            table.markdown_lines(),
            ["|  |  |", "| --- | --: |", "| kernels | 12 |", "| none |  |"]
        );
    }
}
