//! Telling a tuning config from other files, without parsing.

use diagnostics::suggest;
use yamldoc::Outline;

/// Whether a file looks like a tuning config.
pub fn detect(outline: &Outline<'_>) -> bool {
    let has = |key| outline.section(key).is_some();
    if has("BenchmarkProblems") {
        return true;
    }
    if has("GlobalParameters") && (has("ProblemType") || has("LibraryLogic")) {
        return true;
    }
    // A slip in the key that tells the kind must not make a walk pass over the config.
    let is_telling = |key: &str| matches!(key, "OperationType" | "ForkParameters");
    outline.sections().iter().any(|section| {
        suggest::closest(section.key(), ["BenchmarkProblems"]).is_some()
            && (has("GlobalParameters") || section.keys().any(is_telling))
    })
}

/// Whether a file is library logic: what a tuning run writes, rather than what it reads.
pub fn is_library_logic(outline: &Outline<'_>) -> bool {
    let first_item = outline.content().strip_prefix("- ");
    first_item.is_some_and(|item| {
        item.trim_start_matches(['{', ' ']).starts_with("MinimumRequiredVersion:")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_config(text: &str) -> bool {
        detect(&Outline::of(text))
    }

    #[test]
    fn a_misspelt_section_is_sign_enough_beside_another_sign() {
        assert!(is_config("GlobalParameters: {}\nBenchmarkProblem: []\n"));
        assert!(is_config("benchmarkProblems:\n  - - OperationType: GEMM\n"));
        assert!(!is_config("BenchmarkPrograms: [sort, grep]\n"));
    }
}
