//! An input file, and which of its jobs run.

use serde::Serialize;
use yamldoc::Value;

use crate::{Format, Job, Key, Version};

/// An input file. It serializes as the file would be in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Input {
    pub(crate) jobs: Vec<Job>,
    #[serde(skip)]
    pub(crate) version: Version,
    #[serde(skip)]
    pub(crate) format: Format,
}

/// A job that the launcher starts.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub(crate) job: &'a Job,
    index: usize,
    pass: Option<usize>,
    format: Format,
}

impl Input {
    /// An input of jobs that were built in code, as if read from YAML.
    pub fn new(version: Version, jobs: impl IntoIterator<Item = Job>) -> Self {
        Self { jobs: jobs.into_iter().collect(), version, format: Format::Yaml }
    }

    /// Every job, in file order.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The launcher that it is read for.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The jobs that run. Of several jobs, later launchers keep only those with `pmc`.
    pub fn runs(&self) -> Vec<Run<'_>> {
        let is_alone = self.jobs.len() == 1;
        let needs_pmc = !is_alone && self.version.upstream().runs_only_pmc_jobs;
        let mut runs = Vec::new();
        for (position, job) in self.jobs.iter().enumerate() {
            // Even `pmc: []` keeps a job.
            if needs_pmc && !job.is_set("pmc") {
                continue;
            }
            let has_pass_number = !is_alone || job.is_true("pmc");
            let pass = if has_pass_number { Some(runs.len() + 1) } else { None };
            runs.push(Run { job, index: position + 1, pass, format: self.format });
        }
        runs
    }

    /// For each job, in file order, its run, or `None` if the launcher drops it.
    pub fn run_of_each_job(&self) -> Vec<Option<Run<'_>>> {
        let mut all = vec![None; self.jobs.len()];
        for run in self.runs() {
            all[run.index - 1] = Some(run);
        }
        all
    }

    /// The text of an input file with these jobs. [`Format::Text`] holds nothing but `pmc`.
    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Yaml => yamldoc::write::document(&self.to_value()),
            Format::Json => {
                let json = serde_json::to_string_pretty(&self.to_value());
                json.expect("keys are written as text") + "\n"
            }
            Format::Text => self.pmc_lines(),
        }
    }

    /// Takes out the flags that no file can hold, and gives their keys.
    pub fn remove_flag_only_settings(&mut self) -> Vec<&'static Key> {
        let mut removed: Vec<&'static Key> = Vec::new();
        for job in &mut self.jobs {
            let mut keys = Vec::new();
            for (key, value) in job.settings() {
                if job.is_flag(key.name()) && key.is_only_for_flags(value) {
                    keys.push(key);
                }
            }
            for key in keys {
                job.entries.shift_remove(key.name());
                if !removed.iter().any(|known| known.name() == key.name()) {
                    removed.push(key);
                }
            }
        }
        removed
    }

    fn to_value(&self) -> Value {
        let jobs = Value::list(self.jobs.iter().map(Job::to_value));
        Value::map([("jobs", jobs)])
    }

    fn pmc_lines(&self) -> String {
        let mut text = String::new();
        for job in &self.jobs {
            let words = job.get("pmc").and_then(|pmc| pmc.python_join(" "));
            text += &format!("pmc: {}\n", words.unwrap_or_default());
        }
        text
    }
}

impl<'a> Run<'a> {
    /// The job.
    pub fn job(&self) -> &'a Job {
        self.job
    }

    /// The job's position in the file, from 1.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The number in the name of its output folder, if it has one.
    pub fn pass(&self) -> Option<usize> {
        self.pass
    }

    /// The folder that it writes to. `.` is the working folder.
    pub fn output_directory(&self) -> String {
        let directory = self.job.output().directory.unwrap_or_else(|| ".".to_owned());
        let Some(pass) = self.pass else { return directory };
        let separator = if directory.ends_with('/') || directory.is_empty() { "" } else { "/" };
        let prefix = if self.format == Format::Text { "pmc" } else { "pass" };
        format!("{directory}{separator}{prefix}_{pass}")
    }
}
