//! Applying fixes in memory.

use gfxspec_diagnostics::Safety;
use repo_check::{Checker, Report};
use test_support::Folder;

fn fixed(tree: &str, most: Safety) -> Report {
    let folder = Folder::with_files(tree);
    let paths = [folder.path().to_owned()];
    Checker::check_tree(&paths, |options| options.fix = Some(most), |_, _| ()).expect("a report")
}

/// Compares the new text of a lone file, and how many findings were mended on the way.
#[track_caller]
fn check(text: &str, most: Safety, expected: &[(&str, usize)]) {
    let report = fixed(text, most);
    let changes: Vec<_> =
        report.changes.iter().map(|file| (file.text.as_str(), file.fixes)).collect();
    assert_eq!(changes, expected);
}

#[test]
fn a_misspelt_key_is_mended_only_by_unsafe_fixes() {
    let text = "jobs:\n  - {hip_trace: true, kernel_trac: true, marker_trac: true}\n";
    check(text, Safety::Safe, &[]);
    check(text, Safety::Unsafe, &[(&text.replace("_trac:", "_trace:"), 2)]);
}

#[test]
fn a_file_that_a_fix_makes_a_config_is_fixed_as_one() {
    let text = "jobS:\n  - {hip_trace: true, kernel_trac: true}\n";
    let mended = "jobs:\n  - {hip_trace: true, kernel_trace: true}\n";
    check(text, Safety::Unsafe, &[(mended, 2)]);
}

#[test]
fn a_fix_that_would_repeat_a_key_is_left_out_and_no_longer_offered() {
    let text = "jobs:\n  - {kernel_trace: true, kernel_trac: false, marker_trac: true}\n";
    check(text, Safety::Unsafe, &[(&text.replace("marker_trac", "marker_trace"), 1)]);
    let remaining = fixed(text, Safety::Unsafe).diagnostics;
    assert_eq!(remaining.len(), 1);
    assert!(remaining[0].fix().is_none());
}

#[test]
fn a_finding_that_a_comment_silences_is_not_fixed() {
    let text = "jobs:\n  - {hip_trace: true, kernel_trac: true}  # gfxspec: ignore[unknown-key]\n";
    check(text, Safety::Unsafe, &[]);
}

#[test]
fn the_files_of_a_catalog_belong_together_and_others_do_not() {
    let tree = "# file: a/definitions.yaml\nlevel_2: &level_2 {level: [2]}
# file: a/unit/one.yaml\none:\n  Unit_A: {<<: *level_2, disbled: [amd_linux]}
# file: a/unit/two.yaml\ntwo:\n  Unit_B: {<<: *level_2, disbled: [amd_linux]}
# file: b.yaml\njobs:\n  - {hip_trace: true, kernel_trac: true}\n";
    let mut changes = fixed(tree, Safety::Unsafe).changes;
    changes.sort_by(|a, b| a.source.path().cmp(b.source.path()));
    let [one, two, other] = &changes[..] else { panic!("{changes:?}") };
    assert!(one.belongs_with(two));
    assert!(!one.belongs_with(other));
}
