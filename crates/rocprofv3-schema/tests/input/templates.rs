//! Templates that CMake has yet to fill in.

use rocprofv3_schema::Source;

use crate::{NEW, options, summary};

#[track_caller]
fn check(name: &str, text: &str, expected: &str) {
    let mut options = options(NEW);
    options.defines.insert("KNOWN".to_owned(), "99".to_owned());
    let checked = rocprofv3_schema::parse_template(&Source::new(name, text), &options, |path| {
        Source::read(path)
    });
    assert_eq!(summary(checked.diagnostics()), expected, "{text}");
}

#[track_caller]
fn check_job(lines: &[&str], expected: &str) {
    check("in.yml.in", &format!("jobs:\n  - {}\n", lines.join("\n    ")), expected);
}

#[test]
fn nothing_is_said_of_a_value_that_is_not_known() {
    check_job(&["kernel_trace: @ON@", "output_format: [@FORMAT@]", "log_level: ${LEVEL}"], "");
    check_job(
        &["advanced_thread_trace: true", "att_target_cu: @CU@", "att_serialize_all: @ALL@"],
        "",
    );
    check_job(&["pmc: [MINE]", "extra_counters: @DIR@/extra.yaml"], "");
    check("in.json.in", r#"{"jobs": [{"kernel_trace": @ON@, "output_format": ["@F@"]}]}"#, "");
    check("in.txt.in", "pmc: SQ_WAVES @MORE@\n", "");
}

#[test]
fn a_placeholder_on_a_line_of_its_own_may_be_any_keys() {
    check_job(&["summary: true", "@TRACES@"], "");
}

#[test]
fn the_rest_is_checked() {
    check_job(&["kernel_trace: true", "output_fiel: @NAME@"], "warning unknown-key");
    check_job(&["pmc: [SQ_WAVS, @MORE@]"], "warning unknown-counter");
    check_job(&["advanced_thread_trace: true", "att_target_cu: @KNOWN@"], "error bad-setting");
}

#[test]
fn a_template_is_told_by_its_name_or_a_variable_of_cmake() {
    assert!(rocprofv3_schema::detect_template(&Source::new("a.yml.in", "")));
    assert!(rocprofv3_schema::detect_template(&Source::new("a.yml", "a: '@CMAKE_BINARY_DIR@'")));
    assert!(!rocprofv3_schema::detect_template(&Source::new("a.yml", "a: '@OUT@'")));
}

#[test]
fn a_job_tells_whether_its_counters_are_known() {
    let source =
        Source::new("a.yml.in", "jobs: [{pmc: [@A@]}, {pmc: [SQ_WAVES], output_file: @B@}]");
    let checked =
        rocprofv3_schema::parse_template(&source, &options(NEW), |path| Source::read(path));
    let jobs = checked.model().unwrap().jobs();
    assert!(jobs[0].has_unfilled_counters() && !jobs[1].has_unfilled_counters());
}

#[test]
fn a_placeholder_may_stand_for_all_the_jobs() {
    check("in.yml.in", "jobs: @JOBS@\n", "");
    check("in.yml.in", "jobs:\n@JOBS@\n", "");
}
