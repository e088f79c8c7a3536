//! The environment variables into which the launcher turns a job.

use std::collections::BTreeMap;

use yamldoc::Value;

use crate::launcher::{first_or_itself, number, periods_in_nanoseconds, text_of};
use crate::{Job, Key, KeyType, Run};

/// What `att_activity` counts.
const ACTIVITY_COUNTERS: &str = "SQ_BUSY_CU_CYCLES SQ_VALU_MFMA_BUSY_CYCLES SQ_ACTIVE_INST_VALU SQ_ACTIVE_INST_LDS \
                                 SQ_ACTIVE_INST_VMEM SQ_ACTIVE_INST_FLAT SQ_ACTIVE_INST_SCA SQ_ACTIVE_INST_MISC";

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
        // The default, which the job's own key replaces below.
        variables.set("ROCPROF_OUTPUT_FORMAT", "rocpd");
        for name in job.implied().keys() {
            if let Some(key) = Key::find(name, job.version()) {
                variables.set_each(key, "1");
            }
        }
        // The table's order lets `pc_sampling_beta_enabled` override `list_avail`, as upstream does.
        for key in Key::all(job.version()) {
            if let Some(value) = job.get(key.name())
                && is_heeded(job, key.name())
            {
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
        "pmc_group_interval" => job.has_groups_that_take_turns(),
        "attach_children" | "attach_duration_msec" => job.is_true("pid"),
        _ if key.starts_with("att_") => job.has_thread_trace(),
        _ if key.starts_with("pc_sampling_") => job.has_pc_sampling(),
        _ => true,
    }
}

/// What the variables of a key hold. `None` where the launcher writes nothing, or crashes.
fn converted(job: &Job, key: &Key, value: &Value) -> Option<String> {
    match key.name() {
        "collection_period" => periods_in_nanoseconds(value),
        // The variable holds the file's text, which Python reads with universal newlines.
        "extra_counters" => Some(job.extra_counters.as_ref()?.text().replace("\r\n", "\n")),
        "kernel_iteration_range" => job.iteration_text(),
        "list_avail" => Some("on".to_owned()),
        "log_level" if matches!(value.as_str(), Some("env" | "config")) => None,
        // The variable says the opposite: whether to demangle.
        "mangled_kernels" => Some("0".to_owned()),
        // The key counts KiB, and the variable bytes.
        "minimum_output_data" => Some(value.python_int()?.saturating_mul(1024).to_string()),
        "output_format" => value.python_join(","),
        "perfetto_backend" => Some(text_of(first_or_itself(value))),
        "replay_mode" if value.as_str() == Some("kernel") => Some("1".to_owned()),
        "replay_mode" => None,
        "summary_groups" => value.python_join("##@@##"),
        _ if key.value_type() == KeyType::Number => Some(number(value)?.to_string()),
        _ => Some(text_of(value)),
    }
}

/// As `pmc: A B`, which is how the library takes counters.
fn counter_line(label: &str, words: &Value) -> String {
    format!("{label}: {}", words.python_join(" ").unwrap_or_default())
}

impl Variables<'_> {
    fn write(&mut self, key: &'static Key, value: &Value) {
        // The variable says the opposite, and is written for a false value too.
        if key.name() == "disable_signal_handlers" {
            self.set_each(key, if value.is_truthy() { "0" } else { "1" });
            return;
        }
        if !key.passes_on(value) && !self.job.is_true(key.name()) {
            return;
        }
        // The first keys have several variables, which do not all hold the same.
        match key.name() {
            "att_activity" => {
                self.set("ROCPROF_ATT_PARAM_PERFCOUNTERS", ACTIVITY_COUNTERS);
                self.set("ROCPROF_ATT_PARAM_PERFCOUNTER_CTRL", text_of(value));
            }
            "benchmark_mode" => self.set("ROCPROF_BENCHMARK_MODE", text_of(value)),
            "summary" => self.set("ROCPROF_STATS_SUMMARY", text_of(value)),
            "pmc" | "pmc_groups" => self.write_counters(key.name(), value),
            "spm" => self.set("ROCPROF_SPM_COUNTERS", counter_line("spm", value)),
            _ => {
                if let Some(text) = converted(self.job, key, value) {
                    self.set_each(key, &text);
                }
            }
        }
    }

    fn write_counters(&mut self, key: &str, value: &Value) {
        let job = self.job;
        self.set("ROCPROF_COUNTER_COLLECTION", "1");
        if job.has_groups_that_take_turns() {
            let lists = value.python_items().unwrap_or_default();
            let lines: Vec<String> = lists.iter().map(|list| counter_line("pmc", list)).collect();
            self.set("ROCPROF_COUNTER_GROUPS", lines.join("\n").trim_end());
        } else if job.has_counter_lists(key) {
            self.set("ROCPROF_COUNTERS", counter_line("pmc", first_or_itself(value)));
        } else {
            let words = job.raw_pmc.as_ref().unwrap_or(value);
            self.set("ROCPROF_COUNTERS", counter_line("pmc", words));
        }
    }

    /// What follows from several keys together, or from the absence of one.
    fn add_those_without_a_key(&mut self) {
        let job = self.job;
        if job.is_true("att_no_intercept") {
            self.set("ROCPROF_ADVANCED_THREAD_TRACE", "1");
        }
        if job.is_true("summary") {
            // A file's name keeps its case; only the names of the two streams are folded.
            let stream = match job.get("summary_output_file") {
                Some(file) => text_of(file).to_lowercase(),
                None => "stderr".to_owned(),
            };
            if matches!(stream.as_str(), "stdout" | "stderr") {
                self.set("ROCPROF_STATS_SUMMARY_OUTPUT", stream);
            }
        }
        if job.text("benchmark_mode") == Some("execution-profile") && !job.is_set("group_by_queue")
        {
            self.set("ROCPROF_GROUP_BY_QUEUE", "0");
        }
        if job.is_true("list_avail")
            && (job.is_set("output_file") || job.is_set("output_directory"))
        {
            self.set("ROCPROF_OUTPUT_LIST_AVAIL_FILE", "1");
        }
        if job.has_spm() {
            self.set("ROCPROFILER_SPM_BETA_ENABLED", "1");
            self.set("ROCPROF_SPM_COUNTER_COLLECTION", "1");
        }
        if job.is_true("pid") && Key::find("attach_children", job.version()).is_some() {
            self.all.entry("ROCPROF_ATTACH_CHILDREN").or_insert_with(|| "1".to_owned());
        }
    }

    fn set_each(&mut self, key: &Key, text: &str) {
        for name in key.variables() {
            self.set(name, text);
        }
    }

    fn set(&mut self, name: &'static str, text: impl Into<String>) {
        self.all.insert(name, text.into());
    }
}
