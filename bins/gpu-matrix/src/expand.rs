//! `expand`: the jobs of a workflow's matrix.

use ci_matrix::{ExpandError, Value, WorkflowJob};
use cli_common::{Failure, Page, Result, Table};
use diagnostics::words::counted;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::args::Expand;

#[derive(Serialize)]
struct Job<'a> {
    index: usize,
    matrix: &'a Value,
}

pub(crate) fn run(arguments: &Expand) -> Result {
    let document = crate::document(&arguments.workflow)?;
    let not_one = || {
        Failure::usage(format!(
            "{} is no workflow; `gpu-matrix list` reads matrix files",
            arguments.workflow.display()
        ))
    };
    let jobs = document.as_workflow().ok_or_else(not_one)?.jobs();
    let job = jobs.iter().find(|job| job.id() == arguments.job);
    let job = job.ok_or_else(|| {
        crate::no_such("job", &arguments.job, jobs.iter().map(WorkflowJob::id).collect())
    })?;

    let contexts =
        job.expand(&arguments.values.iter().cloned().collect()).map_err(|error| match error {
            ExpandError::Refused(found) => Failure::findings(&found),
            ExpandError::Unset(ref path) => {
                Failure::usage(format!("{error}; give it with `--set {path}=...`"))
            }
            _ => Failure::usage(error),
        })?;
    let rows = contexts.iter().enumerate().map(|(index, matrix)| Job { index, matrix });
    cli_common::print_rows(arguments.format, rows, || page(job.id(), &contexts))
}

fn page(id: &str, contexts: &[Value]) -> Page {
    let jobs: Vec<IndexMap<String, String>> =
        contexts.iter().map(|context| flattened("", context)).collect();
    let columns: IndexSet<&String> = jobs.iter().flat_map(IndexMap::keys).collect();
    let mut table =
        Table::new(["index"].into_iter().chain(columns.iter().map(|name| name.as_str())))
            .right_aligned(&[0]);
    for (index, job) in jobs.iter().enumerate() {
        table.row(
            [index.to_string()]
                .into_iter()
                .chain(columns.iter().map(|&name| job.get(name).cloned().unwrap_or_default())),
        );
    }
    let mut page = Page::new();
    page.heading(format!("{id}: {}", counted(contexts.len(), "job")));
    match contexts {
        [Value::Null] => page.line("It has no `matrix` context."),
        _ => page.table(table),
    };
    page
}

/// Each value under the path by which a step would read it, such as `system.arch`.
fn flattened(path: &str, value: &Value) -> IndexMap<String, String> {
    match value {
        Value::Map(entries) => {
            let dot = if path.is_empty() { "" } else { "." };
            entries
                .iter()
                .flat_map(|(key, inner)| {
                    flattened(&format!("{path}{dot}{}", key.python_str()), inner)
                })
                .collect()
        }
        _ => IndexMap::from([(
            path.to_owned(),
            value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        )]),
    }
}
