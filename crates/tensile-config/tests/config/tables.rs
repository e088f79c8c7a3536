//! A user's own table, and what is said of a bad one.

use tensile_config::{Dialect, Edition, Options, ReleaseTable, Source, TableError, Value};

use crate::{check_with, forking, parse, typed, with_globals};

const PARAMETERS: &str = r#""parameters": [
    {"name": "Turbo", "default": 0, "valid": [0, 1]},
    {"name": "DepthU", "default": 8, "valid": [8, 16]}]"#;

fn table(like: &str, sections: &str) -> Result<ReleaseTable, TableError> {
    let text = format!(r#"{{"format": 1, "like": "{like}", "version": [4, 50, 0], {sections}}}"#);
    ReleaseTable::parse(&Source::new("tables/mine.json", text))
}

fn options(like: &str, sections: &str) -> Options {
    let mut options = Options::default();
    options.table = Some(table(like, sections).expect("a usable table"));
    options
}

/// Asserts that a table with these sections is refused, with these words among the reason.
#[track_caller]
fn check_refused(like: &str, sections: &str, expected: &str) {
    let message = table(like, sections).expect_err("a bad table").to_string();
    assert!(message.starts_with("tables/mine.json is not a usable table: "), "{message}");
    assert!(message.contains(expected), "{message}");
}

fn refusal_of(text: &str) -> String {
    ReleaseTable::parse(&Source::new("t", text)).expect_err("a bad table").to_string()
}

#[test]
fn its_names_and_values_take_the_place_of_the_built_in_ones() {
    let options = options("classic", PARAMETERS);
    check_with(&options, &forking("Turbo: [1], DepthU: [16]"), &[]);
    check_with(&options, &forking("DepthU: [32]"), &["error[invalid-value]"]);
    check_with(&options, &forking("StaggerU: [0]"), &["error[unknown-parameter]"]);
}

#[test]
fn its_order_and_its_defaults_make_the_candidates() {
    let options = options("classic", PARAMETERS);
    let config = parse(&options, &forking("DepthU: [8, 16], Turbo: [0, 1]")).into_result().unwrap();
    assert_eq!(config.groups()[0].candidates().axes()[0].parameter().name(), "Turbo");
    let config = parse(&options, &forking("")).into_result().unwrap();
    assert_eq!(config.groups()[0].candidates().base_value("DepthU"), Some(&Value::Int(8)));
}

#[test]
fn like_names_the_behaviour_whatever_the_config_looks_like() {
    let text = forking("DepthU: [8, 16], Groups: [[{DepthU: 8}, {Turbo: 1}]]");
    for (like, candidates) in [("classic", 4), ("lite-2026", 3)] {
        let config = parse(&options(like, PARAMETERS), &text).into_result().unwrap();
        assert_eq!(config.candidate_count(), candidates, "{like}");
    }
}

#[test]
fn what_it_lacks_is_an_error_even_for_a_version_that_moves() {
    let options = options("lite-2026", PARAMETERS);
    check_with(&options, &forking("TurboA: [1]"), &["error[unknown-parameter]"]);
}

#[test]
fn a_section_that_it_leaves_out_is_the_built_in_one() {
    let text = with_globals("NumWarmups: 1", "");
    check_with(&options("classic", PARAMETERS), &text, &[]);
    check_with(&options("classic", r#""globals": []"#), &text, &["warning[unknown-global]"]);
}

#[test]
fn a_config_tells_which_built_in_defaults_it_lacks() {
    let config = parse(&options("classic", PARAMETERS), &forking("")).into_result().unwrap();
    let missing = config.missing_defaults();
    assert!(missing.contains(&"StaggerU"));
    assert!(!missing.contains(&"DepthU") && !missing.contains(&"MacroTile"));
}

#[test]
fn its_version_is_what_a_config_may_require() {
    let options = options("classic", PARAMETERS);
    check_with(&options, &with_globals("MinimumRequiredVersion: 4.50.0", ""), &[]);
    let newer = with_globals("MinimumRequiredVersion: 4.51.0", "");
    check_with(&options, &newer, &["error[unsupported-version]"]);
}

#[test]
fn a_finding_names_the_table_and_the_release_that_has_the_name() {
    let checked = parse(&options("classic", PARAMETERS), &forking("StaggerU: [0]"));
    let finding = &checked.diagnostics()[0];
    assert_eq!(finding.message(), "Tensile 4.50.0 (mine.json) has no parameter `StaggerU`");
    assert_eq!(finding.help(), Some("Tensile 4.44 has it; remove it, or use that release"));
}

#[test]
fn a_classic_config_is_not_migrated_to_a_table_of_tensilelite() {
    let checked = parse(&options("lite-2026", PARAMETERS), &forking("LoopTail: [1], Turbp: [1]"));
    assert_eq!(checked.diagnostics().len(), 2);
    assert!(checked.diagnostics().iter().all(|finding| finding.fix().is_none()));
}

#[test]
fn a_table_without_the_wider_type_leaves_the_compute_type_as_it_is() {
    let sections = r#""data_types": [{"letters": "H", "bytes": 2, "spellings": ["H"]}],
        "combinations": ["H H H"], "long_names": []"#;
    let text = typed("DataType: h, HighPrecisionAccumulate: True");
    let config = parse(&options("classic", sections), &text).into_result().unwrap();
    assert_eq!(config.groups()[0].problem_type().compute_type().letters(), "H");
}

#[test]
fn the_schema_is_of_the_table() {
    let schema = tensile_config::schema(&options("classic", PARAMETERS));
    let text = schema.to_json_schema().to_string();
    assert!(text.contains("Turbo") && !text.contains("StaggerU"));
}

#[test]
fn a_dialect_or_an_edition_may_only_repeat_what_it_is_like() {
    let mut options = options("lite-2024", PARAMETERS);
    options.dialect = Some(Dialect::Lite);
    options.edition = Some(Edition::Y2024);
    assert_eq!(options.conflict(), None);

    options.edition = Some(Edition::Y2026);
    let expected = "the table is like `lite-2024`, which is not the edition 2026";
    assert_eq!(options.conflict().unwrap().to_string(), expected);

    options.edition = None;
    options.dialect = Some(Dialect::Classic);
    let expected = "the table is like `lite-2024`, which is not of the dialect `classic`";
    assert_eq!(options.conflict().unwrap().to_string(), expected);
}

#[test]
fn another_format_is_named_before_its_unknown_fields() {
    assert!(refusal_of(r#"{"colour": 1, "format": 2}"#).contains("it has format 2"));
    assert!(refusal_of(r#"{"like": "classic"}"#).contains(r#"it has no `"format": 1`"#));
    assert!(refusal_of("BenchmarkProblems: []").contains("not a JSON object"));
}

#[test]
fn an_unknown_field_is_refused_with_its_line() {
    check_refused("classic", r#""parameter": []"#, "unknown field `parameter`");
    check_refused("classic", "\n\n\"globals\": [{\"name\": \"A\", \"defualt\": 1}]", "at line 3");
    let row = r#""data_types": [{"letters": "S", "bytes": 4, "spellings": [], "bits": 32}]"#;
    check_refused("classic", row, "unknown field `bits`");
}

#[test]
fn like_must_name_a_built_in_version() {
    check_refused("lite", PARAMETERS, "`like` is `lite`; use `classic`, `legacy`, `lite-2024`");
}

#[test]
fn a_name_may_stand_only_once_in_a_section() {
    let twice = r#""globals": [{"name": "A"}, {"name": "A"}]"#;
    check_refused("classic", twice, "`globals` lists `A` twice");
}

#[test]
fn types_are_only_for_a_version_that_checks_them() {
    let typed = r#""globals": [{"name": "A", "types": ["int"]}]"#;
    check_refused("lite-2024", typed, "`A` has `types`, but `lite-2024` checks no types");
    check_with(
        &options("lite-2026", typed),
        &with_globals("A: on", ""),
        &["error[mistyped-value]"],
    );
}

#[test]
fn a_combination_is_made_of_the_tables_own_types() {
    check_refused("classic", r#""combinations": ["S Q S"]"#, "names the data type `Q`");
    check_refused("lite-2026", r#""long_names": ["S S S"]"#, "needs 4 data types");
}

#[test]
fn numbers_that_would_be_divided_by_must_not_be_zero() {
    let step = r#""parameters": [{"name": "A", "valid": [{"from": 1, "to": 9, "step": 0}]}]"#;
    check_refused("classic", step, "a `step` above 0");
    let bytes = r#""data_types": [{"letters": "S", "bytes": 0, "spellings": ["s"]}]"#;
    check_refused("classic", bytes, "expected a nonzero");
}

#[test]
fn a_tables_control_characters_never_reach_the_terminal() {
    check_refused(r"\u001b[2J", PARAMETERS, r"`\u{1b}[2J`");
}

#[test]
fn a_missing_file_is_named() {
    let message = ReleaseTable::load("no/such.json").unwrap_err().to_string();
    assert!(message.starts_with("cannot read no/such.json: "), "{message}");
}
