//! Counting by subspaces gives what judging one by one does, and pruning keeps every kernel.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use tensile_config::{Condition, Config, Value};
use tensile_tune::Source;
use tensile_tune::prune::{Pruning, prune};
use tensile_tune::screen::{KernelKey, Sampling, Screener, Verdict};

use crate::Version::{self, Classic, Lite2024, Lite2026};
use crate::{HALF_TN, TILE_128, config, config_text, screener};

const TILES: &str = "MatrixInstruction: \
    [[16, 16, 16, 1, 1, 2, 2, 2, 2], [16, 16, 16, 1, 1, 4, 1, 4, 1], [32, 32, 8, 1, 1, 4, 4, 2, 2]]";

/// Axes that every version takes: some that rules read, some that stages replace, some neither.
const AXES: [&str; 10] = [
    "DepthU: [16, 64, -1]",
    "StaggerU: [0, 32]",
    "StaggerUStride: [64, 128, 512]",
    "StaggerUMapping: [0, 1]",
    "NonTemporalA: [0, 4, 1]",
    "WorkGroupMapping: [8, 1, 8]",
    "PrefetchGlobalRead: [1, 2]",
    "StorePriorityOpt: [false, true]",
    "1LDSBuffer: [-1, 1]",
    "NoReject: [false, true]",
];

const AXES_OF_2026: [&str; 7] = [
    "NumElementsPerBatchStore: [-1, 0]",
    "StreamK: [0, 3]",
    "GlobalSplitU: [0, 1]",
    "WorkGroupMappingXCC: [1, -1, 8]",
    "NonTemporal: [-1, 4]",
    "UseSubtileImpl: [false, true]",
    "DirectToLds: [0, 1]",
];

/// Each overrides some of the axes, or of its own kind.
const GROUPS: [&str; 3] = [
    "Groups: [[{DepthU: 32, WorkGroupMapping: 1}, {DepthU: 32}, {StaggerU: 0}]]",
    "Groups: [[{StaggerUMapping: 1}, {NonTemporalA: 4}], [{StaggerUMapping: 0}, {DepthU: 512}]]",
    "Groups: [[{DepthU: 64}, {DepthU: 64, StorePriorityOpt: true}, {DepthU: 64}]]",
];

const GROUPS_OF_2026: &str =
    "Groups: [[{WorkGroupMapping: [1, 4], StaggerU: [0, 8]}, {WorkGroupMapping: [4, 8]}]]";

/// A version, the text of a config for it, and a GPU.
fn cases() -> impl Strategy<Value = (Version, String, &'static str)> {
    let versions = select(vec![Classic, Lite2024, Lite2026, Lite2026, Lite2026]);
    let axes = subsequence(AXES.to_vec(), 2..=4).prop_shuffle();
    let late_axes = subsequence(AXES_OF_2026.to_vec(), 0..=2);
    let gpus = select(vec!["gfx90a", "gfx942"]);
    (versions, axes, late_axes, 0..6_usize, gpus).prop_map(
        |(version, mut parameters, late_axes, groups, gpu)| {
            parameters.push(TILES);
            parameters.extend(GROUPS.get(groups));
            if let Lite2026 = version {
                parameters.extend(late_axes);
                if groups == GROUPS.len() {
                    parameters.push(GROUPS_OF_2026);
                }
            }
            let mut text = config_text(HALF_TN, &parameters.join("; "));
            if let Lite2024 = version {
                // It has no search for a depth.
                text = text.replace("64, -1]", "64, 128]");
            }
            (version, text, gpu)
        },
    )
}

#[track_caller]
fn check_count_equals_rows(screener: &Screener<'_>) {
    // The count, and the least index.
    let mut verdicts: BTreeMap<Verdict, (u128, u128)> = BTreeMap::new();
    let mut tiles: BTreeMap<[i64; 2], u128> = BTreeMap::new();
    let mut kernels = 0;
    for row in screener.rows() {
        verdicts.entry(row.judgement.verdict).or_insert((0, row.candidate.index())).0 += 1;
        if let Some(tile) = row.judgement.derived
            && row.judgement.is_plausible()
        {
            *tiles.entry([tile.macro_tile0, tile.macro_tile1]).or_default() += 1;
            kernels += u128::from(row.duplicate_of.is_none());
        }
    }
    let judged: u128 = verdicts.values().map(|(count, _)| count).sum();
    verdicts.remove(&Verdict::Accepted);

    let survey = screener.count(Duration::MAX).expect("a count");
    let mut counted = BTreeMap::new();
    for rule in &survey.rules {
        counted.insert(Verdict::Rejected(rule.rule), (rule.count, rule.example));
    }
    for gap in &survey.gaps {
        counted.insert(Verdict::Unjudged(gap.gap), (gap.count, gap.example));
    }
    assert_eq!((survey.judged, counted), (judged, verdicts));
    let counted_tiles = survey.macro_tiles.iter().map(|tile| (tile.macro_tile, tile.count));
    assert_eq!(counted_tiles.collect::<BTreeMap<_, _>>(), tiles);
    assert_eq!(survey.kernels, screener.tells_kernels_apart().then_some(kernels));
}

/// The kernels that can be told apart, and the values of the plausible candidates that cannot.
fn kernels(config: &Config, gpu: &str) -> (BTreeSet<KernelKey>, BTreeSet<String>) {
    let screener = screener(config, gpu);
    let parameters = config.groups()[0].candidates().all_parameters();
    let mut keys = BTreeSet::new();
    let mut others = BTreeSet::new();
    for row in screener.rows() {
        if let Some(key) = screener.kernel(&row.candidate) {
            keys.insert(key);
        } else if row.judgement.is_plausible() {
            let values: Vec<_> =
                parameters.iter().map(|one| row.candidate.get(one.name())).collect();
            others.insert(format!("{values:?}"));
        }
    }
    (keys, others)
}

proptest! {
    #![proptest_config(test_support::seeded(64))]

    #[test]
    fn counting_by_subspaces_equals_judging_one_by_one((version, text, gpu) in cases()) {
        let config = version.read(&text);
        let mut screener = screener(&config, gpu);
        check_count_equals_rows(&screener);
        screener.select(&[Condition::new("StaggerU", [Value::Int(32)])]);
        check_count_equals_rows(&screener);
    }

    #[test]
    fn a_search_finds_the_first_of_a_kernel_as_the_rows_do((version, text, gpu) in cases(), pick: usize) {
        let config = version.read(&text);
        let screener = screener(&config, gpu);
        let rows: Vec<_> = screener.rows().collect();
        for row in rows.iter().skip(pick % 40).step_by(40).take(6) {
            let first = row.duplicate_of.unwrap_or(row.candidate.index());
            let expected = screener.kernel(&row.candidate).map(|_| first);
            prop_assert_eq!(screener.first_of_its_kernel(&row.candidate, Duration::MAX), expected);
        }
    }

    #[test]
    fn pruning_keeps_the_set_of_kernels((version, text, gpu) in cases()) {
        let source = Source::new("c.yaml", text.as_str());
        let pruned = prune(&source, &version.options(), gpu.parse().unwrap(), Pruning::default()).unwrap();
        let after = kernels(&version.read(&pruned.text), gpu);
        prop_assert!(after == kernels(&version.read(&text), gpu), "{}", pruned.text);
    }

    #[test]
    fn a_sample_repeats_with_its_seed((version, text, gpu) in cases(), seed: u64) {
        let config = version.read(&text);
        let screener = screener(&config, gpu);
        let survey = screener.survey(sampling(seed));
        prop_assert_eq!((survey.judged, survey.seed, survey.kernels), (50, Some(seed), None));
        prop_assert_eq!(survey, screener.survey(sampling(seed)));
    }
}

fn sampling(seed: u64) -> Sampling {
    let mut sampling = Sampling::default();
    sampling.budget = Duration::ZERO;
    sampling.draws = 50;
    sampling.seed = seed;
    sampling
}

#[test]
fn a_sample_is_drawn_from_the_selected_candidates() {
    let parameters = format!("{TILE_128}; DepthU: [32, 512, 16]; WorkGroupMapping: [1, 4, 8]");
    let config = config(Lite2024, HALF_TN, &parameters);
    let mut screener = screener(&config, "gfx942");
    screener.select(&[Condition::new("DepthU", [Value::Int(512)])]);
    let survey = screener.survey(sampling(0));
    assert_eq!([survey.candidates, survey.judged, survey.rejected], [3, 50, 50]);
}

#[test]
fn a_value_that_is_not_selected_is_not_called_dead() {
    let config = config(Lite2026, HALF_TN, &format!("{TILE_128}; DepthU: [16, 32, 512, 256]"));
    let mut screener = screener(&config, "gfx942");
    screener.select(&[Condition::new("DepthU", [Value::Int(32), Value::Int(512)])]);
    let survey = screener.count(Duration::MAX).unwrap();
    assert_eq!(survey.dead.values, [[2]]);
    assert!(survey.only_duplicates.is_empty());
}

#[test]
fn axes_that_no_rule_reads_are_counted_past_64_bits() {
    let mut parameters = format!("{TILE_128}; DepthU: [32, 512]; StaggerU: [0]");
    let names = ["A", "B", "C", "D", "E", "WS", "Metadata"].map(|one| format!("NonTemporal{one}"));
    for name in names {
        parameters += &format!("; {name}: [0, 1, 2, 3, 4, 5, 6, 7]");
    }
    // A value may be listed again, which only makes duplicates.
    let repeated = [1, 2, 4, 8].repeat(256);
    for name in
        ["WorkGroupMapping", "WorkGroupMappingXCC", "StoreSyncOpt", "WorkGroupMappingXCCGroup"]
    {
        parameters += &format!("; {name}: {repeated:?}");
    }
    parameters += &format!("; StaggerUMapping: {:?}", [0, 1].repeat(8));
    let config = config(Lite2026, HALF_TN, &parameters);
    let survey = screener(&config, "gfx942").count(Duration::MAX).unwrap();
    assert_eq!([survey.judged, survey.rejected], [1 << 66, 1 << 65]);
    assert_eq!(survey.kernels, Some(8_u128.pow(7) * 4_u128.pow(4)));
    assert_eq!(survey.plausible, u64::MAX);
}
