//! Every way of reaching a candidate or a size gives the same ones, in every version.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rayon::iter::ParallelIterator;
use tensile_config::{Candidate, CandidateSpace, Condition, Size, Value};

use crate::{Version, config, first_group, forking};

/// Parameters that all versions have, with values that all accept.
const PARAMETERS: [(&str, [i64; 3]); 4] = [
    ("DepthU", [8, 16, 32]),
    ("GlobalSplitU", [1, 2, 4]),
    ("WorkGroupMapping", [1, 4, 8]),
    ("NumLoadsCoalescedA", [1, 2, 4]),
];

fn versions() -> impl Strategy<Value = Version> {
    select(Version::ALL.to_vec())
}

fn axes() -> impl Strategy<Value = Vec<(&'static str, Vec<i64>)>> {
    let mut axes = Vec::new();
    for (name, values) in PARAMETERS {
        axes.push((Just(name), subsequence(values.to_vec(), 1..=3)));
    }
    axes.prop_shuffle()
}

fn fork_items(axes: &[(&str, Vec<i64>)]) -> String {
    axes.iter().map(|(name, values)| format!("{name}: {values:?}, ")).collect()
}

/// Asserts that indexing, skipping, filtering and threads all give what plain iteration does.
#[track_caller]
fn check_ways_agree(space: &CandidateSpace, skip: usize) {
    let all: Vec<Candidate> = space.iter().collect();
    assert_eq!(space.len(), all.len() as u128);
    for (index, candidate) in all.iter().enumerate() {
        assert_eq!(space.get(index as u128).as_ref(), Some(candidate));
    }
    assert_eq!(space.get(space.len()), None);
    assert_eq!(space.par_iter().collect::<Vec<_>>(), all);
    assert_eq!(space.iter().nth(skip).as_ref(), all.get(skip));
    check_subspaces_hold(space, &[], &all);

    let wanted = [Value::Int(8), Value::Int(32)];
    let mut filtered = all;
    filtered.retain(|candidate| wanted.contains(candidate.get("DepthU").expect("a value")));
    let conditions = [Condition::new("DepthU", wanted)];
    check_subspaces_hold(space, &conditions, &filtered);
    let matching = space.matching(&conditions);
    let rest = filtered.get(skip / 4..).unwrap_or_default();
    assert_eq!(matching.skip(skip / 4).collect::<Vec<_>>(), rest);
}

/// Asserts that the subspaces are as many candidates, and that each dial leads to one with its value.
#[track_caller]
fn check_subspaces_hold(space: &CandidateSpace, conditions: &[Condition], all: &[Candidate<'_>]) {
    let mut len = 0;
    for subspace in space.subspaces(conditions) {
        len += subspace.len();
        for dial in subspace.dials() {
            for (position, setting) in dial.settings().iter().enumerate() {
                let index = subspace.first_index() + dial.offset(position);
                let candidate = all.iter().find(|one| one.index() == index).expect("a match");
                assert!(candidate.settings().iter().any(|own| own.id() == setting.id()));
            }
        }
    }
    assert_eq!(len, all.len() as u128);
}

proptest! {
    #![proptest_config(test_support::seeded(96))]

    #[test]
    fn length_nth_and_iteration_agree(
        version in versions(),
        axes in axes(),
        is_grouped: bool,
        skip in 0..40_usize,
    ) {
        let mut items = fork_items(&axes);
        let mut expected: usize = axes.iter().map(|(_, values)| values.len()).product();
        if is_grouped && version != Version::Legacy {
            items += "Groups: [[{StaggerU: 0, PrefetchGlobalRead: 1}, {StaggerU: 4}]]";
            expected *= 2;
        }
        let group = first_group(version, &forking(&items));
        let space = group.candidates();
        let distinct: HashSet<_> = space.iter().map(|one| format!("{:?}", one.settings())).collect();
        prop_assert_eq!(space.len(), expected as u128);
        prop_assert_eq!(distinct.len(), expected);
        check_ways_agree(space, skip);
    }

    #[test]
    fn so_they_do_for_sizes(
        version in versions(),
        first in 1..50_i64,
        step in 1..30_i64,
        growth in 0..9_i64,
        last in 50..200_i64,
        skip in 0..40_usize,
    ) {
        let range = format!("Range: [[{first}, {step}, {growth}, {last}], 0, [16, 16, 48]]");
        let exact = format!("Exact: [{first}, {first}, 32]");
        let sections = format!(
            "ForkParameters: [DepthU: [8]], BenchmarkFinalParameters: [ProblemSizes: [{range}, {exact}]]"
        );
        let group = first_group(version, &config("DataType: s", &sections));
        let space = group.sizes();
        let all: Vec<Size> = space.iter().collect();

        prop_assert_eq!(space.len(), all.len() as u128);
        prop_assert_eq!(&(0..).map_while(|index| space.get(index)).collect::<Vec<_>>(), &all);
        prop_assert_eq!(&space.par_iter().collect::<Vec<_>>(), &all);
        prop_assert_eq!(space.iter().nth(skip), all.get(skip).cloned());

        let mut expected = HashSet::new();
        let mut rows = first;
        let mut stride = step;
        while rows <= last {
            expected.insert(rows);
            rows += stride;
            stride += growth;
        }
        let found: HashSet<i64> = all.iter().map(|size| size.dimensions()[0]).collect();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn they_agree_where_groups_hold_choices_and_override_an_axis_twice() {
    let items = "DepthU: [8, 16], GlobalSplitU: [1, 2], \
        Groups: [[{DepthU: [32, 64, 8]}, {StaggerU: [0, 4]}], [{DepthU: 32}, {InnerUnroll: [1, 2]}]]";
    let group = first_group(Version::Lite2026, &forking(items));
    for skip in 0..40 {
        check_ways_agree(group.candidates(), skip);
    }
}
