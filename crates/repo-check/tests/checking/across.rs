//! The rules that compare documents with a CI matrix.

use crate::check;

const MI325: &str = "{os-release: '24.04', gpu: mi325, arch: gfx94X, runner: linux-gfx942}";
const MI210: &str = "{os-release: '24.04', gpu: mi210, arch: gfx90a, runner: linux-gfx90a}";
const SKIPPED_ON: &str = "# file: tests/definitions.yaml\nlevel_2: &level_2 {level: [2]}
# file: tests/stress.yaml\nstress:\n  Stress_A: {<<: *level_2, disabled: [TARGET]}\n";

fn with_ci(rows: &[&str], files: &str) -> String {
    let rows = rows.join(", ");
    format!("{files}# file: gfxspec.yaml\nci-matrix: ci.yml\n# file: ci.yml\nmatrix-ci: [{rows}]\n")
}

#[test]
fn a_counter_must_exist_on_every_gpu_of_ci() {
    let input = "jobs:\n  - pmc: [TCC_EA_RDREQ]\n";
    check(&with_ci(&[MI210], input), &[]);
    check(&with_ci(&[MI210, MI325], input), &["input.yaml:2 warning[counter-fails-in-ci]"]);
}

#[test]
fn a_counter_that_no_gpu_has_is_reported_once() {
    let input = "jobs:\n  - pmc: [SQ_WAVS]\n";
    check(&with_ci(&[MI325], input), &["input.yaml:2 warning[unknown-counter]"]);
}

#[test]
fn a_test_never_runs_if_every_row_skips_it() {
    let catalog = SKIPPED_ON.replace("TARGET", "gfx942");
    check(&with_ci(&[MI325], &catalog), &["stress.yaml:2 warning[test-never-runs]"]);
    check(&with_ci(&[MI325, MI210], &catalog), &[]);
}

#[test]
fn a_skip_for_the_whole_platform_is_no_surprise() {
    check(&with_ci(&[MI325], &SKIPPED_ON.replace("TARGET", "amd_linux")), &[]);
}

#[test]
fn a_configs_gpu_must_be_in_a_row() {
    let config = "BenchmarkProblems: []\nLibraryLogic: {ArchitectureName: gfx90a}\n";
    check(&with_ci(&[MI325], config), &["input.yaml:2 warning[untested-architecture]"]);
    check(&with_ci(&[MI325, MI210], config), &[]);
}

#[test]
fn without_a_matrix_these_rules_are_silent() {
    check("jobs:\n  - pmc: [TCC_EA_RDREQ]\n", &[]);
    check(&SKIPPED_ON.replace("TARGET", "gfx942"), &[]);
}

#[test]
fn an_error_in_the_ci_matrix_is_told_once_and_hides_no_other_finding() {
    for excluded in ["ci.yml", "none.yml"] {
        let tree = format!(
            "# file: gfxspec.yaml\nci-matrix: ci.yml\nexclude: [{excluded}]
# file: ci.yml\nmatrix-ci: [a]]
# file: in.yaml\njobs: [{{kernel_trace: true, hip_trce: true}}]\n"
        );
        crate::check(&tree, &["ci.yml:1 error[syntax-error]", "in.yaml:1 warning[unknown-key]"]);
    }
}
