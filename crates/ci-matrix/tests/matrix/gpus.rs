//! The GPUs that a workflow names, and its jobs as rows.

use gfxspec_words::joined;

use crate::{check, document};

const MISMATCH: &[&str] = &["warning gpu-mismatch"];

/// A workflow whose one job has these keys.
fn job(keys: &[&str]) -> String {
    format!("jobs:\n  test:\n    {}\n", keys.join("\n    "))
}

fn called(inputs: &str, keys: &[&str]) -> String {
    format!("on:\n  workflow_call:\n    inputs: {inputs}\n{}", job(keys))
}

/// Asserts the rows, each as `INDEX GPUS PROCESSORS [LABELS]`.
#[track_caller]
fn check_rows(text: &str, expected: &[&str]) {
    let file = document(text).as_workflow().expect("a workflow").to_matrix_file();
    let mut actual = Vec::new();
    for row in file.rows() {
        let gpus = row.gpus().join("+");
        let processors = joined(row.processors(), "+");
        actual.push(format!("{} {gpus} {processors} [{}]", row.index(), row.runner()));
    }
    assert_eq!(actual, expected, "{text}");
}

#[test]
fn a_target_key_must_share_a_processor_with_the_labels() {
    for key in ["GPU_ARCHS", "arch", "PYTORCH_ROCM_ARCH", "dist-amdgpu-families", "rocm_chip"] {
        check(&job(&["runs-on: ci.mi35x.1", &format!("env: {{{key}: gfx90a gfx942}}")]), MISMATCH);
    }
    check(&job(&["runs-on: ci.mi35x.1", "env: {GPU_ARCHS: 'gfx942,gfx950', CARD: mi100}"]), &[]);
    check(&job(&["uses: ./a.yml", "with: {runner: mi210-1, gpu: MI300X}"]), MISMATCH);
}

#[test]
fn a_target_with_an_unknown_word_or_an_expression_is_not_compared() {
    check(&job(&["runs-on: mi355", "env: {GPU_ARCH: gfx942;native}"]), &[]);
    check(&job(&["runs-on: mi355", "env: {GPU_ARCH: 'gfx942;${{ vars.MORE }}'}"]), &[]);
}

#[test]
fn each_job_of_a_matrix_is_compared_with_its_own_labels() {
    let matrix = "strategy: {matrix: {arch: [gfx942, gfx950]}}";
    check(&job(&[matrix, "runs-on: ${{ matrix.arch == 'gfx942' && 'mi325' || 'mi355' }}"]), &[]);
    check(&job(&[matrix, "runs-on: ${{ vars.OLD && 'mi325' || 'mi355' }}"]), &[]);
    check(&job(&[matrix, "runs-on: mi325"]), MISMATCH);
}

#[test]
fn a_job_that_asks_for_its_target_builds_for_one_gpu_on_another() {
    let start = ["runs-on: mi325", "strategy: {matrix: {arch: [gfx950]}}"];
    check(&job(&[start[0], start[1], "steps: [{if: \"startsWith(matrix.arch, 'x')\"}]"]), &[]);
    check(&job(&[start[0], start[1], "steps: [{if: runner.arch == 'X64'}]"]), MISMATCH);
}

#[test]
fn of_inputs_only_the_defaults_of_one_event_are_compared() {
    let text = "on:
  workflow_dispatch:
    inputs: {gpu: {default: mi325}, pool: {default: mi325-1, options: [mi325-1, mi355-1]}}
  workflow_call:
    inputs: {gpu: {default: mi355}, pool: {default: mi355-1}}
jobs:
  test:
    runs-on: ${{ inputs.pool }}
";
    check(text, &[]);
    check(&text.replace("{default: mi355}", "{default: mi210}"), MISMATCH);
}

#[test]
fn an_input_says_nothing_of_a_job_that_has_no_use_for_it() {
    let inputs = "{gpu_arch: {default: gfx942}}";
    check(&called(inputs, &["runs-on: mi355"]), &[]);
    check(
        &called(inputs, &["runs-on: mi355", "steps: [{run: '${{ inputs.gpu_arch }}'}]"]),
        MISMATCH,
    );
}

#[test]
fn labels_that_only_a_script_reads_are_compared_too() {
    let inputs = "{gpu_arch: {default: gfx942}, test_runs_on: {default: mi355}}";
    check(&called(inputs, &["runs-on: ubuntu-24.04"]), MISMATCH);
    check(&called(inputs, &["runs-on: ${{ inputs.test_runs_on }}"]), MISMATCH);
}

#[test]
fn only_a_gfx_word_that_names_nothing_is_unknown() {
    let sound = "env: {GPU_TARGETS: 'GFX94x none gfx90a:xnack- gfx90X-dcgpu', NOTE: gfx1}";
    check(&job(&[sound]), &[]);
    let matrix = "strategy: {matrix: {box: [{gpu-target: 'gfx942;gfx9500'}]}}";
    let found = check(&job(&[matrix]), &["warning unknown-gpu"]);
    assert_eq!(found[0].span().text(), "gfx9500");
}

#[test]
fn a_row_keeps_its_index_among_the_jobs_without_a_gpu() {
    let keys = ["strategy: {matrix: {r: [cpu, a-navi3]}}", "runs-on: [linux, '${{ matrix.r }}']"];
    check_rows(&job(&keys), &["1 navi3 gfx1100+gfx1101+gfx1102 [linux, a-navi3]"]);
}

#[test]
fn one_label_narrows_another() {
    check_rows(&job(&["runs-on: [navi3, gfx1101]"]), &["0 navi3+gfx1101 gfx1101 [navi3, gfx1101]"]);
}

#[test]
fn rows_have_their_inputs_at_the_defaults() {
    let inputs = "{new: {type: boolean, default: false}, old: {default: mi210, options: [mi100]}}";
    let runs_on = "runs-on: ${{ inputs.new && 'mi355' || inputs.old }}";
    check_rows(&called(inputs, &[runs_on]), &["0 mi210 gfx90a [mi210]"]);
}

#[test]
fn a_product_under_gpu_counts_on_a_machine_of_ones_own() {
    let matrix = "strategy: {matrix: {gpu: [gfx942, MI250]}}";
    check_rows(&job(&[matrix, "runs-on: rack"]), &["1 MI250 gfx90a [rack]"]);
    check_rows(&job(&[matrix, "runs-on: ${{ vars.RACK }}"]), &["1 MI250 gfx90a []"]);
    check_rows(&job(&[matrix, "runs-on: ubuntu-latest"]), &[]);
}
