//! Telling a tuning config from other files, without parsing.

use yamldoc::Outline;

/// Whether a file looks like a tuning config.
pub fn detect(outline: &Outline<'_>) -> bool {
    let has = |key| outline.section(key).is_some();
    has("BenchmarkProblems")
        || (has("GlobalParameters") && (has("ProblemType") || has("LibraryLogic")))
}

/// Whether a file is library logic: what a tuning run writes, rather than what it reads.
pub fn is_library_logic(outline: &Outline<'_>) -> bool {
    let first_item = outline.content().strip_prefix("- ");
    first_item.is_some_and(|item| {
        item.trim_start_matches(['{', ' ']).starts_with("MinimumRequiredVersion:")
    })
}
