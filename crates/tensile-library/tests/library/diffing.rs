//! What counts as a difference.

use tensile_library::diff::between;

use crate::{Text, text};

/// Each row as its change, its M, and the parameters that differ.
#[track_caller]
fn check(old: &Text, new: &Text, expected: &[&str]) {
    let diff = between(Some(&old.read()), Some(&new.read()));
    assert_eq!(diff.is_none(), expected.is_empty(), "{diff:?}");
    let mut rows = Vec::new();
    for row in diff.into_iter().flat_map(|diff| diff.sizes) {
        let parameters = row.parameters.iter().map(|(key, [was, is])| format!(" {key} {was}>{is}"));
        rows.push(format!("{} {}{}", row.change, row.size[0], parameters.collect::<String>()));
    }
    assert_eq!(rows, expected);
}

fn one(solution: &str) -> Text {
    text(&[solution], &["1, 1, 1, 1: 0, 5"])
}

#[test]
fn rows_come_in_the_new_order_and_then_the_removed() {
    let old = text(&["DepthU: 16"], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 5", "3, 1, 1, 1: 0, 5"]);
    let new = text(
        &["DepthU: 32", "DepthU: 16"],
        &["4, 1, 1, 1: 1, 5", "3, 1, 1, 1: 1, 6", "2, 1, 1, 1: 0, 5"],
    );
    check(&old, &new, &["added 4", "retimed 3", "repointed 2 DepthU 16>32", "removed 1"]);
}

#[test]
fn names_numbers_and_written_defaults_are_no_difference() {
    check(&one("SolutionNameMin: a"), &one("SolutionNameMin: b; InnerUnroll: 1"), &[]);
    check(&one("SourceSwap: true"), &one("SourceSwap: 1"), &[]);
    check(&one("SolutionNameMin: a"), &one("InnerUnroll: 2"), &["repointed 1 InnerUnroll 1>2"]);
}

#[test]
fn nor_are_the_details_of_an_idle_stagger() {
    check(&one("StaggerU: 0; StaggerUStride: 0"), &one("StaggerU: 0; StaggerUStride: 256"), &[]);
}

#[test]
fn nor_is_a_key_that_only_one_file_knows() {
    check(&one("DepthU: 16"), &one("DepthU: 16; LSCA: 64"), &[]);
    check(&one("LSCA: 32"), &one("LSCA: 64"), &["repointed 1 LSCA 32>64"]);
}

#[test]
fn a_change_of_the_header_alone_is_one() {
    let diff =
        between(Some(&one("A: 1").read()), Some(&one("A: 1").of_type("GridBased").read())).unwrap();
    assert_eq!(diff.header["library"], ["Equality".into(), "GridBased".into()]);
    assert!(diff.sizes.is_empty());
}

#[test]
fn a_file_comes_and_goes_with_all_that_it_has() {
    let diff = between(Some(&one("A: 1").read()), None).unwrap();
    assert_eq!(
        (diff.solutions_removed, diff.sizes.len(), diff.sizes[0].new.is_none()),
        (1, 1, true)
    );
}
