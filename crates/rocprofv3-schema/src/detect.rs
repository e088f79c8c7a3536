//! Telling an input file from other files, without parsing.

use gfxspec_diagnostics::{Source, suggest};
use yamldoc::Outline;

use crate::read::first_rocprof::Line;
use crate::{Key, Version};

/// Keys that pipeline and job files of other tools are likely to have too.
const COMMON_WORDS: [&str; 9] =
    ["echo", "input", "log_level", "output_file", "pid", "required", "stats", "summary", "version"];

/// Looking for near names is costly, and a walk meets many files of other tools.
const MOST_COMPARED: usize = 20;

/// Whether a file has a list of `jobs`, of which one has a key that only rocprofv3 would, perhaps
/// misspelt or merged in.
pub fn detect(outline: &Outline<'_>) -> bool {
    let Some(jobs) = outline.section("jobs") else { return false };
    if !jobs.is_list() {
        return false;
    }
    if jobs.keys().any(is_telling) {
        return true;
    }
    let compounds = jobs.keys().filter(|name| name.contains('_'));
    if compounds.take(MOST_COMPARED).any(is_slip_for_a_telling_key) {
        return true;
    }
    // With `<<: *common`, the keys stand in another section.
    let has_alias = jobs.lines().any(|line| line.contains(" *"));
    has_alias && outline.sections().iter().any(|section| section.keys().any(is_telling))
}

/// Like [`detect`], for a file that the user named, and that is thus known to be of some family.
/// A list of `jobs` is then enough, and so is a `pmc` that was put at the top level.
pub fn detect_named(outline: &Outline<'_>) -> bool {
    match outline.section("jobs") {
        Some(jobs) => jobs.is_list(),
        None => outline.section("pmc").is_some(),
    }
}

/// Like [`detect`], for a text file: whether it has a line that starts with `pmc:`.
pub fn detect_text(text: &str) -> bool {
    text.lines().any(is_pmc_line)
}

/// Whether a text file is meant for the first rocprof: it has a `gpu:`, `kernel:` or `range:` line.
pub fn detect_first_rocprof(text: &str) -> bool {
    text.lines().filter_map(Line::of).any(|line| line.is_filter())
}

/// Whether a file is a CMake template: its name ends in `.in`, or it has a placeholder for one of
/// CMake's own variables. Most of upstream's templates have no `.in`.
pub fn detect_template(source: &Source) -> bool {
    let is_named_so = source.path().extension().is_some_and(|extension| extension == "in");
    is_named_so || source.text().contains("@CMAKE_") || source.text().contains("@PROJECT_")
}

fn is_pmc_line(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix("pmc") else { return false };
    // The launcher ignores `pmc :`, which is all the more reason to check the file.
    rest.trim_start().starts_with(':')
}

fn is_telling(name: &str) -> bool {
    !COMMON_WORDS.contains(&name) && Key::find(name, Version::NEWEST).is_some()
}

fn is_slip_for_a_telling_key(name: &str) -> bool {
    let known = Key::all(Version::NEWEST).map(Key::name);
    suggest::surest(name, known).is_some_and(is_telling)
}
