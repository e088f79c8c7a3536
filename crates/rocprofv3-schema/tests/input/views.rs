//! The typed views of a job.

use rocprofv3_schema::{Domain, Job, Key, Outline, ThreadTrace, Value};

use crate::{NEW, OLD, jobs};

fn job(keys: &str) -> Job {
    jobs(NEW, &format!("{{{keys}}}")).jobs()[0].clone()
}

#[test]
fn a_false_member_wins_and_a_false_aggregate_switches_nothing_off() {
    assert_eq!(job("hip_trace: true, hip_runtime_trace: false").traces(), [Domain::HipCompiler]);
    assert_eq!(job("hsa_trace: false, hsa_core_trace: true").traces(), [Domain::HsaCore]);
    assert_eq!(job("kernel_trace: 'Off'").traces(), []);
}

#[test]
fn an_aggregate_reaches_only_the_domains_of_its_version() {
    assert_eq!(jobs(OLD, "{hip_runtime_trace: true}").jobs()[0].traces(), [Domain::HipRuntime]);
}

#[test]
fn a_blocked_domain_names_the_aggregate_and_the_key_that_stops_it() {
    let states = job("sys_trace: true, hsa_trace: false").trace_states();
    let state = states.iter().find(|state| state.domain == Domain::HsaCore).unwrap();
    assert!(!state.is_on);
    assert_eq!(state.through, Some("sys_trace"));
    assert_eq!(**state.set_by.as_ref().unwrap(), "hsa_trace");
}

#[test]
fn a_domain_names_the_written_aggregate_that_reaches_it_through_others() {
    let states = job("sys_trace: true").trace_states();
    let state = states.iter().find(|state| state.domain == Domain::HipGraph).unwrap();
    assert!(state.is_on && state.set_by.is_none());
    assert_eq!(state.through, Some("sys_trace"));
}

#[test]
fn iterations_are_sorted_and_merged_where_they_touch() {
    let filter = job("kernel_iteration_range: '[9, 3-4, 1-2, 7-6]'").kernel_filter();
    assert_eq!(filter.iterations, [1..=4, 9..=9]);
}

#[test]
fn counter_words_end_at_punctuation_and_comments_and_count_once() {
    let groups = job("pmc: ['A,B+A', 'C#D', E]").counter_groups();
    assert_eq!(serde_json::to_string(&groups).unwrap(), r#"[["A","B","C"]]"#);
}

#[test]
fn a_zero_survives_building_a_thread_trace() {
    let mut trace = ThreadTrace::default();
    trace.simd_select = Some(0);
    trace.buffer_size = Some(1 << 20);
    assert_eq!(Job::new(NEW).with_thread_trace(trace).thread_trace(), Some(trace));
}

#[test]
fn each_version_has_its_own_keys_and_defaults() {
    assert_eq!(Key::all(OLD).count(), 81);
    assert_eq!(Key::all(NEW).count(), 112);
    for (version, mebibytes) in [(OLD, 256), (NEW, 384)] {
        let key = Key::find("att_buffer_size", version).unwrap();
        assert_eq!(key.default_value(), Some(&Value::Int(mebibytes << 20)));
        assert_eq!(key.since(), OLD);
    }
}

#[test]
fn other_tools_jobs_are_not_taken_for_an_input() {
    assert!(rocprofv3_schema::detect(&Outline::of("jobs:\n  - kernel_trase: true\n")));
    assert!(!rocprofv3_schema::detect(&Outline::of("jobs:\n  - summary: nightly\n")));
}

#[test]
fn a_named_file_needs_only_a_list_of_jobs_or_a_misplaced_pmc() {
    assert!(rocprofv3_schema::detect_named(&Outline::of("jobs:\n  - summary: nightly\n")));
    assert!(rocprofv3_schema::detect_named(&Outline::of("pmc: [A]\n")));
    assert!(!rocprofv3_schema::detect_named(&Outline::of("jobs:\n  build: {}\npmc: [A]\n")));
}
