//! Parameters, `Groups`, the order of candidates, and their tiles.

use tensile_config::{Tile, Value};

use crate::Version::*;
use crate::{Version, check, config, first_group, forking, read, with_globals};

/// One parameter's value in each candidate, in order.
fn column(version: Version, items: &str, name: &str) -> Vec<i128> {
    let group = first_group(version, &forking(items));
    let mut values = Vec::new();
    for candidate in group.candidates() {
        values.push(candidate.get(name).and_then(Value::as_int).expect("a number"));
    }
    values
}

fn tile(version: Version, text: &str) -> Tile {
    let group = first_group(version, text);
    group.candidates().get(0).and_then(|candidate| candidate.tile()).expect("a tile")
}

#[test]
fn axes_turn_in_the_order_of_the_table_but_in_legacy_of_the_file() {
    let items = "DepthU: [8, 16], InnerUnroll: [1, 2]";
    assert_eq!(column(Classic, items, "InnerUnroll"), [1, 2, 1, 2]);
    assert_eq!(column(Legacy, items, "InnerUnroll"), [1, 1, 2, 2]);
}

#[test]
fn a_later_entry_replaces_an_earlier_one_but_in_legacy_multiplies_it() {
    let items = "DepthU: [8, 16], DepthU: [32, 64]";
    check(Classic, &forking(items), &["warning[overridden-parameter]"]);
    assert_eq!(column(Classic, items, "DepthU"), [32, 64]);
    assert_eq!(column(Legacy, items, "DepthU"), [32, 32, 64, 64]);
}

#[test]
fn only_2026_checks_an_entry_that_is_replaced() {
    let text = forking("InnerUnroll: [3], InnerUnroll: [1]");
    check(Lite2024, &text, &["warning[overridden-parameter]"]);
    check(Lite2026, &text, &["warning[overridden-parameter]", "error[invalid-value]"]);
}

#[test]
fn a_repeated_value_stays() {
    check(Classic, &forking("DepthU: [8, 8]"), &["warning[repeated-value]"]);
    assert_eq!(column(Classic, "DepthU: [8, 8]", "DepthU"), [8, 8]);
}

#[test]
fn an_empty_list_leaves_the_default_but_legacy_refuses_it() {
    assert_eq!(column(Classic, "InnerUnroll: []", "InnerUnroll"), [1]);
    check(Classic, &forking("InnerUnroll: []"), &["warning[no-values]"]);
    check(Legacy, &forking("InnerUnroll: []"), &["error[no-values]"]);
}

#[test]
fn values_compare_as_in_python_until_2026() {
    check(Lite2024, &forking("SourceSwap: [0, 1.0]"), &[]);
    check(Lite2026, &forking("SourceSwap: [1]"), &["error[mistyped-value]"]);
    check(Classic, &forking("InnerUnroll: ['2']"), &["error[invalid-value]"]);
}

#[test]
fn a_value_that_is_a_list_needs_two_pairs_of_brackets() {
    check(Classic, &forking("ThreadTile: [2, 8]"), &["error[invalid-value]"]);
    check(Classic, &forking("ThreadTile: [[2, 8]]"), &[]);
}

#[test]
fn a_detected_2026_config_may_have_new_names_but_no_near_misses() {
    let version = "MinimumRequiredVersion: 5.0.0";
    let newer = with_globals(version, &forking("StaggerUA: [0, 4]"));
    check(Detected, &newer, &["warning[unknown-parameter]"]);
    check(Lite2026, &newer, &["error[unknown-parameter]"]);
    assert_eq!(read(Detected, &newer).candidate_count(), 2);
    for wrong in ["InnerUnrol: [1]", "VectorWidth: [1]"] {
        check(Detected, &with_globals(version, &forking(wrong)), &["error[unknown-parameter]"]);
    }
}

#[test]
fn the_first_group_turns_fastest_until_2026() {
    let items = "Groups: [[{DepthU: 8}, {DepthU: 16}], [{StaggerU: 0}, {StaggerU: 4}]]";
    assert_eq!(column(Lite2024, items, "DepthU"), [8, 16, 8, 16]);
    assert_eq!(column(Lite2026, items, "DepthU"), [8, 8, 16, 16]);
}

#[test]
fn an_overridden_axis_makes_duplicates_until_2026() {
    let items = "DepthU: [8, 16], Groups: [[{DepthU: 32}, {StaggerU: 4}]]";
    assert_eq!(column(Lite2024, items, "DepthU"), [32, 32, 8, 16]);
    check(Lite2024, &forking(items), &["warning[overridden-parameter]"]);
    assert_eq!(column(Lite2026, items, "DepthU"), [32, 8, 16]);
    check(Lite2026, &forking(items), &[]);
}

#[test]
fn in_lite_one_value_is_the_default_of_the_alternatives() {
    let text = forking("DepthU: [8], Groups: [[{DepthU: 32}, {StaggerU: 4}]]");
    check(Classic, &text, &["warning[overridden-parameter]"]);
    check(Lite2024, &text, &[]);
}

#[test]
fn lists_in_an_alternative_are_choices_with_the_last_name_fastest() {
    let items = "Groups: [[{DepthU: [8, 16], StaggerU: [0, 4], WorkGroup: [16, 8, 2]}]]";
    assert_eq!(column(Lite2026, items, "StaggerU"), [0, 4, 0, 4]);
    check(Lite2026, &forking("Groups: [[{DepthU: []}]]"), &["error[no-values]"]);
}

#[test]
fn a_group_without_alternatives_leaves_no_candidates() {
    assert_eq!(read(Classic, &forking("Groups: [[]]")).candidate_count(), 0);
    check(Lite2024, &forking("Groups: [[]]"), &["error[no-values]"]);
}

#[test]
fn without_a_fork_2026_runs_only_custom_kernels() {
    let custom = config("DataType: s", "CustomKernels: [mine]");
    assert_eq!(read(Lite2024, &custom).candidate_count(), 1);
    assert_eq!(read(Lite2026, &custom).candidate_count(), 0);
    check(Lite2026, &forking(""), &["error[no-values]"]);
}

#[test]
fn internal_support_is_only_for_custom_kernels() {
    let support = "InternalSupportParams: {KernArgsVersion: 1}";
    check(Lite2024, &config("DataType: s", support), &["error[missing-key]"]);
    check(Lite2024, &config("DataType: s", &format!("{support}, CustomKernels: [mine]")), &[]);
}

#[test]
fn a_four_number_instruction_is_only_for_classic() {
    let text = forking("MatrixInstruction: [[32, 32, 2, 1]]");
    check(Classic, &text, &[]);
    check(Lite2024, &text, &["error[invalid-value]"]);
    check(Lite2026, &text, &["warning[invalid-value]"]);
}

#[test]
fn without_an_instruction_the_tile_is_the_work_group_times_the_thread_tile() {
    let tile = tile(Classic, &forking("WorkGroup: [[16, 8, 2]], ThreadTile: [[2, 8]]"));
    assert_eq!(tile.macro_tile, [32, 64]);
    assert_eq!(tile.threads, 256);
    assert_eq!(tile.wave_group, None);
}

#[test]
fn nine_numbers_give_the_whole_tile() {
    let tile = tile(Lite2024, &forking("MatrixInstruction: [[32, 32, 4, 2, 1, 4, 1, 2, 2]]"));
    assert_eq!(tile.macro_tile, [256, 128]);
    assert_eq!(tile.wave_tile, Some([4, 1]));
    assert_eq!(tile.wave_group, Some([1, 4]));
    assert_eq!(tile.work_group, [64, 4, 1]);
}

#[test]
fn the_automatic_wave_has_32_threads_from_gfx10_on() {
    let text = forking("MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 2, 1]]");
    assert_eq!(tile(Lite2026, &text).threads, 128);
    assert_eq!(tile(Lite2026, &with_globals("Architecture: gfx1201", &text)).threads, 64);
}

#[test]
fn an_axis_that_two_groups_override_rests_for_either() {
    let items = "DepthU: [8, 16], \
        Groups: [[{DepthU: 32}, {StaggerU: 0}], [{DepthU: 64}, {StaggerU: 4}]]";
    assert_eq!(column(Lite2026, items, "DepthU"), [64, 32, 64, 8, 16]);
    assert_eq!(read(Lite2026, &forking(items)).candidate_count(), 5);
    let always = "DepthU: [8, 16], Groups: [[{DepthU: 32}], [{DepthU: 64}]]";
    assert_eq!(column(Lite2026, always, "DepthU"), [64]);
}

/// Parameters that take 0 and 1 in 2026.
const SWITCHES: [&str; 9] = [
    "ClusterLocalRead",
    "NonTemporalA",
    "NonTemporalB",
    "NonTemporalC",
    "NonTemporalD",
    "PrefetchGlobalRead",
    "PrefetchLocalRead",
    "ScheduleGlobalRead",
    "ScheduleLocalWrite",
];

#[test]
fn groups_that_override_in_too_many_ways_are_not_counted() {
    // One alternative for each subset of the axes.
    let mut alternatives = String::new();
    for subset in 0..1 << SWITCHES.len() {
        alternatives += "{";
        for (bit, name) in SWITCHES.iter().enumerate() {
            if (subset >> bit) % 2 == 1 {
                alternatives += &format!("{name}: 0, ");
            }
        }
        alternatives += "}, ";
    }
    let axes: String = SWITCHES.iter().map(|name| format!("{name}: [0, 1], ")).collect();
    check(Lite2026, &forking(&format!("{axes} Groups: [[{alternatives}]]")), &[]);
    let twice = format!("{axes} Groups: [[{alternatives}], [{alternatives}]]");
    check(Lite2026, &forking(&twice), &["error[limit-exceeded]"]);
}
