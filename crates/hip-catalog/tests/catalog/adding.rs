//! Entries for the tests that only the sources have, and telling a rename.

use hip_catalog::diff::Diff;
use hip_catalog::{Files, edit};
use test_support::Folder;

const DEFINITIONS: &str = "# file: definitions.yaml
definitions:
  tagged: &tagged {level: [1], tags: [multigpu]}
  one: &one {level: [1]}
  two: &two {level: [2]}
";

/// Asserts the group's text after the fix. Each of `sources` is a file's tests.
#[track_caller]
fn check(group: &str, sources: &[&str], expected: &str) {
    let folder = Folder::with_files(&format!(
        "{DEFINITIONS}# file: unit/other.yaml\nother: {{Far: *two}}\n"
    ));
    folder.write("unit/memory.yaml", group);
    for (number, names) in sources.iter().enumerate() {
        let lines: String =
            names.split(' ').map(|name| format!("HIP_TEST_CASE({name}) {{}}\n")).collect();
        folder.write(format!("unit/memory/{number}.cc"), lines);
    }
    let added = edit::add_missing(&Files::find(folder.path()).unwrap(), folder.path()).unwrap();
    assert_eq!(added.changes.first().map_or(group, |change| &change.text), expected);
}

#[test]
fn an_entry_goes_beside_its_neighbours_in_the_source_or_else_at_the_end() {
    check(
        "memory:\n  # first\n  A: *two  # a\n  # about B\n  B: *two",
        &["N0 A N1 N2", "N3 N3", "B"],
        "memory:\n  N0: *two\n  # first\n  A: *two  # a\n  N1: *two\n  N2: *two\n  # about B\n  B: *two\n  N3: *two",
    );
    check("memory:\r\n  A: *two\r\n", &["A N"], "memory:\r\n  A: *two\r\n  N: *two\r\n");
    check("memory: {A: *two}\n", &["A N"], "memory: {A: *two, N: *two}\n");
}

#[test]
fn it_takes_the_most_usual_level_and_none_of_the_tags() {
    let group = "memory:\n  A: *two\n  B: *tagged\n  C: *tagged\n";
    check(group, &["N"], &format!("{group}  N: *one\n"));
    let without_anchor = "memory:\n  A: {level: 4}\n";
    check(without_anchor, &["N"], &format!("{without_anchor}  N:\n    level: 4\n"));
}

#[test]
fn an_empty_group_takes_the_catalogs_level() {
    for empty in ["memory:\n", "memory: {}\n"] {
        check(empty, &["N M"], "memory:\n  N: *two\n  M: *two\n");
    }
}

#[test]
fn a_test_whose_entry_is_in_another_group_gets_no_second() {
    check("memory:\n  A: *two\n", &["A Far"], "memory:\n  A: *two\n");
}

/// Each of the names is an entry at level 1, unless it says more.
#[track_caller]
fn check_rename(old: &[&str], new: &[&str], is_renamed: bool) {
    let catalog = |names: &[&str]| {
        let full = |name: &&str| {
            if name.contains(':') { (*name).to_owned() } else { format!("{name}: *level_1") }
        };
        let entries: Vec<String> = names.iter().map(full).collect();
        crate::catalog(&entries.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let old = catalog(old);
    let new = catalog(new);
    assert_eq!(Diff::between(&old, &new).renamed.len(), usize::from(is_renamed));
}

#[test]
fn a_rename_keeps_the_entry_and_much_of_the_name_or_a_reason() {
    check_rename(&["Unit_hipFree_Basic", "K"], &["Unit_hipFree_Simple", "K"], true);
    check_rename(&["Unit_hipFree_Basic", "K"], &["K", "Unit_hipFree_Positive_Basic"], true);
    check_rename(&["Unit_hipFree_Basic", "K"], &["K", "Unit_hipFree_Simple"], false);
    check_rename(&["Unit_hipFree_Basic"], &["Unit_hipMemset_Large"], false);
    check_rename(&["Unit_hipFree_Basic"], &["Unit_hipFree_Basics: {level: [2]}"], false);
    let skip = "{level: [1], disabled: {targets: [asan], reason: ROCM-1}}";
    check_rename(&[&format!("Old: {skip}")], &[&format!("New: {skip}")], true);
}
