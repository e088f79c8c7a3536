//! Checking small trees of files.

mod across;
mod baseline;
mod fixing;
mod silencing;
mod walking;

use repo_check::Checker;
use test_support::Folder;

/// Checks the files of `tree`, and compares the findings, each as `file:line severity[rule]`.
#[track_caller]
fn check(tree: &str, expected: &[&str]) {
    let folder = Folder::with_files(tree);
    let report = Checker::check_tree(&[folder.path().to_owned()], |_| {}, |_, _| ());
    let mut found = Vec::new();
    for finding in &report.expect("usable settings").diagnostics {
        let file = finding.span().source().path().file_name().expect("a file").display();
        let line = finding.span().line();
        found.push(format!("{file}:{line} {}[{}]", finding.severity(), finding.rule().id()));
    }
    assert_eq!(found, expected);
}
