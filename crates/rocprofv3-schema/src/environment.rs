//! The environment variables into which the launcher turns a job.

use std::collections::BTreeMap;

use yamldoc::Value;

use crate::job::{iterated, number, python_join};
use crate::{Job, Key, KeyType, Run};

/// What `att_activity` counts.
const ACTIVITY_COUNTERS: &str = "SQ_BUSY_CU_CYCLES SQ_VALU_MFMA_BUSY_CYCLES SQ_ACTIVE_INST_VALU SQ_ACTIVE_INST_LDS \
                                 SQ_ACTIVE_INST_VMEM SQ_ACTIVE_INST_FLAT SQ_ACTIVE_INST_SCA SQ_ACTIVE_INST_MISC";

/// A value as a variable holds it.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::Bool(on) => u8::from(*on).to_string(),
        other => other.python_str(),
    }
}

/// `delay:length:repeat` in seconds, as nanoseconds.
pub(crate) fn period_in_nanoseconds(item: &Value) -> Option<String> {
    let nanoseconds = |seconds: &str| {
        seconds
            .trim()
            .parse()
            .ok()
            .filter(|seconds: &f64| seconds.is_finite())
            .map(|seconds| (seconds * 1e9) as i128)
    };
    match item.as_str()?.split(':').collect::<Vec<_>>().as_slice() {
        [delay, length, repeat] => Some(format!(
            "{}:{}:{}",
            nanoseconds(delay)?,
            nanoseconds(length)?,
            repeat.trim().parse::<i128>().ok()?
        )),
        _ => None,
    }
}

struct Variables<'a> {
    job: &'a Job,
    all: BTreeMap<&'static str, String>,
}

impl Run<'_> {
    /// The variables through which the job reaches the tool library, by name.
    ///
    /// Those that depend on the install, such as `LD_PRELOAD`, are left out.
    pub fn environment(&self) -> BTreeMap<&'static str, String> {
        let job = self.job;
        let mut variables = Variables { job, all: BTreeMap::new() };
        variables.set("ROCPROF_OUTPUT_FORMAT", "rocpd");
        for implied in job.implied().keys().filter_map(|name| Key::find(name, job.version())) {
            variables.set_each(implied, "1");
        }
        // The table's order lets `pc_sampling_beta_enabled` override `list_avail`, as upstream does.
        for key in Key::all(job.version()).filter(|key| is_heeded(job, key.name())) {
            if let Some(value) = job.get(key.name()) {
                variables.write(key, value);
            }
        }
        variables.add_those_without_a_key();
        variables.set("ROCPROF_OUTPUT_PATH", self.output_directory());

        variables.all
    }
}

/// Whether the feature that a key belongs to is on.
fn is_heeded(job: &Job, key: &str) -> bool {
    match key {
        "pmc_group_interval" => job.has_taking_turns(),
        "attach_children" | "attach_duration_msec" => job.is_true("pid"),
        _ if key.starts_with("att_") => job.has_thread_trace(),
        _ if key.starts_with("pc_sampling_") => job.has_pc_sampling(),
        _ => true,
    }
}

impl Job {
    /// Whether counters are passed on as groups, which take turns.
    pub(crate) fn has_taking_turns(&self) -> bool {
        self.is_true("pmc_groups")
            || (self.has_counter_lists("pmc")
                && self.get("pmc").and_then(Value::as_list).is_some_and(|lists| lists.len() > 1))
    }
}

impl Variables<'_> {
    fn write(&mut self, key: &'static Key, value: &Value) {
        let job = self.job;
        if key.name() == "disable_signal_handlers" {
            return self.set_each(key, text_of(&(!value.is_truthy()).into()));
        }
        if !job.is_true(key.name()) && !key.written_when_set {
            return;
        }
        let text = match key.name() {
            "att_activity" => {
                self.set("ROCPROF_ATT_PARAM_PERFCOUNTERS", ACTIVITY_COUNTERS);
                return self.set("ROCPROF_ATT_PARAM_PERFCOUNTER_CTRL", text_of(value));
            }
            "benchmark_mode" => return self.set("ROCPROF_BENCHMARK_MODE", text_of(value)),
            "summary" => return self.set("ROCPROF_STATS_SUMMARY", text_of(value)),
            "pmc" | "pmc_groups" => return self.counters(key.name(), value),
            "spm" => {
                return self.set(
                    "ROCPROF_SPM_COUNTERS",
                    format!("spm: {}", python_join(value, " ").unwrap_or_default()),
                );
            }
            "collection_period" => iterated(value).and_then(|items| {
                Some(items.iter().map(period_in_nanoseconds).collect::<Option<Vec<_>>>()?.join(";"))
            }),
            "extra_counters" => {
                job.extra_counters.as_ref().map(|source| source.text().replace("\r\n", "\n"))
            }
            "kernel_iteration_range" => job.iteration_text(),
            "list_avail" => Some("on".to_owned()),
            "log_level" => {
                Some(text_of(value)).filter(|level| !matches!(level.as_str(), "env" | "config"))
            }
            "mangled_kernels" => Some("0".to_owned()),
            "minimum_output_data" => {
                value.python_int().map(|kibibytes| kibibytes.saturating_mul(1024).to_string())
            }
            "output_format" => python_join(value, ","),
            "perfetto_backend" => {
                Some(text_of(value.as_list().and_then(<[Value]>::first).unwrap_or(value)))
            }
            "replay_mode" => (value.as_str() == Some("kernel")).then(|| "1".to_owned()),
            "summary_groups" => python_join(value, "##@@##"),
            _ if key.value_type() == KeyType::Number => {
                number(value).map(|number| number.to_string())
            }
            _ => Some(text_of(value)),
        };
        text.into_iter().for_each(|text| self.set_each(key, text));
    }

    fn counters(&mut self, key: &str, value: &Value) {
        let line = |words: &Value| format!("pmc: {}", python_join(words, " ").unwrap_or_default());
        let lists = iterated(value).unwrap_or_default();
        self.set("ROCPROF_COUNTER_COLLECTION", "1");
        match lists.first() {
            _ if self.job.has_taking_turns() => self.set(
                "ROCPROF_COUNTER_GROUPS",
                diagnostics::words::joined(lists.iter().map(line), "\n").trim_end(),
            ),
            Some(only) if self.job.has_counter_lists(key) => {
                self.set("ROCPROF_COUNTERS", line(only))
            }
            _ => self.set("ROCPROF_COUNTERS", line(self.job.raw_pmc.as_ref().unwrap_or(value))),
        }
    }

    /// What follows from several keys together, or from the absence of one.
    fn add_those_without_a_key(&mut self) {
        let job = self.job;
        if job.is_true("att_no_intercept") {
            self.set("ROCPROF_ADVANCED_THREAD_TRACE", "1");
        }
        if job.is_true("summary") {
            let stream = job
                .get("summary_output_file")
                .map_or("stderr".to_owned(), |file| text_of(file).to_lowercase());
            if matches!(stream.as_str(), "stdout" | "stderr") {
                self.set("ROCPROF_STATS_SUMMARY_OUTPUT", stream);
            }
        }
        if job.get("benchmark_mode").and_then(Value::as_str) == Some("execution-profile")
            && job.get("group_by_queue").is_none()
        {
            self.set("ROCPROF_GROUP_BY_QUEUE", "0");
        }
        if job.is_true("list_avail")
            && (job.get("output_file").is_some() || job.get("output_directory").is_some())
        {
            self.set("ROCPROF_OUTPUT_LIST_AVAIL_FILE", "1");
        }
        if job.has_spm() {
            self.set("ROCPROFILER_SPM_BETA_ENABLED", "1");
            self.set("ROCPROF_SPM_COUNTER_COLLECTION", "1");
        }
        if job.is_true("pid") {
            self.all.entry("ROCPROF_ATTACH_CHILDREN").or_insert_with(|| "1".to_owned());
        }
    }

    fn set_each(&mut self, key: &Key, text: impl Into<String>) {
        let text = text.into();
        key.variables().iter().for_each(|name| self.set(name, text.as_str()));
    }

    fn set(&mut self, name: &'static str, text: impl Into<String>) {
        self.all.insert(name, text.into());
    }
}
