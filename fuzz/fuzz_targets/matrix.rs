//! A list of runners, and a matrix file, whose output for GitHub must be JSON.
#![no_main]

use gfxspec_fuzz::{settle, source};
use serde_json::value::RawValue;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = source("a.yml", bytes);
    settle(ci_matrix::KnownRunners::parse(&source));
    let Some(document) = settle(ci_matrix::parse(&source, &Default::default())) else { return };
    if let Some(workflow) = document.as_workflow() {
        workflow.to_matrix_file();
    }
    let Some(file) = document.as_matrix_file() else { return };
    for matrix in file.matrices() {
        let json = matrix.to_github_json();
        assert!(serde_json::from_str::<Box<RawValue>>(&json).is_ok(), "{json}");
    }
});
