//! The multi-step plans of Tensile up to ROCm 5.0.2.

use crate::Version::*;
use crate::{check, config, first_group};

const TILES: &str =
    "ForkParameters: [ThreadTile: [[2, 2], [4, 4]], WorkGroup: [[8, 8, 1], [16, 16, 1]]]";

/// Each step as `name: candidates x sizes`.
fn steps(sections: &str) -> Vec<String> {
    let group = first_group(Legacy, &config("DataType: s", sections));
    let mut steps = Vec::new();
    for step in group.steps() {
        steps.push(format!("{}: {} x {}", step.name(), step.candidates(), step.sizes().len()));
    }
    steps
}

#[test]
fn each_benchmark_entry_with_several_values_is_a_step() {
    let sections = "BenchmarkCommonParameters: [StaggerU: [0], InnerUnroll: [1, 2]], \
        ForkParameters: [DepthU: [8, 16, 32]], BenchmarkForkParameters: [GlobalSplitU: [1, 2]]";
    let expected = ["00_InnerUnroll: 2 x 1", "01_GlobalSplitU: 6 x 1", "02_Final: 3 x 4"];
    assert_eq!(steps(sections), expected);
}

#[test]
fn a_join_on_the_macro_tile_keeps_the_distinct_ones_after_a_stand_in_step() {
    let sections = format!("{TILES}, JoinParameters: [MacroTile]");
    assert_eq!(steps(&sections), ["00_BenchmarkFork: 4 x 1", "01_Final: 3 x 4"]);
}

#[test]
fn a_join_keeps_each_value_of_a_forked_name_and_one_of_a_constant() {
    let sections = format!(
        "BenchmarkCommonParameters: [DepthU: [8]], {TILES}, JoinParameters: [DepthU, WorkGroup]"
    );
    assert_eq!(steps(&sections)[1], "01_Final: 2 x 4");
}

#[test]
fn null_common_parameters_drop_the_defaults_and_so_the_join_keeps_all() {
    let sections = "ForkParameters: [DepthU: [8, 16]], JoinParameters: [MacroTile]";
    assert_eq!(steps(sections)[1], "01_Final: 1 x 4");
    assert_eq!(
        steps(&format!("BenchmarkCommonParameters: null, {sections}"))[1],
        "01_Final: 2 x 4"
    );
}

#[test]
fn a_join_on_any_other_name_is_refused() {
    let text = config("DataType: s", &format!("{TILES}, JoinParameters: [DepthU]"));
    check(Legacy, &text, &["error[bad-join]"]);
}

#[test]
fn only_leading_sizes_outlast_their_section() {
    let sections = "BenchmarkCommonParameters: [ProblemSizes: [Range: [[1, 2]]], \
        ProblemSizes: [Range: [[1, 3]]], DepthU: [8, 16]], BenchmarkJoinParameters: [StaggerU: [0, 4]]";
    assert_eq!(steps(sections)[..2], ["00_DepthU: 2 x 3", "01_StaggerU: 2 x 2"]);
}

#[test]
fn each_list_of_final_sizes_is_a_step() {
    let sections = "BenchmarkFinalParameters: [ProblemSizes: [Range: [[1, 2]]], \
        SolutionSummationSizes: [8], ProblemSizes: [Exact: [1, 1, 1]]]";
    assert_eq!(steps(sections), ["00_Final: 1 x 2", "01_Final: 1 x 1"]);
}

#[test]
fn a_parameter_that_a_step_decides_has_no_value_beforehand() {
    let text = config("DataType: s", "BenchmarkForkParameters: [InnerUnroll: [1, 2]]");
    assert_eq!(first_group(Legacy, &text).candidates().base_value("InnerUnroll"), None);
}

#[test]
fn later_versions_refuse_even_an_empty_multi_step_section() {
    check(Classic, &config("DataType: s", "JoinParameters: []"), &["error[multi-step-section]"]);
}
