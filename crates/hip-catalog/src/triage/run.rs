//! The results of one run, in whichever form they come.

use std::io::{self, Read};

use indexmap::IndexMap;

use super::{junit, log};

/// A test's own output may stand before Catch2's report, so more than the first line is looked at.
const HEAD_BYTES: u64 = 1 << 20;

/// A test of hip-tests that cannot run on its machine prints this, and passes.
pub(super) const HIP_SKIP: &str = "HIP_SKIP_THIS_TEST";

/// What became of each test of one run.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// By the name that it ran under, with a template's type.
    pub(super) tests: IndexMap<String, Attempts>,
    pub(super) unfinished: Vec<String>,
    pub(super) unstarted: usize,
}

/// With `ctest --repeat`, a test may have both failed and passed. If neither, it was skipped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attempts {
    pub(super) passed: bool,
    pub(super) failed: bool,
}

/// Why results cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The bytes cannot be had.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// The XML is damaged. The number is a line's.
    #[error("line {0}: {1}; give the run's log instead")]
    BadXml(usize, String),
    /// The text is neither kind of results.
    #[error(
        "it has no test results; give JUnit XML of CTest or Catch2, or a log with CTest's output"
    )]
    NoResults,
}

impl Run {
    /// Reads JUnit XML as CTest or Catch2 writes it, or a log of any size with CTest's output.
    pub fn read(results: impl Read) -> Result<Self, RunError> {
        let mut rest = gfxspec_lines::decoded(results);
        let mut head = Vec::new();
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let head_text = String::from_utf8_lossy(&head);
        // Either may quote the other, so the one that comes first tells.
        let xml_start = head_text.find("<testsuite");
        let log_start = log::first_result(&head_text);
        let is_xml = xml_start.is_some_and(|xml| log_start.is_none_or(|log| xml < log));

        let mut whole = head.as_slice().chain(rest);
        if is_xml {
            let mut text = String::new();
            whole.read_to_string(&mut text)?;
            return junit::read(&text);
        }
        let run = log::read(whole)?;
        if run.tests.is_empty() && run.unfinished.is_empty() {
            return Err(RunError::NoResults);
        }
        Ok(run)
    }

    /// The tests that a log starts and never ends. One of them may have hung the job.
    pub fn unfinished(&self) -> &[String] {
        &self.unfinished
    }

    /// How many tests CTest could not start, as for want of their program. They count as not run.
    pub fn unstarted(&self) -> usize {
        self.unstarted
    }

    pub(super) fn attempts(&mut self, name: &str) -> &mut Attempts {
        self.tests.entry(name.to_owned()).or_default()
    }
}

impl Attempts {
    pub(super) fn ran(self) -> bool {
        self.passed || self.failed
    }
}
