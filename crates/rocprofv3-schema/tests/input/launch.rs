//! Which jobs run, and the variables and command lines that they become.

use rocprofv3_schema::Input;

use crate::{NEW, OLD, jobs, parse};

fn folders(input: &Input) -> Vec<String> {
    input.runs().iter().map(|run| run.output_directory()).collect()
}

/// Checks one variable of a job with these keys. Its name is given without `ROCPROF_`.
#[track_caller]
fn check(keys: &str, name: &str, expected: Option<&str>) {
    let input = jobs(NEW, &format!("{{{keys}}}"));
    let environment = input.runs()[0].environment();
    let value = environment.get(format!("ROCPROF_{name}").as_str());
    assert_eq!(value.map(String::as_str), expected, "{keys}");
}

fn command(keys: &str) -> Result<String, String> {
    let input = jobs(NEW, &format!("{{{keys}}}"));
    let words = input.runs()[0].command(&["app".to_owned()]).map_err(|error| error.to_string())?;
    Ok(words.join(" "))
}

#[test]
fn a_lone_job_has_a_pass_number_only_with_counters() {
    assert_eq!(folders(&jobs(NEW, "{kernel_trace: true, pmc: []}")), ["."]);
    assert_eq!(folders(&jobs(NEW, "{pmc: [A], output_directory: out/}")), ["out/pass_1"]);
    assert_eq!(folders(parse(NEW, "in.txt", "pmc: A").model().unwrap()), ["./pmc_1"]);
}

#[test]
fn passes_are_numbered_among_the_jobs_that_run() {
    let three = "{kernel_trace: true}, {pmc: []}, {pmc: [A]}";
    assert_eq!(folders(&jobs(OLD, three)), ["./pass_1", "./pass_2", "./pass_3"]);
    assert_eq!(folders(&jobs(NEW, three)), ["./pass_1", "./pass_2"]);
    assert_eq!(jobs(NEW, three).runs()[0].index(), 2);
}

#[test]
fn most_variables_are_written_only_for_a_true_value() {
    check("stats: true", "STATS", Some("1"));
    check("stats: false", "STATS", None);
    check("process_sync: false", "PROCESS_SYNC", Some("0"));
    check("disable_signal_handlers: false", "SIGNAL_HANDLERS", Some("1"));
    check("mangled_kernels: true", "DEMANGLE_KERNELS", Some("0"));
    check("log_level: env", "LOG_LEVEL", None);
}

#[test]
fn values_are_converted_for_the_library() {
    check("minimum_output_data: 3", "MINIMUM_OUTPUT_BYTES", Some("3072"));
    check("collection_period: ['0.5:1:2']", "COLLECTION_PERIOD", Some("500000000:1000000000:2"));
    check("summary_groups: [a, b]", "STATS_SUMMARY_GROUPS", Some("a##@@##b"));
    check("att_no_intercept: true, att_simd_select: '0xA'", "ATT_PARAM_SIMD_SELECT", Some("10"));
    check("att_simd_select: 1", "ATT_PARAM_SIMD_SELECT", None);
}

#[test]
fn counters_are_one_line_or_a_line_for_each_group() {
    check("pmc: [A, B]", "COUNTERS", Some("pmc: A B"));
    check("pmc: AB", "COUNTERS", Some("pmc: A B"));
    check("pmc: [[A, B]]", "COUNTERS", Some("pmc: A B"));
    check("pmc: [[A], [B]]", "COUNTER_GROUPS", Some("pmc: A\npmc: B"));
    check("pmc_groups: [[A]]", "COUNTER_GROUPS", Some("pmc: A"));
}

#[test]
fn some_variables_follow_from_an_absent_key() {
    check("", "OUTPUT_FORMAT", Some("rocpd"));
    check("summary: true", "STATS_SUMMARY_OUTPUT", Some("stderr"));
    check("summary: true, summary_output_file: Out", "STATS_SUMMARY_OUTPUT", Some("Out"));
    check("benchmark_mode: execution-profile", "GROUP_BY_QUEUE", Some("0"));
    check("pid: 7", "ATTACH_CHILDREN", Some("1"));
}

#[test]
fn a_command_has_the_settings_in_order_and_the_folder_last() {
    let line = command("output_directory: o, stats: false, pmc: [A, B], output_file: -x");
    let expected = "--stats=false --pmc A B --output-file=-x --output-directory o/pass_1";
    assert_eq!(line.unwrap(), format!("rocprofv3 {expected} -- app"));
}

#[test]
fn groups_have_no_command_line() {
    assert!(command("pmc_groups: [[A]]").unwrap_err().contains("`pmc_groups` has no flag"));
    assert!(command("pmc: [[A], [B]]").unwrap_err().contains("`pmc` has several lists"));
}
