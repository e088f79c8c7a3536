//! A tuning config from a log of an application's GEMMs.
//!
//! It reads what `HIPBLASLT_LOG_MASK=32` or `64` and `ROCBLAS_LAYER=2` write, mixed with any other
//! output.

mod call;
mod config;
mod kind;
mod lines;
mod problem;

use std::io::{self, Read};

use indexmap::IndexMap;

use call::Call;
pub use config::Made;

/// A log may repeat an unusable call millions of times, so only the first are kept.
const MOST_EXAMPLES: usize = 10;

/// The distinct GEMMs of a log, the heaviest first: by FLOP times calls.
#[derive(Debug)]
pub struct Log {
    calls: Vec<(Call, u64)>,
    unusable_calls: u64,
    examples: Vec<Unusable>,
    other_lines: u64,
}

/// A line that logs a call which cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unusable {
    /// Its number, from 1.
    pub line: usize,
    /// Why not.
    pub reason: String,
}

impl Log {
    /// Reads every line that it can, in memory that grows only with the distinct GEMMs.
    pub fn read(stream: impl Read) -> io::Result<Self> {
        let mut log =
            Self { calls: Vec::new(), unusable_calls: 0, examples: Vec::new(), other_lines: 0 };
        let mut counts: IndexMap<Call, u64> = IndexMap::new();
        lines::for_each_line(stream, |line, text| match Call::read(text) {
            Some(Ok((call, count))) => {
                let total = counts.entry(call).or_default();
                *total = total.saturating_add(count);
            }
            Some(Err(reason)) => {
                log.unusable_calls += 1;
                if log.examples.len() < MOST_EXAMPLES {
                    log.examples.push(Unusable { line, reason });
                }
            }
            None if text.trim().is_empty() => {}
            None => log.other_lines += 1,
        })?;
        log.calls = counts.into_iter().collect();
        let weight = |(call, count): &(Call, u64)| call.volume() * *count as f64;
        log.calls.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        Ok(log)
    }

    /// How many distinct GEMMs there are.
    pub fn len(&self) -> usize {
        self.calls.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// Keeps the heaviest, and returns their part of the work, from 0 to 1.
    pub fn keep_top(&mut self, count: usize) -> f64 {
        let work = |calls: &[(Call, u64)]| {
            calls.iter().map(|(call, count)| call.volume() * *count as f64).sum::<f64>()
        };
        let before = work(&self.calls);
        self.calls.truncate(count);
        if before > 0.0 { work(&self.calls) / before } else { 1.0 }
    }

    /// How many lines log a call which cannot be used.
    pub fn unusable_calls(&self) -> u64 {
        self.unusable_calls
    }

    /// The first ten of those.
    pub fn first_unusable(&self) -> &[Unusable] {
        &self.examples
    }

    /// How many lines log no call at all.
    pub fn other_lines(&self) -> u64 {
        self.other_lines
    }
}
