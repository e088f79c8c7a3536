//! Telling a tuning config from other files, without parsing.

use gfxspec_diagnostics::suggest;
use yamldoc::{Outline, Section};

/// Whether a file looks like a tuning config.
pub fn detect(outline: &Outline<'_>) -> bool {
    if outline.section("BenchmarkProblems").is_some() {
        return true;
    }
    let has_globals = outline.section("GlobalParameters").is_some();
    let is_two_file = outline.section("ProblemType").is_some();
    let makes_logic = outline.section("LibraryLogic").is_some();
    if has_globals && (is_two_file || makes_logic) {
        return true;
    }
    // A slip in the key that tells the kind must not make a walk pass over the config.
    for &section in outline.sections() {
        let is_misspelt = suggest::closest(section.key(), ["BenchmarkProblems"]).is_some();
        if is_misspelt && (has_globals || holds_problems(section)) {
            return true;
        }
    }
    false
}

fn holds_problems(section: Section<'_>) -> bool {
    section.keys().any(|key| key == "OperationType" || key == "ForkParameters")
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
