//! Which of a workflow's words are runner labels, and when `runs-on` is empty.

use ci_matrix::{KnownRunners, Options, Source};

use crate::check;

/// Asserts which labels are unknown where `pool` is the only one, each as `LINE LABEL`.
#[track_caller]
fn check_unknown(text: &str, expected: &[&str]) {
    let mut options = Options::default();
    options.known_runners = KnownRunners::parse(&Source::new("known", "pool\n")).into_result().ok();
    let (_, found) = ci_matrix::parse(&Source::new("ci.yml", text), &options).into_parts();
    let mut actual = Vec::new();
    for finding in found.iter() {
        let label = finding.message().split('`').nth(1).unwrap_or_default();
        actual.push(format!("{} {label}", finding.span().line()));
    }
    assert_eq!(actual, expected, "{text}\n{found}");
}

/// A job with its matrix on line 3, and `runs-on` on line 4.
fn job(matrix: &str, runs_on: &str) -> String {
    format!("jobs:\n  test:\n    strategy: {{matrix: {matrix}}}\n    runs-on: {runs_on}\n")
}

/// Inputs on line 3, and `runs-on` on line 6.
fn with_inputs(inputs: &str, runs_on: &str) -> String {
    format!(
        "on:\n  workflow_dispatch:\n    inputs: {inputs}\njobs:\n  a:\n    runs-on: {runs_on}\n"
    )
}

#[test]
fn runs_on_is_a_label_a_list_or_a_mapping_whose_group_is_none() {
    check_unknown(&job("{a: [1]}", "[self-hosted, POOL, x]"), &["4 x"]);
    check_unknown(&job("{a: [1]}", "{group: g, labels: x}"), &["4 x"]);
    check_unknown(&job("{a: [1]}", "ubuntu-slim"), &[]);
}

#[test]
fn a_matrix_key_is_a_label_only_by_being_read() {
    check_unknown(
        &job("{runner: [x], Box: [{on: [pool, y]}]}", "${{ matrix.box['ON'] }}"),
        &["3 y"],
    );
    check_unknown(&job("{r: [pool, x], exclude: [{r: x}]}", "${{ matrix.r }}"), &[]);
}

#[test]
fn a_joined_label_is_reported_whole_and_once() {
    check_unknown(&job("{a: [ol, x], b: [1, 2]}", "po${{ matrix.a }}"), &["4 pox"]);
    check_unknown(&job("{a: [1]}", "x-${{ vars.SIZE }}"), &[]);
}

#[test]
fn each_branch_that_can_be_the_result_is_a_label_and_no_condition_is() {
    let unknown = "${{ contains(github.ref, 'c') && 'x' || vars.R || 'y' }}";
    check_unknown(&job("{a: [1]}", unknown), &["4 x", "4 y"]);
    check_unknown(&job("{a: [1]}", "${{ matrix.a == 1 && 'pool' || 'never' }}"), &[]);
    check_unknown(&job("{a: [c]}", "${{ matrix.a && 'pool' || 'never' }}"), &[]);
}

#[test]
fn a_label_in_a_long_expression_has_its_own_line() {
    let folded = ">-\n      ${{ github.run_attempt > 1 && 'pool'\n      || 'x' }}";
    check_unknown(&job("{a: [1]}", folded), &["6 x"]);
}

#[test]
fn what_is_known_of_a_matrix_counts_beside_what_is_made_at_run_time() {
    let matrix = "{r: [x], py: '${{ fromJSON(needs.a.outputs.b) }}'}";
    check_unknown(&job(matrix, "['${{ matrix.r }}', '${{ matrix.py }}']"), &["3 x"]);
    check_unknown(&job("'${{ fromJSON(needs.a.outputs.b) }}'", "${{ matrix.r }}"), &[]);
}

#[test]
fn an_input_stands_for_its_default_and_its_options() {
    let inputs = "{m: {default: pool, options: [pool, x]}, other: {default: y}}";
    check_unknown(&with_inputs(inputs, "${{ github.event.inputs.M || 'z' }}"), &["3 x", "6 z"]);
    check_unknown(&with_inputs("{m: {type: string}}", "big-${{ inputs.m }}"), &[]);
}

#[test]
fn an_input_named_for_runs_on_has_labels_even_if_nothing_reads_it() {
    let inputs = r#"{A_runs_on: {default: '["pool", "x"]'}, b-runs-on: {default: '"y"'}}"#;
    check_unknown(&with_inputs(inputs, "pool"), &["3 x", "3 y"]);
    check_unknown(&with_inputs("{own_runs_on: {type: boolean, default: true}}", "pool"), &[]);
}

#[test]
fn a_called_workflow_is_handed_labels() {
    let with = "{Runner_Label: x, test_runs_on: '', runner_count: y}";
    check_unknown(&format!("jobs:\n  a:\n    uses: ./b.yml\n    with: {with}\n"), &["4 x"]);
}

#[test]
fn a_value_that_reads_itself_is_unknown() {
    check_unknown(&job("{r: [['${{ matrix.r }}']]}", "${{ matrix.r }}"), &[]);
}

#[test]
fn one_job_without_the_key_fails_the_run_unless_there_is_a_fallback() {
    let matrix = "{include: [{r: a}, {other: b}]}";
    let found = check(&job(matrix, "${{ matrix.r }}"), &["error empty-runs-on"]);
    assert!(found[0].message().contains("1 of 2 jobs"), "{found}");
    check(&job(matrix, "${{ matrix.r || 'c' }}"), &[]);
    check("jobs:\n  a:\n    runs-on: ${{ matrix.os }}\n", &["error empty-runs-on"]);
}

#[test]
fn within_longer_text_a_key_that_no_job_has_is_a_warning() {
    let matrix = "{box: [{size: 1}, {name: b}]}";
    check(&job(matrix, "x${{ matrix.box.size }}"), &[]);
    let found = check(&job(matrix, "x${{ matrix.box.szie }}"), &["warning empty-runs-on"]);
    assert!(found[0].help().is_some_and(|help| help.contains("`size`")), "{found}");
}

#[test]
fn an_include_that_is_made_at_run_time_may_give_any_key() {
    check(&job("{a: [1], include: '${{ fromJSON(vars.X) }}'}", "${{ matrix.r }}"), &[]);
}
