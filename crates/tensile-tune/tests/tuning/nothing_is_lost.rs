//! Shards cover a config exactly and can each run, and pruning keeps every plausible candidate.

use std::collections::BTreeSet;

use gfxspec_diagnostics::Source;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use tensile_config::{Candidate, Config, Dialect, Edition, Group, Options};
use tensile_tune::Error;
use tensile_tune::screen::Screener;
use tensile_tune::split::{self, By};

const NAMES: [&str; 5] =
    ["MatrixInstruction", "DepthU", "VectorWidthA", "PrefetchGlobalRead", "GlobalSplitU"];
const INSTRUCTIONS: [[u32; 9]; 3] =
    [[16, 16, 16, 1, 1, 1, 1, 2, 2], [16, 16, 16, 1, 1, 4, 3, 2, 2], [32, 32, 8, 1, 1, 4, 4, 2, 2]];
const GROUPS: [&str; 3] = [
    "",
    "- Groups: [[{DepthU: 16, GlobalSplitU: 2}, {GlobalSplitU: 4}, {DepthU: 512}]]",
    "- Groups: [[{DepthU: 512}, {DepthU: 32, GlobalSplitU: 2}], [{DepthU: 16}, {GlobalSplitU: 8}]]",
];

/// Two groups, which share one list through an alias.
fn text() -> impl Strategy<Value = String> {
    let lists = (
        subsequence(INSTRUCTIONS.to_vec(), 1..=3),
        subsequence(vec![16, 64, 128, 256], 1..=4),
        subsequence(vec![1, 2, 4], 1..=3),
    );
    (lists, select(GROUPS.to_vec()), 64..400, any::<bool>()).prop_map(|((instructions, depths, widths), groups, last, is_sorted)| {
        let instructions: String = instructions.iter().map(|one| format!("\n            - {one:?}")).collect();
        let sorting = if is_sorted { "SortProblems: true" } else { "" };
        format!(
            "# kept
GlobalParameters: {{{sorting}}}
BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: h, ComputeDataType: s, HighPrecisionAccumulate: true, Batched: true}}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - MatrixInstruction:{instructions}
        - DepthU: &depths {depths:?}  # kept too
        - PrefetchGlobalRead: [1, 2]
        {groups}
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [32, 32, 1, 32, 64, 64, 64, 64]
            - Range: [[64, 128, {last}], 0, [1], [256]]
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 2, 2]]
        - DepthU: *depths
        - {{VectorWidthA: {widths:?}, PrefetchGlobalRead: [0]}}
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [512, 512, 2, 512]]
"
        )
    })
}

fn dialects() -> impl Strategy<Value = Options> {
    select(vec![
        (Dialect::Classic, None),
        (Dialect::Lite, Some(Edition::Y2024)),
        (Dialect::Lite, Some(Edition::Y2026)),
    ])
    .prop_map(|(dialect, edition)| {
        let mut options = Options::default();
        options.dialect = Some(dialect);
        options.edition = edition;
        options
    })
}

/// The same config in the words of that dialect.
fn source(text: &str, options: &Options) -> Source {
    let text = match (options.dialect, options.edition) {
        (Some(Dialect::Classic), _) => text.replace("VectorWidthA", "VectorWidthB"),
        (_, Some(Edition::Y2026)) => text.replace("SortProblems: true", ""),
        _ => text.to_owned(),
    };
    Source::new("config.yaml", text)
}

fn read(text: &str, options: &Options) -> Config {
    tensile_config::parse(&Source::new("config.yaml", text), options)
        .into_result()
        .expect("a valid config")
}

fn described(candidate: &Candidate<'_>) -> String {
    format!("{:?} {:?}", NAMES.map(|name| candidate.get(name)), candidate.get("VectorWidthB"))
}

fn runs(config: &Config) -> Vec<String> {
    let of_group = |group: &Group| {
        let at_each_size = |candidate| {
            group
                .sizes()
                .iter()
                .map(move |size| format!("{} {:?}", described(&candidate), size.numbers()))
        };
        group.candidates().iter().flat_map(at_each_size).collect::<Vec<_>>()
    };
    config.groups().iter().flat_map(of_group).collect()
}

fn screener<'a>(config: &Config, group: &'a Group) -> Screener<'a> {
    Screener::new(config, group, "gfx942".parse().expect("a processor")).expect("a screener")
}

fn plausible(config: &Config) -> Vec<BTreeSet<String>> {
    let of_group = |group| {
        let screener = screener(config, group);
        group
            .candidates()
            .iter()
            .filter(|one| screener.judge(one).is_plausible())
            .map(|one| described(&one))
            .collect()
    };
    config.groups().iter().map(of_group).collect()
}

proptest! {
    #![proptest_config(test_support::seeded(64))]

    #[test]
    fn shards_time_each_candidate_at_each_size_once(text in text(), reading in dialects(), shards in 1..9_usize, by in select(By::ALL)) {
        let source = source(&text, &reading);
        let mut options = split::Options::new(shards.try_into().unwrap(), by);
        options.reading = reading.clone();
        options.screen = false;
        let split = split::split(&source, &options).unwrap();

        let mut covered: Vec<String> = split.shards.iter().flat_map(|shard| runs(&read(&shard.text, &reading))).collect();
        let mut wanted = runs(&read(source.text(), &reading));
        covered.sort();
        wanted.sort();
        prop_assert_eq!(covered, wanted);
        prop_assert!(split.shards.len() <= shards);
        prop_assert!((split.shards.iter().map(|shard| shard.share).sum::<f64>() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn every_group_of_every_shard_has_a_kernel(text in text(), reading in dialects(), shards in 1..30_usize, by in select(By::ALL)) {
        let source = source(&text, &reading);
        let mut options = split::Options::new(shards.try_into().unwrap(), by);
        options.reading = reading.clone();
        options.reading.architectures.push("gfx942".parse().unwrap());
        let whole = read(source.text(), &reading);
        let has_dead_group = plausible(&whole).iter().any(BTreeSet::is_empty);

        match split::split(&source, &options) {
            Err(error) => prop_assert!(has_dead_group && matches!(error, Error::NoKernel(_)), "{error}"),
            Ok(split) => {
                prop_assert!(!has_dead_group);
                let mut covered = Vec::new();
                for shard in &split.shards {
                    let config = read(&shard.text, &reading);
                    prop_assert!(!plausible(&config).iter().any(BTreeSet::is_empty), "{}", shard.text);
                    covered.extend(runs(&config));
                }
                let mut wanted = runs(&whole);
                covered.sort();
                wanted.sort();
                prop_assert_eq!(covered, wanted);
            }
        }
    }

    #[test]
    fn pruning_keeps_what_is_plausible(text in text(), reading in dialects()) {
        let source = source(&text, &reading);
        let pruned = tensile_tune::prune::prune(&source, &reading, "gfx942".parse().unwrap(), Default::default()).unwrap();
        let before = read(source.text(), &reading);
        let after = read(&pruned.text, &reading);
        prop_assert_eq!(plausible(&after), plausible(&before));
        prop_assert_eq!(pruned.removed > 0, after.candidate_count() < before.candidate_count());
        prop_assert!(pruned.left == 0 && pruned.text.starts_with("# kept\n") && pruned.text.contains("# kept too\n"));
    }
}
