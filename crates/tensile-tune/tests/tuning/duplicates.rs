//! Which candidates the TensileLite of 2026 merges into one kernel.

use std::time::Duration;

use crate::Version::{Lite2024, Lite2026};
use crate::{HALF_TN, config, screener};

const TILE: &str = "MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]";

/// `expected` has, for each candidate, the first that is the same kernel.
#[track_caller]
fn check_on(gpu: &str, parameters: &str, expected: &[u128]) {
    let depth = if parameters.contains("DepthU") { "" } else { "DepthU: [64]; " };
    let config = config(Lite2026, HALF_TN, &format!("{TILE}; {depth}{parameters}"));
    let screener = screener(&config, gpu);
    let mut firsts = Vec::new();
    for row in screener.rows() {
        assert_eq!(screener.explain(&row.candidate), None);
        firsts.push(row.duplicate_of.unwrap_or(row.candidate.index()));
    }
    assert_eq!(firsts, expected);
}

#[track_caller]
fn check(parameters: &str, expected: &[u128]) {
    check_on("gfx942", parameters, expected);
}

#[test]
fn a_parameter_that_nothing_changes_counts_as_configured() {
    check("NonTemporalD: [0, 4]", &[0, 1]);
    check("WorkGroupMapping: [1, 8, 1]", &[0, 1, 0]);
}

#[test]
fn each_xcc_mapping_is_a_kernel() {
    check("WorkGroupMappingXCC: [1, 8]", &[0, 1]);
}

#[test]
fn every_stagger_stride_up_to_the_depths_bytes_is_one() {
    check("StaggerU: [32]; StaggerUStride: [32, 128, 256, 64]", &[0, 0, 2, 0]);
}

#[test]
fn without_a_stagger_its_stride_and_mapping_are_of_no_account() {
    check("StaggerU: [0]; StaggerUStride: [256, 512]; StaggerUMapping: [0, 1]", &[0; 4]);
}

#[test]
fn an_automatic_value_is_the_same_as_what_it_settles_to() {
    check("VectorWidthA: [-1, 1, 2]", &[0, 1, 0]);
    check("TransposeLDS: [1, -1]", &[0, 0]);
    check("DepthU: [64, -1]; StaggerU: [0]", &[0, 0]);
}

#[test]
fn a_search_for_the_depth_keeps_the_stride_of_a_failed_attempt() {
    check("DepthU: [64, -1]; StaggerU: [32]", &[0, 1]);
}

#[test]
fn but_the_shared_local_read_width_also_counts_as_configured() {
    check("LocalReadVectorWidth: [-1, 8]", &[0, 1]);
    check("LocalReadVectorWidthA: [-1, 8]", &[0, 0]);
}

#[test]
fn stream_k_overwrites_the_global_split() {
    check("StreamK: [3]; GlobalSplitU: [0, 1, 4]", &[0, 0, 0]);
    check("StreamK: [0]; StreamKXCCMapping: [0, 8]", &[0, 0]);
}

#[test]
fn local_reads_that_the_loop_is_too_short_for_are_not_prefetched() {
    check("DepthU: [16]; LocalReadVectorWidth: [4]; PrefetchLocalRead: [1, 2]", &[0, 0]);
}

#[test]
fn an_older_gpu_lacks_the_highest_non_temporal_bit() {
    check_on("gfx90a", "NonTemporalA: [1, 5, 4]", &[0, 0, 2]);
}

#[test]
fn non_temporal_overwrites_those_of_the_tensors() {
    check("NonTemporal: [3]; NonTemporalB: [0, 4]", &[0, 0]);
}

#[test]
fn an_option_that_would_do_nothing_is_switched_off() {
    check("ActivationFuncCall: [true, false]", &[0, 0]);
    check("UsePLRPack: [0, 1]", &[0, 0]);
    check("PrefetchGlobalRead: [2]; ExpandPointerSwap: [true, false]", &[0, 0]);
    check("PrefetchGlobalRead: [1]; ExpandPointerSwap: [true, false]", &[0, 1]);
}

#[test]
fn a_direct_load_that_falls_back_is_the_ordinary_kernel() {
    let widths = "GlobalReadVectorWidthA: [4]; GlobalReadVectorWidthB: [4]";
    check(&format!("{widths}; LocalReadVectorWidth: [4]; DirectToLds: [0, 1]"), &[0, 0]);
}

#[test]
fn a_hand_written_schedule_is_possible_only_on_gfx950() {
    check_on("gfx942", "UseCustomMainLoopSchedule: [-1, 0]", &[0, 0]);
    check_on("gfx950", "UseCustomMainLoopSchedule: [-1, 0]", &[0, 1]);
}

#[test]
fn an_unjudged_candidate_is_never_a_duplicate() {
    let parameters = format!("{TILE}; UseSubtileImpl: [true]; WorkGroupMapping: [1, 1]");
    let config = config(Lite2026, HALF_TN, &parameters);
    let screener = screener(&config, "gfx950");
    assert!(screener.rows().all(|row| row.duplicate_of.is_none()));
    let survey = screener.count(Duration::MAX).unwrap();
    assert_eq!((survey.kernels, survey.unjudged), (Some(2), 2));
}

#[test]
fn an_earlier_version_has_no_count_of_kernels() {
    let config = config(Lite2024, HALF_TN, &format!("{TILE}; DepthU: [32, 32]"));
    let survey = screener(&config, "gfx942").count(Duration::MAX).unwrap();
    assert_eq!((survey.plausible, survey.kernels, survey.duplicates), (2, None, None));
}
