//! What the fuzz targets share.
//!
//! A target passes if nothing panics, so most results are only computed, and given to `black_box`.

use std::hint::black_box;

use gfxspec_diagnostics::{Checked, Source};

/// The bytes as a file of that name.
pub fn source(name: &str, bytes: &[u8]) -> Source {
    Source::from_reader(name, bytes).expect("memory can be read")
}

/// Renders the findings, and gives the model if none is an error.
pub fn settle<T>(checked: Checked<T>) -> Option<T> {
    assert!(checked.model().is_some() || checked.diagnostics().has_errors(), "a silent refusal");
    for finding in checked.diagnostics().iter().take(20) {
        black_box(finding.render());
    }
    checked.into_result().ok()
}
