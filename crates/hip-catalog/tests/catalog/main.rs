//! What the crate answers for small catalogs.

#![cfg(test)]

mod adding;
mod ctest;
mod editing;
mod effect;
mod generating;
mod naming;
mod querying;
mod reading;
mod sources;
mod triage;

use hip_catalog::{Catalog, Checked, Diagnostics, Options};
use test_support::Folder;

const DEFINITIONS: &str = "\
# file: definitions.yaml
level_1: &level_1 {level: [1]}
features: {images: ~}
# file: test_categories.yaml
test_categories:
  quick: {test_levels: [0]}
  standard: {test_levels: [1, 0]}
  empty: {test_levels: []}
";

/// Reads the files that lines `# file: PATH` divide `tree` into.
fn load(tree: &str) -> Checked<Catalog> {
    hip_catalog::load(Folder::with_files(tree).path(), &Options::default()).expect("files")
}

/// The files of a catalog whose group `memory` has these entries, one a line.
fn tree(entries: &[&str]) -> String {
    format!("{DEFINITIONS}# file: unit/memory.yaml\nmemory:\n  {}\n", entries.join("\n  "))
}

fn catalog(entries: &[&str]) -> Catalog {
    load(&tree(entries)).into_parts().0.expect("a catalog")
}

/// Asserts that `tree` draws exactly these findings, each as `SEVERITY RULE`, and returns them.
#[track_caller]
fn check(tree: &str, expected: &[&str]) -> Diagnostics {
    let (_, found) = load(tree).into_parts();
    let mut actual = Vec::new();
    for finding in found.iter() {
        let severity = if finding.is_error() { "error" } else { "warning" };
        actual.push(format!("{severity} {}", finding.rule().id()));
    }
    assert_eq!(actual, expected, "{tree}\n{found}");
    found
}
