//! Rows for programs, printed as they come.

use gfxspec_cli::{Result, RowFormat, RowWriter, Stdout};
use gfxspec_words::joined;
use serde::Serialize;
use serde_json::Value;

pub(crate) struct Rows {
    writer: RowWriter<Stdout>,
    format: RowFormat,
    is_first: bool,
}

impl Rows {
    pub(crate) fn new(format: RowFormat) -> Self {
        Self { writer: RowWriter::new(gfxspec_cli::stdout(), format), format, is_first: true }
    }

    pub(crate) fn add(&mut self, rows: impl IntoIterator<Item = impl Serialize>) -> Result {
        let mut records: Vec<Vec<String>> = Vec::new();
        for row in rows {
            if self.format != RowFormat::Csv {
                self.writer.json(&serde_json::to_vec(&row)?)?;
                continue;
            }
            let Value::Object(fields) = serde_json::to_value(row)? else { continue };
            if self.is_first {
                records.push(fields.keys().cloned().collect());
                self.is_first = false;
            }
            records.push(fields.values().map(cell).collect());
        }
        Ok(self.writer.csv(records)?)
    }

    pub(crate) fn finish(self) -> Result {
        Ok(self.writer.finish()?)
    }
}

pub(crate) fn print_rows(
    format: RowFormat,
    all: impl IntoIterator<Item = impl Serialize>,
) -> Result {
    let mut rows = Rows::new(format);
    rows.add(all)?;
    rows.finish()
}

/// A size reads as it does in the file, so that it can be searched for there.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", joined(items, ", ")),
        other => other.to_string(),
    }
}

/// A row of the library's, after the path of its file.
#[derive(Serialize)]
pub(crate) struct InFile<'a, T> {
    pub(crate) path: &'a str,
    #[serde(flatten)]
    pub(crate) row: &'a T,
}
