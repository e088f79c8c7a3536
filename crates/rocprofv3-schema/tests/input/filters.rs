//! Kernel filters under the library's own regex engine.

use proptest::prelude::*;
use rocprofv3_schema::{Diagnostics, Format, Input, Job};

use crate::{NEW, parse};

fn findings(pattern: &str) -> Diagnostics {
    let job = Job::new(NEW).with_counters(["SQ_WAVES"]).with("kernel_include_regex", pattern);
    let text = Input::new(NEW, [job]).write(Format::Json);
    let (_, found) = parse(NEW, "in.json", &text).into_parts();
    found
}

/// Each warning must hold the text of `expected` that is in its place.
#[track_caller]
fn check(pattern: &str, expected: &[&str]) {
    let found = findings(pattern);
    assert_eq!(found.len(), expected.len(), "{pattern}: {found}");
    for (finding, text) in found.iter().zip(expected) {
        assert_eq!(finding.rule().id(), "misread-filter");
        assert!(finding.message().contains(text), "{finding}");
    }
}

#[test]
fn special_groups_start_with_a_literal() {
    check("(?!c)(?:a|b)(?=d)", &["`(?!`", "`(?:`", "`(?=`"]);
    check(r"\(?:[(?!]", &[]);
}

#[test]
fn an_unknown_escape_is_its_letter_and_is_told_once() {
    check(r"\bfft\b", &[r"`\b` for a plain `b`"]);
    check(r"(a)\1[\x41]", &[r"`\1`", r"`\x`"]);
    check(r"\d\W\s\t\.\\b[\w\]]", &[]);
}

#[test]
fn classes_have_no_names_and_no_capital_s() {
    check("[_[:alpha:]]", &["`[:alpha:]`"]);
    check(r"[\S]", &[r"`\S` inside"]);
    check(r"\S[:a:]", &[]);
}

#[test]
fn a_group_that_ends_in_a_greedy_dot_keeps_the_rest() {
    for pattern in ["(a.*)b", "(a.+|c)b", "(.*|a)b", "((a.*)|c)b", "(a(.*))b", "(a.*)?b"] {
        check(pattern, &["keep the rest"]);
    }
    for pattern in ["(.+)b", "b(a.*)", "(a.*)|b", r"(a\.*)b", "(a.*c)b"] {
        check(pattern, &[]);
    }
}

#[test]
fn a_shorter_alternative_hides_a_later_one_that_it_starts() {
    check("(fft|fft2)_r", &["`fft2` is lost to `fft`"]);
    check(r"^(x(fft|dft|fft\d+))$", &[r"`fft\d+` is lost to `fft`"]);
    check("a(|b)c", &["`b` is lost to the empty one"]);
    for pattern in ["(fft2|fft)_r", "(fft|fft2)", "fft|fft2_r", "(a|a)b"] {
        check(pattern, &[]);
    }
}

#[test]
fn a_group_is_harmless_where_what_follows_matches_all_the_same() {
    for pattern in ["^(a.*)$", "(a.*).*", ".*(a|ab).*", "(a|ab).*c", "(a|ab)c?"] {
        check(pattern, &[]);
    }
}

#[test]
fn an_error_says_what_this_engine_does() {
    assert!(findings("*fft")[0].message().contains("takes for a character"));
    assert!(findings("(fft")[0].message().contains("refuses"));
}

#[test]
fn very_deep_groups_are_not_followed() {
    check(&format!("{}a{}", "(".repeat(50_000), ")".repeat(50_000)), &[]);
}

proptest! {
    #![proptest_config(test_support::seeded(200))]

    #[test]
    fn every_finding_of_any_text_names_the_key(pattern in r"[ab.*+?|(){}\[\]\\:$^é1,]{1,12}") {
        for finding in &findings(&pattern) {
            prop_assert!(finding.message().contains("kernel_include_regex"));
        }
    }
}
