//! What is measured, and timem's JSON form of it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

gfxspec_diagnostics::keywords! {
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
            std_dev: if samples.len() > 1 { Some(samples.std_dev()) } else { None },
        }
    }
}

pub(crate) fn to_timem(sample: &Sample) -> Value {
    let mut entries = BTreeMap::new();
    for (metric, value) in sample {
        entries.insert(metric.timem_key(), json!({ "value": value }));
    }
    json!({ "timemory": { "timem": [entries] } })
}

/// `None` if the document has no metric at all.
pub(crate) fn from_timem(document: &Value) -> Option<Sample> {
    let entries = &document["timemory"]["timem"][0];
    let mut sample = Sample::new();
    for &metric in Metric::ALL {
        if let Some(value) = entries[metric.timem_key()]["value"].as_f64() {
            sample.insert(metric, value);
        }
    }
    if sample.is_empty() { None } else { Some(sample) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_written_and_read_under_timems_names() {
        let sample = Sample::from([(Metric::WallTime, 1.5), (Metric::MajorPageFaults, 2.0)]);
        let entries =
            json!({"num_major_page_faults": {"value": 2.0}, "wall_clock": {"value": 1.5}});
        let document = json!({"timemory": {"timem": [entries]}});
        assert_eq!(to_timem(&sample), document);
        assert_eq!(from_timem(&document), Some(sample));
        assert_eq!(from_timem(&json!({"timemory": {}})), None);
    }

    #[test]
    fn the_deviation_is_that_of_a_sample_and_needs_two_values() {
        let expected = Statistics { count: 3, mean: 4.0, std_dev: Some(2.0) };
        assert_eq!(Statistics::of(&[2.0, 4.0, 6.0]), expected);
        assert_eq!(Statistics::of(&[2.0]).std_dev, None);
    }
}
