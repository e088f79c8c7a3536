//! Ignore comments and levels.

use repo_check::{Checker, Error, Level, Options};

use crate::check;

const SLIP: &str = "jobs:\n  - hip_trace: true\n    kernel_trac: true";
const CLEAN: &str = "jobs:\n  - hip_trace: true";

#[test]
fn a_comment_silences_the_finding_on_its_line() {
    check(SLIP, &["input.yaml:3 warning[unknown-key]"]);
    check(&format!("{SLIP}  # gfxspec: ignore[unknown-key]\n"), &[]);
}

#[test]
fn a_comment_that_silences_nothing_is_reported() {
    for comment in ["ignore[unknown-key]", "ignore[no-such-rule]", "disable=unknown-key"] {
        check(
            &format!("{CLEAN}  # gfxspec: {comment}\n"),
            &["input.yaml:2 warning[unused-ignore]"],
        );
    }
}

#[test]
fn a_comment_for_a_rule_that_needs_other_options_is_spared() {
    for id in ["test-never-runs", "overfull-block", "stale-entry", "no-kernel", "unknown-runner"] {
        check(&format!("{CLEAN}  # gfxspec: ignore[{id}]\n"), &[]);
    }
}

#[test]
fn a_level_holds_for_every_file() {
    let tree = format!("{SLIP}\n# file: gfxspec.yaml\nrules: {{unknown-key: LEVEL}}\n");
    check(&tree.replace("LEVEL", "off"), &[]);
    check(&tree.replace("LEVEL", "error"), &["input.yaml:3 error[unknown-key]"]);
}

#[test]
fn a_level_for_no_rule_is_refused_with_the_nearest() {
    let mut options = Options::default();
    options.levels.insert("unknwon-key".to_owned(), Level::Off);
    let error = Checker::new(options).unwrap_err();
    assert!(matches!(error, Error::UnknownRule(_)));
    assert!(error.to_string().ends_with("did you mean `unknown-key`?"));
}
