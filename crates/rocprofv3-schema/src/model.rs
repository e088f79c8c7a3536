//! An input file, and which of its jobs run.

use serde::Serialize;
use yamldoc::Value;

use crate::job::python_join;
use crate::{Format, Job, Version};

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

    /// The jobs that run. Of several jobs, the launcher of 2026 keeps only those with `pmc`.
    pub fn runs(&self) -> Vec<Run<'_>> {
        let is_alone = self.jobs.len() == 1;
        let is_kept =
            |job: &Job| is_alone || self.version == Version::Y2025 || job.get("pmc").is_some();
        let kept = (1..).zip(&self.jobs).filter(|(_, job)| is_kept(job));
        let run = |(pass, (index, job))| Run {
            job,
            index,
            pass: (!is_alone || Job::is_true(job, "pmc")).then_some(pass),
            format: self.format,
        };
        (1..).zip(kept).map(run).collect()
    }

    /// The text of an input file with these jobs. [`Format::Text`] holds nothing but `pmc`.
    pub fn write(&self, format: Format) -> String {
        let document = || Value::map([("jobs", Value::list(self.jobs.iter().map(Job::to_value)))]);
        match format {
            Format::Yaml => yamldoc::write::document(&document()),
            Format::Json => {
                serde_json::to_string_pretty(&document()).expect("keys are written as text") + "\n"
            }
            Format::Text => {
                let words = self.jobs.iter().map(|job| {
                    job.get("pmc").and_then(|pmc| python_join(pmc, " ")).unwrap_or_default()
                });
                words.map(|words| format!("pmc: {words}\n")).collect()
            }
        }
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
        format!(
            "{directory}{separator}{}_{pass}",
            if self.format == Format::Text { "pmc" } else { "pass" }
        )
    }
}
