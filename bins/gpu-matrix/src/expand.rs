//! `expand`: the jobs of a workflow's matrix.

use std::collections::BTreeMap;

use ci_matrix::{ExpandError, Value};
use gfxspec_cli::{Failure, Page, Result, Table};
use gfxspec_words::counted;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::args::Expand;
use crate::input;

#[derive(Serialize)]
struct Expanded<'a> {
    index: usize,
    matrix: &'a Value,
}

pub(crate) fn run(arguments: &Expand) -> Result {
    let workflow = input::workflow(&arguments.workflow)?;
    let job = workflow.find(&arguments.job)?;
    let values: BTreeMap<String, String> = arguments.values.iter().cloned().collect();
    let contexts = job.expand(&values).map_err(failure)?;
    let rows = contexts.iter().enumerate().map(|(index, matrix)| Expanded { index, matrix });
    gfxspec_cli::print_rows(arguments.format, rows, || page(job.id(), &contexts))
}

fn failure(error: ExpandError) -> Failure {
    match &error {
        ExpandError::Refused(found) => Failure::findings(found),
        ExpandError::Unset(path) => {
            Failure::usage(format!("{error}; give it with `--set {path}=...`"))
        }
        _ => Failure::usage(error),
    }
}

fn page(id: &str, contexts: &[Value]) -> Page {
    let mut page = Page::new();
    page.heading(format!("{id}: {}", counted(contexts.len(), "job")));
    if contexts == [Value::Null] {
        page.line("It has no `matrix` context.");
    } else {
        page.table(table(contexts));
    }
    page
}

/// `include` can give a job keys that the others lack, so the columns are those of all jobs.
fn table(contexts: &[Value]) -> Table {
    let mut jobs = Vec::new();
    for context in contexts {
        let mut cells = IndexMap::new();
        flatten("", context, &mut cells);
        jobs.push(cells);
    }
    let columns: IndexSet<&str> =
        jobs.iter().flat_map(IndexMap::keys).map(String::as_str).collect();

    let mut header = vec!["index"];
    header.extend(&columns);
    let mut table = Table::new(header).right_aligned(&[0]);
    for (index, cells) in jobs.iter().enumerate() {
        let mut row = vec![index.to_string()];
        for &column in &columns {
            row.push(cells.get(column).cloned().unwrap_or_default());
        }
        table.row(row);
    }
    table
}

/// Puts each value under the path by which a step would read it, such as `system.arch`.
fn flatten(path: &str, value: &Value, cells: &mut IndexMap<String, String>) {
    match value {
        Value::Map(entries) => {
            let dot = if path.is_empty() { "" } else { "." };
            for (key, inner) in entries {
                flatten(&format!("{path}{dot}{}", key.python_str()), inner, cells);
            }
        }
        Value::Str(text) => {
            cells.insert(path.to_owned(), text.clone());
        }
        other => {
            cells.insert(path.to_owned(), other.to_string());
        }
    }
}
