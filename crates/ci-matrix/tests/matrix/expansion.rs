//! The jobs that GitHub makes of a matrix.

use std::collections::BTreeMap;

use ci_matrix::ExpandError;
use serde_json::{Value, json};

use crate::{document, workflow};

/// The jobs of `matrix`, where the path `needs.a.out` has the text `output`.
fn expand(matrix: &str, output: &str) -> Result<Value, ExpandError> {
    let document = document(&workflow(matrix));
    let job = &document.as_workflow().expect("a workflow").jobs()[0];
    let values = BTreeMap::from([("needs.a.out".to_owned(), output.to_owned())]);
    Ok(json!(job.expand(&values)?))
}

#[track_caller]
fn check(matrix: &str, expected: Value) {
    assert_eq!(expand(matrix, "").unwrap(), expected);
}

/// Whether an `exclude` entry with `pattern` takes out the job that has `value`.
fn excludes(pattern: &str, value: &str) -> bool {
    let matrix = format!("{{v: [{value}], exclude: [{{v: {pattern}}}]}}");
    expand(&matrix, "").unwrap() == json!([null])
}

#[test]
fn the_first_vector_varies_slowest_and_repeats_stay() {
    check(
        "{a: [1, 2], b: [x, x]}",
        json!([{"a": 1, "b": "x"}, {"a": 1, "b": "x"}, {"a": 2, "b": "x"}, {"a": 2, "b": "x"}]),
    );
}

#[test]
fn scalars_are_those_of_yaml_1_2() {
    check(
        "{v: [[3.10, 6.0, 010, 0o17, 1e3, on, 1_000]]}",
        json!([{"v": [3.1, 6, 10, 15, 1000, "on", "1_000"]}]),
    );
}

#[test]
fn include_adds_to_the_jobs_that_it_matches_and_the_later_entry_wins() {
    check(
        "{a: [1, 2], include: [{x: all}, {a: 2, x: two}]}",
        json!([{"a": 1, "x": "all"}, {"a": 2, "x": "two"}]),
    );
}

#[test]
fn include_puts_an_excluded_job_back_without_extras() {
    check(
        "{a: [1, 2], exclude: [{a: 1}], include: [{a: 1}, {x: all}]}",
        json!([{"a": 2, "x": "all"}, {"a": 1}]),
    );
}

#[test]
fn without_vectors_each_entry_of_include_is_a_job() {
    check("{include: [{a: 1}, {b: 2}]}", json!([{"a": 1}, {"b": 2}]));
}

#[test]
fn texts_are_compared_as_text_in_any_case() {
    assert!(excludes("LINUX", "linux"));
    assert!(!excludes("'6.1'", "'6.10'"));
}

#[test]
fn different_types_are_compared_as_numbers() {
    assert!(excludes("6.1", "'6.10'"));
    assert!(excludes("true", "' 0x1 '"));
    for zero in ["0", "''", "'0'", "null"] {
        assert!(excludes("false", zero), "{zero}");
    }
    assert!(!excludes("false", "'false'"));
    assert!(!excludes("0", "[]"));
}

#[test]
fn a_pattern_matches_by_its_leaves() {
    assert!(excludes("{GPU: a}", "{gpu: a, os: b}"));
    assert!(excludes("[1]", "[1, 2]"));
    assert!(excludes("{absent: null}", "{gpu: a}"));
    assert!(!excludes("[2]", "[1, 2]"));
}

#[test]
fn a_huge_product_that_exclude_empties_is_never_built() {
    let vectors: String = (0..40).map(|number| format!("v{number}: [1, 2], ")).collect();
    check(&format!("{{{vectors} last: [1], exclude: [{{last: 1}}]}}"), json!([null]));
}

#[test]
fn from_json_gives_a_matrix_and_keeps_the_later_of_equal_keys() {
    let jobs = expand("${{ FROMJSON(needs.a.out).m }}", r#"{"m": {"a": [0], "A": [6.0]}}"#);
    assert_eq!(jobs.unwrap(), json!([{"a": 6}]));
}

#[test]
fn or_passes_over_empty_text_but_not_over_an_empty_list() {
    check(r#"{a: ["${{ needs.a.out || 'it''s' }}!"]}"#, json!([{"a": "it's!"}]));
    check(r#"{a: ["${{ fromJSON('[]') || 'other' }}"]}"#, json!([{"a": []}]));
}

#[test]
fn what_cannot_be_worked_out_is_named() {
    let unset = expand("${{ fromJSON(needs.b.out) }}", "");
    assert!(matches!(unset, Err(ExpandError::Unset(path)) if path == "needs.b.out"));
    let unsupported = expand("${{ toJSON(a.b) }}", "");
    assert!(matches!(unsupported, Err(ExpandError::Unsupported(text)) if text == "toJSON(a.b)"));
}

#[test]
fn an_output_that_is_no_list_of_rows_is_refused() {
    for output in ["null", "[]", "{}", "not json"] {
        let jobs = expand("{system: '${{ fromJSON(needs.a.out) }}'}", output);
        assert!(matches!(jobs, Err(ExpandError::Refused(_))), "{output}");
    }
}

#[test]
fn a_name_may_have_underscores_and_dashes() {
    let unset = expand("${{ needs._set-up.out }}", "");
    assert!(matches!(unset, Err(ExpandError::Unset(path)) if path == "needs._set-up.out"));
    assert!(matches!(expand("${{ needs.1 }}", ""), Err(ExpandError::Unsupported(_))));
}

#[test]
fn brackets_and_calls_nest_fifty_deep_and_no_deeper() {
    for opening in ["(", "fromJSON("] {
        for (depth, is_understood) in [(50, true), (51, false)] {
            let expression = format!("{}'1'{}", opening.repeat(depth), ")".repeat(depth));
            let jobs = expand(&format!("{{a: [\"${{{{ {expression} }}}}\"]}}"), "");
            assert_eq!(jobs.is_ok(), is_understood, "{depth} of {opening}");
        }
    }
}

/// The value of `expression` in a workflow with a few inputs, where `set` gives paths their text.
fn evaluate(expression: &str, set: &[(&str, &str)]) -> Result<Value, ExpandError> {
    let inputs = "on:
  workflow_dispatch:
    inputs:
      gpu: {default: mi325}
      full: {type: boolean, default: false}
      bare: {type: string}
  workflow_call:
    inputs:
      gpu: {type: string, default: mi355}
      count: {type: number, default: 8}
";
    let matrix = format!("{{v: [\"${{{{ {expression} }}}}\"]}}");
    let document = document(&(inputs.to_owned() + &workflow(&matrix)));
    let values = set.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    let jobs = document.as_workflow().expect("a workflow").jobs()[0].expand(&values)?;
    Ok(json!(jobs)[0]["v"].clone())
}

#[test]
fn operators_are_githubs() {
    let cases = [
        ("'A' == 'a'", json!(true)),
        ("'1.0' != 1", json!(false)),
        ("null == false", json!(true)),
        ("!'false'", json!(false)),
        ("!'a' == false", json!(true)),
        ("'a' && 0 && 'b'", json!(0)),
        ("'a' || 'b' && 'c'", json!("a")),
        ("('a' || 'b') && 'c'", json!("c")),
        ("fromJSON('[]') == fromJSON('[]')", json!(false)),
        ("fromJSON('[4, 5]')[1]", json!(5)),
        ("false && needs.unset || '}}'", json!("}}")),
    ];
    for (expression, expected) in cases {
        assert_eq!(evaluate(expression, &[]).unwrap(), expected, "{expression}");
    }
}

#[test]
fn an_input_has_its_default_unless_it_is_set() {
    assert_eq!(evaluate("inputs.GPU", &[]).unwrap(), "mi325");
    assert_eq!(evaluate("inputs.gpu", &[("github.event_name", "push")]).unwrap(), "mi355");
    assert_eq!(evaluate("github.event.inputs.gpu", &[("inputs.gpu", "x")]).unwrap(), "x");
    assert!(matches!(evaluate("inputs.bare", &[]), Err(ExpandError::Unset(_))));
}

#[test]
fn an_input_has_its_type_but_is_text_in_the_events_payload() {
    assert_eq!(evaluate("inputs.count", &[]).unwrap(), 8);
    assert_eq!(evaluate("inputs.full", &[("inputs.full", "false")]).unwrap(), false);
    assert_eq!(evaluate("github.event.inputs.full", &[]).unwrap(), "false");
}
