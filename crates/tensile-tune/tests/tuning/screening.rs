//! Verdicts, surveys and rescues. Each rule's own examples are in `src/screen/rejection.rs`.

use tensile_config::{Config, Options, ReleaseTable, Value};
use tensile_tune::Source;
use tensile_tune::screen::{Gap, Rejection, Sampling, Screener, Survey, Verdict};

use crate::Version::{Classic, Lite2024, Lite2026};
use crate::{HALF_TN, SINGLE_NT, TILE_128, config, screener};

fn survey(config: &Config) -> Survey {
    screener(config, "gfx942").survey(Sampling::default())
}

/// Compares what is said of each candidate on gfx942: `ok`, or a rule or gap with its reason.
#[track_caller]
fn check(config: &Config, expected: &[&str]) {
    let screener = screener(config, "gfx942");
    let mut said = Vec::new();
    for candidate in config.groups()[0].candidates() {
        let why = screener.explain(&candidate).unwrap_or_default();
        said.push(match screener.judge(&candidate).verdict {
            Verdict::Accepted => "ok".to_owned(),
            Verdict::Rejected(rule) => format!("{rule}: {why}"),
            Verdict::Unjudged(gap) => format!("{gap}: {why}"),
        });
    }
    assert_eq!(said, expected);
}

#[test]
fn where_the_rules_stop_a_candidate_is_unjudged_and_says_why() {
    let direct = "DepthU: [32]; DirectToVgprA: [true]";
    check(
        &config(Classic, HALF_TN, direct),
        &["no-instruction: the rules do not cover it without a matrix instruction"],
    );
    check(
        &config(Classic, HALF_TN, "DepthU: [-1, 32]"),
        &["automatic-depth: the rules do not cover the search for a DepthU", "ok"],
    );
    check(
        &config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [1024]; NoReject: [true]")),
        &["no-reject: NoReject switches the rules off"],
    );
}

#[test]
fn a_parameter_that_the_rules_do_not_know_is_covered_only_at_its_default() {
    let parameters = format!("{TILE_128}; DepthU: [32]; UseSubtileImpl: [false, true]");
    let expected = ["ok", "parameter: the rules do not cover UseSubtileImpl: true"];
    check(&config(Lite2026, HALF_TN, &parameters), &expected);
}

#[test]
fn an_unjudged_candidate_is_plausible_and_counted_apart() {
    let survey = survey(&config(Classic, HALF_TN, "DepthU: [32, -1, 512]"));
    assert_eq!([survey.judged, survey.rejected, survey.unjudged], [3, 1, 1]);
    assert_eq!(survey.plausible, 2);
    assert_eq!((survey.gaps[0].gap, survey.gaps[0].example), (Gap::AutomaticDepth, 1));
    assert_eq!((survey.rules[0].rule, survey.rules[0].example), (Rejection::StaggerStride, 2));
}

#[test]
fn a_candidate_of_another_group_is_judged_by_its_own_values() {
    let own = config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [32, 16]"));
    let other = config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [128, 32, 512]"));
    let screener = screener(&own, "gfx942");
    let candidates = other.groups()[0].candidates().iter();
    let rules: Vec<_> = candidates.map(|one| screener.judge(&one).rule()).collect();
    assert_eq!(rules, [Some(Rejection::LdsSize), None, Some(Rejection::StaggerStride)]);
}

#[test]
fn values_by_name_start_from_the_defaults_and_not_from_the_group() {
    let config = config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [32]; VectorWidthA: [8]"));
    let instruction = Value::list([16_i64, 16, 16, 1, 1, 4, 2, 2, 2]);
    let depth = Value::from(32_i64);
    let values = [("MatrixInstruction", &instruction), ("DepthU", &depth), ("MacroTile0", &depth)];
    let judgement = screener(&config, "gfx942").judge_values(values);
    assert_eq!(judgement.verdict, Verdict::Accepted);
    assert_eq!(judgement.derived.map(|tile| [tile.macro_tile0, tile.macro_tile1]), Some([128, 64]));
}

#[test]
fn an_alternative_that_a_later_group_overrides_is_not_dead() {
    let groups = "Groups: [[{DepthU: 512}, {GlobalSplitU: 2}], [{DepthU: 32}, {DepthU: 1024}]]";
    let parameters = format!("{TILE_128}; VectorWidthA: [8, 1]; {groups}");
    let dead = survey(&config(Lite2024, HALF_TN, &parameters)).dead;
    assert_eq!(dead.values, [[0]]);
    assert_eq!(dead.alternatives, [vec![], vec![1]]);
}

#[test]
fn nothing_is_dead_in_a_group_of_which_nothing_survives() {
    let survey = survey(&config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [512, 1024]")));
    assert_eq!(survey.plausible, 0);
    assert_eq!(survey.dead.values, [[0; 0]]);
}

#[test]
fn a_rescue_may_use_a_value_that_the_config_does_not_list() {
    let config =
        config(Lite2024, HALF_TN, &format!("{TILE_128}; DepthU: [32]; VectorWidthA: [8, 2]"));
    let screener = screener(&config, "gfx942");
    let space = config.groups()[0].candidates();
    let rescues = screener.rescues(&space.get(0).unwrap());
    assert_eq!(rescues.len(), 1);
    assert_eq!(rescues[0].parameter.name(), "VectorWidthA");
    assert_eq!(rescues[0].values, [Value::from(2_i64), Value::from(-1_i64)]);
    assert_eq!(screener.rescues(&space.get(1).unwrap()), []);
}

#[test]
fn a_gpu_of_a_later_edition_is_refused_with_that_edition() {
    let config = config(Lite2024, HALF_TN, TILE_128);
    let error = Screener::new(&config, &config.groups()[0], "gfx950".parse().unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("which `--edition 2026` selects"), "{error}");
}

#[test]
fn classic_knows_the_shapes_that_a_gpu_lacks() {
    let shapes =
        "MatrixInstruction: [[32, 32, 4, 1, 1, 1, 1, 2, 2], [32, 32, 8, 1, 1, 1, 1, 2, 2]]";
    let problem = "DataType: b, HighPrecisionAccumulate: true";
    check(
        &config(Classic, problem, &format!("{shapes}; DepthU: [32]")),
        &["mi-arch: gfx942 has no instruction [32, 32, 4, 1] for this type", "ok"],
    );
}

/// 128x64 floats of A and as many of B are 65,536 bytes, unpadded.
#[test]
fn the_second_lds_buffer_starts_at_a_power_of_two() {
    let tile = "MatrixInstruction: [[32, 32, 2, 1, 1, 2, 2, 2, 2]]; LdsPadA: [0]; LdsPadB: [0]";
    let parameters = format!("{tile}; DepthU: [32, 48, 64]; GlobalReadVectorWidth: [4]");
    let expected = [
        "ok",
        "lds-size: needs 114,688 bytes of LDS, the limit is 65,536",
        "lds-size: needs 131,072 bytes of LDS, the limit is 65,536",
    ];
    check(&config(Classic, SINGLE_NT, &parameters), &expected);
    let parameters = parameters.replace("GlobalReadVectorWidth", "GlobalReadVectorWidthA");
    check(&config(Lite2024, SINGLE_NT, &parameters), &expected);
}

#[test]
fn the_lds_of_2026_is_that_of_the_gpu() {
    let config = config(Lite2026, HALF_TN, &format!("{TILE_128}; DepthU: [64]"));
    let candidate = config.groups()[0].candidates().get(0).unwrap();
    assert_eq!(screener(&config, "gfx942").judge(&candidate).rule(), Some(Rejection::LdsSize));
    assert_eq!(screener(&config, "gfx950").judge(&candidate).verdict, Verdict::Accepted);
}

#[test]
fn a_stagger_stride_of_more_than_half_the_depths_bytes_passes() {
    let tile = "MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]; StaggerUStride: [256]";
    check(
        &config(Lite2024, SINGLE_NT, &format!("{tile}; DepthU: [96, 128]")),
        &[
            "ok",
            "stagger-stride: StaggerUStride 256 must be more than half of the 512 bytes of DepthU 128",
        ],
    );
}

#[test]
fn a_store_remap_takes_4x4_blocks_only_along_m() {
    let tiles = "MatrixInstruction: [[4, 4, 1, 16, 16, 1, 4, 1, 1], [4, 4, 1, 16, 8, 2, 2, 1, 1]]";
    check(
        &config(Classic, SINGLE_NT, &format!("{tiles}; DepthU: [16]; StoreRemapVectorWidth: [4]")),
        &["ok", "remap-option: a store remap does not go with 4x4 blocks along N"],
    );
}

#[test]
fn a_remapped_store_has_4_to_16_bytes() {
    let tile = "MatrixInstruction: [[32, 32, 8, 1, 1, 1, 1, 2, 2]]; DepthU: [32]";
    check(
        &config(Classic, HALF_TN, &format!("{tile}; StoreRemapVectorWidth: [1, 2, 8]")),
        &[
            "remap-width: StoreRemapVectorWidth 1 does not suit 64 rows: a store has less than 4 bytes",
            "ok",
            "ok",
        ],
    );
    let tile = tile.replace("32, 8,", "32, 2,");
    check(
        &config(Classic, SINGLE_NT, &format!("{tile}; StoreRemapVectorWidth: [4, 8]")),
        &[
            "ok",
            "remap-width: StoreRemapVectorWidth 8 does not suit 64 rows: a store has more than 16 bytes",
        ],
    );
}

/// A read of 8 halves pads each row of 96 with 8, which is too much. A read of 4 pads it with 4.
#[test]
fn an_automatic_local_read_is_halved_where_its_padding_would_not_fit() {
    let tile = "MatrixInstruction: [[32, 32, 8, 1, 1, 5, 5, 1, 1]]; PrefetchGlobalRead: [0]";
    let widths = "GlobalReadVectorWidthA: [4]; GlobalReadVectorWidthB: [4]; StaggerU: [0]";
    let parameters = format!("{tile}; {widths}; DepthU: [96]; LocalReadVectorWidth: [-1, 8]");
    let config = config(
        Lite2024,
        HALF_TN,
        &format!("{parameters}; LdsBlockSizePerPadA: [0]; LdsBlockSizePerPadB: [0]"),
    );
    check(&config, &["ok", "lds-size: needs 66,560 bytes of LDS, the limit is 65,536"]);
}

#[test]
fn nothing_is_judged_by_a_table_that_lacks_a_parameter_which_the_rules_read() {
    let table = r#"{"format": 1, "like": "classic", "version": [4, 38, 0], "parameters": [
        {"name": "WorkGroup", "default": [16, 16, 1]},
        {"name": "ThreadTile", "default": [4, 4]},
        {"name": "MatrixInstruction", "default": []}]}"#;
    let mut options = Options::default();
    options.table = Some(ReleaseTable::parse(&Source::new("old.json", table)).unwrap());
    let source = Source::new("config.yaml", "BenchmarkProblems: [[{DataType: s}]]");
    let config = tensile_config::parse(&source, &options).into_result().unwrap();
    let group = &config.groups()[0];
    let screener = Screener::new(&config, group, "gfx90a".parse().unwrap()).unwrap();
    let candidate = group.candidates().get(0).unwrap();
    assert_eq!(screener.judge(&candidate).verdict, Verdict::Unjudged(Gap::Parameter));
    assert!(screener.explain(&candidate).unwrap().contains("the table has no default"));
}

#[test]
fn what_only_one_release_of_2024_rejects_is_unjudged() {
    let waves = "MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]; DirectToVgprA: [true]";
    let config =
        config(Lite2024, HALF_TN, &format!("{waves}; DepthU: [64]; PrefetchLocalRead: [1, 0]"));
    let expected = [
        "release: ROCm 6.4 may build it, though October 2024's code rejects it by dtv-waves",
        "dtv-plr: DirectToVgprA along K needs PrefetchLocalRead",
    ];
    check(&config, &expected);
}

#[test]
fn a_swizzled_problem_is_unjudged() {
    for version in [Lite2024, Lite2026] {
        let problem = format!("{HALF_TN}, SwizzleTensorA: true");
        let survey = survey(&config(version, &problem, &format!("{TILE_128}; DepthU: [32, 512]")));
        assert_eq!((survey.gaps[0].gap, survey.unjudged), (Gap::ProblemType, 2));
    }
}

#[test]
fn the_old_spelling_of_stream_k_is_unjudged_beside_the_new_even_at_its_default() {
    let parameters = format!("{TILE_128}; DepthU: [32]; StreamK: [3]");
    check(&config(Lite2026, HALF_TN, &parameters), &["ok"]);
    check(
        &config(Lite2026, HALF_TN, &format!("{parameters}; WorkAssignment: [StaticGrid]")),
        &[
            "parameter: the rules do not cover StreamK beside TileProcessingStrategy or WorkAssignment",
        ],
    );
}
