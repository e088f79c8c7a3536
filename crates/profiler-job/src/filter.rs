//! Which jobs, modes and sets the filters of upstream's command line keep.

use gfxspec_diagnostics::Diagnostics;
use yamldoc::rules::MISSING_KEY;

use crate::{BenchmarkJob, Mode, Pattern, PlanOptions, Set, Variant};

/// Whether a job passes the filters on names and groups. Reports where upstream would crash.
pub(crate) fn keeps_job(job: &BenchmarkJob, options: &PlanOptions, out: &mut Diagnostics) -> bool {
    // A name or a list of groups that is null or empty passes any filter.
    if !options.names.is_empty() {
        report_if_absent(job, "name", out);
        let name = job.name().unwrap_or_default();
        if !name.is_empty() && !any_matches(&options.names, name) {
            return false;
        }
    }
    if !options.groups.is_empty() {
        report_if_absent(job, "group", out);
        let has_match = job.groups().iter().any(|group| any_matches(&options.groups, group));
        if !job.groups().is_empty() && !has_match {
            return false;
        }
    }
    true
}

fn report_if_absent(job: &BenchmarkJob, key: &'static str, out: &mut Diagnostics) {
    if job.absent_keys.contains(&key) {
        let message = format!("this job has no `{key}`, so upstream crashes on a {key} filter");
        out.report(&MISSING_KEY, &job.span, message)
            .set_help(format!("give it a `{key}`, or put one in `defaults`"));
    }
}

fn any_matches(patterns: &[Pattern], text: &str) -> bool {
    patterns.iter().any(|pattern| pattern.matches_start(text))
}

/// Upstream goes through the filter and not through the job, so a filter reorders, and can repeat.
pub(crate) fn modes(job: &BenchmarkJob, options: &PlanOptions) -> Vec<Mode> {
    if options.modes.is_empty() {
        return job.modes.clone();
    }
    let mut modes = Vec::new();
    for wanted in &options.modes {
        modes.extend(job.modes.iter().filter(|mode| *mode == wanted));
    }
    modes
}

/// What each iteration measures: a baseline once, and any other mode once for each set.
pub(crate) fn variants<'a>(
    job: &'a BenchmarkJob,
    modes: &[Mode],
    options: &PlanOptions,
) -> Vec<Variant<'a>> {
    let sets = sets(job, options);
    let mut variants = Vec::new();
    for &mode in modes {
        if mode == Mode::Baseline {
            variants.push(Variant { mode, set: None });
            continue;
        }
        for &set in &sets {
            variants.push(Variant { mode, set: Some(set) });
        }
    }
    variants
}

fn sets<'a>(job: &'a BenchmarkJob, options: &PlanOptions) -> Vec<&'a Set> {
    let mut kept = Vec::new();
    for (index, set) in job.sets.iter().enumerate() {
        let is_kept = match set.label() {
            Some(label) => options.sets.is_empty() || any_matches(&options.sets, label),
            // A listed set has no label to filter by.
            None => !options.last_set_only || index + 1 == job.sets.len(),
        };
        if is_kept {
            kept.push(set);
        }
    }
    kept
}
