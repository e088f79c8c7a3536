//! The kernels and dispatches that a job is limited to.

use std::ops::RangeInclusive;

use serde::Serialize;
use yamldoc::Value;

use crate::Job;
use crate::launcher::text_of;

/// Which dispatches counters and thread traces are taken of. It never limits `kernel_trace`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KernelFilter {
    /// A regular expression that must be found in the kernel's name.
    pub include: Option<String>,
    /// One that must not.
    pub exclude: Option<String>,
    /// Which dispatches of each kernel, from 1: sorted, and merged where they touch. With none,
    /// counters take every dispatch and a thread trace takes the first.
    pub iterations: Vec<RangeInclusive<u64>>,
}

impl Job {
    /// The filter on kernels and their dispatches.
    pub fn kernel_filter(&self) -> KernelFilter {
        let mut ranges = Vec::new();
        for word in self.iteration_words() {
            if let Some(range) = iteration_range(&word)
                && !range.is_empty()
            {
                ranges.push(range);
            }
        }
        KernelFilter {
            include: self.true_value("kernel_include_regex").map(text_of),
            exclude: self.true_value("kernel_exclude_regex").map(text_of),
            iterations: merged(ranges),
        }
    }

    /// Sets what `filter` gives.
    pub fn with_kernel_filter(self, filter: KernelFilter) -> Self {
        let job = self
            .with_some("kernel_include_regex", filter.include)
            .with_some("kernel_exclude_regex", filter.exclude);
        if filter.iterations.is_empty() {
            return job;
        }
        let mut words = Vec::new();
        for range in filter.iterations {
            words.push(format!("{}-{}", range.start(), range.end()));
        }
        job.with("kernel_iteration_range", words.join(", "))
    }

    /// `kernel_iteration_range` as the launcher passes it on. `None` where it crashes.
    pub(crate) fn iteration_text(&self) -> Option<String> {
        match self.true_value("kernel_iteration_range")? {
            Value::Str(text) => Some(text.clone()),
            list => list.python_join(", "),
        }
    }

    /// The words that the tool library makes of it.
    pub(crate) fn iteration_words(&self) -> Vec<String> {
        let text = self.iteration_text().unwrap_or_default();
        let pieces = text.split(['[', ']', ',', ' ']);
        pieces.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    }
}

/// `N` or `A-B`. The range is empty if it runs backward.
pub(crate) fn iteration_range(word: &str) -> Option<RangeInclusive<u64>> {
    match word.split_once('-') {
        Some((first, last)) => Some(iteration(first)?..=iteration(last)?),
        None => Some(iteration(word)?..=iteration(word)?),
    }
}

fn iteration(digits: &str) -> Option<u64> {
    // Rust's parser takes a sign, but the library does not.
    if digits.starts_with('+') {
        return None;
    }
    digits.parse().ok()
}

/// Sorts ranges, and joins those that touch or overlap.
fn merged(mut ranges: Vec<RangeInclusive<u64>>) -> Vec<RangeInclusive<u64>> {
    ranges.sort_by_key(|range| *range.start());
    let mut merged: Vec<RangeInclusive<u64>> = Vec::new();
    for range in ranges {
        if let Some(last) = merged.last_mut()
            && *range.start() <= last.end().saturating_add(1)
        {
            let end = *last.end().max(range.end());
            *last = *last.start()..=end;
        } else {
            merged.push(range);
        }
    }
    merged
}
