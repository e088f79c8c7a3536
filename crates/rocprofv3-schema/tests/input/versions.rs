//! Which release brought which key and rule.

use rocprofv3_schema::{Key, Version};

use crate::{jobs, parse, summary};

/// A file has the findings `before` in every version until `since`, and `after` from there on.
#[track_caller]
fn check(since: &str, name: &str, text: &str, before: &str, after: &str) {
    let since: Version = since.parse().expect("a version");
    for &version in Version::ALL {
        let expected = if version < since { before } else { after };
        assert_eq!(summary(parse(version, name, text).diagnostics()), expected, "{version}");
    }
}

#[track_caller]
fn check_job(since: &str, keys: &str, before: &str, after: &str) {
    check(since, "in.yaml", &format!("jobs: [{{{keys}}}]"), before, after);
}

#[test]
fn rules_of_a_job_came_one_by_one() {
    let traced = "kernel_trace: true";
    let regions = format!("{traced}, selected_regions: true, collection_period: ['0:1:1']");
    check_job("7.9", &format!("{traced}, pid: 7"), "error bad-setting", "");
    check_job("7.9", r"pmc: [SQ_WAVES], kernel_exclude_regex: \bx", "", "warning misread-filter");
    check_job("7.12", "pmc: [[SQ_WAVES]]", "error bad-setting", "");
    check_job("7.14", &regions, "", "error conflicting-settings");
    check_job(
        "7.14",
        &format!("{traced}, log_level: loud"),
        "error bad-setting",
        "warning ineffective-setting",
    );
    check_job("2026", &format!("{traced}, perfetto_buffer_size: 0"), "", "error bad-setting");
}

#[test]
fn rules_of_a_file_came_one_by_one() {
    let period = "jobs: [{pmc: [SQ_WAVES], collection_period: ['0:1:1']}, {pmc: [GRBM_COUNT]}]";
    check("7.12", "in.yaml", "jobs: []", "warning idle-job", "error idle-job");
    check(
        "7.12",
        "in.yaml",
        "jobs: [{hip_trace: true}, {pmc: [SQ_WAVES]}]",
        "",
        "warning dropped-job",
    );
    check("7.13", "in.text", "pmc: SQ_WAVES", "error bad-extension", "");
    check("7.13", "in.txt", "pmc: SQ_WAVES\n#pmc: A", "warning idle-job", "");
    check("2026", "in.yaml", period, "", "error conflicting-settings");
}

#[test]
fn keys_and_counters_are_unknown_before_their_release() {
    check_job("7.9", "hip_trace: true, process_sync: true", "warning unknown-key", "");
    check_job("7.14", "pmc: [GL1C_REQ_MISS]", "warning unknown-counter", "");
    let counts: Vec<usize> = Version::ALL.iter().map(|&each| Key::all(each).count()).collect();
    assert_eq!(counts, [81, 84, 84, 84, 84, 95, 100, 112]);
}

#[test]
fn a_key_has_the_flags_and_choices_of_its_version() {
    assert_eq!(Key::find("pid", Version::Y2025).unwrap().flags(), ["-p", "--pid"]);
    assert_eq!(Key::find("pid", Version::Rocm7_9).unwrap().flags(), ["-p", "--pid", "--attach"]);
    let unit = Key::find("spm_sample_interval_unit", Version::Rocm7_14).unwrap();
    assert_eq!(unit.choices(), ["sclk_cycles"]);
}

#[test]
fn a_variable_is_written_only_by_a_version_that_has_its_key() {
    for (version, is_written) in [(Version::Rocm7_12, false), (Version::Rocm7_13, true)] {
        let environment = jobs(version, "{pid: 7}").runs()[0].environment();
        assert_eq!(environment.contains_key("ROCPROF_ATTACH_CHILDREN"), is_written);
    }
}
