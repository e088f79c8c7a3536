//! What is reported of a file.

use rocprofv3_schema::{Source, Version};

use crate::{NEW, OLD, options, parse, summary};

#[track_caller]
fn check_file(version: Version, name: &str, text: &str, expected: &str) {
    assert_eq!(summary(parse(version, name, text).diagnostics()), expected, "{text}");
}

/// Checks a file with one job, which has these keys.
#[track_caller]
fn check(version: Version, keys: &str, expected: &str) {
    check_file(version, "in.yaml", &format!("jobs: [{{{keys}}}]"), expected);
}

#[test]
fn a_file_without_jobs_became_an_error() {
    check_file(OLD, "in.yaml", "jobs: []", "warning idle-job");
    check_file(NEW, "in.yaml", "jobs: []", "error idle-job");
}

#[test]
fn the_extension_counts_in_exact_case() {
    check_file(NEW, "in.YAML", "jobs: [{kernel_trace: true}]", "error bad-extension");
    check_file(NEW, "in.yml.in", "jobs: [{kernel_trace: true}]", "");
    check_file(OLD, "in.text", "pmc: SQ_WAVES", "error bad-extension");
    check_file(NEW, "in.text", "pmc: SQ_WAVES", "");
}

#[test]
fn a_dropped_job_is_reported_and_its_errors_never_arise() {
    let text = "jobs: [{summary: true}, {pmc: [SQ_WAVES]}]";
    check_file(OLD, "in.yaml", text, "error missing-setting");
    check_file(NEW, "in.yaml", text, "warning dropped-job");
}

#[test]
fn several_passes_refuse_a_collection_period() {
    let text = "jobs: [{pmc: [SQ_WAVES], collection_period: ['0:1:1']}, {pmc: [GRBM_COUNT]}]";
    check_file(OLD, "in.yaml", text, "");
    check_file(NEW, "in.yaml", text, "error conflicting-settings");
}

#[test]
fn a_commented_pmc_line_was_once_a_job() {
    let text = "pmc: SQ_WAVES\n#pmc: GRBM_COUNT\n";
    check_file(OLD, "in.txt", text, "warning idle-job");
    check_file(NEW, "in.txt", text, "");
}

#[test]
fn lines_of_the_first_rocprof_are_reported_unless_they_have_no_value() {
    check_file(NEW, "in.txt", "pmc: SQ_WAVES\ngpu: 0\n", "warning ignored-line");
    check_file(NEW, "in.txt", "pmc: SQ_WAVES\ngpu:\n", "");
}

#[test]
fn an_ignored_key_is_told_what_was_meant() {
    for (version, key, help) in [
        (NEW, "att", "advanced_thread_trace"),
        (NEW, "list_metrics", "list_avail"),
        (NEW, "marker_trase", "marker_trace"),
        (OLD, "kfd_trace", "came with version 7.13"),
    ] {
        let text = format!("jobs: [{{kernel_trace: true, {key}: true}}]");
        let checked = parse(version, "in.yaml", &text);
        assert_eq!(summary(checked.diagnostics()), "warning unknown-key");
        assert!(checked.diagnostics()[0].help().unwrap().contains(help), "{key}");
    }
}

#[test]
fn a_file_may_only_repeat_the_default_of_a_flag() {
    check(NEW, "kernel_trace: true, collection_period_unit: [sec]", "");
    check(NEW, "kernel_trace: true, collection_period_unit: [min]", "error flag-only-key");
    check(NEW, "kernel_trace: true, input: other.yaml", "error flag-only-key");
}

#[test]
fn values_of_the_wrong_type_are_swallowed() {
    check(NEW, "kernel_trace: 'false'", "warning misread-value");
    check(NEW, "kernel_trace: true, output_file: no", "warning misread-value");
    check(NEW, "pmc: SQ_WAVES", "warning misread-value");
    check(NEW, "pmc_groups: [SQ_WAVES]", "warning misread-value");
}

#[test]
fn joined_lists_hold_only_text() {
    check(NEW, "pmc: [SQ_WAVES], kernel_iteration_range: [2, 4]", "error bad-setting");
    check(NEW, "pmc: [SQ_WAVES], kernel_iteration_range: ['2', '4']", "");
    check(OLD, "pmc: [[SQ_WAVES]]", "error bad-setting");
    check(NEW, "pmc: [[SQ_WAVES]]", "");
}

#[test]
fn only_formats_and_log_levels_are_chosen_in_any_case() {
    check(NEW, "kernel_trace: true, output_format: [CSV], log_level: Info", "");
    check(NEW, "kernel_trace: true, log_level: 2", "");
    check(NEW, "kernel_trace: true, summary_units: SEC", "error bad-setting");
    check(NEW, "kernel_trace: true, output_format: json", "error bad-setting");
    check(NEW, "kernel_trace: true, agent_index: local", "warning ineffective-setting");
}

#[test]
fn iterations_are_numbers_or_rising_ranges_from_one() {
    for (range, expected) in [
        ("[1, 4-6]", ""),
        ("4-", "error bad-setting"),
        ("6-4", "warning ineffective-setting"),
        ("0-2", "warning ineffective-setting"),
    ] {
        check(NEW, &format!("pmc: [SQ_WAVES], kernel_iteration_range: '{range}'"), expected);
    }
}

#[test]
fn filters_were_ecmascript_expressions() {
    for valid in ["(?!copy)gemm", r"(a)\1", "[(]", r"\("] {
        check(OLD, &format!("pmc: [SQ_WAVES], kernel_include_regex: '{valid}'"), "");
    }
    for invalid in ["*gemm", "(a", "a)", "[a", "(?i)gemm"] {
        let keys = format!("pmc: [SQ_WAVES], kernel_exclude_regex: '{invalid}'");
        check(OLD, &keys, "error bad-setting");
        check(NEW, &keys, "error bad-setting");
    }
}

#[test]
fn settings_of_a_feature_that_is_off_have_no_effect() {
    for key in ["att_target_cu: 0", "pmc_group_interval: 2", "kernel_include_regex: gemm"] {
        check(NEW, &format!("kernel_trace: true, {key}"), "warning ineffective-setting");
    }
}

#[test]
fn pc_sampling_needs_all_three_settings_and_its_beta_switch() {
    let two = "pc_sampling_unit: time, pc_sampling_method: host_trap";
    let beta = "pc_sampling_beta_enabled: true";
    check(NEW, &format!("{two}, {beta}, pc_sampling_interval: 5"), "");
    check(NEW, &format!("{two}, {beta}"), "error missing-setting");
    check(NEW, &format!("{two}, {beta}, pc_sampling_interval: -5"), "error bad-setting");
    check(NEW, &format!("{two}, pc_sampling_interval: 5"), "warning missing-setting");
}

#[test]
fn thread_trace_numbers_have_limits() {
    for (key, expected) in [
        ("att_buffer_size: '0x100000'", ""),
        ("att_buffer_size: 1048575", "error bad-setting"),
        ("att_buffer_size: 64MB", "error bad-setting"),
        ("att_target_cu: 15", ""),
        ("att_target_cu: 16", "error bad-setting"),
        ("att_shader_engine_mask: '0'", "error bad-setting"),
        ("att_perfcounter_ctrl: 3", "error missing-setting"),
        ("att_activity: 3, pmc: [SQ_WAVES]", "error conflicting-settings"),
    ] {
        check(NEW, &format!("advanced_thread_trace: true, {key}"), expected);
    }
}

#[test]
fn attaching_and_the_later_checks_depend_on_the_version() {
    for (keys, old, new) in [
        ("pid: 7", "error bad-setting", ""),
        ("perfetto_buffer_size: 4194303", "", ""),
        ("perfetto_buffer_size: 4194304", "", "error bad-setting"),
        ("selected_regions: true, collection_period: ['0:1:1']", "", "error conflicting-settings"),
        ("mpi_world_rank_variable: RANK", "warning unknown-key", "error missing-setting"),
    ] {
        check(OLD, &format!("kernel_trace: true, {keys}"), old);
        check(NEW, &format!("kernel_trace: true, {keys}"), new);
    }
}

#[test]
fn kernel_replay_needs_counters_and_its_beta_switch() {
    check(NEW, "replay_mode: kernel, kernel_replay_beta_enabled: true, pmc: [SQ_WAVES]", "");
    check(NEW, "replay_mode: kernel, pmc: [SQ_WAVES]", "error missing-setting");
}

#[test]
fn each_device_has_slots_of_its_own() {
    let mut options = options(NEW);
    options.architectures.push("gfx942".parse().unwrap());
    for (words, expected) in [
        ("FETCH_SIZE WRITE_SIZE", "error overfull-block"),
        ("FETCH_SIZE WRITE_SIZE:device=1", "error overfull-block"),
        ("FETCH_SIZE:device=0 WRITE_SIZE:device=1", ""),
        ("SQ_WAVES:device=", "error bad-setting"),
        ("TCC_HIT[0]", "warning unknown-counter"),
    ] {
        let source = Source::new("in.txt", format!("pmc: {words}"));
        let checked = rocprofv3_schema::parse(&source, &options);
        assert_eq!(summary(checked.diagnostics()), expected, "{words}");
    }
}

#[test]
fn a_placeholder_is_filled_in_or_reported() {
    let text = "pmc: @COUNTER@ # @NOTE@\n";
    let unfilled = summary(parse(NEW, "in.txt.in", text).diagnostics());
    assert_eq!(unfilled.matches("undefined-placeholder").count(), 1);

    let mut options = options(NEW);
    options.defines.insert("COUNTER".to_owned(), "SQ_WAVES".to_owned());
    let filled = rocprofv3_schema::parse(&Source::new("in.txt.in", text), &options);
    assert_eq!(summary(filled.diagnostics()), "");
}

#[test]
fn a_sampling_interval_may_be_a_fraction_but_no_text() {
    let rest =
        "pc_sampling_unit: time, pc_sampling_method: host_trap, pc_sampling_beta_enabled: true";
    check(NEW, &format!("{rest}, pc_sampling_interval: 0.5"), "");
    check(NEW, &format!("{rest}, pc_sampling_interval: -0.5"), "error bad-setting");
    check(NEW, &format!("{rest}, pc_sampling_interval: '5'"), "error bad-setting");
}
