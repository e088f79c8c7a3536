//! What rocprofv3 says of a run in its `_config.json`, in the words of upstream's tables.

use serde_json::Value;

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

/// The columns of `benchmarked_sdk` that hold numbers, and those that hold text.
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

/// Something that the profiler can be asked to do.
pub(crate) struct Feature {
    /// Its column of `benchmark_config`.
    pub(crate) column: &'static str,
    /// Its word in a label.
    word: &'static str,
    /// The keys of the run's `config` that switch it on, besides the column's own name.
    keys: &'static [&'static str],
}

pub(crate) static FEATURES: [Feature; 17] = [
    Feature { column: "kernel_rename", word: "Kernel Rename", keys: &[] },
    Feature { column: "group_by_queue", word: "Group-By-Queue", keys: &[] },
    Feature { column: "kernel_trace", word: "Kernel", keys: &[] },
    Feature {
        column: "hsa_trace",
        word: "HSA",
        keys: &[
            "hsa_core_api_trace",
            "hsa_amd_ext_api_trace",
            "hsa_image_ext_api_trace",
            "hsa_finalizer_ext_api_trace",
        ],
    },
    Feature {
        column: "hip_runtime_trace",
        word: "HIP (Runtime)",
        keys: &["hip_runtime_api_trace"],
    },
    Feature {
        column: "hip_compiler_trace",
        word: "HIP (Compiler)",
        keys: &["hip_compiler_api_trace"],
    },
    Feature { column: "marker_trace", word: "ROCTx", keys: &["marker_api_trace"] },
    Feature { column: "memory_copy_trace", word: "Memory Copy", keys: &[] },
    Feature { column: "memory_allocation_trace", word: "Memory Alloc", keys: &[] },
    Feature { column: "scratch_memory_trace", word: "Scratch Memory", keys: &[] },
    Feature {
        column: "dispatch_counter_collection",
        word: "Dispatch Counter Collection",
        keys: &["counter_collection"],
    },
    Feature { column: "rccl_trace", word: "RCCL", keys: &["rccl_api_trace"] },
    Feature { column: "rocdecode_trace", word: "rocDecode", keys: &["rocdecode_api_trace"] },
    Feature { column: "rocjpeg_trace", word: "rocJPEG", keys: &["rocjpeg_api_trace"] },
    Feature { column: "pc_sampling_host_trap", word: "PC Sampling (Host Trap)", keys: &[] },
    // Upstream's spelling, which existing queries use.
    Feature {
        column: "pc_sampling_stocastic",
        word: "PC Sampling (Stocastic)",
        keys: &["pc_sampling_stochastic"],
    },
    Feature { column: "advanced_thread_trace", word: "ATT", keys: &[] },
];

/// What the profiler did in one run.
pub(crate) struct Features {
    pub(crate) on: Vec<&'static Feature>,
    pub(crate) counter_groups: Vec<Vec<String>>,
}

/// The `metadata` of one run.
pub(crate) struct Metadata(Value);

impl Metadata {
    pub(crate) fn of(document: &Value) -> Option<Self> {
        let metadata = &document["rocprofiler-sdk-tool"][0]["metadata"];
        if metadata.is_object() { Some(Self(metadata.clone())) } else { None }
    }

    /// One of the [`COUNTS`], from a profile run. `None` if the run does not give it.
    pub(crate) fn count(&self, column: &str) -> Option<i64> {
        let mut total: Option<i64> = None;
        for (key, part) in self.0["profile"].as_object()? {
            if is_part_of(key, column)
                && let Some(count) = part["count"].as_i64()
            {
                total = Some(total.unwrap_or(0).saturating_add(count));
            }
        }
        total
    }

    /// How many threads a profile run had.
    pub(crate) fn threads(&self) -> &Value {
        &self.0["profile"]["threads"]
    }

    /// One of the [`SDK_NUMBERS`] or [`SDK_TEXTS`].
    pub(crate) fn build_fact(&self, name: &str) -> Option<&Value> {
        let value = &self.0["build_spec"][name];
        if value.is_null() { None } else { Some(value) }
    }

    pub(crate) fn features(&self) -> Features {
        let config = &self.0["config"];
        let mut on = Vec::new();
        for feature in &FEATURES {
            let has_other_key = feature.keys.iter().any(|key| is_on(&config[key]));
            if is_on(&config[feature.column]) || has_other_key {
                on.push(feature);
            }
        }
        let counter_groups = serde_json::from_value(config["counters"].clone()).unwrap_or_default();
        Features { on, counter_groups }
    }
}

/// `hsa_api` sums up `hsa_core_api` and its like, and so does `marker_api`.
fn is_part_of(key: &str, column: &str) -> bool {
    match column {
        "hsa_api" => key.starts_with("hsa_") && key.ends_with("_api"),
        "marker_api" => key.starts_with("marker_") && key.ends_with("_api"),
        _ => key == column,
    }
}

fn is_on(switch: &Value) -> bool {
    match switch {
        Value::Bool(is_on) => *is_on,
        other => other.as_f64().is_some_and(|number| number != 0.0),
    }
}

impl Features {
    /// Upstream's name for a configuration, as `Kernel + PMC=[['SQ_WAVES']]`.
    pub(crate) fn label(&self) -> String {
        let mut words: Vec<String> =
            self.on.iter().map(|feature| feature.word.to_owned()).collect();
        if !self.counter_groups.is_empty() {
            let groups = self.counter_groups.iter().cloned().map(yamldoc::Value::list);
            words.push(format!("PMC={}", yamldoc::Value::list(groups).python_str()));
        }
        words.sort();
        words.join(" + ")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_parts_of_an_api_are_added_up_and_an_absent_count_is_not_zero() {
        let metadata = Metadata(json!({"profile": {
            "hsa_core_api": {"count": 3},
            "hsa_amd_ext_api": {"count": 4},
            "hsa_queue": {"count": 50},
            "marker_core_api": {"count": 1},
            "ompt": {"count": 0},
        }}));
        assert_eq!(metadata.count("hsa_api"), Some(7));
        assert_eq!(metadata.count("marker_api"), Some(1));
        assert_eq!(metadata.count("ompt"), Some(0));
        assert_eq!(metadata.count("rccl_api"), None);
    }

    #[test]
    fn a_label_has_the_sorted_words_of_what_was_on() {
        let metadata = Metadata(json!({"config": {
            "kernel_trace": true,
            "hsa_core_api_trace": 1,
            "marker_api_trace": false,
            "rccl_api_trace": 0,
            "counter_collection": true,
            "counters": [["A", "B"]],
        }}));
        let expected = "Dispatch Counter Collection + HSA + Kernel + PMC=[['A', 'B']]";
        assert_eq!(metadata.features().label(), expected);
    }
}
