//! The headers, and the filters for Catch2 and CTest.

use hip_catalog::Test;
use hip_catalog::generate::{self, Build, BuildOs, Parameters, Vendor};
use serde_json::json;

use crate::{catalog, check, load};

fn linux_build() -> Build {
    Build::new(Vendor::Amd, BuildOs::Linux, Some("gfx942")).unwrap()
}

/// Asserts the header's line for a test `A` with this entry.
#[track_caller]
fn check_tags(entry: &str, build: &Build, expected: &str) {
    let header = generate::defines(&catalog(&[&format!("A: {entry}")]), build);
    assert_eq!(header, format!("#define A \"A\", \"{expected}\"\n"));
}

fn with_options(options: &str) -> String {
    format!(
        "# file: definitions.yaml\ncmd_options:\n  level_0: {options}\n# file: stress.yaml\nstress:\n"
    )
}

#[test]
fn tags_come_in_upstreams_order() {
    let mut build = linux_build();
    build.lacks.push("images".to_owned());
    check_tags(
        "{unsupported: [windows], disabled: [asan], level: [1], requires: [images], tags: [x]}",
        &build,
        "[x][requires_images][level_1][standard][memory][disabled][gfx942]\
         [exclude_asan][exclude_windows][missing_images]",
    );
}

#[test]
fn tags_are_written_as_python_prints_them() {
    check_tags("{level: 4, tags: [on, 010]}", &linux_build(), "[True][8][level_4][memory][gfx942]");
    check_tags("{level: 4, tags: ab}", &linux_build(), "[a][b][level_4][memory][gfx942]");
}

#[test]
fn a_tag_cannot_end_its_string_literal() {
    let expected = r#"[a\"?\?\012][level_4][memory][gfx942]"#;
    check_tags(r#"{level: 4, tags: ["a\"??\n"]}"#, &linux_build(), expected);
}

#[test]
fn the_word_linux_skips_only_nvidia_builds() {
    let entry = "{level: 4, disabled: [linux]}";
    check_tags(entry, &linux_build(), "[level_4][memory][gfx942][exclude_linux]");
    let nvidia = Build::new(Vendor::Nvidia, BuildOs::Linux, None).unwrap();
    check_tags(entry, &nvidia, "[level_4][memory][disabled][linux][exclude_linux]");
}

#[test]
fn sizes_are_powers_of_1024_without_their_fraction() {
    let tree = with_options("{memory_sizes: [7, 0.3K, 2m, 1G]}");
    let catalog = load(&tree).into_result().unwrap();
    let sizes = &json!(Parameters::of(&catalog))["levels"]["level_0"]["memory_sizes"];
    assert_eq!(*sizes, json!([7, 307, 2 << 20, 1 << 30]));
    check(&with_options("{memory_sizes: [1T]}"), &["error bad-memory-size"]);
}

#[test]
fn a_former_key_fills_both_its_fields() {
    let catalog = load(&with_options("{max_memory: 1K}")).into_result().unwrap();
    let header = generate::parameter_header(&catalog);
    assert!(header.contains("inline constexpr size_t level_0_max_memory = 1024;"));
    assert!(header.contains(".math_max_memory = level_0_max_memory;"));
    assert!(header.contains(".max_memory = level_0_max_memory;"));
}

#[test]
fn categories_have_sorted_levels_and_an_empty_one_is_dropped() {
    let categories = &json!(Parameters::of(&catalog(&[])))["categories"];
    assert_eq!(*categories, json!({"quick": [0], "standard": [0, 1]}));
}

#[test]
fn selectors_match_template_instances_and_are_never_empty() {
    let catalog = catalog(&["A: *level_1", "B: *level_1"]);
    let tests: Vec<&Test> = catalog.tests().collect();
    assert_eq!(generate::catch2_spec(&tests), r#""A","A - *","B","B - *""#);
    assert_eq!(generate::ctest_regex(&tests).unwrap(), "^(A|B)( - .*)?$");
    assert_eq!(generate::catch2_spec(&[]), "~*");
    assert_eq!(generate::ctest_regex(&[]).unwrap(), "^$");
}
