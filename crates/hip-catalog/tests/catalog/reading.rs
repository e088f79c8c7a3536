//! From files to tests, and the findings on the way.

use hip_catalog::{Group, Level, stops_generator};

use crate::{DEFINITIONS, catalog, check, load, tree};

#[track_caller]
fn check_levels(entry: &str, expected: &[i64]) {
    let expected: Vec<Level> = expected.iter().copied().map(Level::Number).collect();
    assert_eq!(catalog(&[entry]).tests().next().unwrap().levels(), expected);
}

#[test]
fn unit_groups_come_bytewise_and_then_the_others_in_a_fixed_order() {
    let mut tree = DEFINITIONS.to_owned();
    for path in ["contract", "stress", "unit/g", "unit/g++", "unit/Z", "unit/.hidden"] {
        tree += &format!("# file: {path}.yaml\n{}:\n", path.trim_start_matches("unit/"));
    }
    let catalog = load(&tree).into_result().unwrap();
    let names: Vec<&str> = catalog.groups().iter().map(Group::name).collect();
    assert_eq!(names, ["Z", "g++", "g", "stress", "contract"]);
}

#[test]
fn a_file_that_upstream_passes_over_draws_a_warning() {
    for file in ["unit/b.yml\nb:", "other.yaml\nother:", "unit/b.yaml\nB:"] {
        check(&format!("{}# file: {file}\n", tree(&[])), &["warning unread-file"]);
    }
    check(&format!("{}# file: stress.yaml\nStress:\n", tree(&[])), &["error missing-key"]);
}

#[test]
fn a_test_in_two_groups_is_kept_twice() {
    let tree = tree(&["A: *level_1"]) + "# file: stress.yaml\nstress: {A: *level_1}\n";
    check(&tree, &["warning duplicate-test"]);
    assert_eq!(load(&tree).into_result().unwrap().find("A").unwrap().len(), 2);
}

#[test]
fn levels_keep_their_order_and_an_own_key_beats_a_merge() {
    check_levels("A: {level: [3, 0]}", &[3, 0]);
    check_levels("A: {level: 4, <<: *level_1}", &[4]);
}

#[test]
fn an_entry_without_level_stops_only_the_checker() {
    check_levels("A:", &[0, 1, 2]);
    let found = check(&tree(&["A:"]), &["error incomplete-entry"]);
    assert!(!stops_generator(&found[0]));
}

#[test]
fn nested_levels_are_flattened_without_repeats() {
    let entry = "A: {level: [*level_1, [0, 1]]}";
    check_levels(entry, &[1, 0]);
    check(&tree(&[entry]), &["warning unusual-level"]);
}

#[test]
fn what_the_generator_fails_on_is_an_error() {
    for entry in ["level_1", "{level: 1, tags: 3}", "{level: 1, disabled: amd_linux}"] {
        let found = check(&tree(&[&format!("A: {entry}")]), &["error wrong-shape"]);
        assert!(stops_generator(&found[0]));
    }
    check(&tree(&["A: {level: 1, requires: [imags]}"]), &["error unknown-feature"]);
}

#[test]
fn an_unknown_target_comes_with_a_remedy() {
    let entry = "A: {level: 1, disabled: [asan. amd_wsl]}";
    let found = check(&tree(&[entry]), &["warning unknown-target"]);
    assert_eq!(found[0].help(), Some("separate targets with commas: `asan, amd_wsl`"));
    check(&tree(&["A: {level: 1, disabled: [linux, windows_gfx1100, amdgcnspirv]}"]), &[]);
}

#[test]
fn a_ticket_is_a_known_project_a_dash_and_digits() {
    let entry = "A: {level: 1, disabled: {targets: [asan], reason: see REASON}}";
    check(&tree(&[&entry.replace("REASON", "SWDEV-7")]), &[]);
    for reason in ["swdev-7", "SWDEV-", "JIRA-7"] {
        check(&tree(&[&entry.replace("REASON", reason)]), &["warning skip-without-ticket"]);
    }
}

#[test]
fn the_comments_above_a_flat_list_are_its_reason() {
    let catalog = catalog(&["A:", "  # Hangs,", "  #  ROCM-3", "  disabled: [asan]"]);
    assert_eq!(catalog.tests().next().unwrap().disabled().reason(), Some("Hangs, ROCM-3"));
}
