//! The findings of a workflow's `strategy.matrix`.

use crate::{check, workflow};

#[track_caller]
fn check_refused(matrix: &str, word: &str) {
    let found = check(&workflow(matrix), &["error bad-matrix"]);
    assert!(found[0].message().contains(word), "{found}");
}

#[test]
fn a_vector_is_a_list_with_a_value() {
    check_refused("{os: []}", "`os`");
    check_refused("{os: linux}", "`os`");
}

#[test]
fn a_matrix_needs_a_vector_or_an_entry_of_include() {
    check_refused("{include: []}", "neither");
    check_refused("[a]", "mapping");
    check(&workflow("{include: [{os: a}]}"), &[]);
}

#[test]
fn include_and_exclude_are_lists_of_mappings_with_a_key() {
    check_refused("{os: [a], include: {os: b}}", "`include`");
    check_refused("{os: [a], exclude: [{}]}", "`exclude`");
}

#[test]
fn exclude_names_only_vectors() {
    check_refused("{os: [a], include: [{cc: b}], exclude: [{cc: b}]}", "`cc`");
    check(&workflow("{os: [a, b], exclude: [{OS: b}]}"), &[]);
}

#[test]
fn keys_that_differ_only_in_case_are_refused_at_any_depth() {
    check_refused("{os: [a], OS: [b]}", "`OS`");
    check_refused("{os: [{id: 1, id: 2}]}", "`id`");
}

#[test]
fn the_limit_counts_jobs_after_exclude_and_include() {
    let four = "[1, 2, 3, 4]";
    let vectors = format!("a: {four}, b: {four}, c: {four}, d: {four}");
    check(&workflow(&format!("{{{vectors}}}")), &[]);
    check_refused(&format!("{{{vectors}, include: [{{a: 5}}]}}"), "256");
    check(&workflow(&format!("{{{vectors}, e: [1, 2], exclude: [{{e: 2}}]}}")), &[]);
}

#[test]
fn what_an_expression_decides_is_left_alone() {
    check(&workflow("${{ anything() }}"), &[]);
    check(&workflow("{os: '${{ a.b }}', exclude: [{os: a}]}"), &[]);
    check(&workflow("{'${{ a.b }}': [1], exclude: [{os: a}]}"), &[]);
}

#[test]
fn a_misspelt_key_of_strategy_draws_a_warning() {
    check("jobs:\n  test:\n    strategy: {matrx: {a: [1]}}\n", &["warning unknown-key"]);
}

#[test]
fn a_huge_product_is_refused_for_its_jobs_as_soon_as_they_are_too_many() {
    let vectors: String = (0..40).map(|number| format!("v{number}: [1, 2], ")).collect();
    check_refused(&format!("{{{vectors}}}"), "256");
}

#[test]
fn a_search_that_would_not_end_soon_is_given_up() {
    // Each value of `a` leaves another entry in play, so no dead end is met twice.
    let values: String = (0..500).map(|number| format!("{number}, ")).collect();
    let exclude: String = (0..500).map(|number| format!("{{a: {number}, b: 1}}, ")).collect();
    let matrix = format!("{{a: [{values}], b: [{}], exclude: [{exclude}]}}", "1, ".repeat(2001));
    check(&workflow(&matrix), &["error limit-exceeded"]);
}
