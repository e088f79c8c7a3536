//! Dealing out candidates. A group can only list a product, so it is cut into smaller products.

use tensile_config::{Edition, Value};

use super::{Piece, balance};
use crate::tree;

/// Cutting ends when the heaviest shard has no more than this times the mean.
const TOLERANCE: f64 = 1.1;
/// It ends too at this many pieces a shard, since upstream builds each group apart.
const MOST_PIECES: usize = 8;

/// A list that can be cut in two.
#[derive(Clone, Copy)]
enum List<'a> {
    Values(&'a str),
    Alternatives(usize),
}

pub(super) fn deal(
    mut pieces: Vec<Piece<'_>>,
    shards: usize,
    edition: Option<Edition>,
) -> Vec<Vec<Piece<'_>>> {
    let mean = pieces.iter().map(|piece| piece.work).sum::<f64>() / shards as f64;
    let most = pieces.len().saturating_add(shards.saturating_mul(MOST_PIECES));
    let owners = loop {
        pieces.sort_by(|a, b| b.work.total_cmp(&a.work));
        let (owners, heaviest) =
            balance(&pieces.iter().map(|piece| piece.work).collect::<Vec<_>>(), shards);
        if heaviest <= mean * TOLERANCE || pieces.len() >= most {
            break owners;
        }
        match pieces.iter_mut().find_map(|piece| cut(piece, mean, edition)) {
            Some(rest) => pieces.push(rest),
            None => break owners,
        }
    };
    let mut dealt: Vec<Vec<Piece<'_>>> =
        (0..shards.min(pieces.len())).map(|_| Vec::new()).collect();
    pieces.into_iter().zip(owners).for_each(|(piece, owner)| dealt[owner].push(piece));
    dealt.iter_mut().for_each(|pieces| pieces.sort_by_key(|piece| piece.group.index()));
    dealt
}

/// Cuts a piece as near as can be to a whole number of shards' work, and returns the second part.
fn cut<'a>(piece: &mut Piece<'a>, mean: f64, edition: Option<Edition>) -> Option<Piece<'a>> {
    let space = piece.group.candidates();
    // Since 2026 an alternative runs once however many values it overrides, so both parts would run it.
    let is_overridden = |name: &str| {
        edition == Some(Edition::Y2026)
            && space.joint_axes().iter().any(|joint| joint.names().contains(&name))
    };
    let names =
        space.axes().iter().map(|axis| axis.parameter().name()).filter(|name| !is_overridden(name));
    let lists =
        names.map(List::Values).chain((0..space.joint_axes().len()).map(List::Alternatives));

    let parts = (piece.work / mean).round().max(2.0);
    let wanted = (parts / 2.0).floor() / parts;
    let option = |list: List<'a>| {
        let len =
            list.items(&mut piece.sections).map(|items| items.len()).filter(|&len| len > 1)?;
        let at = ((len as f64 * wanted).round() as usize).clamp(1, len - 1);
        Some((list, at, at as f64 / len as f64))
    };
    let miss = |share: &f64| (share - wanted).abs();
    let (list, at, share) =
        lists.filter_map(option).min_by(|a, b| miss(&a.2).total_cmp(&miss(&b.2)))?;

    let mut rest = Piece {
        group: piece.group,
        sections: piece.sections.clone(),
        work: piece.work * (1.0 - share),
    };
    *list.items(&mut rest.sections)? = list.items(&mut piece.sections)?.split_off(at);
    piece.work *= share;
    for key in ["CustomKernels", "InternalSupportParams"] {
        tree::remove(&mut rest.sections, key);
    }
    Some(rest)
}

impl List<'_> {
    fn items(self, sections: &mut Value) -> Option<&mut Vec<Value>> {
        match self {
            Self::Values(name) => tree::values_mut(sections, name),
            Self::Alternatives(joint) => {
                tree::items_mut(tree::values_mut(sections, "Groups")?.get_mut(joint)?)
            }
        }
    }
}
