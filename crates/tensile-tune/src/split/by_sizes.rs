//! Dealing out sizes. Each shard that has a size of a group builds all that group's kernels.

use indexmap::IndexMap;
use tensile_config::Value;

use super::costing::{Piece, Whole};
use crate::estimate::Cost;
use crate::{Error, TooLarge, tree};

/// Each size becomes a line of some shard.
const MOST_SIZES: u128 = 1_000_000;

/// One size of a group; or all of a group whose sizes cannot be dealt out.
struct Unit {
    group: usize,
    item: Option<Value>,
    /// Without the build.
    cost: Cost,
}

pub(super) fn deal<'a>(groups: &[Whole<'a>], shards: usize) -> Result<Vec<Vec<Piece<'a>>>, Error> {
    let mut sizes: u128 = 0;
    for whole in groups {
        sizes = sizes.saturating_add(whole.group.sizes().len());
    }
    if sizes > MOST_SIZES {
        return Err(TooLarge::Sizes(sizes, MOST_SIZES).into());
    }
    let mut units = Vec::new();
    let mut without_sizes = Vec::new();
    let mut builds = Vec::new();
    for (index, whole) in groups.iter().enumerate() {
        let mut sections = whole.sections.clone();
        units.extend(take_sizes(index, whole, &mut sections));
        without_sizes.push(sections);
        builds.push(Cost::of_group(whole.kernels, Cost::default()));
    }
    let shards = shards.min(units.len());
    let owners = balance(&units, &builds, shards);

    // For each shard, its part of each group.
    let mut dealt: Vec<IndexMap<usize, Piece<'_>>> = Vec::new();
    dealt.resize_with(shards, IndexMap::new);
    for (unit, owner) in units.into_iter().zip(owners) {
        let piece = dealt[owner].entry(unit.group).or_insert_with(|| Piece {
            group: groups[unit.group].group,
            sections: without_sizes[unit.group].clone(),
            cost: builds[unit.group],
        });
        piece.cost += unit.cost;
        if let Some(list) = size_list(&mut piece.sections) {
            list.extend(unit.item);
        }
    }
    Ok(dealt.into_iter().map(|pieces| pieces.into_values().collect()).collect())
}

/// Gives each unit, the heaviest first, to the shard that then ends soonest. The result has the
/// shard of each unit.
fn balance(units: &[Unit], builds: &[Cost], shards: usize) -> Vec<usize> {
    let mut weights: Vec<f64> = units.iter().map(|unit| unit.cost.timing).collect();
    let mut order: Vec<usize> = (0..units.len()).collect();
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    // A group is built at least once, so its heaviest size weighs that much more.
    let mut is_counted = vec![false; builds.len()];
    for &index in &order {
        let group = units[index].group;
        if !is_counted[group] {
            weights[index] += builds[group].build;
            is_counted[group] = true;
        }
    }
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));

    let mut owners = vec![0; units.len()];
    let mut loads = vec![0.0; shards];
    let mut is_built = vec![vec![false; shards]; builds.len()];
    for index in order {
        let unit = &units[index];
        let start_on = |shard: usize| {
            let build = if is_built[unit.group][shard] { 0.0 } else { builds[unit.group].build };
            loads[shard] + build
        };
        let soonest = (0..shards).min_by(|&a, &b| f64::total_cmp(&start_on(a), &start_on(b)));
        let soonest = soonest.unwrap_or(0);
        loads[soonest] = start_on(soonest) + unit.cost.timing;
        is_built[unit.group][soonest] = true;
        owners[index] = soonest;
    }
    owners
}

fn size_list(sections: &mut Value) -> Option<&mut Vec<Value>> {
    let finals = tree::items_mut(tree::get_mut(sections, "BenchmarkFinalParameters")?)?;
    tree::items_mut(tree::get_mut(finals.first_mut()?, "ProblemSizes")?)
}

/// Takes the sizes out of a group's sections. Ranges are spelt out; an `Exact` stays as written,
/// with its strides and pads.
fn take_sizes(index: usize, whole: &Whole<'_>, sections: &mut Value) -> Vec<Unit> {
    let group = whole.group;
    let undivided = vec![Unit { group: index, item: None, cost: whole.cost().scaled(0.0, 1.0) }];
    // The sizes of a grouped GEMM are one problem. A part of them would be another.
    if group.sizes().is_empty() || group.problem_type().is_grouped() {
        return undivided;
    }
    let Some(list) = size_list(sections) else { return undivided };
    let mut exacts = Vec::new();
    for item in list.iter_mut() {
        exacts.extend(item.get("Exact").cloned());
        tree::remove(item, "Exact");
        tree::remove(item, "Range");
    }
    list.retain(Value::is_truthy);

    // Upstream puts the sizes of all ranges before the exact ones.
    let from_ranges = (group.sizes().len() as usize).saturating_sub(exacts.len());
    let mut units = Vec::new();
    for (position, size) in group.sizes().iter().enumerate() {
        let exact = if position < from_ranges {
            Value::list(size.numbers().iter().copied())
        } else {
            exacts[position - from_ranges].clone()
        };
        let cost = whole.client.at_size(&size).scaled(0.0, whole.kernels);
        units.push(Unit { group: index, item: Some(Value::map([("Exact", exact)])), cost });
    }
    units
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owners(timings: &[(usize, f64)], build: f64, shards: usize) -> Vec<usize> {
        let mut units = Vec::new();
        for &(group, timing) in timings {
            units.push(Unit { group, item: None, cost: Cost { timing, ..Cost::default() } });
        }
        balance(&units, &[Cost { build, ..Cost::default() }; 2], shards)
    }

    #[test]
    fn the_heaviest_size_is_placed_first() {
        assert_eq!(owners(&[(0, 1.0), (0, 2.0), (0, 4.0), (0, 2.0)], 11.0, 2), [0, 1, 0, 1]);
    }

    #[test]
    fn no_shard_builds_a_second_group_to_spare_a_short_timing() {
        assert_eq!(owners(&[(0, 3.0), (0, 3.0), (1, 1.0), (1, 1.0)], 100.0, 2), [0, 0, 1, 1]);
    }
}
