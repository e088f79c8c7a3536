//! Choosing among CTest's own tests.

use hip_catalog::ctest::TestList;
use hip_catalog::{Source, Test};
use proptest::prelude::*;
use serde_json::json;

use crate::catalog;

fn parse(text: &str) -> Result<TestList, String> {
    TestList::parse(&Source::new("tests.json", text)).map_err(|error| error.to_string())
}

fn list_of(names: &[&str]) -> TestList {
    let tests: Vec<_> = names.iter().map(|name| json!({"name": name, "properties": []})).collect();
    parse(&json!({"kind": "ctestInfo", "tests": tests}).to_string()).expect("a list")
}

/// Asserts the line for `ctest -I` that chooses the entries `A` and `B` among `names`.
#[track_caller]
fn check(names: &[&str], expected: &str) {
    let catalog = catalog(&["A: *level_1", "B: *level_1"]);
    let tests: Vec<&Test> = catalog.tests().collect();
    assert_eq!(list_of(names).choose(&tests).numbers(), expected);
}

#[track_caller]
fn check_refused(text: &str, place: &str, fault: &str) {
    let message = parse(text).expect_err("a refusal");
    assert!(message.starts_with(place) && message.contains(fault), "{message}");
}

#[test]
fn a_name_is_chosen_whole_or_with_any_type() {
    check(&["B", "A_2", "A - int", "a", "A - N<2 - 1>", "A -", "C - A"], "0,0,0,1,3,5");
}

#[test]
fn a_name_that_two_binaries_have_is_chosen_twice() {
    check(&["A", "C", "A"], "0,0,0,1,3");
}

#[test]
fn no_test_is_the_number_after_the_last() {
    check(&["C", "D"], "0,0,0,3");
    check(&[], "0,0,0,1");
}

#[test]
fn tests_without_an_entry_are_named() {
    let list = list_of(&["A - int", "C - int"]);
    assert_eq!(list.without_entry(&catalog(&["A: *level_1"])), ["C - int"]);
}

#[test]
fn a_mark_line_ends_and_a_scripts_messages_change_nothing() {
    for before in ["", "\u{feff}", "-- Discovering tests\r\n"] {
        let list = parse(&format!("{before}{{\r\n\"tests\": [{{\"name\": \"A\"}}]}}")).unwrap();
        assert_eq!(list.names(), ["A"]);
    }
}

#[test]
fn another_text_is_refused_at_its_line() {
    check_refused("", "tests.json:1:", "empty");
    check_refused("Test project /build\n  Test #1: A\n", "tests.json:1:", "no JSON");
    check_refused("{\"version\": 3}", "tests.json:1:", "`tests`");
    check_refused("-- Hello\n{\"tests\": [\n{}]}", "tests.json:3:", "`name`");
    check_refused("{\"tests\": [\n{\"name\": \"A\"}", "tests.json:2:", "cut short");
}

proptest! {
    #![proptest_config(test_support::seeded(64))]

    #[test]
    fn numbers_and_names_choose_the_same(names in prop::collection::vec("[AB]( - [a-c]|_x)?", 0..12)) {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let catalog = catalog(&["A: *level_1"]);
        let list = list_of(&names);
        let choice = list.choose(&catalog.find("A").unwrap());
        let mut by_number = Vec::new();
        for number in choice.numbers().split(',').skip(3) {
            by_number.extend(names.get(number.parse::<usize>().unwrap() - 1).copied());
        }
        prop_assert_eq!(by_number, choice.names());
    }
}
