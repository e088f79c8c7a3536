//! Keeping a block's hits and misses in one pass.
//!
//! Each pass is another run of the application, so hits and misses of two passes give no hit rate.

use indexmap::{IndexMap, IndexSet};

use super::search::{Demand, Search, pass_count};
use super::together::Units;

const HITS: [&str; 2] = ["_HIT", "_HITS"];
const MISSES: [&str; 2] = ["_MISS", "_MISSES"];

/// Moves the hits and misses of each cache into one pass, where that costs no further pass.
/// `kept` are the counters that must share one anyway. `pass_of` and `demands` are by counter, and
/// `slots` by block.
pub(super) fn keep_together(
    names: &IndexSet<&str>,
    mut kept: Vec<Vec<usize>>,
    slots: &[usize],
    demands: &[Vec<Demand<'_>>],
    pass_of: &mut Vec<usize>,
) {
    for rate in rates(names) {
        let is_together = rate.iter().all(|&counter| pass_of[counter] == pass_of[rate[0]]);
        kept.push(rate);
        if is_together {
            continue;
        }
        let units = Units::new(&kept, demands);
        match Search::new(slots, &units.demands).within(pass_count(pass_of)) {
            Some(better) => *pass_of = units.spread(&better),
            None => _ = kept.pop(),
        }
    }
}

/// For each cache of which both hits and misses are asked for, the positions of those counters.
fn rates(names: &IndexSet<&str>) -> Vec<Vec<usize>> {
    let hits = by_cache(names, HITS);
    let misses = by_cache(names, MISSES);
    let mut rates = Vec::new();
    for (cache, mut counters) in hits {
        if let Some(of_misses) = misses.get(cache) {
            counters.extend(of_misses);
            rates.push(counters);
        }
    }
    rates
}

/// The counters with one of these endings, by what stands before it: `TCC` for `TCC_HIT_sum`.
fn by_cache<'n>(names: &IndexSet<&'n str>, endings: [&str; 2]) -> IndexMap<&'n str, Vec<usize>> {
    let mut counters: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (counter, name) in names.iter().enumerate() {
        let event = name.strip_suffix("_sum").unwrap_or(name);
        for ending in endings {
            if let Some(cache) = event.strip_suffix(ending) {
                counters.entry(cache).or_default().push(counter);
            }
        }
    }
    counters
}
