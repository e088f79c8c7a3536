//! What is reported of a job file.

use profiler_job::{Outline, Pattern};

const DEFAULTS: &str =
    "command: [app], benchmark: [sdk-buffer-overhead], rocprofv3: {k: [--kernel-trace]}";

/// Checks one job that has `keys` over sound defaults.
#[track_caller]
fn check(keys: &str, expected: &str) {
    let mut lines = Vec::new();
    for finding in crate::parse(DEFAULTS, &format!("{{{keys}}}")).diagnostics() {
        lines.push(format!("{} {}", finding.severity(), finding.rule().id()));
    }
    assert_eq!(lines.join(", "), expected, "{keys}");
}

#[test]
fn null_blocks_a_default() {
    check("", "");
    check("benchmark: null", "warning skipped-job");
}

#[test]
fn a_fault_in_a_value_that_is_never_used_is_no_error() {
    check("benchmark: [baseline], rocprofv3: 7", "");
}

#[test]
fn modes_are_known_and_listed_once() {
    check("benchmark: [baselin]", "error unknown-mode");
    check("benchmark: [baseline, baseline]", "warning repeated-job-entry");
}

#[test]
fn a_command_names_a_program() {
    check("command: []", "error missing-key");
}

#[test]
fn sets_that_upstream_loses_or_misfiles_are_reported() {
    check("rocprofv3: [[--kernel-trace]]", "");
    check("rocprofv3: [[--kernel-trace], [--hip-trace]]", "warning listed-sets");
    check("rocprofv3: {none: []}", "warning empty-set");
    check("rocprofv3: {k: [--kernel-trac]}", "warning bad-flag");
}

#[test]
fn only_a_variables_own_name_is_filled_in() {
    check("environment: {PATH: '/opt:${PATH}:$1'}", "");
    check("environment: {PATH: $HOME/bin}", "warning unexpanded-variable");
}

#[test]
fn ignore_patterns_are_expressions_that_do_not_overlap() {
    check("environment-ignore: ['*_KEY']", "error bad-ignore-pattern");
    check("environment: {AB: x}, environment-ignore: [A.*, .*B]", "error bad-ignore-pattern");
    check("environment: {AB: x}, environment-ignore: [A, .*B]", "");
}

#[test]
fn patterns_are_pythons() {
    let pattern: Pattern = r"(?!x)a.\Z".parse().unwrap();
    assert!(pattern.matches_start("ab"));
    assert!(!pattern.matches_start("abc"));
    assert!("a)(b".parse::<Pattern>().is_err());
}

#[test]
fn a_pipeline_with_commands_is_not_taken_for_a_job_file() {
    let pipeline = Outline::of("jobs:\n  - command: [make]\n");
    assert!(profiler_job::detect_named(&pipeline));
    assert!(!profiler_job::detect(&pipeline));
    assert!(profiler_job::detect(&Outline::of("defaults: {}\njobs:\n  - command: [make]\n")));
}
