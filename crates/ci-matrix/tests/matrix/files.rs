//! Matrix files: their findings, yq's JSON, and the questions that they answer.

use ci_matrix::diff::Diff;
use ci_matrix::{Coverage, Diagnostics, Grid, MatrixFile, Outline};
use serde_json::json;

use crate::{check, document};

const SOUND: &str = "os-release: '24.04', gpu: mi325, arch: gfx94X, runner: pool";

/// One matrix with these rows, each given without its braces.
fn matrix(rows: &[&str]) -> String {
    let mut text = "matrix-ci:\n".to_owned();
    for row in rows {
        text += &format!("  - {{{row}}}\n");
    }
    text
}

/// One matrix whose row is the sound one with one slip.
fn with_slip(right: &str, wrong: &str) -> String {
    matrix(&[&SOUND.replace(right, wrong)])
}

fn file(text: &str) -> MatrixFile {
    document(text).as_matrix_file().expect("a matrix file").clone()
}

#[track_caller]
fn check_json(text: &str, expected: &str) {
    assert_eq!(file(text).matrices()[0].to_github_json(), expected);
}

#[test]
fn a_list_under_a_matrix_key_or_a_mapping_of_jobs_is_detected() {
    assert!(ci_matrix::detect(&Outline::of("matrix-x:\n  - a: 1\n")));
    assert!(ci_matrix::detect(&Outline::of("jobs:\n  build: {}\n")));
    assert!(!ci_matrix::detect(&Outline::of("matrix-x:\n  a: 1\n")));
    assert!(!ci_matrix::detect(&Outline::of("jobs:\n  - a: 1\n")));
}

#[test]
fn a_holder_of_anchors_is_no_matrix() {
    let text = format!("base: &base {{{SOUND}}}\nmatrix-ci: [*base]\nweekly: [*base]\n");
    check(&text, &[]);
    assert_eq!(file(&text).matrices().len(), 2);
    check("base: {a: 1}\n", &["error missing-key"]);
}

#[test]
fn a_matrix_must_be_a_list_of_mappings_with_at_least_one() {
    check("matrix-ci:\n  # - {runner: pool}\n", &["error bad-matrix"]);
    check("matrix-ci: []\n", &["error bad-matrix"]);
    check("matrix-ci: {runner: pool}\n", &["error wrong-shape"]);
    check("matrix-ci: [pool]\n", &["error wrong-shape"]);
}

#[test]
fn a_matrix_may_have_256_rows_and_no_more() {
    let rows: Vec<String> = (0..257).map(|number| format!("{SOUND}, id: {number}")).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    check(&matrix(&rows[..256]), &[]);
    check(&matrix(&rows), &["error bad-matrix"]);
}

#[test]
fn only_a_missing_runner_is_an_error() {
    let found = check(&with_slip("runner", "runer"), &["error missing-key"]);
    assert_eq!(found[0].help(), Some("rename `runer` to `runner`"));
    check(&matrix(&["runner: pool"]), &["warning missing-key"; 3]);
}

#[test]
fn letter_case_counts_in_arch_but_not_in_gpu() {
    let found = check(&with_slip("gfx94X", "gfx94x"), &["warning unknown-gpu"]);
    assert_eq!(found[0].help(), Some("write `gfx94X`"));
    check(&with_slip("mi325", "MI325"), &[]);
    check(&with_slip("mi325", "toaster"), &["warning unknown-gpu"]);
}

#[test]
fn gpu_arch_and_label_must_share_a_processor() {
    check(&with_slip("mi325", "mi210"), &["warning gpu-mismatch"]);
    check(&with_slip("pool", "pool-gfx90a"), &["warning gpu-mismatch"]);
    check(&with_slip("pool", "pool-strix-halo"), &["warning gpu-mismatch"]);
    check(&with_slip("pool", "pool-gfx942"), &[]);
}

#[test]
fn rows_are_equal_whatever_the_order_and_case_of_their_keys() {
    let shuffled = "Runner: pool, arch: gfx94X, gpu: mi325, os-release: '24.04'";
    check(&matrix(&[SOUND, shuffled]), &["warning duplicate-row"]);
}

#[test]
fn of_keys_that_differ_in_case_the_later_counts() {
    let text = with_slip("pool", "pool, RUNNER: other");
    check(&text, &["warning duplicate-key"]);
    assert_eq!(file(&text).matrices()[0].rows()[0].runner(), "other");
}

#[test]
fn a_number_draws_a_warning_only_if_its_text_changes() {
    check(&with_slip("'24.04'", "24.04"), &[]);
    check(&with_slip("'24.04'", "24.10"), &["warning changed-text"]);
}

#[test]
fn the_json_has_scalars_as_yq_reads_them() {
    check_json(
        &matrix(&["a: 22.10, b: 10.0, c: 010, d: 0x10, e: True, f: ~, g: yes, h: 1_000"]),
        r#"[{"a":22.1,"b":10,"c":10,"d":16,"e":true,"f":null,"g":"yes","h":1000}]"#,
    );
}

#[test]
fn the_json_keeps_repeated_keys_and_expands_merges() {
    check_json(&matrix(&["b: 1, a: 2, b: 3"]), r#"[{"b":1,"a":2,"b":3}]"#);
    check_json("x: &x {a: 1}\nmatrix: [{<<: *x, b: <é>}]\n", r#"[{"a":1,"b":"<é>"}]"#);
}

#[test]
fn an_arch_matches_by_processor_and_a_gpu_by_text() {
    let file = file(&matrix(&[SOUND, "arch: future"]));
    let rows = file.matrices()[0].rows();
    assert!(rows[0].has_arch("mi300x"));
    assert!(!rows[0].has_arch("gfx90a"));
    assert!(rows[0].has_gpu("MI325"));
    assert!(!rows[0].has_gpu("gfx942"));
    assert!(rows[1].has_arch("FUTURE"));
}

#[test]
fn a_label_narrows_a_family_unless_it_disagrees() {
    let file = file(&matrix(&["arch: gfx110X, runner: a-gfx1101", "arch: gfx90a, runner: gfx942"]));
    let rows = file.matrices()[0].rows();
    assert_eq!(rows[0].likely_processors(), ["gfx1101".parse().unwrap()]);
    assert_eq!(rows[1].likely_processors(), ["gfx90a".parse().unwrap()]);
}

#[test]
fn coverage_lists_what_only_another_matrix_has() {
    let text = matrix(&[SOUND, SOUND]) + "matrix-b: [{gpu: mi210, os-release: '9'}]\n";
    let expected = json!({
        "name": "matrix-ci", "jobs": 2, "gpus": ["mi325"], "archs": ["gfx94X"],
        "os_releases": ["24.04"], "runners": ["pool"],
        "missing": [{"gpu": "mi210", "os_release": "9"}],
    });
    assert_eq!(json!(Coverage::of(&file(&text)))["matrices"][0], expected);
}

#[test]
fn a_diff_ignores_order_and_names_the_processors_lost() {
    let other = "os-release: '9', gpu: mi210, arch: gfx90a, runner: old";
    let old = file(&matrix(&[SOUND, other]));
    assert!(Diff::between(&old, &file(&matrix(&[other, SOUND]))).matrices.is_empty());

    let new = file(&matrix(&[SOUND]));
    let diff = Diff::between(&old, &new);
    assert_eq!(json!(diff.processors_lost), json!(["gfx90a"]));
    assert_eq!(json!(diff.matrices[0].lost), json!([{"gpu": "mi210", "os_release": "9"}]));
}

#[test]
fn two_files_disagree_only_if_each_has_a_label_that_the_other_lacks() {
    let first = file(&matrix(&[SOUND]));
    let renamed = SOUND.replace("pool", "farm");
    for (rows, findings) in [(vec![&*renamed], 1), (vec![&*renamed, SOUND], 0)] {
        let mut found = Diagnostics::new();
        ci_matrix::compare_labels(&[&first, &file(&matrix(&rows))], &mut found);
        assert_eq!(found.len(), findings);
    }
}

#[test]
fn a_grid_shows_what_a_matrix_lacks_as_zeros() {
    let other = "matrix-b: [{gpu: mi210, arch: gfx90a, os-release: '9'}]\n";
    let file = file(&(matrix(&[SOUND, SOUND]) + other));
    let grid = Grid::of(&file);
    assert!(grid.os_releases().eq(["24.04", "9"]));
    let lines = grid.lines(&file.matrices()[0]);
    assert_eq!(lines[0].jobs, [2, 0]);
    assert_eq!(lines[1].jobs, [0, 0]);
    assert_eq!(lines[1].archs, ["gfx90a"]);
}

#[test]
fn an_unknown_matrix_is_told_the_names_that_there_are() {
    let error = file(&matrix(&[SOUND])).find("matrix-cj").unwrap_err();
    assert_eq!(
        error.to_string(),
        "there is no matrix `matrix-cj` (did you mean `matrix-ci`?); the file has `matrix-ci`"
    );
}
