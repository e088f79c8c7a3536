//! Dealing out sizes.

use diagnostics::words::grouped;
use indexmap::IndexMap;
use tensile_config::Value;

use super::{LAUNCH_FLOP, Piece, balance};
use crate::{Error, tree};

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
    let sizes = groups.iter().map(|piece| piece.group.sizes().len()).fold(0, u128::saturating_add);
    if sizes > MOST_SIZES {
        let (sizes, most) = (grouped(sizes), grouped(MOST_SIZES));
        return Err(Error::TooLarge(format!(
            "{sizes} sizes are more than the {most} that can be listed; split by candidates"
        )));
    }
    let units: Vec<Unit> =
        groups.iter_mut().enumerate().flat_map(|(index, piece)| take_sizes(index, piece)).collect();
    let (owners, _) = balance(&units.iter().map(|unit| unit.work).collect::<Vec<_>>(), shards);

    let mut dealt: Vec<IndexMap<usize, Piece<'_>>> =
        (0..shards.min(units.len())).map(|_| IndexMap::new()).collect();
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
    let first =
        tree::items_mut(tree::get_mut(sections, "BenchmarkFinalParameters")?)?.first_mut()?;
    tree::items_mut(tree::get_mut(first, "ProblemSizes")?)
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
    let exacts: Vec<Value> = list.iter().filter_map(|item| item.get("Exact").cloned()).collect();
    for key in ["Exact", "Range"] {
        list.iter_mut().for_each(|item| tree::remove(item, key));
    }
    list.retain(Value::is_truthy);

    let from_ranges = (group.sizes().len() as usize).saturating_sub(exacts.len());
    let mut written = std::iter::repeat_n(None, from_ranges).chain(exacts.into_iter().map(Some));
    let weight = |size: &_| group.problem_type().flop(size) + LAUNCH_FLOP;
    let total: f64 = group.sizes().iter().map(|size| weight(&size)).sum();
    let unit = |size: tensile_config::Size| {
        let exact =
            written.next().flatten().unwrap_or_else(|| Value::list(size.numbers().iter().copied()));
        Unit {
            piece: index,
            item: Some(Value::map([("Exact", exact)])),
            work: piece.work * weight(&size) / total,
        }
    };
    group.sizes().iter().map(unit).collect()
}
