//! Syntax, anchors and merges as PyYAML has them.

use gfxspec_diagnostics::Source;
use yamldoc::{Dialect, Loader};

use crate::{check, check_in, findings, fixed, parse};

#[test]
fn a_comment_needs_a_space_only_after_a_plain_scalar() {
    check("k: [4]#8", "{'k': [4]}");
    check("k: 'x'#8", "{'k': 'x'}");
    check("k: 4#8", "{'k': '4#8'}");
}

#[test]
fn a_flow_collection_goes_on_at_any_indentation() {
    check("a:\n  b: [1,\n2, ]\n", "{'a': {'b': [1, 2]}}");
}

#[test]
fn a_missing_blank_or_comma_makes_one_string() {
    check("DepthU:[8]", "DepthU:[8]");
    check("[4 8, 16]", "['4 8', 16]");
    check("[gfx942:xnack+]", "['gfx942:xnack+']");
}

#[test]
fn broken_syntax_is_an_error() {
    for text in ["[4,,8]", "[[4] [8]]", "x: y: z", "\"\\q\"", "k: %x", "k: `x`", "k: &v1.2 x"] {
        check(text, "syntax-error");
    }
}

#[test]
fn a_file_without_content_is_null() {
    check("", "None");
    check("# nothing\n", "None");
}

#[test]
fn line_breaks_in_a_value_become_line_feeds() {
    check("\u{feff}- |\r\n  a\r\n  b\r\n", r"['a\nb\n']");
}

#[test]
fn an_alias_of_a_list_nests() {
    check("[&x [1], [*x, 2]]", "[[1], [[1], 2]]");
}

#[test]
fn an_alias_must_follow_the_end_of_its_anchor() {
    check("[*x, &x 1]", "unknown-alias");
    check("&x [*x]", "unknown-alias");
}

#[test]
fn only_pyyaml_refuses_an_anchor_that_is_defined_again() {
    check("[&x 1, &x 2, *x]", "duplicate-anchor");
    check_in(Dialect::Yq, "[&x 1, &x 2, *x]", "[1, 2, 2]");
}

#[test]
fn keys_are_typed_before_they_are_compared() {
    check("{32: a, 0x20: b, '32': c}", "{32: 'b', '32': 'c'}");
}

#[test]
fn a_later_merge_beats_an_earlier_one_and_nothing_merges_deeply() {
    check("{<<: {k: 1}, <<: {k: 2}}", "{'k': 2}");
    check("{<<: [{k: 1}, {k: 2}]}", "{'k': 1}");
    check("{k: {b: 2}, <<: {k: {a: 1}}}", "{'k': {'b': 2}}");
}

#[test]
fn a_merge_takes_only_mappings() {
    check("{<<: [], <<: {}}", "{}");
    for text in ["<<:", "<<: 1", "<<: [{}, 1]"] {
        check(text, "bad-merge");
    }
}

#[test]
fn the_merge_key_is_ordinary_in_quotes_and_for_github() {
    check("'<<': {k: 1}", "{'<<': {'k': 1}}");
    check_in(Dialect::GitHub, "<<: {k: 1}", "{'<<': {'k': 1}}");
}

#[test]
fn for_yq_a_merge_overrides_the_keys_above_it() {
    check_in(Dialect::Yq, "{a: 1, <<: {a: 2, b: 2}, b: 3}", "{'a': 2, 'b': 3}");
}

#[test]
fn a_mapping_is_incomplete_if_what_it_merges_is() {
    let source = Source::new("f", "a: &a {<<: *gone}\nb: {<<: *a}\nc: {}\n");
    let checked = Loader::new(&source, Dialect::PyYaml).parse();
    let root = checked.model().unwrap().root();
    assert!(!root.get("b").unwrap().as_map().unwrap().is_complete());
    assert!(root.get("c").unwrap().as_map().unwrap().is_complete());
}

#[test]
fn an_anchor_of_the_prelude_cannot_be_defined_again() {
    let prelude = Source::new("defs", "a: &x 1\n");
    let source = Source::new("f", "b: &x 2\n");
    let checked = Loader::new(&source, Dialect::PyYaml).prelude(&prelude).parse();
    assert_eq!(checked.diagnostics()[0].span().to_string(), "f:1:4");
    assert_eq!(checked.diagnostics()[0].related()[0].span().to_string(), "defs:1:4");
}

#[test]
fn under_a_prelude_dashes_may_not_follow_a_comment() {
    let prelude = Source::new("defs", "a: 1\n");
    let source = Source::new("f", "# note\n---\nb: 2\n");
    let checked = Loader::new(&source, Dialect::PyYaml).prelude(&prelude).parse();
    assert!(checked.diagnostics().to_string().starts_with("f:2:1: error[syntax-error]"));
}

#[test]
fn a_tab_is_mended_between_tokens_but_not_within_a_value() {
    let between = "k:\t [1,\t2]\n";
    assert_eq!(fixed(between, &findings(between)).unwrap(), "k:  [1, 2]\n");
    let within = "k: a\tb\n";
    assert_eq!(findings(within)[0].rule().id(), "stray-tab");
    assert_eq!(fixed(within, &findings(within)), None);
}

#[test]
fn one_fix_parts_every_glued_comment() {
    let source = Source::new("f", "a: [1]#x\nb: c#d\ne: {}#y\n");
    let checked = Loader::new(&source, Dialect::Libyaml).check_portability(true).parse();
    assert_eq!(
        fixed(source.text(), checked.diagnostics()).unwrap(),
        "a: [1] #x\nb: c#d\ne: {} #y\n"
    );
}

#[test]
fn json_output_spells_other_keys_and_special_floats_as_text() {
    let document = parse("{on: .INF, 0x10: 2.0, ~: 2025-01-02}", Dialect::Libyaml);
    let json = serde_json::to_string(&document.root()).unwrap();
    assert_eq!(json, r#"{"true":".INF","16":2.0,"null":"2025-01-02"}"#);
}
