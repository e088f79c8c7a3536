//! Telling an input file from other files, without parsing.

use yamldoc::Outline;

use crate::{Key, Version};

/// Keys that pipeline and job files of other tools are likely to have too.
const COMMON_WORDS: [&str; 9] =
    ["echo", "input", "log_level", "output_file", "pid", "required", "stats", "summary", "version"];

/// Whether a file has a list of `jobs`, of which one has a key that only rocprofv3 would.
pub fn detect(outline: &Outline<'_>) -> bool {
    let is_telling =
        |name: &str| !COMMON_WORDS.contains(&name) && Key::find(name, Version::NEWEST).is_some();
    outline.section("jobs").is_some_and(|jobs| jobs.is_list() && jobs.keys().any(is_telling))
}

/// Whether a text file has a line that starts with `pmc:`.
pub fn is_pmc_text(text: &str) -> bool {
    text.lines().any(|line| {
        line.trim_start().strip_prefix("pmc").is_some_and(|rest| rest.trim_start().starts_with(':'))
    })
}
