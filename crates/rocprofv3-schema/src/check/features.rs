//! Checks of keys that depend on each other.

use gfxspec_diagnostics::{Diagnostic, Severity};
use gfxspec_words::all_of;
use yamldoc::Value;

use super::JobCheck;
use crate::job::SPM_KEYS;
use crate::job::pc_sampling::PC_SAMPLING_KEYS;
use crate::launcher::number;
use crate::{KeyType, rules};

const MEBIBYTE: i128 = 1 << 20;

/// The keys that ask for a report on what was traced.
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

/// What is wrong with a value, and the remedy.
struct Problem {
    text: &'static str,
    help: &'static str,
}

impl JobCheck<'_> {
    /// Whether the job collects anything.
    pub(super) fn purpose(&mut self) {
        let job = self.job;
        if job.collects_something() {
            return;
        }
        if let Some(key) = job.first_true(&REPORTS) {
            let message = format!("`{key}` asks for a report, but the job traces nothing");
            let help = "switch a trace on; a domain that is set to false stays off under `runtime_trace` and its like";
            self.report_at_key(&rules::MISSING_SETTING, key, message).set_help(help);
            return;
        }
        let has_other_work = job.is_true("list_avail") || job.has_spm() || job.has_pc_sampling();
        if !has_other_work {
            self.out
                .report(&rules::IDLE_JOB, &job.span, "nothing is traced or counted in this job")
                .set_help("add `kernel_trace: true`, `pmc` or another source");
        }
    }

    /// Settings that the launcher takes, and that change nothing.
    pub(super) fn idle_settings(&mut self) {
        let job = self.job;
        let heeds_filters = job.has_counters() || job.has_spm() || job.has_thread_trace();
        for key in FILTERS {
            if job.is_true(key) && !heeds_filters {
                self.report_no_effect(
                    key,
                    "without counters or a thread trace",
                    "it never limits `kernel_trace`; remove it, or filter the results afterwards",
                );
            }
        }
        if job.is_true("pmc_group_interval") && !job.has_groups_that_take_turns() {
            self.report_no_effect("pmc_group_interval", "without `pmc_groups`", "remove it");
        }
        if job.is_set("perfetto_buffer_fill_policy") {
            self.report_no_effect(
                "perfetto_buffer_fill_policy",
                "since the launcher reads another name",
                "in a file, write `perfetto_fill_policy`",
            );
        }
    }

    pub(super) fn counters_and_replay(&mut self) {
        let job = self.job;
        self.exclusive("pmc_groups", "pmc");
        if job.text("benchmark_mode") == Some("execution-profile") {
            self.exclusive("group_by_queue", "benchmark_mode");
        }
        if job.text("replay_mode") != Some("kernel") {
            return;
        }
        if !job.is_true("kernel_replay_beta_enabled") {
            self.report_missing("replay_mode", "`kernel_replay_beta_enabled: true`");
        }
        if !job.has_counters() {
            self.report_missing("replay_mode", "counters in `pmc` or `pmc_groups`");
        }
        for other in
            ["advanced_thread_trace", "att_no_intercept", "pc_sampling_beta_enabled", "spm"]
        {
            self.exclusive("replay_mode", other);
        }
    }

    pub(super) fn pc_sampling(&mut self) {
        let job = self.job;
        let Some(first) = job.first_true(&PC_SAMPLING_KEYS) else { return };
        let missing: Vec<&str> =
            PC_SAMPLING_KEYS.into_iter().filter(|key| !job.is_true(key)).collect();
        if !missing.is_empty() {
            self.report_missing(first, &all_of(missing));
        }
        self.beta_switch(first, "pc_sampling_beta_enabled");
        if let Some(interval) = job.true_value("pc_sampling_interval")
            && !is_positive(interval)
        {
            self.report_bad_value(
                "pc_sampling_interval",
                &format!("must be a positive number, but is `{interval}`"),
                "write it without quotes or a sign",
            );
        }
    }

    pub(super) fn spm(&mut self) {
        let Some(first) = self.job.first_true(&SPM_KEYS) else { return };
        if first != "spm" {
            self.report_missing(first, "`spm`, with its counters");
        }
        self.exclusive(first, "pmc");
        self.exclusive(first, "pc_sampling_beta_enabled");
        self.beta_switch(first, "spm_beta_enabled");
    }

    /// Upstream's own tests give the switch through the shell, so its absence is only a warning.
    fn beta_switch(&mut self, key: &str, switch: &str) {
        if !self.job.is_true(switch) {
            let variable = format!("ROCPROFILER_{}", switch.to_uppercase());
            self.report_missing(key, &format!("`{switch}: true`"))
                .set_help(format!("add it, unless the shell sets {variable}"))
                .set_severity(Severity::Warning);
        }
    }

    pub(super) fn thread_trace(&mut self) {
        let job = self.job;
        let is_on = job.has_thread_trace();
        for (key, value) in job.settings() {
            let name = key.name();
            if !name.starts_with("att_") || !key.passes_on(value) {
                continue;
            }
            // `att_no_intercept` is itself a way to switch the trace on.
            if !is_on && name != "att_no_intercept" {
                let help = "add `advanced_thread_trace: true`, or remove it";
                self.report_no_effect(name, "without `advanced_thread_trace`", help);
            } else if key.value_type() == KeyType::Number
                && let Some(problem) = number_problem(name, value)
            {
                let text = format!("is `{}`, which {}", value.python_str(), problem.text);
                self.report_bad_value(name, &text, problem.help);
            }
        }
        if is_on {
            self.thread_trace_counters();
        }
    }

    fn thread_trace_counters(&mut self) {
        for key in ["att_perfcounters", "att_perfcounter_ctrl", "att_activity"] {
            self.exclusive(key, "pmc");
        }
        // `att_activity` is short for the other two, which only work as a pair.
        self.exclusive("att_activity", "att_perfcounters");
        self.exclusive("att_activity", "att_perfcounter_ctrl");
        if self.job.is_true("att_activity") {
            return;
        }
        let has_counters = self.job.is_true("att_perfcounters");
        let has_period = self.job.is_true("att_perfcounter_ctrl");
        if has_counters && !has_period {
            self.report_missing("att_perfcounters", "`att_perfcounter_ctrl`");
        } else if has_period && !has_counters {
            self.report_missing("att_perfcounter_ctrl", "`att_perfcounters`");
        }
    }

    /// Attaching, MPI, and when to collect.
    pub(super) fn process(&mut self) {
        let job = self.job;
        if job.upstream().can_attach {
            self.exclusive("pid", "collection_period");
        } else if job.is_true("pid") {
            self.report_bad_value(
                "pid",
                "asks to attach, which this version refuses",
                "start the application under rocprofv3 instead",
            );
        }
        if job.upstream().selected_regions_is_exclusive {
            self.exclusive("selected_regions", "collection_period");
            if !job.is_true("att_no_intercept") {
                self.exclusive("selected_regions", "att_consecutive_kernels");
            }
        }
        let has_rank = job.is_set("mpi_world_rank_variable");
        let has_size = job.is_set("mpi_world_size_variable");
        if has_rank && !has_size {
            self.report_missing("mpi_world_rank_variable", "`mpi_world_size_variable`");
        } else if has_size && !has_rank {
            self.report_missing("mpi_world_size_variable", "`mpi_world_rank_variable`");
        }
    }

    /// Reports that two keys exclude each other, if both are true.
    fn exclusive(&mut self, key: &str, other: &str) {
        if !self.job.is_true(key) || !self.job.is_true(other) {
            return;
        }
        let other_span = self.job.key_span(other);
        let message = format!("`{key}` cannot be used beside `{other}`");
        self.report_at_key(&rules::CONFLICTING_SETTINGS, key, message)
            .add_related(other_span, "set here")
            .set_help("remove one, or make two runs of it");
    }

    /// Reports that `key` needs `missing`.
    fn report_missing(&mut self, key: &str, missing: &str) -> &mut Diagnostic {
        self.report_at_key(&rules::MISSING_SETTING, key, format!("`{key}` needs {missing}"))
            .set_help(format!("add {missing}"))
    }

    fn report_no_effect(&mut self, key: &str, when: &str, help: &str) {
        let message = format!("`{key}` has no effect {when}");
        self.report_at_key(&rules::INEFFECTIVE_SETTING, key, message).set_help(help);
    }
}

fn is_positive(value: &Value) -> bool {
    match value {
        Value::Float(number) => *number > 0.0,
        _ => value.python_int().is_some_and(|number| number > 0),
    }
}

/// What the launcher or the library has against a number of the thread trace.
fn number_problem(key: &str, value: &Value) -> Option<Problem> {
    let Some(number) = number(value) else {
        let help = "write it in decimal, or with a lower-case `0x`; there are no units";
        return Some(Problem { text: "is no whole number", help });
    };
    match key {
        "att_buffer_size" if number < MEBIBYTE => Some(Problem {
            text: "is below the least of 1 MiB",
            help: "it counts bytes: 0x6000000 is 96 MiB",
        }),
        "att_target_cu" | "att_simd_select" if number > 15 => {
            Some(Problem { text: "is above the most of 15", help: "use 0 to 15" })
        }
        "att_shader_engine_mask" if number == 0 => {
            Some(Problem { text: "selects no shader engine", help: "set at least one bit" })
        }
        _ => None,
    }
}
