//! Whole command lines.

use rocprofv3_schema::{Checked, Format, Input, Source, Version};

use crate::{NEW, OLD, options, summary};

/// `file` is the text of any input file that it names.
fn read(version: Version, line: &str, file: &str) -> Checked<Input> {
    let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
    rocprofv3_schema::parse_command_line(&words, &options(version), |path| {
        Ok(Source::new(path, file))
    })
}

/// Asserts the jobs, with `;` between them, and the findings.
#[track_caller]
fn check(version: Version, flags: &str, file: &str, jobs: &str, findings: &str) {
    let (input, found) =
        read(version, &format!("rocprofv3 {flags} -- ./app -n 1"), file).into_parts();
    let written = input.expect("the line is valid").write(Format::Yaml);
    assert_eq!(
        written.replace("jobs:\n  - ", "").replace("\n  - ", "; ").replace("\n   ", ",").trim(),
        jobs
    );
    assert_eq!(summary(&found), findings);
}

#[test]
fn each_pmc_is_a_pass_where_the_version_has_that() {
    let flags = "--kernel-trace --pmc SQ_WAVES --pmc GRBM_COUNT";
    check(
        NEW,
        flags,
        "",
        "kernel_trace: true, pmc: [SQ_WAVES]; kernel_trace: true, pmc: [GRBM_COUNT]",
        "",
    );
    check(OLD, flags, "", "kernel_trace: true, pmc: [GRBM_COUNT]", "warning ineffective-setting");
}

#[test]
fn flags_join_each_job_of_the_file_and_may_not_contradict_it() {
    let file = "jobs: [{pmc: [SQ_WAVES], output_file: a}]";
    check(
        NEW,
        "-i in.yaml -o a -T",
        file,
        "pmc: [SQ_WAVES], output_file: a, truncate_kernels: true",
        "",
    );
    check(
        NEW,
        "-i in.yaml -o b",
        file,
        "pmc: [SQ_WAVES], output_file: a",
        "error conflicting-settings",
    );
    let both = "pmc: [GRBM_COUNT], output_file: a; pmc: [SQ_WAVES], output_file: a";
    check(NEW, "-i in.yaml --pmc GRBM_COUNT", file, both, "");
    check(
        OLD,
        "-i in.yaml --pmc GRBM_COUNT",
        file,
        "pmc: [SQ_WAVES], output_file: a",
        "error conflicting-settings",
    );
}

#[test]
fn a_flag_that_no_file_can_hold_is_no_fault_and_is_left_out_of_one() {
    let mut input =
        read(NEW, "rocprofv3 --preload a.so --sys-trace -- ./app", "").into_result().unwrap();
    assert_eq!(input.remove_flag_only_settings()[0].name(), "preload");
    assert_eq!(input.write(Format::Yaml), "jobs:\n  - sys_trace: true\n");
}

#[test]
fn a_finding_points_at_its_word_once_and_names_flags() {
    let line =
        "X=1 /opt/rocm/bin/rocprofv3 --pmc SQ_WAVES --pmc GRBM_COUNT --att-target-cu 2 -- it's";
    let (_, found) = read(NEW, line, "").into_parts();
    assert_eq!((found.len(), found[0].span().text()), (1, "--att-target-cu"));
    assert!(found[0].message().starts_with("`--att-target-cu` has no effect"), "{found}");
}

#[test]
fn the_application_must_follow_two_dashes() {
    let findings = |line| summary(read(NEW, line, "").diagnostics());
    assert_eq!(findings("rocprofv3 --pmc SQ_WAVES ./app"), "error bad-flag");
    assert_eq!(findings("rocprofv3 --sys-trace -d ./out"), "warning missing-setting");
    assert_eq!(findings("rocprofv3 --list-avail"), "");
    assert_eq!(findings("rocprof --stats ./app"), "error bad-flag");
}
