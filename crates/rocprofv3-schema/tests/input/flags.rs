//! Reading a command line's flags.

use rocprofv3_schema::{Source, Spanned, Version};

use crate::{NEW, OLD, options, summary};

/// `expected` is the job as JSON, or the findings if there are any.
#[track_caller]
fn check(version: Version, line: &str, expected: &str) {
    let source = Source::new("flags", line);
    let words: Vec<_> =
        line.split(' ').map(|word| Spanned::new(word.to_owned(), source.start())).collect();
    let (job, found) = rocprofv3_schema::parse_flags(&words, &options(version)).into_parts();
    if found.is_empty() {
        assert_eq!(serde_json::to_string(&job).expect("JSON"), expected);
    } else {
        assert_eq!(summary(&found), expected);
    }
}

#[test]
fn a_switch_takes_a_boolean_word_in_any_case() {
    check(NEW, "--kernel-trace --stats=OFF", r#"{"kernel_trace":true,"stats":false}"#);
    check(NEW, "--kernel-trace Yes", r#"{"kernel_trace":true}"#);
    check(NEW, "--kernel-trace perhaps", "error bad-flag");
}

#[test]
fn values_are_folded_and_held_to_their_type() {
    check(NEW, "-r -f CSV json", r#"{"runtime_trace":true,"output_format":["csv","json"]}"#);
    check(NEW, "-r -dout", r#"{"runtime_trace":true,"output_directory":"out"}"#);
    check(NEW, "-r --minimum-output-data lots", "error bad-flag");
    check(NEW, "-r -o", "error bad-flag");
    check(NEW, "-r -o a b", "error bad-flag");
}

#[test]
fn a_flag_is_neither_abbreviated_nor_known_before_its_version() {
    check(NEW, "--kernel-tr", "error bad-flag");
    check(OLD, "--kfd-trace", "error bad-flag");
}

#[test]
fn a_repeated_pmc_became_a_pass_of_its_own() {
    let line = "--pmc SQ_WAVES --pmc GRBM_COUNT --pmc SQ_CYCLES";
    check(OLD, line, r#"{"pmc":["SQ_CYCLES"]}"#);
    check(NEW, line, r#"{"pmc":[["SQ_WAVES"],["GRBM_COUNT"],["SQ_CYCLES"]]}"#);
}

#[test]
fn ompt_categories_get_a_key_of_their_own() {
    let expected = r#"{"ompt_trace_operations":"task,sync","ompt_trace":true}"#;
    check(NEW, "--ompt-trace task sync", expected);
    check(NEW, "--ompt-trace task all", r#"{"ompt_trace":true}"#);
}
