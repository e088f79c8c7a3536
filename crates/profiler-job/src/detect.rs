//! Telling a job file from other files, without parsing.

use yamldoc::Outline;

/// Whether a file looks like a job file, among the pipelines and job lists of other tools.
pub fn detect(outline: &Outline<'_>) -> bool {
    let has = |section, wanted: &[&str]| {
        outline.section(section).is_some_and(|found| found.keys().any(|key| wanted.contains(&key)))
    };
    let own_keys = ["benchmark", "rocprofv3"];
    let has_both = outline.section("defaults").is_some() && has("jobs", &["command"]);
    detect_named(outline) && (has_both || has("jobs", &own_keys) || has("defaults", &own_keys))
}

/// Whether a file has a list of `jobs`, and either `defaults` or a job with a `command`.
///
/// That is enough for a file which is known to be of some family.
pub fn detect_named(outline: &Outline<'_>) -> bool {
    let jobs = outline.section("jobs").filter(|jobs| jobs.is_list());
    jobs.is_some_and(|jobs| {
        outline.section("defaults").is_some() || jobs.keys().any(|key| key == "command")
    })
}
