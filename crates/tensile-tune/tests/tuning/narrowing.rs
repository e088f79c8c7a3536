//! The two rounds.

use proptest::prelude::*;
use tensile_tune::narrow::{self, Narrowed, USUAL_MARGIN};
use tensile_tune::{Error, Source};

use crate::{HALF_TN, TILE_128, Version, config_text, read_results, results_text};

const NAME: &str = "Cijk_Alik_Bljk_HHS_BH_UserArgs";

fn whole(parameters: &str, sizes: &str) -> Source {
    let problem = format!("{HALF_TN}, ComputeDataType: s, Batched: true");
    let finals = format!("    BenchmarkFinalParameters: [ProblemSizes: [{sizes}]]\n");
    Source::new("c.yaml", config_text(&problem, parameters) + &finals)
}

fn second(config: &Source, results: &str, margin: f64) -> Result<Narrowed, Error> {
    let (_folder, results) = read_results(results);
    narrow::by_results(config, &Version::Lite2024.options(), &results, margin)
}

fn dropped(narrowed: &Narrowed) -> String {
    serde_json::to_string(&narrowed.groups[0].dropped).expect("JSON").replace('"', "")
}

/// Asserts what goes, where each solution has one figure at the config's only size.
#[track_caller]
fn check(parameters: &str, solutions: &[&str], figures: &str, expected: &str) {
    let results = results_text(NAME, solutions, &[&format!("8, 8, 1, 8: {figures}")]);
    let narrowed = second(&whole(parameters, "Exact: [8, 8, 1, 8]"), &results, USUAL_MARGIN);
    assert_eq!(dropped(&narrowed.expect("a config")), expected);
}

const DEPTHS: [&str; 3] = ["DepthU: 16, A: 0", "DepthU: 32, A: 0", "DepthU: 64, A: 0"];

#[test]
fn the_coarse_round_holds_the_fine_axes_and_keeps_comments() {
    let lists = "DepthU: [32, 64]; NonTemporalA: [4, 0]  # cache; WorkGroupMapping: [8, 1, 4]; \
        Groups: [[{StaggerU: 0}, {StaggerU: 8}]]";
    let config = whole(&format!("{TILE_128}; {lists}"), "");
    let first = |held: &[String]| narrow::coarse(&config, &Version::Lite2024.options(), held);
    let expected = config.text().replace("[4, 0]", "[4]").replace("[8, 1, 4]", "[8]");
    assert_eq!(first(&[]).unwrap().text, expected);
    assert_eq!(first(&["DepthU".into()]).unwrap().text, expected.replace("[32, 64]", "[32]"));
    assert!(matches!(first(&["Depth".into()]), Err(Error::NoSuchAxis { .. })));
}

#[test]
fn a_coarse_round_that_is_left_without_a_kernel_is_told() {
    let config = whole(&format!("{TILE_128}; DepthU: [1024, 32]"), "");
    let first = narrow::coarse(&config, &Version::Lite2024.options(), &["DepthU".into()]).unwrap();
    assert_eq!(first.without_kernel.len(), 1);
}

#[test]
fn a_value_goes_if_it_lost_by_more_than_the_margin() {
    check("DepthU: [16, 32, 64]", &DEPTHS, "969, 970, 1000", "{DepthU:[16]}");
}

#[test]
fn skipped_and_wrong_kernels_were_tried_and_an_empty_cell_was_not() {
    check("DepthU: [16, 32, 64, 128]", &DEPTHS, "0, -1, 5", "{DepthU:[16,32]}");
    check("DepthU: [16, 32, 64]", &DEPTHS, ", 1, 5", "{DepthU:[32]}");
}

#[test]
fn an_axis_stays_whole_if_a_near_solution_has_a_derived_value() {
    check("DepthU: [16, 32]", &DEPTHS, "1, 100, 99", "{}");
    check("DepthU: [16, 32]", &DEPTHS, "1, 100, 50", "{DepthU:[16]}");
    let strides = ["StaggerUStride: 64, A: 0", "StaggerUStride: 128, A: 0"];
    check("StaggerUStride: [64, 128]", &strides, "1, 9", "{}");
}

#[test]
fn four_numbers_of_an_instruction_compare_with_the_first_four_of_nine() {
    let solutions = [
        "MatrixInstruction: [32, 32, 8, 1], MIBlock: [32, 32, 8, 1, 1], MIWaveTile: [1, 1], MIWaveGroup: [2, 2]",
        "MatrixInstruction: [16, 16, 16, 1], MIBlock: [16, 16, 16, 1, 1], MIWaveTile: [1, 1], MIWaveGroup: [2, 2]",
    ];
    let listed = "MatrixInstruction: [[32, 32, 8, 1], [16, 16, 16, 1]]";
    let text = results_text("Cijk_Alik_Bljk_HHS_BH", &solutions, &["8, 8, 1, 8: 1, 9"]);
    let (_folder, results) = read_results(&text);
    let config = whole(listed, "Exact: [8, 8, 1, 8]");
    let narrowed = narrow::by_results(&config, &Version::Classic.options(), &results, 3.0);
    assert_eq!(dropped(&narrowed.unwrap()), "{MatrixInstruction:[[32,32,8,1]]}");
}

#[test]
fn an_alternative_is_had_only_with_all_its_parameters() {
    let solutions = ["DepthU: 16, GlobalSplitU: 1", "DepthU: 16, GlobalSplitU: 2"];
    let listed =
        "Groups: [[{DepthU: 16, GlobalSplitU: 1}, {DepthU: 16, GlobalSplitU: 2}, {DepthU: 8}]]";
    check(listed, &solutions, "1, 9", "{Groups:[{DepthU:16,GlobalSplitU:1}]}");
}

#[test]
fn every_size_has_its_say() {
    let config = whole("DepthU: [16, 32, 64]", "Exact: [8, 8, 1, 8], Exact: [9, 9, 1, 9]");
    let with = |rows: &[&str]| second(&config, &results_text(NAME, &DEPTHS, rows), 3.0).unwrap();
    assert_eq!(dropped(&with(&["8, 8, 1, 8: 9, 1, 1", "9, 9, 1, 9: 1, 1, 9"])), "{DepthU:[32]}");

    for stopped in
        [with(&["8, 8, 1, 8: 9, 1, 1"]), with(&["8, 8, 1, 8: 9, 1, 1", "9, 9, 1, 9: -1, 0, 0"])]
    {
        assert_eq!(stopped.text, config.text());
        assert_eq!(stopped.undecided[0].1.as_ref().unwrap().dimensions(), [9, 9, 1, 9]);
    }
}

#[test]
fn an_attempt_that_was_set_aside_has_no_say() {
    let config = whole("DepthU: [16, 32, 64]", "Exact: [8, 8, 1, 8]");
    let results =
        results_text(&format!("results/shard-0/{NAME}"), &DEPTHS, &["8, 8, 1, 8: 1, 1, 9"])
            + &results_text(&format!("old/shard-0.1/{NAME}"), &DEPTHS, &["8, 8, 1, 8: 99, 1, 1"]);
    assert_eq!(dropped(&second(&config, &results, 3.0).unwrap()), "{DepthU:[16,32]}");
}

#[test]
fn results_for_something_else_say_what_they_are_for() {
    let config = whole("DepthU: [16, 32]", "Exact: [8, 8, 1, 8]");
    let message = |name: &str, row: &str| {
        second(&config, &results_text(name, &DEPTHS, &[row]), 3.0).unwrap_err().to_string()
    };
    assert_eq!(
        message("Cijk_Ailk_Bljk_SB", "8, 8, 1, 8: 1, 2, 3"),
        format!("the results are for `Cijk_Ailk_Bljk_SB`, and this config is for `{NAME}`")
    );
    assert!(message(NAME, "7, 8, 1, 8: 1, 2, 3").contains("no winner at any size"));
}

proptest! {
    #![proptest_config(test_support::seeded(32))]

    #[test]
    fn the_second_round_keeps_just_the_near_values(
        figures in prop::array::uniform3(1..100_u32),
        margin in 0..100_u32,
    ) {
        let config = whole("DepthU: [16, 32, 64]  # deep", "Exact: [8, 8, 1, 8]");
        let row = format!("8, 8, 1, 8: {}, {}, {}", figures[0], figures[1], figures[2]);
        let narrowed = second(&config, &results_text(NAME, &DEPTHS, &[&row]), margin.into()).unwrap();
        let best = figures.iter().max().unwrap();
        let near = [16, 32, 64].into_iter().zip(figures).filter(|(_, own)| own * 100 >= best * (100 - margin));
        let near: Vec<u32> = near.map(|(depth, _)| depth).collect();
        prop_assert_eq!(narrowed.text, config.text().replace("[16, 32, 64]", &format!("{near:?}")));
    }
}
