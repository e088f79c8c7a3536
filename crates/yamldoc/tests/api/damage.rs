//! Text that was pasted, or holds characters that only look like YAML's.

use gfxspec_diagnostics::{Diagnostics, Source};

use crate::{findings, fixed};

/// Asserts that the only finding about pasting is on `line`, and has `words` in it.
#[track_caller]
fn check_pasted(text: &str, line: usize, words: &str) {
    let mut found = Diagnostics::new();
    yamldoc::explain_damage(&Source::new("f", text), &mut found);
    let finding = &found[0];
    assert_eq!(finding.span().line(), line);
    assert!(finding.message().contains(words), "{finding}");
}

#[track_caller]
fn check_mended(text: &str, expected: &str) {
    assert_eq!(fixed(text, &findings(text)).expect("a fix"), expected);
}

#[test]
fn each_mark_of_a_web_page_is_named() {
    check_pasted("\n<!DOCTYPE html>\n", 2, "a web page, not the file");
    check_pasted("a: 1\n```\n", 2, "Markdown fence");
    check_pasted("| a: |\n|   b: 1 |\n", 1, "`|` stands");
    check_pasted("a: | b: 1 | c: 2\n", 1, "`|` stands");
    check_pasted("7 a:\n8   b: 1\n9   c: 2\n", 1, "their numbers");
    check_pasted("Copy code\na:\n  b: 1\n", 1, "other text stands above");
    check_pasted("a:\nb: 1\nc: 2\n", 2, "indentation is lost");
}

#[test]
fn ordinary_yaml_does_not_look_pasted() {
    for text in ["a: |\n  x\nb: |\n  y\n", "a:\nb: 1\n", "a:\n- 1\n- 2\n", "a: 1\nb: 2\nc: 3\n", ""]
    {
        assert!(!yamldoc::is_damaged(&Source::new("f", text)), "{text}");
    }
}

#[test]
fn lookalikes_are_replaced_by_what_was_meant() {
    check_mended("a: “x”\n", "a: \"x\"\n");
    check_mended("a: −1\n", "a: -1\n");
    check_mended("a: [1，2]\n", "a: [1,2]\n");
    check_mended("a\u{200b}: 1\nb:\u{a0}2\n", "a: 1\nb: 2\n");
}

#[test]
fn lookalikes_in_prose_quotes_and_comments_are_left_alone() {
    for text in ["a: it’s 8\u{a0}GB — or so\n", "a: '“x”'\n", "a: 1 # “x”\n", "a: “x” and more\n"]
    {
        assert_eq!(findings(text).to_string(), "");
    }
}
