//! Every way of reaching a candidate or a size gives the same ones, in every dialect.

use std::collections::HashSet;

use diagnostics::Source;
use proptest::prelude::*;
use proptest::sample::subsequence;
use rayon::iter::ParallelIterator;
use tensile_config::{Candidate, Condition, Config, Dialect, Edition, Options, Size, Value};

const DIALECTS: [(Dialect, Option<Edition>); 4] = [
    (Dialect::Classic, None),
    (Dialect::Legacy, None),
    (Dialect::Lite, Some(Edition::Y2024)),
    (Dialect::Lite, Some(Edition::Y2026)),
];

/// Parameters that all dialects have, with values that all accept.
const PARAMETERS: [(&str, [i64; 3]); 4] = [
    ("DepthU", [8, 16, 32]),
    ("GlobalSplitU", [1, 2, 4]),
    ("WorkGroupMapping", [1, 4, 8]),
    ("NumLoadsCoalescedA", [1, 2, 4]),
];

fn axes() -> impl Strategy<Value = Vec<(&'static str, Vec<i64>)>> {
    let axis = |(name, values): (&'static str, [i64; 3])| {
        (Just(name), subsequence(values.to_vec(), 1..=3))
    };
    PARAMETERS.map(axis).to_vec().prop_shuffle()
}

fn read(dialect: usize, forks: &str, sizes: &str) -> Config {
    let text = format!(
        "BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: s, Batched: true}}
    - ForkParameters: [{forks}]
      BenchmarkFinalParameters: [ProblemSizes: [{sizes}]]"
    );
    let mut options = Options::default();
    (options.dialect, options.edition) = (Some(DIALECTS[dialect].0), DIALECTS[dialect].1);
    let checked = tensile_config::parse(&Source::new("config.yaml", text), &options);
    checked.into_result().expect("a valid config")
}

fn described(candidate: Candidate<'_>) -> (u128, String) {
    let setting = |name| format!("{:?}", candidate.get(name));
    let names =
        PARAMETERS.map(|(name, _)| name).into_iter().chain(["StaggerU", "PrefetchGlobalRead"]);
    (candidate.index(), names.map(setting).collect())
}

proptest! {
    #![proptest_config(test_support::seeded(96))]

    #[test]
    fn length_nth_and_iteration_agree(dialect in 0..4_usize, axes in axes(), grouped: bool, skip in 0..40_usize) {
        let mut forks: String = axes.iter().map(|(name, values)| format!("{name}: {values:?}, ")).collect();
        let mut expected: usize = axes.iter().map(|(_, values)| values.len()).product();
        if grouped && DIALECTS[dialect].0 != Dialect::Legacy {
            forks += "Groups: [[{StaggerU: 0, PrefetchGlobalRead: 1}, {StaggerU: 4}]]";
            expected *= 2;
        }
        let config = read(dialect, &forks, "Exact: [64, 64, 1, 64]");
        let space = config.groups()[0].candidates();
        let all: Vec<_> = space.iter().map(described).collect();

        prop_assert_eq!(space.len(), expected as u128);
        prop_assert_eq!(all.iter().map(|(_, values)| values).collect::<HashSet<_>>().len(), expected);
        prop_assert_eq!(&(0..).map_while(|index| space.get(index)).map(described).collect::<Vec<_>>(), &all);
        prop_assert_eq!(&space.par_iter().map(described).collect::<Vec<_>>(), &all);
        prop_assert_eq!(space.iter().nth(skip).map(described), all.get(skip).cloned());

        let wanted = [Value::Int(8), Value::Int(32)];
        let is_wanted = |candidate: &Candidate| candidate.get("DepthU").is_some_and(|value| wanted.contains(value));
        let filtered: Vec<_> = space.iter().filter(is_wanted).skip(skip / 4).map(described).collect();
        let matching = space.matching(&[Condition::new("DepthU", wanted.clone())]);
        prop_assert_eq!(matching.skip(skip / 4).map(described).collect::<Vec<_>>(), filtered);
    }

    #[test]
    fn so_they_do_for_sizes(dialect in 0..4_usize, first in 1..50_i64, step in 1..30_i64, growth in 0..9_i64, last in 50..200_i64, skip in 0..40_usize) {
        let sizes = format!("Range: [[{first}, {step}, {growth}, {last}], 0, [1], [16, 16, 48]], Exact: [{first}, {first}, 1, 32]");
        let config = read(dialect, "DepthU: [8]", &sizes);
        let space = config.groups()[0].sizes();
        let all: Vec<Size> = space.iter().collect();

        prop_assert_eq!(space.len(), all.len() as u128);
        prop_assert_eq!(&(0..).map_while(|index| space.get(index)).collect::<Vec<_>>(), &all);
        prop_assert_eq!(&space.par_iter().collect::<Vec<_>>(), &all);
        prop_assert_eq!(space.iter().nth(skip), all.get(skip).cloned());

        let stride = |&(size, step): &(i64, i64)| Some((size + step, step + growth));
        let rows = std::iter::successors(Some((first, step)), stride).map(|(size, _)| size);
        let expected: HashSet<i64> = rows.take_while(|&size| size <= last).collect();
        prop_assert_eq!(all.iter().map(|size| size.dimensions()[0]).collect::<HashSet<_>>(), expected);
    }
}
