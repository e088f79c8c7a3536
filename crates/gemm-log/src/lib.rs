//! The GEMMs that an application calls, from its log.
//!
//! It reads what `HIPBLASLT_LOG_MASK=32` or `64` and `ROCBLAS_LAYER=2` or `4` write, and bench
//! commands as people type them, mixed with any other output. A program that knows its GEMMs can also build a log:
//!
//! ```
//! use gemm_log::{Log, Shape};
//!
//! let line = "rocblas-bench -f gemm -r f32_r --transposeA N --transposeB T -m 64 -n 64 -k 64";
//! let mut log = Log::read(line.as_bytes())?;
//! let shape = Shape {
//!     size: [4096, 1024, 1, 512],
//!     transposes: [true, false],
//!     input_type: "bf16_r",
//!     output_type: "bf16_r",
//!     compute_type: "f32_r",
//! };
//! log.add(shape, 30)?;
//!
//! let (heaviest, calls) = log.gemms()[0];
//! assert_eq!((heaviest.data_type().as_str(), calls), ("B", 30));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call_list;
mod calls;
mod command;
mod entries;
mod fields;
mod gemm;
mod kind;
mod timings;

use std::io::{self, Read};

use indexmap::IndexMap;

use gemm::Call;
pub use gemm::{CallError, Gemm, Shape};
pub use kind::{Epilogue, Kind, Operation, bytes_of};
pub use timings::{Timing, read_timings};

/// A log may repeat an unusable call millions of times, so only the first are kept.
const MOST_EXAMPLES: usize = 10;

/// The distinct GEMMs of a log, each with the number of its calls.
#[derive(Clone, Debug, Default)]
pub struct Log {
    calls: IndexMap<Gemm, u64>,
    unusable_calls: u64,
    examples: Vec<Unusable>,
    other_lines: u64,
    /// The first lines whose command leaves a size to its program.
    default_sizes: Vec<usize>,
}

/// A line that logs a call which cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unusable {
    /// Its number, from 1.
    pub line: usize,
    /// Why not.
    pub reason: CallError,
}

impl Log {
    /// Reads every line that it can, in memory that grows only with the distinct GEMMs.
    pub fn read(stream: impl Read) -> io::Result<Self> {
        Self::read_and_visit(stream, |_, _| {})
    }

    /// The same, showing `visit` each usable call with the text of its line. A wrapped one is joined.
    pub fn read_and_visit(
        stream: impl Read,
        mut visit: impl FnMut(&str, &Gemm),
    ) -> io::Result<Self> {
        let mut log = Self::default();
        entries::for_each_entry(stream, |line, text| {
            let calls = calls::of(text);
            if calls.is_empty() && !text.trim().is_empty() {
                log.other_lines += 1;
            }
            for call in calls {
                if let Ok(call) = &call {
                    visit(text, &call.gemm);
                }
                log.take(line, call);
            }
        })?;
        Ok(log)
    }

    fn take(&mut self, line: usize, call: Result<Call, CallError>) {
        match call {
            Ok(call) => {
                if call.has_default_size && self.default_sizes.len() < MOST_EXAMPLES {
                    self.default_sizes.push(line);
                }
                self.count(call.gemm, call.count);
            }
            Err(reason) => {
                self.unusable_calls += 1;
                if self.examples.len() < MOST_EXAMPLES {
                    self.examples.push(Unusable { line, reason });
                }
            }
        }
    }

    /// Adds so many calls of a GEMM.
    pub fn add(&mut self, shape: Shape<'_>, calls: u64) -> Result<(), CallError> {
        self.count(fields::read_shape(shape)?, calls);
        Ok(())
    }

    /// Adds all that another log holds, such as that of another rank.
    pub fn merge(&mut self, other: Self) {
        for (gemm, calls) in other.calls {
            self.count(gemm, calls);
        }
        self.unusable_calls += other.unusable_calls;
        self.other_lines += other.other_lines;
        self.examples.extend(other.examples);
        self.examples.truncate(MOST_EXAMPLES);
        self.default_sizes.extend(other.default_sizes);
        self.default_sizes.truncate(MOST_EXAMPLES);
    }

    fn count(&mut self, gemm: Gemm, calls: u64) {
        let total = self.calls.entry(gemm).or_default();
        *total = total.saturating_add(calls);
    }

    /// The GEMMs with their calls, in the order of the log.
    pub fn iter(&self) -> impl Iterator<Item = (&Gemm, u64)> {
        self.calls.iter().map(|(gemm, &calls)| (gemm, calls))
    }

    /// The GEMMs with their calls, the heaviest first: by FLOP times calls.
    pub fn gemms(&self) -> Vec<(&Gemm, u64)> {
        let mut gemms: Vec<_> = self.iter().collect();
        gemms.sort_by(|&(a, a_calls), &(b, b_calls)| work(b, b_calls).total_cmp(&work(a, a_calls)));
        gemms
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
        let before = self.total_work();
        let heaviest = self.gemms().into_iter().take(count);
        self.calls = heaviest.map(|(gemm, calls)| (gemm.clone(), calls)).collect();
        if before > 0.0 { self.total_work() / before } else { 1.0 }
    }

    fn total_work(&self) -> f64 {
        self.calls.iter().map(|(gemm, &calls)| work(gemm, calls)).sum()
    }

    /// How many lines log a call which cannot be used.
    pub fn unusable_calls(&self) -> u64 {
        self.unusable_calls
    }

    /// The first ten of those.
    pub fn first_unusable(&self) -> &[Unusable] {
        &self.examples
    }

    /// What a user should hear of, each with its line: the first calls that were left out, and the
    /// first commands that lack a size.
    pub fn remarks(&self) -> Vec<(usize, String)> {
        let mut remarks = Vec::new();
        for call in &self.examples {
            remarks.push((call.line, format!("left out, as {}", call.reason)));
        }
        for &line in &self.default_sizes {
            let remark = "M, N or K is not given, so it is the bench program's default of 128";
            remarks.push((line, remark.to_owned()));
        }
        remarks.sort();
        remarks
    }

    /// How many lines log no call at all.
    pub fn other_lines(&self) -> u64 {
        self.other_lines
    }
}

fn work(gemm: &Gemm, calls: u64) -> f64 {
    gemm.volume() * calls as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(m: u32) -> String {
        format!("rocblas-bench -f gemm -r f32_r --transposeA N --transposeB T -m {m} -n 2 -k 4\n")
    }

    fn counts(log: &Log) -> Vec<(i64, u64)> {
        log.gemms().into_iter().map(|(gemm, calls)| (gemm.size()[0], calls)).collect()
    }

    #[test]
    fn merging_adds_up_the_calls_and_may_change_the_order() {
        let mut log = Log::read((line(10) + &line(15) + "noise\n").as_bytes()).unwrap();
        assert_eq!(counts(&log), [(15, 1), (10, 1)]);
        log.merge(Log::read((line(10) + &line(0) + "noise\n").as_bytes()).unwrap());
        assert_eq!(counts(&log), [(10, 2), (15, 1)]);
        assert_eq!([log.unusable_calls(), log.other_lines()], [1, 2]);
    }

    #[test]
    fn a_shape_is_the_same_gemm_as_its_line() {
        let mut log = Log::read(line(10).as_bytes()).unwrap();
        let shape = Shape {
            size: [10, 2, 1, 4],
            transposes: [false, true],
            input_type: "f32_r",
            output_type: "f32_r",
            compute_type: "f32_r",
        };
        log.add(shape, 2).unwrap();
        assert_eq!(counts(&log), [(10, 3)]);
        let refusal = log.add(Shape { input_type: "float", ..shape }, 1);
        assert_eq!(refusal, Err(CallError::UnknownType("float".to_owned())));
    }

    #[test]
    fn the_heaviest_are_kept_with_their_share() {
        let mut log = Log::read((line(10) + &line(30)).as_bytes()).unwrap();
        assert_eq!(log.keep_top(1), 0.75);
        assert_eq!(counts(&log), [(30, 1)]);
    }
}
