//! Telling an input file from other files, without parsing.

use diagnostics::suggest;
use yamldoc::Outline;

use crate::{Key, Version};

/// Keys that pipeline and job files of other tools are likely to have too.
const COMMON_WORDS: [&str; 9] =
    ["echo", "input", "log_level", "output_file", "pid", "required", "stats", "summary", "version"];

/// Whether a file has a list of `jobs`, of which one has a key that only rocprofv3 would, perhaps
/// misspelt or merged in.
pub fn detect(outline: &Outline<'_>) -> bool {
    const MOST_COMPARED: usize = 20;
    let Some(jobs) = outline.section("jobs").filter(|jobs| jobs.is_list()) else { return false };
    let is_telling =
        |name: &str| !COMMON_WORDS.contains(&name) && Key::find(name, Version::NEWEST).is_some();
    let is_slip = |name: &str| {
        suggest::surest(name, Key::all(Version::NEWEST).map(Key::name)).is_some_and(is_telling)
    };
    let has_alias = || jobs.lines().any(|line| line.contains(" *"));
    jobs.keys().any(is_telling)
        || jobs.keys().filter(|name| name.contains('_')).take(MOST_COMPARED).any(is_slip)
        || (has_alias() && outline.sections().iter().any(|section| section.keys().any(is_telling)))
}

/// Whether a text file has a line that starts with `pmc:`.
pub fn is_pmc_text(text: &str) -> bool {
    text.lines().any(|line| {
        line.trim_start().strip_prefix("pmc").is_some_and(|rest| rest.trim_start().starts_with(':'))
    })
}
