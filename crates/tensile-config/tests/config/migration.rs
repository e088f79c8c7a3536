//! The advice and the fixes for names and values of another version.

use crate::Version::*;
use crate::{Version, diagnostics_of, forking, typed, with_globals};

/// The text once the first finding's fix is applied. `None` if it has none.
fn fixed(version: Version, text: &str) -> Option<String> {
    let found = diagnostics_of(version, text);
    let fix = found.iter().next().expect("a finding").fix()?;
    Some(gfxspec_diagnostics::Edit::apply(text, fix.edits()).expect("edits that do not overlap"))
}

fn help(version: Version, text: &str) -> String {
    let found = diagnostics_of(version, text);
    found.iter().next().and_then(|finding| finding.help()).expect("a help").to_owned()
}

#[test]
fn a_name_of_another_version_is_told_what_became_of_it() {
    assert!(help(Classic, &forking("DirectToLds: [True]")).contains("`DirectToLdsB`"));
    assert!(help(Lite2024, &forking("LDSTrInst: [True]")).contains("2026"));
    assert!(help(Lite2024, &forking("LoopTail: [True]")).contains("only classic"));
    assert!(help(Legacy, &forking("Groups: []")).contains("came later"));
    assert!(help(Lite2024, &typed("DataType: s, SparseA: 1")).contains("`Sparse`"));
}

#[test]
fn a_parameter_is_split_by_tensor_only_if_that_adds_no_candidates() {
    let split = fixed(Lite2024, &forking("{VectorWidth: [2]}")).expect("a fix");
    assert!(split.contains("VectorWidthA: [2]") && split.contains("VectorWidthB: [2]"));
    assert_eq!(fixed(Lite2024, &forking("{VectorWidth: [2, 4]}")), None);
}

#[test]
fn a_mistyped_value_is_rewritten_to_the_same_meaning() {
    assert_eq!(fixed(Lite2026, &forking("SourceSwap: [1]")), Some(forking("SourceSwap: [True]")));
}

#[test]
fn a_value_that_another_parameter_shares_and_needs_is_left_alone() {
    assert_eq!(fixed(Lite2026, &forking("InnerUnroll: &one [1], SourceSwap: *one")), None);
}

#[test]
fn a_spelling_that_went_becomes_its_letters() {
    let text = fixed(Lite2026, &typed("DataType: tensileDataTypeDouble"));
    assert_eq!(text, Some(typed("DataType: D")));
}

#[test]
fn an_older_required_version_is_raised_but_a_newer_one_is_not_lowered() {
    let older = with_globals("MinimumRequiredVersion: 4.33.0", "");
    let newer = with_globals("MinimumRequiredVersion: 5.0.0", "");
    assert_eq!(fixed(Lite2024, &newer), None);
    assert_eq!(fixed(Lite2026, &older), Some(newer));
}

#[test]
fn a_config_of_classic_tensile_is_not_migrated() {
    assert_eq!(fixed(Lite2026, &forking("SourceSwap: [1], LoopTail: [True]")), None);
}
