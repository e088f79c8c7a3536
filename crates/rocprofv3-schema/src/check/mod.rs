//! What the launcher or the tool library would refuse, and what they would quietly get wrong.

mod counters;
mod features;
mod values;

use diagnostics::{Diagnostic, Diagnostics, Rule, Severity, Source, Span};

use crate::{Input, Job, Key, Options, Version, rules};

/// Keys of the published schema that the launcher has under another name.
const DEAD_KEYS: [(&str, &str); 2] =
    [("list_metrics", "list_avail"), ("hsa_finalize_trace", "hsa_finalizer_trace")];

struct Checker<'a> {
    job: &'a Job,
    out: &'a mut Diagnostics,
}

pub(crate) fn input(input: &Input, source: &Source, options: &Options, out: &mut Diagnostics) {
    let runs = input.runs();
    if input.jobs.is_empty() {
        let severity =
            if input.version == Version::Y2025 { Severity::Warning } else { Severity::Error };
        out.report(&rules::IDLE_JOB, source.start(), "the file has no jobs, so nothing runs")
            .set_help("add a job")
            .set_severity(severity);
    }
    let mut running = runs.iter().map(|run| run.index()).peekable();
    for (index, job) in (1..).zip(&input.jobs) {
        let mut checker = Checker { job, out };
        checker.ignored_keys();
        if running.next_if_eq(&index).is_some() {
            checker.file_values();
            checker.meaning();
        } else {
            let message = format!(
                "job {index} lacks `pmc`, and of several jobs rocprofv3 {} runs only those that have it",
                input.version
            );
            out.report(&rules::DROPPED_JOB, &job.span, message)
                .set_help("add `pmc: []`, or move the job to a file of its own");
        }
    }
    if input.version > Version::Y2025 && runs.len() > 1 {
        for (job, key) in
            input.jobs.iter().flat_map(|job| ["collection_period", "pid"].map(|key| (job, key)))
        {
            if job.is_true(key) {
                out.report(
                    &rules::CONFLICTING_SETTINGS,
                    job.place(key),
                    format!("`{key}` cannot be used in a file with several `pmc` jobs"),
                )
                .set_help("remove it, or give each job a file of its own");
            }
        }
    }
    counters::check(runs.iter().map(|run| run.job()), options, out);
}

pub(crate) fn flags(job: &Job, options: &Options, out: &mut Diagnostics) {
    Checker { job, out }.meaning();
    counters::check([job].into_iter(), options, out);
}

impl Checker<'_> {
    /// The checks that hold for a file and for flags alike.
    fn meaning(&mut self) {
        self.joined_lists();
        self.choices();
        self.filters();
        self.purpose();
        self.counters_and_replay();
        self.sampling();
        self.thread_trace();
        self.process();
    }

    fn ignored_keys(&mut self) {
        let (job, version) = (self.job, self.job.version());
        for name in job.ignored_keys() {
            let flag = format!("--{}", name.trim_start_matches('-').replace('_', "-"));
            let behind_flag =
                Key::all(version).find(|key| key.flags().contains(&flag.as_str())).map(Key::name);
            let meant = behind_flag.or_else(|| {
                DEAD_KEYS.iter().find(|(dead, _)| *dead == name).map(|(_, real)| *real)
            });
            let found = self.out.report(
                &yamldoc::rules::UNKNOWN_KEY,
                job.place(name),
                format!("rocprofv3 {version} ignores the key `{name}`"),
            );
            match (Key::find(name, Version::NEWEST), meant) {
                (Some(newer), _) => {
                    found.set_help(format!("it is newer: it came with version {}", newer.since()))
                }
                (None, Some(meant)) => found.respell(name, meant),
                (None, None) => {
                    found.suggest(name, Key::all(version).map(Key::name)).or_help("remove it")
                }
            };
        }
    }

    /// Reports at a key, or at the job if it lacks the key.
    fn at_key(
        &mut self,
        rule: &'static Rule,
        key: &str,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.out.report(rule, self.job.place(key), message)
    }

    fn value_span(&self, key: &str) -> Span {
        self.job.entry(key).map_or(&self.job.span, |entry| &entry.place.span).clone()
    }

    /// Reports a value that stops the launcher or the library.
    fn bad_value(&mut self, key: &str, problem: impl std::fmt::Display, help: impl Into<String>) {
        self.out
            .report(&rules::BAD_SETTING, self.value_span(key), format!("`{key}` {problem}"))
            .set_help(help);
    }

    /// Reports that two keys exclude each other, if both are true.
    fn exclusive(&mut self, key: &str, other: &str) {
        if self.job.is_true(key) && self.job.is_true(other) {
            let place = self.job.place(other);
            self.at_key(
                &rules::CONFLICTING_SETTINGS,
                key,
                format!("`{key}` cannot be used beside `{other}`"),
            )
            .add_related(place, "set here")
            .set_help("remove one, or make two runs of it");
        }
    }

    /// Reports that `key` needs `missing`.
    fn needs(&mut self, key: &str, missing: &str) -> &mut Diagnostic {
        self.at_key(&rules::MISSING_SETTING, key, format!("`{key}` needs {missing}"))
            .set_help(format!("add {missing}"))
    }
}
