//! Telling a job file from other files, without parsing.

use yamldoc::Outline;

/// Whether a file looks like a job file, among the pipelines and job lists of other tools.
pub fn detect(outline: &Outline<'_>) -> bool {
    if !detect_named(outline) {
        return false;
    }
    if outline.section("defaults").is_some() && has_key(outline, "jobs", "command") {
        return true;
    }
    // Hardly any other tool has these keys.
    for key in ["benchmark", "rocprofv3"] {
        if has_key(outline, "jobs", key) || has_key(outline, "defaults", key) {
            return true;
        }
    }
    false
}

/// Like [`detect`], for a file that the user named, and that is thus known to be of some family.
/// A list of `jobs` is then enough, with either `defaults` or a job that has a `command`.
pub fn detect_named(outline: &Outline<'_>) -> bool {
    let has_job_list = outline.section("jobs").is_some_and(|jobs| jobs.is_list());
    has_job_list && (outline.section("defaults").is_some() || has_key(outline, "jobs", "command"))
}

fn has_key(outline: &Outline<'_>, section: &str, wanted: &str) -> bool {
    let Some(section) = outline.section(section) else { return false };
    section.keys().any(|key| key == wanted)
}
