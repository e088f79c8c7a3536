//! Dealing out candidates. A group can only list a product, so it is cut into smaller products.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hwtarget::Processor;
use tensile_config::Config;

use super::costing::{Piece, Whole};
use super::part::{OpenPart, Part};
use super::witnesses::Witnesses;
use crate::Error;
use crate::estimate::BUILD_OF_GROUP;

/// Cutting ends when the heaviest shard has no more than this times the mean.
const TOLERANCE: f64 = 1.05;
/// Beyond one part for each shard, more are made only if the run then takes this share of the time.
const WORTH_A_PART: f64 = 0.99;
/// Cutting ends too at this many parts a shard.
const MOST_PARTS: usize = 8;
/// How many candidates of a group are screened, to find a kernel for each of its parts.
const LOOKS_FOR_A_SHARD: u64 = 256;
const LEAST_LOOKS: u64 = 1 << 13;
const MOST_LOOKS: u64 = 1 << 16;
/// Duplicates show only where all candidates are seen, so a config may have this many looks.
const LOOKS_FOR_DUPLICATES: u64 = 1 << 18;

/// Parts, as they are dealt out.
struct Deal<'w, 'a> {
    parts: Vec<Part<'w, 'a>>,
    /// The shard of each.
    owners: Vec<usize>,
    /// The seconds of the shard that has most.
    heaviest: f64,
}

/// Each part keeps a plausible candidate on `processors`, unless there are none to screen for. Its
/// kernels are counted on `counted_on`.
pub(super) fn deal<'a>(
    groups: &[Whole<'a>],
    shards: usize,
    config: &Config,
    processors: &[Processor],
    counted_on: Processor,
) -> Result<Vec<Vec<Piece<'a>>>, Error> {
    let mut open = Vec::new();
    for whole in groups {
        let mut witnesses = None;
        if !processors.is_empty() {
            let looks = looks(whole, shards, groups.len() * processors.len());
            witnesses = Some(Witnesses::find(config, whole.group, processors, counted_on, looks)?);
        }
        open.push(OpenPart::new(whole, config, witnesses));
    }

    let best = cut_until_even(open, shards);
    let mut dealt: Vec<Vec<Piece<'_>>> = Vec::new();
    dealt.resize_with(shards.min(best.parts.len()), Vec::new);
    for (part, owner) in best.parts.into_iter().zip(best.owners) {
        dealt[owner].push(part.to_piece());
    }
    for pieces in &mut dealt {
        pieces.sort_by_key(|piece| piece.group.index());
    }
    Ok(dealt)
}

fn looks(whole: &Whole<'_>, shards: usize, screenings: usize) -> u64 {
    let usual = (shards as u64).saturating_mul(LOOKS_FOR_A_SHARD).clamp(LEAST_LOOKS, MOST_LOOKS);
    let allowed = LOOKS_FOR_DUPLICATES / screenings as u64;
    if whole.group.candidates().len() <= allowed.into() { usual.max(allowed) } else { usual }
}

/// Upstream builds each group apart, so a cut has its price, and the last deal may not be the best.
fn cut_until_even<'w, 'a>(mut open: Vec<OpenPart<'w, 'a>>, shards: usize) -> Deal<'w, 'a> {
    let most = open.len().saturating_add(shards.saturating_mul(MOST_PARTS));
    let mut best = Deal { parts: Vec::new(), owners: Vec::new(), heaviest: f64::INFINITY };
    loop {
        open.sort_by(|a, b| b.part.seconds().total_cmp(&a.part.seconds()));
        let seconds: Vec<f64> = open.iter().map(|one| one.part.seconds()).collect();
        let (owners, heaviest) = balance(&seconds, shards);
        if open.len() <= shards || heaviest < best.heaviest * WORTH_A_PART {
            let parts = open.iter().map(|one| one.part.clone()).collect();
            best = Deal { parts, owners, heaviest };
        }

        let total: f64 = seconds.iter().sum();
        let is_even = open.len() >= shards && best.heaviest <= TOLERANCE * total / shards as f64;
        if is_even || open.len() >= most {
            return best;
        }
        let divisible = total - BUILD_OF_GROUP * open.len() as f64;
        match open.iter_mut().find_map(|one| one.cut(divisible / shards as f64)) {
            Some(rest) => open.push(rest),
            None => return best,
        }
    }
}

/// Gives each part, in order, to the shard that has least. The result has the shard of each part,
/// and the seconds of the shard that has most.
fn balance(seconds: &[f64], shards: usize) -> (Vec<usize>, f64) {
    // The bits of a positive float sort as it does, and unlike it they can be a heap's key.
    let mut lightest_first = BinaryHeap::new();
    for shard in 0..shards.min(seconds.len()) {
        lightest_first.push(Reverse((0.0_f64.to_bits(), shard)));
    }
    let mut owners = Vec::new();
    let mut heaviest: f64 = 0.0;
    for part in seconds {
        let Some(Reverse((bits, shard))) = lightest_first.pop() else { break };
        let load = f64::from_bits(bits) + part;
        lightest_first.push(Reverse((load.to_bits(), shard)));
        owners.push(shard);
        heaviest = heaviest.max(load);
    }
    (owners, heaviest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_goes_to_the_shard_that_has_least() {
        assert_eq!(balance(&[4.0, 2.0, 1.5, 1.0], 2), (vec![0, 1, 1, 1], 4.5));
    }
}
