//! Which programs start, in which order, and how.

use profiler_job::{Mode, Phase, Plan, PlanOptions, Spec};

const DEFAULTS: &str = "command: [bin/app], benchmark: [baseline]";
const TWO_SETS: &str =
    "{benchmark: [sdk-buffer-overhead, baseline], rocprofv3: {hip: [-r], hsa: [-s]}}";

fn spec(jobs: &str) -> Spec {
    crate::parse(DEFAULTS, jobs).into_result().expect("a valid file")
}

fn once() -> PlanOptions {
    let mut options = PlanOptions::default();
    options.iterations = 1;
    options.data_dir = "D".to_owned();
    options
}

/// `expected` has each measurement's job name, or else its flags, or else its mode.
#[track_caller]
fn check(jobs: &str, options: PlanOptions, expected: &[&str]) {
    let spec = spec(jobs);
    let plan = Plan::new(&spec, options).expect("a plan");
    let mut measured = Vec::new();
    for start in plan.starts() {
        if let Some(variant) = start.variant() {
            let what = variant.set.map_or(start.mode_name(), |set| &set.arguments()[0]);
            measured.push(start.job().job().name().unwrap_or(what));
        }
    }
    assert_eq!(measured, expected);
    assert_eq!(plan.start_count(), plan.starts().count() as u64);
}

#[test]
fn each_mode_runs_once_for_each_set_and_a_baseline_once() {
    check(TWO_SETS, once(), &["-r", "-s", "baseline"]);
}

#[test]
fn a_mode_filter_reorders_and_a_set_filter_spares_baselines() {
    let mut options = once();
    options.modes = vec![Mode::Baseline, Mode::SdkBufferOverhead];
    options.sets = vec!["hs".parse().unwrap()];
    check(TWO_SETS, options, &["baseline", "-s"]);
}

#[test]
fn every_listed_set_runs_unless_upstream_is_copied() {
    let job = "{benchmark: [sdk-buffer-overhead], rocprofv3: [[-r], [-s]]}";
    check(job, once(), &["-r", "-s"]);
    let mut options = once();
    options.last_set_only = true;
    check(job, options, &["-s"]);
}

#[test]
fn a_name_filter_matches_the_start_passes_null_and_crashes_on_no_name() {
    let mut options = once();
    options.names = vec!["ge".parse().unwrap()];
    check("{name: gemm}, {name: sgemm}, {name: null}", options.clone(), &["gemm", "baseline"]);
    assert!(Plan::new(&spec("{}"), options).is_err());
}

#[test]
fn an_application_is_profiled_once() {
    let spec = spec("{}, {name: same}, {environment: {A: b}}");
    let plan = Plan::new(&spec, once()).unwrap();
    let profiles = plan.starts().filter(|start| start.phase() == Phase::Profile);
    let positions: Vec<usize> = profiles.map(|start| start.job().position()).collect();
    assert_eq!(positions, [0, 2]);
}

#[test]
fn command_lines_are_upstreams() {
    let spec = spec("{launcher: [mpirun], benchmark: [sdk-buffer-overhead], rocprofv3: [[-r]]}");
    let plan = Plan::new(&spec, once()).unwrap();
    let lines: Vec<String> = plan.starts().map(|start| start.argv("7").join(" ")).collect();
    let meter = "mpirun timem -o D/perf-7-app-0 --";
    let profiler = "rocprofv3 --output-config -d D -o";
    let profile = "profile-7-app --benchmark-mode execution-profile --sys-trace";
    let measure = "out-7-app-0 --benchmark-mode sdk-buffer-overhead -r";
    assert_eq!(lines[0], format!("mpirun {profiler} {profile} -- bin/app"));
    assert_eq!(lines[1], format!("{meter} bin/app"));
    assert_eq!(lines[2], format!("{meter} {profiler} {measure} -- bin/app"));
}

#[test]
fn ignored_variables_are_removed_from_the_job_and_the_parent() {
    let spec = spec("{environment: {CI_ID: a, KEPT: 010}, environment-ignore: [CI_.*]}");
    let mut options = once();
    options.parent_environment.insert("CI_TOKEN".to_owned(), "b".to_owned());
    options.parent_environment.insert("MY_CI_HOME".to_owned(), "c".to_owned());
    let plan = Plan::new(&spec, options).unwrap();
    let environment = plan.jobs()[0].environment();
    assert_eq!(environment.variables().collect::<Vec<_>>(), [("KEPT", "8")]);
    assert_eq!(environment.unset(), ["CI_TOKEN"]);
}

#[test]
fn a_group_filter_needs_one_match_and_passes_a_job_without_groups() {
    let mut options = once();
    options.groups = vec!["ml".parse().unwrap()];
    let jobs = "{name: a, group: [hpc, mlperf]}, {name: b, group: hpc}, {name: c, group: []}";
    check(jobs, options, &["a", "c"]);
}

#[test]
fn an_inherited_value_is_hidden_in_output_unless_it_is_too_short_to_be_a_secret() {
    let spec = spec("{environment: {TOKEN: $TOKEN, GPU: $GPU}}");
    let mut options = once();
    options.parent_environment.insert("TOKEN".to_owned(), "12345678".to_owned());
    options.parent_environment.insert("GPU".to_owned(), "7".to_owned());
    let plan = Plan::new(&spec, options).unwrap();
    let environment = plan.jobs()[0].environment();
    let shown = environment.hide_inherited("12345678 on 7", &plan.options().parent_environment);
    assert_eq!(shown, "$TOKEN on 7");
}
