//! What `profjob plan` shows.

use test_support::Folder;

const PROFJOB: &str = env!("CARGO_BIN_EXE_profjob");

#[test]
fn a_plan_for_people() {
    let plan = "plan fixtures/profjob/overhead.yaml --data-dir data --filter-name copy --filter-rocprofv3 kernel";
    insta::assert_snapshot!(Folder::with_fixtures().run(PROFJOB, plan));
}

#[test]
fn a_sets_flags_are_checked() {
    let folder = Folder::with_fixtures();
    folder.change("fixtures/profjob/overhead.yaml", "--hip-trace", "--hip-trac");
    folder.change("fixtures/profjob/overhead.yaml", "SQ_WAVES", "SQ_WAVE");
    insta::assert_snapshot!(
        folder.run(PROFJOB, "plan fixtures/profjob/overhead.yaml --arch mi300x").stderr
    );
}
