//! Dealing out sizes.

use indexmap::IndexMap;
use tensile_config::{Group, Size, Value};

use super::work::{LAUNCH_FLOP, Piece, balance};
use crate::{Error, TooLarge, tree};

/// Each size becomes a line of some shard.
const MOST_SIZES: u128 = 1_000_000;

/// One size of a group; or all of a group whose sizes cannot be dealt out.
struct Unit {
    piece: usize,
    item: Option<Value>,
    work: f64,
}

pub(super) fn deal(
    mut groups: Vec<Piece<'_>>,
    shards: usize,
) -> Result<Vec<Vec<Piece<'_>>>, Error> {
    let mut sizes: u128 = 0;
    for piece in &groups {
        sizes = sizes.saturating_add(piece.group.sizes().len());
    }
    if sizes > MOST_SIZES {
        return Err(TooLarge::Sizes(sizes, MOST_SIZES).into());
    }
    let mut units = Vec::new();
    for (index, piece) in groups.iter_mut().enumerate() {
        units.extend(take_sizes(index, piece));
    }
    let works: Vec<f64> = units.iter().map(|unit| unit.work).collect();
    let owners = balance(&works, shards).owners;

    // For each shard, its part of each group.
    let mut dealt: Vec<IndexMap<usize, Piece<'_>>> = Vec::new();
    dealt.resize_with(shards.min(units.len()), IndexMap::new);
    for (unit, owner) in units.into_iter().zip(owners) {
        let Piece { group, sections, .. } = &groups[unit.piece];
        let piece = dealt[owner].entry(unit.piece).or_insert_with(|| Piece {
            group,
            sections: sections.clone(),
            work: 0.0,
        });
        piece.work += unit.work;
        if let Some(list) = size_list(&mut piece.sections) {
            list.extend(unit.item);
        }
    }
    Ok(dealt.into_iter().map(|pieces| pieces.into_values().collect()).collect())
}

fn size_list(sections: &mut Value) -> Option<&mut Vec<Value>> {
    let finals = tree::items_mut(tree::get_mut(sections, "BenchmarkFinalParameters")?)?;
    tree::items_mut(tree::get_mut(finals.first_mut()?, "ProblemSizes")?)
}

/// Takes the sizes out of a group. Ranges are spelt out; an `Exact` stays as written, with its
/// strides and pads.
fn take_sizes(index: usize, piece: &mut Piece<'_>) -> Vec<Unit> {
    let group = piece.group;
    let whole = vec![Unit { piece: index, item: None, work: piece.work }];
    // The sizes of a grouped GEMM are one problem. A part of them would be another.
    if group.sizes().is_empty() || group.problem_type().is_grouped() {
        return whole;
    }
    let Some(list) = size_list(&mut piece.sections) else { return whole };
    let mut exacts = Vec::new();
    for item in list.iter_mut() {
        exacts.extend(item.get("Exact").cloned());
        tree::remove(item, "Exact");
        tree::remove(item, "Range");
    }
    list.retain(Value::is_truthy);

    // Upstream puts the sizes of all ranges before the exact ones.
    let from_ranges = (group.sizes().len() as usize).saturating_sub(exacts.len());
    let total: f64 = group.sizes().iter().map(|size| weight(group, &size)).sum();
    let mut units = Vec::new();
    for (position, size) in group.sizes().iter().enumerate() {
        let exact = if position < from_ranges {
            Value::list(size.numbers().iter().copied())
        } else {
            exacts[position - from_ranges].clone()
        };
        let work = piece.work * weight(group, &size) / total;
        units.push(Unit { piece: index, item: Some(Value::map([("Exact", exact)])), work });
    }
    units
}

fn weight(group: &Group, size: &Size) -> f64 {
    group.problem_type().flop(size) + LAUNCH_FLOP
}
