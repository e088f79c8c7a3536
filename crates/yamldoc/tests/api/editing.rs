//! The edits that change a document's form rather than one value.

use gfxspec_diagnostics::Edit;
use yamldoc::edit::{self, EditError};
use yamldoc::{Dialect, Entry, Value};

use crate::parse;

/// Asserts the text after `change` to the entry `a`.
#[track_caller]
fn check(text: &str, change: impl Fn(Entry<'_>) -> Result<Vec<Edit>, EditError>, expected: &str) {
    let document = parse(text, Dialect::PyYaml);
    let entry = document.root().as_map().and_then(|map| map.entry("a")).expect("a key `a`");
    let actual = match change(entry) {
        Ok(edits) => Edit::apply(text, &edits).expect("edits within the text"),
        Err(error) => error.to_string(),
    };
    assert_eq!(actual, expected);
}

fn wrap(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    Ok(vec![edit::wrap_in_merge(entry)?])
}

fn unwrap(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    Ok(edit::unwrap_merge(entry).into_iter().collect())
}

fn name_items(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    edit::name_items(entry.value().as_list().expect("a list"), &["x".into(), "on".into()])
}

fn insert_after_first(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    let first_key = entry.value().entries().next().map(Entry::key);
    let first = first_key.or(entry.value().items().next()).expect("a key or an item");
    Ok(vec![edit::insert_after(first, "k", &Value::Int(9))?])
}

fn add_comment(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    Ok(vec![edit::add_comment(entry, "two\nb: lines")?])
}

fn remove_comments(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    Ok(vec![edit::remove_comments(entry)?])
}

fn remove_first_and_third(entry: Entry<'_>) -> Result<Vec<Edit>, EditError> {
    edit::remove_items(entry.value().as_list().expect("a list"), &[0, 2]).into_iter().collect()
}

#[test]
fn a_merge_is_wrapped_in_its_siblings_indentation_and_unwrapped_to_the_same_bytes() {
    for (bare, wrapped) in [
        ("b: &b\n    k: 1\na: *b\n", "b: &b\n    k: 1\na:\n    <<: *b\n"),
        ("b: &b {}\na: *b # c\n", "b: &b {}\na:\n  <<: *b # c\n"),
        ("{b: &b {}, a: *b}", "{b: &b {}, a: {<<: *b}}"),
    ] {
        check(bare, wrap, wrapped);
        check(wrapped, unwrap, bare);
    }
}

#[test]
fn a_merge_stays_where_unwrapping_would_lose_something() {
    for text in ["a: {<<: {}, k: 1}", "a: &a {<<: {}}", "a: # why\n  <<: {}\n"] {
        check(text, unwrap, text);
    }
}

#[test]
fn items_get_names_in_the_style_of_their_list() {
    check("a: [1, 2]", name_items, "a: {x: 1, 'on': 2}");
    check("a:\n  - 1\n  - 2\n", name_items, "a:\n  x: 1\n  'on': 2\n");
    check("a: [1]", name_items, "f:1:4: there is no such key or item here");
}

#[test]
fn a_list_in_the_column_of_its_key_is_indented_when_named() {
    check("a:\n- p: 1\n  q: 2\n- 3\n", name_items, "a:\n  x:\n    p: 1\n    q: 2\n  'on': 3\n");
}

#[test]
fn an_entry_is_inserted_after_another_in_each_style() {
    check("a:\n  p: 1 # c\n  q: 2\n", insert_after_first, "a:\n  p: 1 # c\n  k: 9\n  q: 2\n");
    check("a:\n- p\n- q\n", insert_after_first, "a:\n- p\n- k: 9\n- q\n");
    check("a: {p: 1, q: 2}", insert_after_first, "a: {p: 1, k: 9, q: 2}");
    check("a: [p, q]", insert_after_first, "a: [p, {k: 9}, q]");
}

#[test]
fn a_new_comment_is_one_line_below_those_that_are_there() {
    check("  # old\r\n  a: 1\r\n", add_comment, "  # old\r\n  # two b: lines\r\n  a: 1\r\n");
    check("{a: 1}", add_comment, "f:1:2: this cannot be edited in place");
}

#[test]
fn only_the_comments_directly_above_a_key_are_removed() {
    check("# file\n\n# one\n# two\na: 1\n", remove_comments, "# file\n\na: 1\n");
}

#[test]
fn items_that_are_no_neighbours_are_removed_together() {
    check("a: [1, 2, 3]", remove_first_and_third, "a: [2]");
    check("a: [1, 2]", remove_first_and_third, "f:1:4: there is no such key or item here");
}
