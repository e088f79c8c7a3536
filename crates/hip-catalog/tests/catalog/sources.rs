//! Entries against the C++ that declares their tests.

use hip_catalog::sources::{self, SourceOptions};
use hip_catalog::{Diagnostics, Options};
use test_support::Folder;

const SKIPPED: &str = "A: {level: 1, disabled: [asan]}";

/// Asserts the rules that this one entry and this source break.
#[track_caller]
fn check(entry: &str, source: &str, expected: &[&str]) -> Diagnostics {
    let folder = Folder::with_files(&crate::tree(&[entry]));
    folder.write("unit/memory/all.cc", source);
    let checked = hip_catalog::load(folder.path(), &Options::default()).expect("files");
    let mut options = SourceOptions::default();
    options.report_stale = true;
    let catalog = checked.model().expect("a catalog");
    let found = sources::check(catalog, folder.path(), options).expect("sources");
    let rules: Vec<&str> = found.iter().map(|finding| finding.rule().id()).collect();
    assert_eq!(rules, expected, "{found}");
    found
}

#[test]
fn a_bare_name_declares_a_test_in_each_macro() {
    for source in [
        "HIP_TEST_CASE(A)",
        "TEST_CASE(\r\n  A )",
        "TEMPLATE_TEST_CASE(A, int, float)",
        "HIP_TEMPLATE_TEST_CASE(A, int)",
    ] {
        check(SKIPPED, source, &[]);
        check("", source, &["test-without-entry"]);
    }
    check(SKIPPED, "TEST_CASE_METHOD(A, B)", &["stale-entry"]);
}

#[test]
fn no_skip_reaches_a_quoted_name() {
    for fields in ["disabled: [asan]", "unsupported: {targets: [asan]}", "requires: [images]"] {
        let entry = format!("A: {{level: 1, {fields}}}");
        let found = check(&entry, "TEST_CASE(\"A\", \"[x]\")", &["skip-on-quoted-name"]);
        assert_eq!(found[0].help(), Some("declare it as `HIP_TEST_CASE(A)`"));
    }
}

#[test]
fn a_quoted_template_is_given_the_macro_for_templates() {
    let found = check(SKIPPED, "TEMPLATE_TEST_CASE(\"A\", \"\", int)", &["skip-on-quoted-name"]);
    assert!(found[0].help().unwrap().contains("`HIP_TEMPLATE_TEST_CASE(A, ...)`"));
}

#[test]
fn a_quoted_name_is_fine_with_no_skip_or_beside_a_bare_one() {
    check("A: {level: 1, disabled: [], requires: []}", "TEST_CASE(\"A\")", &[]);
    check(SKIPPED, "#if X\nTEST_CASE(\"A\")\n#else\nTEST_CASE(A)\n#endif", &[]);
    check(SKIPPED, "#if X\nTEST_CASE(A)\n#else\nTEST_CASE(\"A\")\n#endif", &[]);
}
