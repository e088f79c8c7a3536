//! What the crate answers for small matrix files and workflows.

#![cfg(test)]

mod expansion;
mod files;
mod gpus;
mod labels;
mod properties;
mod workflows;

use ci_matrix::{Diagnostics, Document, Options, Source};

fn document(text: &str) -> Document {
    let checked = ci_matrix::parse(&Source::new("ci.yml", text), &Options::default());
    checked.into_parts().0.expect("a document")
}

/// Asserts that `text` draws exactly these findings, each as `SEVERITY RULE`, and returns them.
#[track_caller]
fn check(text: &str, expected: &[&str]) -> Diagnostics {
    let checked = ci_matrix::parse(&Source::new("ci.yml", text), &Options::default());
    let (_, found) = checked.into_parts();
    let mut actual = Vec::new();
    for finding in found.iter() {
        let severity = if finding.is_error() { "error" } else { "warning" };
        actual.push(format!("{severity} {}", finding.rule().id()));
    }
    assert_eq!(actual, expected, "{text}\n{found}");
    found
}

/// A workflow whose one job has this `strategy.matrix`.
fn workflow(matrix: &str) -> String {
    format!("jobs:\n  test:\n    strategy:\n      matrix: {matrix}\n")
}
