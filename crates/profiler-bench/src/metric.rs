//! What is measured, and timem's JSON form of it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

diagnostics::keywords! {
    /// A column of `benchmark_metrics`.
    pub enum Metric: "metric" {
        /// Elapsed time.
        WallTime = "wall_time",
        /// User and system time.
        CpuTime = "cpu_time",
        /// CPU time as a share of elapsed time.
        CpuUtil = "cpu_util",
        /// The most resident memory.
        PeakRss = "peak_rss",
        /// Resident pages. Only timem measures it.
        PageRss = "page_rss",
        /// Address space. Only timem measures it.
        VirtualMemory = "virtual_memory",
        /// Page faults that needed the disk.
        MajorPageFaults = "major_page_faults",
        /// Page faults that did not.
        MinorPageFaults = "minor_page_faults",
        /// Times that the process was pre-empted.
        PriorityContextSwitches = "priority_context_switches",
        /// Times that it waited.
        VoluntaryContextSwitches = "voluntary_context_switches",
    }
}

/// One measurement. A metric that could not be measured is absent.
pub(crate) type Sample = BTreeMap<Metric, f64>;

impl Metric {
    /// The unit. A count has the empty one.
    pub fn unit(self) -> &'static str {
        match self {
            Self::WallTime | Self::CpuTime => "sec",
            Self::CpuUtil => "%",
            Self::PeakRss | Self::PageRss | Self::VirtualMemory => "MB",
            _ => "",
        }
    }

    fn timem_key(self) -> &'static str {
        match self {
            Self::WallTime => "wall_clock",
            Self::CpuTime => "cpu_clock",
            Self::MajorPageFaults => "num_major_page_faults",
            Self::MinorPageFaults => "num_minor_page_faults",
            Self::PriorityContextSwitches => "priority_context_switch",
            Self::VoluntaryContextSwitches => "voluntary_context_switch",
            _ => self.name(),
        }
    }
}

/// What is known of the samples of one metric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Statistics {
    pub(crate) count: i64,
    pub(crate) mean: f64,
    /// From two samples on.
    pub(crate) std_dev: Option<f64>,
}

impl Statistics {
    pub(crate) fn of(samples: &[f64]) -> Self {
        use statrs::statistics::Statistics;

        Self {
            count: samples.len() as i64,
            mean: samples.mean(),
            std_dev: (samples.len() > 1).then(|| samples.std_dev()),
        }
    }
}

pub(crate) fn to_timem(sample: &Sample) -> Value {
    let entries: BTreeMap<_, _> = sample
        .iter()
        .map(|(metric, value)| (metric.timem_key(), json!({ "value": value })))
        .collect();
    json!({ "timemory": { "timem": [entries] } })
}

pub(crate) fn from_timem(document: &Value) -> Sample {
    let value = |&metric: &Metric| {
        Some((metric, document["timemory"]["timem"][0][metric.timem_key()]["value"].as_f64()?))
    };
    Metric::ALL.iter().filter_map(value).collect()
}
