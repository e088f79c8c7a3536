//! Globals, the backend, the two-file format, and TensileLite's final arguments.

use tensile_config::Source;

use crate::Version::*;
use crate::{check, config, first_group, read, with_globals};

fn requiring(version: &str) -> String {
    with_globals(&format!("MinimumRequiredVersion: {version}"), "")
}

#[test]
fn a_required_version_has_the_same_major_number_and_is_no_newer() {
    check(Classic, &requiring("4.44.0"), &[]);
    check(Classic, &requiring("4.2.9"), &[]);
    for refused in ["4.44.1", "3.9.0", "4.2"] {
        check(Classic, &requiring(refused), &["error[unsupported-version]"]);
    }
    check(Legacy, &requiring("4.32.0"), &["error[unsupported-version]"]);
    check(Lite2024, &requiring("4.34.0"), &["error[unsupported-version]"]);
    check(Lite2026, &requiring("4.33.0"), &["error[unsupported-version]"]);
}

#[test]
fn an_unknown_global_is_an_error_only_when_2026_is_asked_for() {
    let text = with_globals("Colour: 1", "");
    check(Classic, &text, &["warning[unknown-global]"]);
    check(Lite2024, &text, &["warning[unknown-global]"]);
    check(Lite2026, &text, &["error[unknown-global]"]);
    let detected = with_globals("Colour: 1, MinimumRequiredVersion: 5.0.0", "");
    check(Detected, &detected, &["warning[unknown-global]"]);
}

#[test]
fn only_lite_takes_null_problems_and_none_takes_null_globals() {
    check(Lite2024, "BenchmarkProblems:", &[]);
    check(Classic, "BenchmarkProblems:", &["error[wrong-shape]"]);
    check(Lite2024, "GlobalParameters:", &["error[wrong-shape]"]);
}

#[test]
fn only_lite_checks_the_keys_of_library_logic() {
    check(Classic, "LibraryLogic: {Colour: 1}", &[]);
    check(Lite2024, "LibraryLogic: {Colour: 1}", &["warning[unknown-key]"]);
    check(Lite2026, "LibraryLogic: {ScheduleName: 1}", &["error[mistyped-value]"]);
}

#[test]
fn a_backend_needs_a_known_name_in_any_letter_case() {
    assert!(read(Lite2026, "Backend: {Name: ductile}").is_genetic_search());
    assert!(!read(Lite2026, "Backend: {Name: Tensile}").is_genetic_search());
    assert!(!read(Lite2024, "Backend: {Name: Ductile}").is_genetic_search());
    check(Lite2026, "Backend: {Name: Brittle}", &["error[invalid-value]"]);
    check(Lite2026, "Backend: {}", &["error[missing-key]"]);
}

#[test]
fn gpus_are_named_by_architecture_isa_and_library_logic() {
    let logic = "LibraryLogic: {ArchitectureName: gfx942}";
    let config = read(Classic, &with_globals("Architecture: gfx908, ISA: [[9, 0, 10]]", logic));
    let mut names: Vec<_> = config.architectures().iter().map(ToString::to_string).collect();
    names.sort();
    assert_eq!(names, ["gfx908", "gfx90a", "gfx942"]);
}

#[test]
fn the_two_file_format_takes_its_sizes_from_the_second_file() {
    let text =
        "GlobalParameters: {}\nProblemType: {DataType: s}\nForkParameters: [DepthU: [8, 16]]";
    assert!(first_group(Classic, text).sizes().is_empty());

    let mut options = Classic.options();
    options.sizes = Some(Source::new("sizes.yaml", "- Exact: [1, 2, 3]"));
    let checked = tensile_config::parse(&Source::new("config.yaml", text), &options);
    let config = checked.into_result().expect("a valid config");
    assert!(config.is_two_file());
    assert_eq!(config.candidate_count(), 2);
    assert_eq!(config.groups()[0].sizes().len(), 1);
}

#[test]
fn a_problem_without_groups_has_one_empty_group() {
    assert_eq!(read(Classic, "BenchmarkProblems: [[{DataType: s}]]").candidate_count(), 1);
}

#[test]
fn a_key_of_a_problem_type_in_a_group_means_a_missing_dash() {
    check(Classic, &config("DataType: s", "TransposeA: True"), &["warning[misplaced-key]"]);
    check(Classic, &config("DataType: s", "Colour: 1"), &["warning[unknown-key]"]);
}

#[test]
fn lite_problems_of_one_name_overwrite_each_others_logic() {
    let twice = "BenchmarkProblems: [[{DataType: s}], [{DataType: s}]]\n";
    let with_logic = format!("{twice}LibraryLogic:");
    check(Lite2024, twice, &[]);
    check(Lite2024, &with_logic, &["warning[results-overwritten]"]);
    check(Classic, &with_logic, &[]);
}

fn with_arguments(problem_keys: &str, arguments: &str) -> String {
    let finals =
        format!("BenchmarkFinalParameters: [ProblemSizes: [Exact: [8, 8, 8]], {arguments}]");
    config(&format!("DataType: s, {problem_keys}"), &finals)
}

#[test]
fn a_bias_needs_its_types_listed_once() {
    let refused = ["error[bad-final-argument]"];
    check(Lite2024, &with_arguments("UseBias: 1", "BiasTypeArgs: [s]"), &[]);
    check(Lite2024, &with_arguments("UseBias: 1", ""), &refused);
    check(
        Lite2024,
        &with_arguments("UseBias: 1", "BiasTypeArgs: [s], BiasTypeArgs: [s]"),
        &refused,
    );
    let unbuilt = with_arguments("UseBias: 1", "BiasTypeArgs: [h]");
    check(Lite2024, &unbuilt, &["warning[surprising-setting]"]);
}

#[test]
fn only_the_activation_type_all_needs_arguments() {
    let all = "Activation: True, ActivationType: all";
    let refused = ["error[bad-final-argument]"];
    check(Lite2024, &with_arguments(all, ""), &refused);
    check(Lite2024, &with_arguments(all, "ActivationArgs: [[Enum: ReLU]]"), &[]);
    check(Lite2024, &with_arguments(all, "ActivationArgs: [[Enum: wobble]]"), &refused);
    check(Lite2024, &with_arguments("Activation: True, ActivationType: hipblaslt_all", ""), &[]);
}

#[test]
fn final_arguments_multiply_the_runs_only_where_they_are_read() {
    let arguments = "BiasTypeArgs: [s], FactorDimArgs: [0, 1], ICacheFlush: [True, False]";
    assert_eq!(first_group(Lite2024, &with_arguments("UseBias: 1", arguments)).runs(), Some(4));
    assert_eq!(first_group(Lite2024, &with_arguments("UseBias: 0", arguments)).runs(), Some(2));
}

#[test]
fn classic_reads_only_the_first_final_item() {
    check(Classic, &with_arguments("", "ICacheFlush: [True]"), &["warning[misplaced-key]"]);
    check(Lite2024, &with_arguments("", "ICacheFlush: [True]"), &[]);
    check(Lite2024, &with_arguments("", "GateTypeArgs: [s]"), &["warning[unknown-key]"]);
}

#[test]
fn a_rotating_buffer_wraps_around_in_32_bits() {
    let message = |mib: u32| {
        let text =
            format!("GlobalParameters: {{RotatingBufferSize: {mib}}}\nBenchmarkProblems: []");
        let (_, found) = crate::parse(&crate::Version::Lite2026.options(), &text).into_parts();
        let overflow = found.iter().find(|one| one.rule().id() == "rotating-overflow");
        overflow.map(|one| one.message().split(" to ").last().unwrap().to_owned())
    };
    assert_eq!(message(2047), None);
    assert_eq!(message(2048).unwrap(), "-2048, on which the client crashes");
    assert_eq!(message(4096).unwrap(), "0, so that nothing rotates");
    assert_eq!(message(5120).unwrap(), "1024");
}
