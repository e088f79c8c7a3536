//! Schemas, as JSON Schema and in words.

use serde_json::json;
use yamldoc::{Schema, Value};

#[track_caller]
fn check(schema: Schema, expected: serde_json::Value) {
    let mut actual = serde_json::to_value(schema).expect("JSON");
    actual.as_object_mut().expect("an object").remove("$schema");
    assert_eq!(actual, expected);
}

#[test]
fn a_step_is_stated_only_where_it_counts_from_zero() {
    let even = json!({"type": "integer", "minimum": 2, "maximum": 8, "multipleOf": 2});
    check(Schema::integers_by(2..=8, 2), even);
    check(Schema::integers_by(1..=7, 2), json!({"type": "integer", "minimum": 1, "maximum": 7}));
}

#[test]
fn a_choice_of_nothing_allows_nothing() {
    check(Schema::either([]), json!({"not": true}));
}

#[test]
fn words_in_any_case_become_a_pattern() {
    check(
        Schema::ignoring_case(["a1", "B"]),
        json!({"type": "string", "pattern": "^([aA]1|[bB])$"}),
    );
}

#[test]
fn a_named_schema_is_defined_once() {
    let flag = Schema::boolean().named("flag");
    let reference = json!({"$ref": "#/definitions/flag"});
    let expected = json!({
        "type": "array", "items": [reference, reference], "minItems": 2, "maxItems": 2,
        "definitions": {"flag": {"type": "boolean"}},
    });
    check(Schema::tuple([flag.clone(), flag]), expected);
}

#[test]
fn the_top_level_allows_keys_that_hold_anchors() {
    let expected = json!({
        "type": "object", "properties": {"k": {"description": "d", "default": 1}},
        "required": ["k"], "additionalProperties": false, "patternProperties": {"^(x-|[._])": true},
    });
    let value = Schema::any().described("d").with_default(1_i64);
    check(Schema::map([("k", value)]).requiring(["k"]), expected);
}

#[test]
fn a_known_key_hides_what_other_keys_may_hold() {
    let schema = Schema::map([("k", Schema::text())]).with_others(Schema::integer());
    assert_eq!(schema.under("k"), [&Schema::text()]);
    assert_eq!(schema.under("other"), [&Schema::integer()]);
}

#[test]
fn items_after_the_first_share_a_schema() {
    let schema = Schema::list_after([Schema::text()], Schema::integer());
    assert_eq!(schema.at(0), [&Schema::text()]);
    assert_eq!(schema.at(5), [&Schema::integer()]);
}

#[test]
fn only_a_short_range_is_suggested() {
    assert_eq!(Schema::integers_by(1..=5, 2).suggestions(), [1, 3, 5].map(Value::Int));
    assert_eq!(Schema::integers(0..=100).suggestions(), []);
}

#[test]
fn what_is_tolerated_is_not_described() {
    let schema =
        Schema::either([Schema::list(Schema::integers(1..=4)), Schema::one_of(["a", "b"])]);
    let schema = schema.or_null();
    assert_eq!(schema.type_name(), "list of integer or text");
    assert_eq!(schema.summary(), "1 to 4, a, b");
}
