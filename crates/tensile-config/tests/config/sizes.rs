//! `ProblemSizes`, and what the sizes cost.

use crate::Version::*;
use crate::{Version, check, config, first_group, forking, with_globals};

const REFUSED: &[&str] = &["error[bad-size]"];

fn sized(items: &str) -> String {
    config("DataType: s", &format!("BenchmarkFinalParameters: [ProblemSizes: [{items}]]"))
}

/// One number of each size: M, N, K, ldd, ldc, lda or ldb.
fn column(text: &str, position: usize) -> Vec<i64> {
    first_group(Classic, text).sizes().iter().map(|size| size.numbers()[position]).collect()
}

fn only_size(items: &str) -> Vec<i64> {
    let size = first_group(Classic, &sized(items)).sizes().get(0).expect("a size");
    size.numbers().to_vec()
}

#[test]
fn without_the_section_there_are_four_square_sizes() {
    for version in Version::ALL {
        assert_eq!(first_group(version, &forking("DepthU: [8]")).sizes().len(), 4);
    }
    assert_eq!(column(&forking("DepthU: [8]"), 2), [64, 128, 256, 448]);
}

#[test]
fn a_range_item_has_one_to_four_numbers() {
    assert_eq!(column(&sized("Range: [[5]]"), 0), [5]);
    assert_eq!(column(&sized("Range: [[5, 16]]"), 0), [5, 10, 15]);
    assert_eq!(column(&sized("Range: [[5, 2, 9]]"), 0), [5, 7, 9]);
    assert_eq!(column(&sized("Range: [[5, 2, 3, 20]]"), 0), [5, 7, 12, 20]);
    check(Classic, &sized("Range: [[]]"), REFUSED);
    check(Classic, &sized("Range: [[1, 2, 3, 4, 5]]"), REFUSED);
}

#[test]
fn a_range_that_never_ends_is_refused() {
    check(Classic, &sized("Range: [[0, 64]]"), REFUSED);
    check(Classic, &sized("Range: [[8, 0, 64]]"), REFUSED);
}

#[test]
fn the_first_item_of_a_range_turns_fastest() {
    let text = sized("Range: [[1, 2], [10, 20], 1]");
    assert_eq!(column(&text, 0), [1, 2, 1, 2]);
    assert_eq!(column(&text, 2), [10, 10, 20, 20]);
}

#[test]
fn a_bare_number_must_be_below_the_count_of_lists_before_it() {
    check(Classic, &sized("Range: [[8], 0, 0]"), &[]);
    check(Classic, &sized("Range: [[8], 0, 1]"), REFUSED);
}

#[test]
fn a_backward_item_gives_its_start_and_carries_on_every_turn() {
    let text = sized("Range: [[9, 1, 4], [1, 3], 0]");
    check(Classic, &text, &["warning[backward-range]"]);
    assert_eq!(column(&text, 0), [9, 9, 9]);
    assert_eq!(column(&text, 1), [1, 2, 3]);
}

#[test]
fn a_leading_dimension_is_raised_to_its_minimum() {
    assert_eq!(only_size("Exact: [3, 5, 7]"), [3, 5, 7, 3, 3, 3, 5]);
    assert_eq!(only_size("Exact: [3, 5, 7, 9, 1, 9, 1]"), [3, 5, 7, 9, 3, 9, 5]);
}

#[test]
fn a_stride_replaces_a_leading_dimension_with_no_minimum() {
    let exact = "Exact: {sizes: [3, 5, 7], stridesA: [1, 2], stridesB: [1, -1]}";
    assert_eq!(only_size(exact), [3, 5, 7, 3, 3, 2, 5]);
}

#[test]
fn malformed_sizes_are_refused() {
    for items in [
        "Exact: [1, 2]",
        "Exact: [1, 2, 3, 4]",
        "Exact: [1, -1, 3]",
        "Exact: {sizes: [1, 2, 3], colour: 1}",
        "Exactly: [1, 2, 3]",
        "MinStride: [1, 2, 3], MinStride: [1, 2, 3]",
    ] {
        check(Classic, &sized(items), REFUSED);
    }
}

#[test]
fn lite_has_no_pads() {
    let text = sized("Exact: {sizes: [1, 2, 3], padStartA: []}");
    check(Classic, &text, &[]);
    check(Lite2024, &text, REFUSED);
}

#[test]
fn ranges_come_before_exact_sizes_unless_all_are_sorted() {
    let text = sized("Exact: [1, 1, 1], Range: [[2, 4]], Exact: [1, 1, 1]");
    assert_eq!(column(&text, 0), [2, 4, 1, 1]);
    assert_eq!(column(&with_globals("SortProblems: True", &text), 0), [1, 1, 2, 4]);
}

#[test]
fn c_equal_d_needs_equal_leading_dimensions() {
    let unequal = sized("Exact: [3, 5, 7, 8, 9, 3, 5]");
    check(Classic, &unequal, &[]);
    check(Classic, &with_globals("CEqualD: True", &unequal), REFUSED);
}

#[test]
fn no_sizes_is_a_warning_and_an_empty_section_an_error() {
    check(Classic, &sized(""), &["warning[no-sizes]"]);
    let empty = config("DataType: s", "BenchmarkFinalParameters: []");
    check(Classic, &empty, &["error[missing-key]"]);
    check(Legacy, &empty, &[]);
}

#[test]
fn work_is_summed_over_sizes_and_memory_is_that_of_the_largest() {
    let group = first_group(Classic, &sized("Range: [[2, 4], 0, [10]]"));
    assert_eq!(group.flop(), 2.0 * (2.0 * 2.0 + 4.0 * 4.0) * 10.0);
    let footprint = group.footprint().expect("a size");
    assert_eq!(footprint.size.dimensions(), [4, 4, 10]);
    assert_eq!(footprint.bytes, 4 * (16 + 16 + 40 + 40));
}
