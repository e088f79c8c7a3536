//! What the fuzz targets share.

use diagnostics::{Checked, Source};

/// The bytes as a file of that name.
pub fn source(name: &str, bytes: &[u8]) -> Source {
    Source::from_reader(name, bytes).expect("memory can be read")
}

/// Renders the findings, and gives the model if none is an error.
pub fn settle<T>(checked: Checked<T>) -> Option<T> {
    assert!(checked.model().is_some() || checked.diagnostics().has_errors(), "a silent refusal");
    checked.diagnostics().iter().take(20).for_each(|finding| drop(finding.render()));
    checked.into_result().ok()
}
