//! Typed views of a job's filter, PC sampling, thread trace and output, for reading and building.

use std::ops::RangeInclusive;

use diagnostics::words::joined;
use serde::Serialize;
use yamldoc::Value;

use crate::job::{number, python_join};
use crate::{Job, Key};

/// Which dispatches counters and thread traces are taken of. It never limits `kernel_trace`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KernelFilter {
    /// An ECMAScript expression that must be found in the kernel's name.
    pub include: Option<String>,
    /// One that must not.
    pub exclude: Option<String>,
    /// Which dispatches of each kernel, from 1: sorted, and merged where they touch. With none,
    /// counters take every dispatch and a thread trace takes the first.
    pub iterations: Vec<RangeInclusive<u64>>,
}

/// Sampling of the program counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PcSampling {
    /// How samples are taken.
    pub method: SamplingMethod,
    /// What the interval counts.
    pub unit: SamplingUnit,
    /// The distance between samples.
    pub interval: u64,
}

diagnostics::keywords! {
    /// How PC samples are taken.
    pub enum SamplingMethod: "sampling method" {
        /// By the hardware.
        Stochastic = "stochastic",
        /// By a trap that the host raises.
        HostTrap = "host_trap",
    }
}

diagnostics::keywords! {
    /// What a sampling interval counts.
    pub enum SamplingUnit: "sampling unit" {
        /// Instructions.
        Instructions = "instructions",
        /// Clock cycles.
        Cycles = "cycles",
        /// Microseconds.
        Time = "time",
    }
}

/// Advanced thread trace. What is `None` is left to rocprofv3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ThreadTrace {
    /// The compute unit that is traced in detail.
    pub target_cu: Option<u64>,
    /// Its SIMDs.
    pub simd_select: Option<u64>,
    /// The shader engines.
    pub shader_engine_mask: Option<u64>,
    /// The size of the trace buffer, in bytes.
    pub buffer_size: Option<u64>,
}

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

diagnostics::keywords! {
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

const THREAD_TRACE_KEYS: [&str; 4] =
    ["att_target_cu", "att_simd_select", "att_shader_engine_mask", "att_buffer_size"];

impl PcSampling {
    /// Sampling at every `interval` of `unit`.
    pub fn new(method: SamplingMethod, unit: SamplingUnit, interval: u64) -> Self {
        Self { method, unit, interval }
    }
}

impl Job {
    /// The filter on kernels and their dispatches.
    pub fn kernel_filter(&self) -> KernelFilter {
        let mut ranges: Vec<_> = self
            .iteration_words()
            .iter()
            .filter_map(|word| iteration_range(word))
            .filter(|range| !range.is_empty())
            .collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        KernelFilter {
            include: self.true_text("kernel_include_regex"),
            exclude: self.true_text("kernel_exclude_regex"),
            iterations: ranges,
        }
    }

    /// Sets what `filter` gives.
    pub fn with_kernel_filter(self, filter: KernelFilter) -> Self {
        let ranges =
            filter.iterations.iter().map(|range| format!("{}-{}", range.start(), range.end()));
        self.with_some("kernel_include_regex", filter.include)
            .with_some("kernel_exclude_regex", filter.exclude)
            .with_some(
                "kernel_iteration_range",
                Some(joined(ranges, ", ")).filter(|text| !text.is_empty()),
            )
    }

    /// PC sampling, if it is set up in full.
    pub fn pc_sampling(&self) -> Option<PcSampling> {
        Some(PcSampling {
            method: self.get("pc_sampling_method")?.as_str()?.parse().ok()?,
            unit: self.get("pc_sampling_unit")?.as_str()?.parse().ok()?,
            interval: self.get("pc_sampling_interval")?.python_int()?.try_into().ok()?,
        })
    }

    /// Sets up PC sampling, with the beta switch that it needs.
    pub fn with_pc_sampling(self, PcSampling { method, unit, interval }: PcSampling) -> Self {
        self.with("pc_sampling_beta_enabled", true)
            .with("pc_sampling_method", method.name())
            .with("pc_sampling_unit", unit.name())
            .with("pc_sampling_interval", interval)
    }

    /// The thread trace, if it is on.
    pub fn thread_trace(&self) -> Option<ThreadTrace> {
        let reaches_library = |key: &str| {
            self.is_true(key)
                || Key::find(key, self.version()).is_some_and(|key| key.written_when_set)
        };
        let [target_cu, simd_select, shader_engine_mask, buffer_size] = THREAD_TRACE_KEYS
            .map(|key| number(self.get(key).filter(|_| reaches_library(key))?)?.try_into().ok());
        self.has_thread_trace().then_some(ThreadTrace {
            target_cu,
            simd_select,
            shader_engine_mask,
            buffer_size,
        })
    }

    /// Switches the thread trace on.
    pub fn with_thread_trace(self, trace: ThreadTrace) -> Self {
        let values =
            [trace.target_cu, trace.simd_select, trace.shader_engine_mask, trace.buffer_size];
        // The launcher drops the integer 0, but passes on the text.
        let value = |number: u64| if number == 0 { Value::from("0") } else { number.into() };
        THREAD_TRACE_KEYS
            .into_iter()
            .zip(values)
            .fold(self.with("advanced_thread_trace", true), |job, (key, number)| {
                job.with_some(key, number.map(value))
            })
    }

    /// Where and how results are written.
    pub fn output(&self) -> Output {
        let text = |key| self.get(key).map(crate::environment::text_of);
        let formats = self
            .get("output_format")
            .and_then(|formats| python_join(formats, ","))
            .unwrap_or_default();
        Output {
            directory: text("output_directory"),
            file: text("output_file"),
            formats: formats
                .split(',')
                .filter_map(|format| format.trim().to_lowercase().parse().ok())
                .collect(),
        }
    }

    /// Sets what `output` gives.
    pub fn with_output(self, output: Output) -> Self {
        let formats = (!output.formats.is_empty())
            .then(|| Value::list(output.formats.iter().map(|format| format.name())));
        self.with_some("output_directory", output.directory)
            .with_some("output_file", output.file)
            .with_some("output_format", formats)
    }

    /// `kernel_iteration_range` as the launcher passes it on. `None` where it crashes.
    pub(crate) fn iteration_text(&self) -> Option<String> {
        let value = self.get("kernel_iteration_range").filter(|value| value.is_truthy())?;
        value.as_str().map(str::to_owned).or_else(|| python_join(value, ", "))
    }

    /// The words that the tool library makes of it.
    pub(crate) fn iteration_words(&self) -> Vec<String> {
        let text = self.iteration_text().unwrap_or_default();
        text.split(['[', ']', ',', ' '])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }

    fn true_text(&self, key: &str) -> Option<String> {
        self.get(key).filter(|value| value.is_truthy()).map(crate::environment::text_of)
    }

    fn with_some(self, key: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }
}

/// `N` or `A-B`. The range is empty if it runs backward.
pub(crate) fn iteration_range(word: &str) -> Option<RangeInclusive<u64>> {
    let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    Some(number(first)?..=number(last)?)
}
