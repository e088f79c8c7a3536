//! The accessors that report what they do not find.

use gfxspec_diagnostics::{Diagnostics, Source};
use yamldoc::{Dialect, Loader, Node};

use crate::fixed;

/// The findings of reading `text` with `read`.
fn read(text: &str, read: fn(Node<'_>, &mut Diagnostics)) -> Diagnostics {
    let source = Source::new("f", text);
    let checked = Loader::new(&source, Dialect::PyYaml).read(|root, out| {
        read(root, out);
        Some(())
    });
    checked.into_parts().1
}

fn list_under_k(root: Node<'_>, out: &mut Diagnostics) {
    root.get("k").expect("a key `k`").expect_list("`k`", out);
}

fn mapping_with_command(root: Node<'_>, out: &mut Diagnostics) {
    if let Some(map) = root.expect_map("a job", out) {
        map.require("command", "a job", root, out);
    }
}

#[test]
fn a_wrong_shape_is_named_with_the_way_to_the_right_one() {
    let found = read("k: 4", list_under_k);
    assert_eq!(found[0].message(), "`k` must be a list, but is the number `4`");
    assert_eq!(found[0].help(), Some("write `[4]`"));
    assert_eq!(read("k:4", mapping_with_command)[0].help(), Some("put a space after the `:`"));
    assert!(read("", mapping_with_command)[0].message().starts_with("the file is empty"));
}

#[test]
fn a_finding_behind_an_alias_has_both_places() {
    let found = read("a: &a 4\nk: *a\n", list_under_k);
    assert_eq!(found[0].span().line(), 1);
    assert_eq!(found[0].related()[0].span().text(), "*a");
}

#[test]
fn what_could_not_be_read_draws_no_second_finding() {
    assert_eq!(read("k: *gone", list_under_k).len(), 1);
    assert_eq!(read("<<: *gone", mapping_with_command).len(), 1);
}

#[test]
fn a_missing_key_is_mended_by_renaming_its_misspelling() {
    let text = "comand: x";
    assert_eq!(fixed(text, &read(text, mapping_with_command)).unwrap(), "command: x");
    assert_eq!(read("other: x", mapping_with_command)[0].help(), Some("add `command`"));
}

#[test]
fn a_top_level_key_that_holds_an_anchor_is_not_unknown() {
    let found = read("base: [&x 1]\njobs: []\nstray: 1\n", |root, out| {
        root.as_map().unwrap().warn_of_unknown_top_level_keys(&["jobs"], out);
    });
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].span().text(), "stray");
}

#[test]
fn a_value_whose_text_changes_is_quoted_as_its_file_allows() {
    fn as_python_text(root: Node<'_>, out: &mut Diagnostics) {
        let value = root.get("k").unwrap();
        value.warn_if_text_changes(&value.to_value().python_str(), out);
    }
    for (text, quoted) in [("k: 6.10", "k: '6.10'"), (r#"{"k": 6.10}"#, r#"{"k": "6.10"}"#)] {
        assert_eq!(fixed(text, &read(text, as_python_text)).unwrap(), quoted);
    }
    assert!(read("k: 6.1", as_python_text).is_empty());
}
