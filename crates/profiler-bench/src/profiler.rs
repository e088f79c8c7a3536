//! What rocprofv3 says of a run in its `_config.json`, as the columns of upstream's tables.

use serde_json::{Value, json};

/// Columns with their values.
pub(crate) type Columns = Vec<(&'static str, Value)>;

/// The columns of `benchmarked_app` that count events.
pub(crate) const COUNTS: [&str; 12] = [
    "hip_compiler_api",
    "hip_runtime_api",
    "hsa_api",
    "kernel_dispatch",
    "marker_api",
    "memory_allocation",
    "memory_copy",
    "ompt",
    "rccl_api",
    "rocdecode_api",
    "rocjpeg_api",
    "scratch_memory",
];

pub(crate) const SDK_NUMBERS: [&str; 4] =
    ["version_major", "version_minor", "version_patch", "soversion"];
pub(crate) const SDK_TEXTS: [&str; 7] = [
    "compiler_id",
    "compiler_version",
    "git_revision",
    "library_arch",
    "system_name",
    "system_processor",
    "system_version",
];

/// Each feature column of `benchmark_config`, its word in a label, and the keys that switch it on
/// besides its own name.
pub(crate) const FEATURES: [(&str, &str, &[&str]); 17] = [
    ("kernel_rename", "Kernel Rename", &[]),
    ("group_by_queue", "Group-By-Queue", &[]),
    ("kernel_trace", "Kernel", &[]),
    (
        "hsa_trace",
        "HSA",
        &[
            "hsa_core_api_trace",
            "hsa_amd_ext_api_trace",
            "hsa_image_ext_api_trace",
            "hsa_finalizer_ext_api_trace",
        ],
    ),
    ("hip_runtime_trace", "HIP (Runtime)", &["hip_runtime_api_trace"]),
    ("hip_compiler_trace", "HIP (Compiler)", &["hip_compiler_api_trace"]),
    ("marker_trace", "ROCTx", &["marker_api_trace"]),
    ("memory_copy_trace", "Memory Copy", &[]),
    ("memory_allocation_trace", "Memory Alloc", &[]),
    ("scratch_memory_trace", "Scratch Memory", &[]),
    ("dispatch_counter_collection", "Dispatch Counter Collection", &["counter_collection"]),
    ("rccl_trace", "RCCL", &["rccl_api_trace"]),
    ("rocdecode_trace", "rocDecode", &["rocdecode_api_trace"]),
    ("rocjpeg_trace", "rocJPEG", &["rocjpeg_api_trace"]),
    ("pc_sampling_host_trap", "PC Sampling (Host Trap)", &[]),
    // Upstream's spelling, which existing queries use.
    ("pc_sampling_stocastic", "PC Sampling (Stocastic)", &["pc_sampling_stochastic"]),
    ("advanced_thread_trace", "ATT", &[]),
];

/// The `metadata` of one run.
pub(crate) struct Metadata(Value);

impl Metadata {
    pub(crate) fn of(document: &Value) -> Option<Self> {
        Some(&document["rocprofiler-sdk-tool"][0]["metadata"])
            .filter(|metadata| metadata.is_object())
            .cloned()
            .map(Self)
    }

    /// For `benchmarked_app`, from a profile run.
    pub(crate) fn counts(&self) -> Columns {
        let profile = &self.0["profile"];
        let count = |column: &'static str| {
            // `hsa_api` sums up `hsa_core_api` and its like; so does `marker_api`.
            let family =
                column.strip_suffix("api").filter(|family| matches!(*family, "hsa_" | "marker_"));
            let is_part = |key: &str| {
                key == column
                    || family.is_some_and(|family| key.starts_with(family) && key.ends_with("_api"))
            };
            let parts = profile.as_object().into_iter().flatten().filter(|(key, _)| is_part(key));
            (
                column,
                json!(
                    parts
                        .filter_map(|(_, part)| part["count"].as_i64())
                        .reduce(i64::saturating_add)
                ),
            )
        };
        COUNTS.map(count).into_iter().chain([("threads", profile["threads"].clone())]).collect()
    }

    /// For `benchmarked_sdk`, whose columns may not be null in upstream's table.
    pub(crate) fn sdk(&self) -> Columns {
        let column = |name: &'static str, blank: Value| {
            (
                name,
                Some(self.0["build_spec"][name].clone())
                    .filter(|value| !value.is_null())
                    .unwrap_or(blank),
            )
        };
        SDK_NUMBERS
            .map(|name| column(name, json!(0)))
            .into_iter()
            .chain(SDK_TEXTS.map(|name| column(name, json!(""))))
            .collect()
    }

    /// For `benchmark_config`: the features that were on, and the label that names them.
    pub(crate) fn features(&self) -> Columns {
        let config = &self.0["config"];
        let is_on = |key: &str| {
            config[key]
                .as_bool()
                .unwrap_or(config[key].as_f64().is_some_and(|number| number != 0.0))
        };
        let on = FEATURES
            .iter()
            .filter(|(column, _, keys)| is_on(column) || keys.iter().any(|key| is_on(key)));
        let mut words: Vec<String> = on.clone().map(|(_, word, _)| (*word).to_owned()).collect();

        let groups: Vec<Vec<String>> =
            serde_json::from_value(config["counters"].clone()).unwrap_or_default();
        if !groups.is_empty() {
            let as_python = yamldoc::Value::list(
                groups.iter().map(|group| yamldoc::Value::list(group.iter().map(String::as_str))),
            );
            words.push(format!("PMC={}", as_python.python_str()));
        }
        words.sort();
        let counters = match groups.as_slice() {
            [only] => json!(only),
            _ => json!(groups),
        };
        on.map(|(column, ..)| (*column, json!(1)))
            .chain([("pmc_counters", counters), ("label", json!(words.join(" + ")))])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_labels_are_upstreams() {
        let metadata = Metadata(json!({
            "profile": {"threads": 2, "hsa_core_api": {"count": 3}, "hsa_amd_ext_api": {"count": 4}, "ompt": {"count": 0}},
            "config": {"kernel_trace": true, "hsa_core_api_trace": true, "marker_api_trace": false, "counter_collection": true, "counters": [["A", "B"]]},
        }));
        let counts: Vec<_> =
            metadata.counts().into_iter().filter(|(_, value)| !value.is_null()).collect();
        assert_eq!(counts, [("hsa_api", json!(7)), ("ompt", json!(0)), ("threads", json!(2))]);
        assert_eq!(
            metadata.features().pop().unwrap().1,
            "Dispatch Counter Collection + HSA + Kernel + PMC=[['A', 'B']]"
        );
    }
}
