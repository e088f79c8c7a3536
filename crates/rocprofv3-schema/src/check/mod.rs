//! What the launcher or the tool library would refuse, and what they would quietly get wrong.

mod choices;
mod counter_names;
mod counters;
mod features;
mod filters;
mod regex;
mod values;

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Rule, Severity, Source};

use crate::{Input, Job, Key, Options, Run, Version, rules};

/// The checks of one job. Each file beside this one adds those of its subject.
struct JobCheck<'a> {
    job: &'a Job,
    out: &'a mut Diagnostics,
}

pub(crate) fn input(input: &Input, source: &Source, options: &Options, out: &mut Diagnostics) {
    if input.jobs.is_empty() {
        let is_refused = input.version.upstream().refuses_no_jobs;
        out.report(&rules::IDLE_JOB, source.start(), "the file has no jobs, so nothing runs")
            .set_help("add a job")
            .set_severity(if is_refused { Severity::Error } else { Severity::Warning });
    }
    for (position, run) in input.run_of_each_job().iter().enumerate() {
        let mut check = JobCheck { job: &input.jobs[position], out };
        check.ignored_keys();
        // The launcher never looks at the values of a job that it drops.
        if run.is_none() {
            check.report_dropped(position + 1);
            continue;
        }
        check.file_values();
        check.meaning();
    }
    let running: Vec<&Job> = input.runs().iter().map(Run::job).collect();
    if running.len() > 1 {
        for job in &input.jobs {
            JobCheck { job, out }.several_passes();
        }
    }
    counters::check(&running, options, out);
}

pub(crate) fn flags(job: &Job, options: &Options, out: &mut Diagnostics) {
    JobCheck { job, out }.meaning();
    counters::check(&[job], options, out);
}

impl JobCheck<'_> {
    /// The checks that hold for a file and for flags alike.
    fn meaning(&mut self) {
        self.joined_lists();
        self.collection_period();
        self.perfetto_buffer_size();
        self.choices();
        self.filters();
        self.purpose();
        self.idle_settings();
        self.counters_and_replay();
        self.pc_sampling();
        self.spm();
        self.thread_trace();
        self.process();
    }

    fn ignored_keys(&mut self) {
        let job = self.job;
        let version = job.version();
        for name in job.ignored_keys() {
            let message = format!("rocprofv3 {version} ignores the key `{name}`");
            let found = self.report_at_key(&yamldoc::rules::UNKNOWN_KEY, name, message);
            if let Some(newer) = Key::find(name, Version::NEWEST) {
                found.set_help(format!("it is newer: it came with version {}", newer.since()));
            } else if let Some(meant) = key_meant_by(name, version) {
                found.respell(name, meant);
            } else {
                found.suggest(name, Key::all(version).map(Key::name)).or_help("remove it");
            }
        }
    }

    /// For each job, dropped or not, of a file of which several run.
    fn several_passes(&mut self) {
        for key in self.job.upstream().refused_with_several_passes {
            if self.job.is_true(key) {
                let (place, help) = if self.job.is_flag(key) {
                    ("with several passes", "remove it, or run each pass by itself")
                } else {
                    (
                        "in a file with several `pmc` jobs",
                        "remove it, or give each job a file of its own",
                    )
                };
                let message = format!("`{key}` cannot be used {place}");
                self.report_at_key(&rules::CONFLICTING_SETTINGS, key, message).set_help(help);
            }
        }
    }

    fn report_dropped(&mut self, index: usize) {
        let version = self.job.version();
        let message = format!(
            "job {index} lacks `pmc`, and of several jobs rocprofv3 {version} runs only those that have it"
        );
        self.out
            .report(&rules::DROPPED_JOB, &self.job.span, message)
            .set_help("add `pmc: []`, or move the job to a file of its own");
    }

    /// Reports at a key, or at the job if it lacks the key.
    fn report_at_key(
        &mut self,
        rule: &'static Rule,
        key: &str,
        message: String,
    ) -> &mut Diagnostic {
        self.out.report(rule, self.job.key_span(key), message)
    }

    /// Reports a value that stops the launcher or the library.
    fn report_bad_value(&mut self, key: &str, problem: &str, help: &str) {
        self.out
            .report(&rules::BAD_SETTING, self.job.value_span(key), format!("`{key}` {problem}"))
            .set_help(help);
    }
}

/// The key that someone meant who wrote a flag's name, or followed the published schema.
fn key_meant_by(name: &str, version: Version) -> Option<&'static str> {
    let flag = format!("--{}", name.trim_start_matches('-').replace('_', "-"));
    if let Some(key) = Key::of_flag(&flag, version) {
        return Some(key.name());
    }
    match name {
        "list_metrics" => Some("list_avail"),
        "hsa_finalize_trace" => Some("hsa_finalizer_trace"),
        _ => None,
    }
}
