//! What users of `gpu-matrix` see.

use insta::assert_snapshot;
use test_support::Folder;

const GPU_MATRIX: &str = env!("CARGO_BIN_EXE_gpu-matrix");

#[test]
fn a_matrix_file() {
    let commands = [
        "list fixtures/ci/matrix.yml --arch mi300x",
        "github fixtures/ci/matrix.yml --matrix matrix-ci",
        "github fixtures/ci/matrix.yml --matrix matrix-nighty",
        "coverage fixtures/ci/matrix.yml",
        "coverage fixtures/ci/matrix.yml --format markdown",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(GPU_MATRIX, &commands));
}

#[test]
fn diff_shows_jobs_and_coverage_gained_and_lost() {
    let folder = Folder::with_fixtures();
    let old = folder.read("fixtures/ci/matrix.yml");
    folder.write("new.yml", old.replace("navi31", "mi355").replace("gfx1100", "gfx950"));
    assert_snapshot!(folder.run(GPU_MATRIX, "diff fixtures/ci/matrix.yml new.yml"));
}

#[test]
fn a_strategy_is_expanded() {
    assert_snapshot!(
        Folder::with_fixtures().run(GPU_MATRIX, "expand fixtures/ci/build.yml --job build")
    );
}

#[test]
fn a_workflow_is_a_matrix_of_its_jobs_on_a_gpu() {
    let commands = [
        "list fixtures/ci/test.yml",
        "list fixtures/ci/test.yml --arch mi210 --format jsonl",
        "coverage fixtures/ci/test.yml",
        "list fixtures/ci/build.yml",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(GPU_MATRIX, &commands));
}

#[test]
fn a_folder_of_workflows_is_read_as_its_files_are() {
    let folder = Folder::with_fixtures();
    folder.write("workflows/test.yml", folder.read("fixtures/ci/test.yml"));
    let of_file = folder.run(GPU_MATRIX, "coverage workflows/test.yml");
    let of_folder = folder.run(GPU_MATRIX, "coverage workflows");
    assert_eq!((of_folder.status, of_folder.stdout), (0, of_file.stdout));
}

#[test]
fn a_huge_product_is_refused_without_being_built() {
    let axes: String = (0..30).map(|axis| format!("        a{axis}: [1, 2, 3, 4, 5]\n")).collect();
    let folder =
        Folder::with_files(&format!("jobs:\n  test:\n    strategy:\n      matrix:\n{axes}"));
    let outcome = folder.run(GPU_MATRIX, "expand input.yaml --job test");
    assert!(outcome.status == 1 && outcome.stderr.contains("256"), "{outcome}");
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(GPU_MATRIX);
}

#[test]
fn files_as_people_save_them_give_the_same_or_say_why_not() {
    test_support::assert_saved_forms(GPU_MATRIX, "fixtures/ci/matrix.yml", "list {} --format json");
    test_support::assert_saved_forms(GPU_MATRIX, "fixtures/ci/test.yml", "list {} --format json");
    test_support::assert_saved_forms(
        GPU_MATRIX,
        "fixtures/ci/build.yml",
        "expand {} --job build --format json",
    );
}
