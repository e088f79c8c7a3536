//! Selecting, summing up and comparing.

use gfxspec_words::joined;
use hip_catalog::diff::Diff;
use hip_catalog::report::Summary;
use hip_catalog::{Catalog, Filter, Machine, Platform, Shard, Test, Verdict};
use serde_json::json;

use crate::catalog;

fn four_tests() -> Catalog {
    catalog(&[
        "A: {level: 0, disabled: [amd_linux]}",
        "B: {level: 1, unsupported: {targets: [windows], reason: ROCM-2}}",
        "C: {level: 2, disabled: [linux_gfx942]}",
        "D: {level: 2, requires: [images]}",
    ])
}

#[track_caller]
fn check(filter: &Filter, expected: &[&str]) {
    let catalog = four_tests();
    let names: Vec<&str> = filter.select(&catalog).into_iter().map(Test::name).collect();
    assert_eq!(names, expected);
}

#[track_caller]
fn check_skipped(machine: Machine, expected: &[&str]) {
    let mut filter = Filter::default();
    filter.disabled_on = Some(machine);
    check(&filter, expected);
}

#[test]
fn a_platform_has_the_skips_of_the_words_that_cover_it() {
    check_skipped(Machine::new(Platform::AmdWsl), &["A"]);
    check_skipped(Machine::new(Platform::NvidiaWindows), &["B"]);
    check_skipped(Machine::new(Platform::NvidiaLinux), &[]);
}

#[test]
fn a_gpu_and_a_lacking_feature_add_skips() {
    let machine = Machine::new(Platform::AmdLinux).with_arch("mi300x").lacking("images");
    check_skipped(machine, &["A", "C", "D"]);
}

#[test]
fn generated_tags_select_too_but_only_whole() {
    let mut filter = Filter::default();
    filter.tags = vec!["standard".to_owned(), "exclude_windows".to_owned()];
    check(&filter, &["B"]);
    filter.tags = vec!["mem".to_owned()];
    check(&filter, &[]);
}

#[test]
fn a_group_is_matched_whole_and_a_name_anywhere() {
    let mut filter = Filter::default();
    filter.groups = vec!["memory".to_owned()];
    filter.name = "[BC]".parse().ok();
    check(&filter, &["B", "C"]);
    filter.groups = vec!["mem".to_owned()];
    check(&filter, &[]);
}

#[test]
fn a_shard_counts_what_the_other_filters_leave() {
    let mut filter = Filter::default();
    filter.levels = vec![1, 2];
    filter.shard = "1/2".parse().ok();
    check(&filter, &["B", "D"]);
    for text in ["0/2", "3/2", "2", "1/0"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn a_summary_counts_skips_by_platform_and_ticket() {
    let summary = json!(Summary::of(&four_tests()));
    assert_eq!(summary["skipped"], 3);
    assert_eq!(summary["platforms"]["amd_wsl"], 1);
    assert_eq!(summary["targets"]["windows"], json!({"disabled": 0, "unsupported": 1}));
    assert_eq!(summary["tickets"], json!({"ROCM-2": ["B"]}));
    assert_eq!(summary["without_ticket"], json!(["A", "C"]));
}

#[test]
fn a_diff_compares_skips_by_their_effect() {
    let old = catalog(&["A: {level: [0, 1], disabled: [windows]}"]);
    let same = catalog(&["A: {level: [1, 0], unsupported: [amd_windows, nvidia_windows]}"]);
    assert!(Diff::between(&old, &same).is_empty());

    let new = catalog(&["A: {level: [0, 1], disabled: [amd_windows]}"]);
    let enabled = json!(Diff::between(&old, &new).enabled);
    assert_eq!(enabled, json!({"nvidia_windows": [{"test": "A", "reason": null}]}));
}

/// Asserts the targets on which a test is newly skipped and enabled, once its `disabled` changes.
#[track_caller]
fn check_skip_change(old: &str, new: &str, skipped: &str, enabled: &str) {
    let old = catalog(&[&format!("A: {{level: 1, disabled: [{old}]}}")]);
    let new = catalog(&[&format!("A: {{level: 1, disabled: [{new}]}}")]);
    let diff = Diff::between(&old, &new);
    assert_eq!(joined(diff.skipped.keys(), " "), skipped);
    assert_eq!(joined(diff.enabled.keys(), " "), enabled);
}

#[test]
fn a_widened_skip_enables_nothing() {
    check_skip_change("gfx942", "amd_linux", "amd_linux", "");
    check_skip_change("linux_gfx942", "gfx942", "", "");
    check_skip_change("windows_gfx1100", "amd_windows", "amd_windows", "");
    check_skip_change("nvidia", "nvidia_linux", "nvidia_linux", "");
    let everywhere = "amd_linux amd_windows nvidia_linux nvidia_windows";
    check_skip_change("asan", "amd_linux, linux, windows", everywhere, "");
}

#[test]
fn a_narrowed_skip_skips_nothing_anew_and_a_moved_one_does_both() {
    check_skip_change("amd_linux", "gfx942", "", "amd_linux");
    check_skip_change("gfx1100", "amd_windows", "amd_windows", "gfx1100");
}

/// `expected` is why the test is skipped, or else its exceptions.
#[track_caller]
fn check_verdict(skips: &str, platform: Platform, expected: &[&str]) {
    let catalog = catalog(&[&format!("A: {{level: 1, {skips}}}")]);
    let actual = match catalog.tests().next().unwrap().verdict(platform) {
        Verdict::Skipped(cause) => vec![cause.to_string()],
        Verdict::Runs(exceptions) => exceptions.iter().map(ToString::to_string).collect(),
    };
    assert_eq!(actual, expected);
}

#[test]
fn a_verdict_names_the_skip_or_the_machines_that_are_excepted() {
    check_verdict("disabled: [windows]", Platform::AmdWindows, &["disabled on windows"]);
    let skips = "disabled: [asan], requires: [images]";
    check_verdict(skips, Platform::NvidiaLinux, &["with asan", "without images"]);
}

#[test]
fn only_builds_for_amd_under_linux_know_their_gpu() {
    let skips = "disabled: [gfx942, linux_gfx90a, windows_gfx1100]";
    check_verdict(skips, Platform::AmdWsl, &["on gfx942", "on gfx90a"]);
    check_verdict(skips, Platform::AmdWindows, &[]);
}

#[test]
fn a_feature_is_a_slip_only_if_it_is_like_a_declared_one() {
    let catalog = catalog(&[]);
    assert_eq!(catalog.feature_meant_by("imaegs"), Some("images"));
    assert_eq!(catalog.feature_meant_by("images"), None);
    assert_eq!(catalog.feature_meant_by("peer_access"), None);
}

#[test]
fn any_one_change_makes_a_diff() {
    let plain = "A: {level: 1}";
    for changed in [
        &[plain, "B: {level: 1}"][..],
        &["A: {level: 2}"],
        &["A: {level: 1, tags: [x]}"],
        &["A: {level: 1, requires: [images]}"],
        &["A: {level: 1, disabled: [asan]}"],
    ] {
        let old = catalog(&[plain]);
        let new = catalog(changed);
        assert!(!Diff::between(&old, &new).is_empty(), "{changed:?}");
        assert!(!Diff::between(&new, &old).is_empty(), "{changed:?}");
    }
}

#[test]
fn a_test_that_moved_is_neither_added_nor_removed() {
    let old = catalog(&["A: {level: 1}"]);
    let moved = crate::tree(&[]) + "# file: stress.yaml\nstress: {A: {level: 1}}\n";
    let new = crate::load(&moved).into_result().unwrap();
    let diff = Diff::between(&old, &new);
    assert_eq!(json!(diff.groups), json!([{"test": "A", "old": "memory", "new": "stress"}]));
    assert!(diff.added.is_empty() && diff.removed.is_empty() && !diff.is_empty());
}
