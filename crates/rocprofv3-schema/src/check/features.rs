//! Checks of keys that depend on each other.

use diagnostics::Severity;
use diagnostics::words::all_of;
use yamldoc::Value;

use super::Checker;
use crate::job::{PC_SAMPLING, number};
use crate::{KeyType, Version, rules};

const REPORTS: [&str; 6] = [
    "stats",
    "summary",
    "summary_per_domain",
    "summary_groups",
    "summary_output_file",
    "summary_units",
];
const FILTERS: [&str; 3] =
    ["kernel_include_regex", "kernel_exclude_regex", "kernel_iteration_range"];

impl Checker<'_> {
    /// Whether the job, and each of its settings, serves any purpose.
    pub(super) fn purpose(&mut self) {
        let job = self.job;
        let report = REPORTS.into_iter().find(|key| job.is_true(key));
        let has_other_work = job.is_true("list_avail") || job.has_spm() || job.has_pc_sampling();
        match report {
            _ if job.collects_something() => {}
            Some(key) => _ = self
                .at_key(&rules::MISSING_SETTING, key, format!("`{key}` asks for a report, but the job traces nothing"))
                .set_help("switch a trace on; a domain that is set to false stays off under `runtime_trace` and its like"),
            None if has_other_work => {}
            None => _ = self.out
                .report(&rules::IDLE_JOB, &job.span, "nothing is traced or counted in this job")
                .set_help("add `kernel_trace: true`, `pmc` or another source"),
        }
        if !job.has_counters() && !job.has_spm() && !job.has_thread_trace() {
            for key in FILTERS.into_iter().filter(|key| job.is_true(key)) {
                self.no_effect(
                    key,
                    "without counters or a thread trace",
                    "it never limits `kernel_trace`; remove it, or filter the results afterwards",
                );
            }
        }
        if job.is_true("pmc_group_interval") && !job.has_taking_turns() {
            self.no_effect("pmc_group_interval", "without `pmc_groups`", "remove it");
        }
        if job.get("perfetto_buffer_fill_policy").is_some() {
            self.no_effect(
                "perfetto_buffer_fill_policy",
                "since the launcher reads another name",
                "in a file, write `perfetto_fill_policy`",
            );
        }
    }

    pub(super) fn counters_and_replay(&mut self) {
        let job = self.job;
        self.exclusive("pmc_groups", "pmc");
        if job.get("benchmark_mode").and_then(Value::as_str) == Some("execution-profile") {
            self.exclusive("group_by_queue", "benchmark_mode");
        }
        if job.get("replay_mode").and_then(Value::as_str) == Some("kernel") {
            if !job.is_true("kernel_replay_beta_enabled") {
                self.needs("replay_mode", "`kernel_replay_beta_enabled: true`");
            }
            if !job.has_counters() {
                self.needs("replay_mode", "counters in `pmc` or `pmc_groups`");
            }
            for other in
                ["advanced_thread_trace", "att_no_intercept", "pc_sampling_beta_enabled", "spm"]
            {
                self.exclusive("replay_mode", other);
            }
        }
    }

    pub(super) fn sampling(&mut self) {
        let job = self.job;
        let (given, missing): (Vec<&str>, Vec<&str>) =
            PC_SAMPLING.into_iter().partition(|key| job.is_true(key));
        if let Some(first) = given.first() {
            if !missing.is_empty() {
                self.needs(first, &all_of(missing));
            }
            self.beta_switch(first, "pc_sampling_beta_enabled");
        }
        let is_positive = |value: &Value| {
            value.python_int().is_some_and(|number| number > 0)
                || matches!(value, Value::Float(number) if *number > 0.0)
        };
        if let Some(interval) =
            job.get("pc_sampling_interval").filter(|value| value.is_truthy() && !is_positive(value))
        {
            self.bad_value(
                "pc_sampling_interval",
                format!("must be a positive number, but is `{interval}`"),
                "write it without quotes or a sign",
            );
        }

        let Some(first) = ["spm", "spm_sample_interval", "spm_sample_interval_unit"]
            .into_iter()
            .find(|key| job.is_true(key))
        else {
            return;
        };
        if first != "spm" {
            self.needs(first, "`spm`, with its counters");
        }
        self.exclusive(first, "pmc");
        self.exclusive(first, "pc_sampling_beta_enabled");
        self.beta_switch(first, "spm_beta_enabled");
    }

    /// Upstream's own tests give the switch through the shell, so its absence is only a warning.
    fn beta_switch(&mut self, key: &str, switch: &str) {
        if !self.job.is_true(switch) {
            let variable = format!("ROCPROFILER_{}", switch.to_uppercase());
            self.needs(key, &format!("`{switch}: true`"))
                .set_help(format!("add it, unless the shell sets {variable}"))
                .set_severity(Severity::Warning);
        }
    }

    pub(super) fn thread_trace(&mut self) {
        let job = self.job;
        let settings = || {
            job.settings().filter(|(key, value)| {
                key.name().starts_with("att_") && (value.is_truthy() || key.written_when_set)
            })
        };
        if !job.has_thread_trace() {
            for (key, _) in settings().filter(|(key, _)| key.name() != "att_no_intercept") {
                self.no_effect(
                    key.name(),
                    "without `advanced_thread_trace`",
                    "add `advanced_thread_trace: true`, or remove it",
                );
            }
            return;
        }
        for (key, value) in settings().filter(|(key, _)| key.value_type() == KeyType::Number) {
            let (problem, help) = match (key.name(), number(value)) {
                (_, None) => (
                    "is no whole number",
                    "write it in decimal, or with a lower-case `0x`; there are no units",
                ),
                ("att_buffer_size", Some(..0x10_0000)) => {
                    ("is below the least of 1 MiB", "it counts bytes: 0x6000000 is 96 MiB")
                }
                ("att_target_cu" | "att_simd_select", Some(16..)) => {
                    ("is above the most of 15", "use 0 to 15")
                }
                ("att_shader_engine_mask", Some(0)) => {
                    ("selects no shader engine", "set at least one bit")
                }
                _ => continue,
            };
            self.bad_value(
                key.name(),
                format!("is `{}`, which {problem}", value.python_str()),
                help,
            );
        }
        for key in ["att_perfcounters", "att_perfcounter_ctrl", "att_activity"] {
            self.exclusive(key, "pmc");
        }
        for (key, partner) in [
            ("att_perfcounters", "att_perfcounter_ctrl"),
            ("att_perfcounter_ctrl", "att_perfcounters"),
        ] {
            self.exclusive("att_activity", key);
            if job.is_true(key) && !job.is_true(partner) && !job.is_true("att_activity") {
                self.needs(key, &format!("`{partner}`"));
            }
        }
    }

    /// Attaching, MPI, and when to collect.
    pub(super) fn process(&mut self) {
        let job = self.job;
        if job.version() == Version::Y2025 {
            if job.is_true("pid") {
                self.bad_value(
                    "pid",
                    "asks to attach, which this version refuses",
                    "start the application under rocprofv3 instead",
                );
            }
            return;
        }
        self.exclusive("pid", "collection_period");
        self.exclusive("selected_regions", "collection_period");
        if !job.is_true("att_no_intercept") {
            self.exclusive("selected_regions", "att_consecutive_kernels");
        }
        let [rank, size] = ["mpi_world_rank_variable", "mpi_world_size_variable"];
        for (key, partner) in [(rank, size), (size, rank)] {
            if job.get(key).is_some() && job.get(partner).is_none() {
                self.needs(key, &format!("`{partner}`"));
            }
        }
    }

    fn no_effect(&mut self, key: &str, when: &str, help: &str) {
        self.at_key(&rules::INEFFECTIVE_SETTING, key, format!("`{key}` has no effect {when}"))
            .set_help(help);
    }
}
