//! Where and how a job's results are written.

use serde::Serialize;
use yamldoc::Value;

use crate::Job;
use crate::launcher::text_of;

/// Where and how results are written. What is `None` or empty is left to rocprofv3.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Output {
    /// The folder, before a pass number is added.
    pub directory: Option<String>,
    /// The start of each file's name.
    pub file: Option<String>,
    /// The formats. The default is rocpd.
    pub formats: Vec<OutputFormat>,
}

gfxspec_diagnostics::keywords! {
    /// A format of results.
    pub enum OutputFormat: "output format" {
        /// Tables.
        Csv = "csv",
        /// One JSON file.
        Json = "json",
        /// A Perfetto trace.
        Pftrace = "pftrace",
        /// Open Trace Format 2.
        Otf2 = "otf2",
        /// An SQLite database.
        Rocpd = "rocpd",
    }
}

impl Job {
    /// Where and how results are written.
    pub fn output(&self) -> Output {
        let mut formats = Vec::new();
        if let Some(value) = self.get("output_format")
            && let Some(joined) = value.python_join(",")
        {
            for word in joined.split(',') {
                if let Ok(format) = word.trim().to_lowercase().parse() {
                    formats.push(format);
                }
            }
        }
        Output {
            directory: self.get("output_directory").map(text_of),
            file: self.get("output_file").map(text_of),
            formats,
        }
    }

    /// Sets what `output` gives.
    pub fn with_output(self, output: Output) -> Self {
        let job = self
            .with_some("output_directory", output.directory)
            .with_some("output_file", output.file);
        if output.formats.is_empty() {
            return job;
        }
        job.with("output_format", Value::list(output.formats.iter().map(|format| format.name())))
    }
}
