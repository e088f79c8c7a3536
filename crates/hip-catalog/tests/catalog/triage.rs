//! From results to outcomes.

use hip_catalog::triage::{Run, RunError, Triage};

const ENTRIES: [&str; 4] = [
    "A: *level_1",
    "Held: {<<: *level_1, disabled: [gfx942]}",
    "Wider: {<<: *level_1, disabled: [amd_linux]}",
    "Never: {<<: *level_1, unsupported: [gfx942]}",
];

/// Asserts the rows, each as `name outcome failures/runs`.
#[track_caller]
fn check(runs: &[&str], expected: &[&str]) {
    let runs: Vec<Run> = runs.iter().map(|text| Run::read(text.as_bytes()).unwrap()).collect();
    let triage = Triage::of(&crate::catalog(&ENTRIES), &runs, &"gfx942".parse().unwrap());
    let rows = triage.rows.iter();
    let rows: Vec<String> = rows
        .map(|row| format!("{} {} {}/{}", row.name, row.outcome, row.failures, row.runs))
        .collect();
    assert_eq!(rows, expected);
}

/// CTest's lines for results such as `A:***Failed`.
fn log(results: &[&str]) -> String {
    let mut text = String::new();
    for result in results {
        let (name, status) = result.split_once(':').unwrap();
        text += &format!("    Start  1: {name}\n1/9 Test  #1: {name} .....{status}   0.01 sec\n");
    }
    text
}

const PASSES: &str = "A:   Passed";

#[test]
fn a_failure_in_every_run_is_failed_and_in_some_flaky() {
    let failing = log(&["A:***Timeout"]);
    check(&[&failing, &log(&["A:Subprocess aborted***Exception:"])], &["A failed 2/2"]);
    check(&[&failing, &log(&[PASSES])], &["A flaky 1/2"]);
    check(&[&failing, &log(&["A:***Skipped"]), &log(&["A:***Not Run"])], &["A failed 1/1"]);
    check(&[&log(&["A:Exit code 0xc0000409\n***Exception:"])], &["A failed 1/1"]);
}

#[test]
fn one_failed_instance_fails_its_entry_but_a_retry_that_passes_makes_it_flaky() {
    check(&[&log(&["A - int:   Passed", "A - a - b:***Failed"])], &["A failed 1/1"]);
    check(&[&log(&["A:***Failed", PASSES])], &["A flaky 1/1"]);
    check(&[&log(&["New - int:***Failed", "Other:   Passed"])], &["New unknown 1/1"]);
}

#[test]
fn only_a_temporary_skip_on_that_very_target_is_liftable() {
    let passing = log(&["Held:   Passed", "Wider:   Passed", "Never:   Passed"]);
    check(&[&passing], &["Held liftable 0/1"]);
    check(&[&passing, &log(&["Held:***Failed"])], &["Held flaky 1/2"]);
    check(&[&log(&["Held:***Not Run (Disabled)"])], &[]);
}

#[test]
fn a_prefix_colours_and_a_quoted_report_change_nothing() {
    let text = "[02:00:01] 1/1 Test #1: A ...\x1b[1;31m***Failed\x1b[0m 1 sec\r\n1: <testsuite>\n";
    check(&[text], &["A failed 1/1"]);
}

#[test]
fn the_end_of_a_log_is_enough_for_its_failures() {
    let text = "The following tests did not run:\n\t  2 - Held (Skipped)\n\n\
        The following tests FAILED:\n\t  1 - A - int (Timeout)   quick\n\t  3 - Held (Not Run)\n\
        Errors while running CTest\n4 - Never (Failed)\n";
    check(&[text], &["A failed 1/1"]);
}

#[test]
fn a_test_that_never_ends_is_named() {
    let run = Run::read(format!("{}    Start 2: Held\n", log(&[PASSES])).as_bytes()).unwrap();
    assert_eq!(run.unfinished(), ["Held"]);
}

#[test]
fn the_sections_of_catch2_count_for_their_test() {
    let suite =
        |cases: &str| format!("noise\n<testsuites><testsuite>{cases}</testsuite></testsuites>");
    let case = |name: &str, inside: &str| {
        format!(r#"<testcase classname="T.global" name="{name}" status="run">{inside}</testcase>"#)
    };
    let sections = case("A - p&lt;int>", "") + &case("A - p&lt;int>/a/b", "<error/>");
    check(&[&suite(&sections)], &["A failed 1/1"]);
    check(&[&suite(&case("Held/a", ""))], &["Held liftable 0/1"]);
    for unproven in [
        "<skipped/>",
        r#"<skipped message="TEST_CASE tagged with !mayfail"/><failure/>"#,
        "<system-out>HIP_SKIP_THIS_TEST</system-out>",
    ] {
        check(&[&suite(&(case("Held", "") + &case("Held/a", unproven)))], &[]);
    }
}

#[test]
fn ctests_xml_may_be_utf_16_and_hold_any_output() {
    let xml = "\u{feff}<testsuite><testcase name=\"A\" classname=\"A\" status=\"fail\">\
        <system-out>a & \x1b 1/1 Test #1: Held ...   Passed</system-out></testcase></testsuite>";
    check(&[xml], &["A failed 1/1"]);
    let wide: Vec<u8> = xml.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Run::read(wide.as_slice()).is_ok());
}

#[test]
fn what_is_cut_off_or_no_results_is_refused() {
    let error = |text: &str| Run::read(text.as_bytes()).unwrap_err();
    assert!(matches!(error("<testsuite>\n<testcase name=\"A\"/>\n"), RunError::BadXml(3, _)));
    assert!(matches!(error("memory:\n  A: *level_1\n"), RunError::NoResults));
}

#[test]
fn a_test_that_hung_or_skipped_itself_is_not_liftable() {
    let hung = log(&["Held - int:   Passed"]) + "    Start  2: Held - float\n";
    check(&[&hung], &[]);
    let passing = log(&["Held:   Passed"]);
    check(&[&format!("1: HIP_SKIP_THIS_TEST\n{passing}")], &[]);
    check(&[&format!("7: HIP_SKIP_THIS_TEST\n{passing}")], &["Held liftable 0/1"]);
    let printed = "<system-out><![CDATA[HIP_SKIP_THIS_TEST]]></system-out>";
    check(&[&format!("<testsuite><testcase name='Held'>{printed}</testcase></testsuite>")], &[]);
}
