//! The findings. Each rule's own examples are in `src/rules.rs`.

use tensile_library::{DeviceNames, Diagnostics, Options, Source, compare_device_names};

use crate::{classic, mapping, text};

#[track_caller]
fn check_at(path: &str, yaml: &str, expected: &[&str]) {
    let checked = tensile_library::parse(&Source::new(path, yaml), &Options::default());
    let rules: Vec<_> = checked.diagnostics().iter().map(|finding| finding.rule().id()).collect();
    assert_eq!(rules, expected, "{}", test_support::rendered(checked.diagnostics()));
}

#[track_caller]
fn check(yaml: &str, expected: &[&str]) {
    check_at("/logic/a.yaml", yaml, expected);
}

fn clean() -> crate::Text {
    text(&["DepthU: 32"], &["64, 64, 1, 64: 0, 1.5"])
}

#[test]
fn a_file_that_is_cut_off_anywhere_before_its_type_has_an_error() {
    let yaml = clean().yaml();
    for end in 0..yaml.find("Equality").unwrap() {
        let checked =
            tensile_library::parse(&Source::new("a.yaml", &yaml[..end]), &Options::SUMMARY);
        assert!(checked.model().is_none() && checked.diagnostics().has_errors(), "{end}");
    }
}

#[test]
fn a_part_of_another_shape_is_an_error() {
    check(&clean().on("mi300x").yaml(), &["bad-logic"]);
    check(&clean().on("{Architecture: gfx942}").yaml(), &["bad-logic"]);
    check(&text(&["DepthU: 32"], &["64, 64: 0, 1.5"]).yaml(), &["bad-logic"]);
    check(&classic("- [MT64x64]\n- null\n- []\n- null\n"), &["bad-logic"]);
    check(&classic("- []\n- null\n- null\n- null\n"), &["bad-logic"]);
    check(&mapping("Solutions: []\nLibraryType: Equality"), &["bad-logic"]);
}

#[test]
fn a_fault_in_every_row_is_not_reported_for_every_row() {
    let yaml = text(&[], &["1, 1, 1, 1: 0, 1"; 500]).yaml();
    check(&yaml, &["dangling-solution"; 20]);
}

#[test]
fn a_repeated_fault_is_reported_once_with_its_count() {
    let yaml = text(&["DepthU: 8", "DepthU: 16", "DepthU: 32"], &["1, 1, 1, 1: 1, 1"]).yaml();
    let checked = tensile_library::parse(&Source::new("a.yaml", yaml), &Options::default());
    let messages: Vec<_> = checked.diagnostics().iter().map(|finding| finding.message()).collect();
    assert_eq!(messages, ["no row names solution 0 (the first of 2)"]);
}

#[test]
fn only_a_hand_written_kernel_may_be_of_another_type() {
    let other = clean().yaml().replace("ProblemType: derive", "ProblemType: {DataType: 0}");
    check(&other, &["mixed-problem-type"]);
    check(&other.replace("DepthU: 32", "CustomKernelName: mine"), &[]);
}

#[test]
fn alternatives_are_no_duplicates() {
    let twice = text(&["DepthU: 32"], &["1, 1, 1, 1: 0, 1", "1, 1, 1, 1, 2, 2, 2, 2: 0, 1"]);
    check(&twice.yaml(), &["duplicate-size"]);
    check(&twice.of_type("Euclidean").yaml(), &[]);
}

#[test]
fn a_folder_and_the_one_above_it_promise_a_gpu() {
    let yaml = clean().yaml();
    check_at("/gfx942/equality/a.yaml", &yaml, &[]);
    check_at("/gfx90a/Equality/a.yaml", &yaml, &["misfiled-logic"]);
    check_at("/gfx90a/x/Equality/a.yaml", &yaml, &[]);
    check_at("/gfx94x/Equality/a.yaml", &yaml, &[]);
    check_at("/gfx942_80cu/Equality/a.yaml", &yaml, &["misfiled-logic"]);
    check_at("/110CU/Equality/a.yaml", &yaml, &[]);
    check_at("/80CU/a.yaml", &clean().on("{Architecture: gfx942, CUCount: 80}").yaml(), &[]);
}

#[test]
fn a_default_xcc_mapping_counts_too() {
    let yaml = mapping(
        "CUCount: 20\nDefaultSolution: {WorkGroupMappingXCC: 8}\nSolutions: [{}]\nLibraryType: FreeSize",
    );
    check_at("/gfx950_20cu/a.yaml", &yaml, &["xcc-mapping"]);
    check_at("/gfx950/a.yaml", &yaml, &[]);
}

#[test]
fn a_folder_of_its_own_sets_a_files_devices_apart() {
    let names = |path: &str, device: &str| {
        let yaml = mapping("Solutions: []\nLibraryType: FreeSize").replace("75a0", device);
        let checked = tensile_library::parse(&Source::new(path, yaml), &Options::default());
        DeviceNames::of(checked.model().unwrap()).unwrap()
    };
    for (folder, expected) in [("other", 1), ("gfx950_id75a3", 0)] {
        let both =
            [names("/gfx950/x/a.yaml", "75a0"), names(&format!("/{folder}/x/a.yaml"), "75a3")];
        let mut found = Diagnostics::new();
        compare_device_names(&both, &mut found);
        assert_eq!(found.len(), expected);
    }
}
