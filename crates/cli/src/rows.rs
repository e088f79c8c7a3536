//! Streams of rows, as JSON, JSON Lines or CSV.

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use crate::{Page, Result, output, terminal};

/// How a command prints a list of like things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum RowFormat {
    /// A table for people
    #[default]
    Text,
    /// One JSON array
    Json,
    /// One JSON object a line
    Jsonl,
    /// Comma-separated, with a header
    Csv,
}

/// Prints `rows` in a format for programs, or else the page that `page` builds.
pub fn print_rows<R: Serialize>(
    format: RowFormat,
    rows: impl IntoIterator<Item = R>,
    page: impl FnOnce() -> Page,
) -> Result {
    let mut writer = RowWriter::new(output::stdout(), format);
    match format {
        RowFormat::Text => return output::print_page(&page()),
        RowFormat::Csv => writer.write_as_csv(rows)?,
        RowFormat::Json | RowFormat::Jsonl => {
            for row in rows {
                writer.json(&serde_json::to_vec(&row)?)?;
            }
        }
    }
    Ok(writer.finish()?)
}

/// Writes rows one at a time, for a list too long to hold.
#[derive(Debug)]
pub struct RowWriter<W: Write> {
    out: W,
    is_array: bool,
    is_empty: bool,
}

impl<W: Write> RowWriter<W> {
    /// Starts a list. Use [`RowWriter::json`] or [`RowWriter::csv`], as `format` calls for.
    pub fn new(out: W, format: RowFormat) -> Self {
        Self { out, is_array: format == RowFormat::Json, is_empty: true }
    }

    /// Adds a row that is already JSON text.
    pub fn json(&mut self, row: &[u8]) -> io::Result<()> {
        if !self.is_array {
            self.out.write_all(row)?;
            return self.out.write_all(b"\n");
        }
        self.out.write_all(if self.is_empty { b"[\n" } else { b",\n" })?;
        self.is_empty = false;
        self.out.write_all(row)
    }

    /// Adds CSV records, the header first.
    pub fn csv<R>(&mut self, records: impl IntoIterator<Item = R>) -> io::Result<()>
    where
        R: IntoIterator<Item: AsRef<str>>,
    {
        let mut writer = csv::Writer::from_writer(&mut self.out);
        for record in records {
            let cells = record.into_iter().map(|cell| inert(cell.as_ref()));
            writer.write_record(cells).map_err(io_cause)?;
        }
        writer.flush()
    }

    /// Ends the list.
    pub fn finish(mut self) -> io::Result<()> {
        if self.is_array {
            self.out.write_all(if self.is_empty { b"[]\n" } else { b"\n]\n" })?;
        }
        self.out.flush()
    }

    /// Each field is a column. A list or an object is one cell of JSON.
    fn write_as_csv<R: Serialize>(&mut self, rows: impl IntoIterator<Item = R>) -> io::Result<()> {
        for (index, row) in rows.into_iter().enumerate() {
            let Value::Object(row) = serde_json::to_value(row)? else { continue };
            let mut records: Vec<Vec<String>> = Vec::new();
            if index == 0 {
                records.push(row.keys().cloned().collect());
            }
            records.push(row.values().map(csv_cell).collect());
            self.csv(records)?;
        }
        Ok(())
    }
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The csv crate's own conversion hides the kind of error, by which a closed pipe is told.
fn io_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A spreadsheet runs a cell that starts like a formula; a leading `'` keeps it text. CSV has no
/// escapes of its own, and ends up on a terminal as often as in a file, so control characters get some.
fn inert(cell: &str) -> String {
    let is_formula =
        cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    let text = terminal::escaped(cell);
    if is_formula { format!("'{text}") } else { text.into_owned() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_array_is_valid_json_at_any_length() {
        for count in 0..3 {
            let mut text = Vec::new();
            let mut writer = RowWriter::new(&mut text, RowFormat::Json);
            for _ in 0..count {
                writer.json(b"{}").unwrap();
            }
            writer.finish().unwrap();
            assert_eq!(serde_json::from_slice::<Vec<Value>>(&text).unwrap().len(), count);
        }
    }

    #[test]
    fn a_csv_cell_keeps_its_lines_and_loses_its_control_characters() {
        assert_eq!(inert("a\nb\x1b[2J\u{9b}2J"), "a\nb\\u001b[2J\\u009b2J");
    }

    #[test]
    fn csv_cells_stay_text() {
        let mut text = Vec::new();
        let row = json!({"a": "=1+1", "b": -1, "c": ["x", 2], "d": null});
        RowWriter::new(&mut text, RowFormat::Csv).write_as_csv([row]).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), "a,b,c,d\n'=1+1,-1,\"[\"\"x\"\",2]\",\n");
    }
}
