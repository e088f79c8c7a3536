//! A tuning config from a log of an application's GEMMs.
//!
//! It reads what `HIPBLASLT_LOG_MASK=32` or `64` and `ROCBLAS_LAYER=2` write, mixed with any other
//! output.

mod call;
mod config;

use diagnostics::{Source, Spanned};
use indexmap::IndexMap;

use call::Call;

/// The distinct GEMMs of a log, the heaviest first: by FLOP times calls.
#[derive(Debug)]
pub struct Log {
    calls: Vec<(Call, u64)>,
    unreadable: Vec<Spanned<String>>,
    other_lines: usize,
}

impl Log {
    /// Reads every line that it can.
    pub fn read(source: &Source) -> Self {
        let (mut counts, mut unreadable, mut other_lines) =
            (IndexMap::<Call, u64>::new(), Vec::new(), 0);
        let mut start = 0;
        for line in source.text().split_inclusive('\n') {
            match Call::read(line) {
                Some(Ok((call, count))) => {
                    let total = counts.entry(call).or_default();
                    *total = total.saturating_add(count);
                }
                Some(Err(why)) => unreadable
                    .push(Spanned::new(why, source.span(start..start + line.trim_end().len()))),
                None => other_lines += usize::from(!line.trim().is_empty()),
            }
            start += line.len();
        }
        let mut calls: Vec<_> = counts.into_iter().collect();
        let weight = |(call, count): &(Call, u64)| call.volume() * *count as f64;
        calls.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        Self { calls, unreadable, other_lines }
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

    /// How many of the GEMMs have bias, activation or scaling, which classic Tensile lacks.
    pub fn with_epilogue(&self) -> usize {
        self.calls.iter().filter(|(call, _)| call.kind != call.kind.plain()).count()
    }

    /// The lines that log a call which cannot be used, each with the reason.
    pub fn unreadable(&self) -> &[Spanned<String>] {
        &self.unreadable
    }

    /// How many lines log no call at all.
    pub fn other_lines(&self) -> usize {
        self.other_lines
    }
}
