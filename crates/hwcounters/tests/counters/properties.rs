//! A split holds each counter once, fits, and has the fewest passes.

use hwcounters::{CounterTable, Definitions};
use proptest::prelude::*;
use proptest::sample::Index;

fn fits(tables: &[CounterTable<'_>], names: &[&str]) -> bool {
    let usage = tables.iter().flat_map(|table| table.usage(names.iter().copied()));
    usage.into_iter().all(|usage| !usage.is_overfull())
}

/// Tries every partition, and takes those for which `holds` is true.
fn fewest_passes<'n>(
    tables: &[CounterTable<'_>],
    names: &[&'n str],
    passes: &mut Vec<Vec<&'n str>>,
    holds: &dyn Fn(&[Vec<&str>]) -> bool,
) -> usize {
    let Some((&name, rest)) = names.split_first() else {
        return if holds(passes) { passes.len() } else { usize::MAX };
    };
    passes.push(vec![name]);
    let mut fewest = fewest_passes(tables, rest, passes, holds);
    passes.pop();
    for index in 0..passes.len() {
        passes[index].push(name);
        if fits(tables, &passes[index]) {
            fewest = fewest.min(fewest_passes(tables, rest, passes, holds));
        }
        passes[index].pop();
    }
    fewest
}

/// Whether a counter can be split at all, and is of a small block, where passes fill up soonest.
fn is_contended(tables: &[CounterTable<'_>], name: &str) -> bool {
    let is_everywhere = tables.iter().all(|table| table.contains(name));
    let usage = tables[0].usage([name]);
    let has_small_block = usage.iter().any(|usage| matches!(usage.block, "TCC" | "TA" | "GRBM"));
    is_everywhere && has_small_block && fits(tables, &[name])
}

/// Splits picks from those counters.
fn check(processors: &[&str], picks: &[Index], against_brute_force: bool) {
    let definitions = Definitions::built_in();
    let tables: Vec<_> = processors.iter().map(|name| crate::table(&definitions, name)).collect();
    let pool: Vec<&str> = tables[0].names().filter(|name| is_contended(&tables, name)).collect();
    let mut names: Vec<&str> = picks.iter().map(|pick| *pick.get(&pool)).collect();
    let split = hwcounters::split(&tables, &names).expect("a split");

    let mut placed = split.passes.concat();
    placed.sort_unstable();
    names.sort_unstable();
    names.dedup();
    assert_eq!(placed, names);
    assert!(split.passes.iter().all(|pass| fits(&tables, pass)));
    if against_brute_force {
        assert!(split.is_minimal);
        assert_eq!(split.passes.len(), fewest_passes(&tables, &names, &mut Vec::new(), &|_| true));
    }
}

fn processors() -> impl Strategy<Value = Vec<&'static str>> {
    proptest::sample::subsequence(vec!["gfx908", "gfx90a", "gfx942"], 1..=2)
}

proptest! {
    #![proptest_config(test_support::seeded(40))]

    #[test]
    fn small_sets_equal_brute_force(processors in processors(), picks in prop::collection::vec(any::<Index>(), 1..8)) {
        check(&processors, &picks, true);
    }

    #[test]
    fn large_sets_are_whole_and_fit(processors in processors(), picks in prop::collection::vec(any::<Index>(), 13..40)) {
        check(&processors, &picks, false);
    }
}

proptest! {
    #![proptest_config(test_support::seeded(60))]

    #[test]
    fn groups_stay_together_in_the_fewest_passes(
        picks in prop::collection::vec(any::<Index>(), 2..7),
        pairs in prop::collection::vec(any::<[Index; 2]>(), 1..3),
    ) {
        let definitions = Definitions::built_in();
        let tables = [crate::table(&definitions, "gfx90a")];
        let pool: Vec<&str> = tables[0].names().filter(|name| is_contended(&tables, name)).collect();
        let mut names: Vec<&str> = picks.iter().map(|pick| *pick.get(&pool)).collect();
        names.sort_unstable();
        names.dedup();
        let groups: Vec<Vec<&str>> =
            pairs.iter().map(|pair| pair.iter().map(|pick| *pick.get(&names)).collect()).collect();
        let holds = |passes: &[Vec<&str>]| {
            groups.iter().all(|group| passes.iter().any(|pass| group.iter().all(|name| pass.contains(name))))
        };

        let fewest = fewest_passes(&tables, &names, &mut Vec::new(), &holds);
        match hwcounters::split_together(&tables, &names, &groups) {
            Ok(split) => {
                prop_assert!(holds(&split.passes) && split.passes.iter().all(|pass| fits(&tables, pass)));
                prop_assert_eq!((split.passes.len(), split.passes.concat().len()), (fewest, names.len()));
            }
            Err(_) => prop_assert_eq!(fewest, usize::MAX),
        }
    }
}
