//! Telling a matrix file or a workflow from other files, without parsing.

use yamldoc::Outline;

/// Whether a file has a list under a key that starts with `matrix`, or is a workflow.
pub fn detect(outline: &Outline<'_>) -> bool {
    let mut sections = outline.sections().iter();
    is_workflow(outline)
        || sections.any(|section| section.key().starts_with("matrix") && section.is_list())
}

pub(crate) fn is_workflow(outline: &Outline<'_>) -> bool {
    outline.section("jobs").is_some_and(|jobs| jobs.is_map())
}
