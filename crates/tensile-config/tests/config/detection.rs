//! Telling the dialect and the edition from what a config holds.

use tensile_config::{Dialect, Edition, Options, Outline};

use crate::Version::*;
use crate::{Version, check, config, forking, read, typed, with_globals};

fn detected(text: &str) -> Version {
    let config = read(Detected, text);
    match config.edition() {
        Some(Edition::Y2024) => Lite2024,
        Some(_) => Lite2026,
        None if config.dialect() == Dialect::Legacy => Legacy,
        None => Classic,
    }
}

#[test]
fn a_config_without_signs_is_classic() {
    assert_eq!(detected(&forking("DepthU: [8]")), Classic);
}

#[test]
fn a_multi_step_section_makes_it_legacy_unless_it_is_null() {
    let joining = config("DataType: s", "JoinParameters: []");
    assert_eq!(detected(&joining), Legacy);
    check(Detected, &joining, &["warning[legacy-config]"]);
    check(Legacy, &joining, &[]);
    assert_eq!(detected(&config("DataType: s", "JoinParameters: null")), Classic);
}

#[test]
fn a_marker_makes_it_lite_wherever_it_belongs() {
    assert_eq!(detected(&typed("DataType: s, UseBias: 0")), Lite2024);
    assert_eq!(detected(&forking("ActivationFused: [True]")), Lite2024);
    assert_eq!(detected(&forking("Groups: [[{ActivationFused: True}]]")), Lite2024);
    assert_eq!(detected(&with_globals("DataInitTypeBias: 1", "")), Lite2024);
}

#[test]
fn a_name_type_or_version_of_2026_makes_it_2026() {
    assert_eq!(detected(&forking("LDSTrInst: [True]")), Lite2026);
    assert_eq!(detected(&typed("DataType: F8N, DestDataType: s")), Lite2026);
    assert_eq!(detected(&with_globals("MinimumRequiredVersion: 5.0.0", "")), Lite2026);
    assert_eq!(detected("Backend: {Name: Tensile}"), Lite2026);
}

#[test]
fn a_name_of_rocm_6_4_makes_it_2026_unless_it_shows_its_age() {
    let swizzled = typed("DataType: h, SwizzleTensorA: True");
    assert_eq!(detected(&swizzled), Lite2026);
    assert_eq!(detected(&with_globals("UseEffLike: False", "")), Lite2026);
    assert_eq!(detected(&with_globals("UseEffLike: False, MergeFiles: False", "")), Lite2024);
    let old = with_globals("MinimumRequiredVersion: 4.33.0, AsanBuild: True", &swizzled);
    assert_eq!(detected(&old), Lite2024);
    check(Detected, &old, &[]);
}

#[test]
fn null_problems_make_it_lite() {
    assert_eq!(detected("BenchmarkProblems:"), Lite2024);
    assert_eq!(detected("BenchmarkProblems: []"), Classic);
}

#[test]
fn choices_in_groups_or_a_new_gpu_make_a_lite_config_2026() {
    assert_eq!(detected(&forking("Groups: [[{ActivationFused: [True, False]}]]")), Lite2026);
    let lite = typed("DataType: s, UseBias: 0");
    assert_eq!(detected(&with_globals("Architecture: gfx950", &lite)), Lite2026);
    assert_eq!(detected(&with_globals("Architecture: gfx942", &lite)), Lite2024);
}

#[test]
fn the_reason_cites_the_sign_and_its_line() {
    let config = read(Detected, &typed("DataType: s, UseBias: 0"));
    assert!(config.dialect_reason().contains("`UseBias` on line 2"));
}

#[test]
fn only_lite_has_editions() {
    let mut options = Options::default();
    options.edition = Some(Edition::Y2026);
    assert_eq!(options.conflict(), None);
    options.dialect = Some(Dialect::Classic);
    assert!(options.conflict().is_some());
}

#[test]
fn library_logic_is_no_config() {
    let logic = "- {MinimumRequiredVersion: 4.33.0}\n- aquavanjaram\n";
    assert!(!tensile_config::detect(&Outline::of(logic)));
    check(Detected, logic, &["error[wrong-shape]"]);
}
