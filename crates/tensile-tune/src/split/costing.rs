//! Estimating the work of a group, and sharing such work evenly.

use tensile_config::{Config, Group, Value};
use yamldoc::Node;

use crate::tree;

/// A guess at what a timed run costs however small its size: about 10 µs of a large GPU.
pub(super) const LAUNCH_FLOP: f64 = 1e9;

/// A group, or a part of one, for one shard.
pub(super) struct Piece<'a> {
    pub(super) group: &'a Group,
    pub(super) sections: Value,
    pub(super) work: f64,
}

impl<'a> Piece<'a> {
    pub(super) fn whole(group: &'a Group, root: Node<'_>, config: &Config) -> Self {
        let sections = match tree::sections(root, config, group) {
            Some(sections) => sections.to_value(),
            None => Value::Map(Vec::new()),
        };
        let runs = group.runs().unwrap_or(u128::MAX) as f64;
        let work = group.flop() + LAUNCH_FLOP * runs;
        Self { group, sections, work: work.max(LAUNCH_FLOP) }
    }
}

pub(super) struct Balance {
    /// The shard of each piece of work.
    pub(super) owners: Vec<usize>,
    /// The work of the shard that has most.
    pub(super) heaviest: f64,
}

/// Gives each piece of work, the heaviest first, to the shard that has least.
pub(super) fn balance(works: &[f64], shards: usize) -> Balance {
    let mut order: Vec<usize> = (0..works.len()).collect();
    order.sort_by(|&a, &b| works[b].total_cmp(&works[a]));
    let mut loads = vec![0.0_f64; shards.min(works.len())];
    let mut balance = Balance { owners: vec![0; works.len()], heaviest: 0.0 };
    for piece in order {
        let lightest = (0..loads.len()).min_by(|&a, &b| loads[a].total_cmp(&loads[b])).unwrap_or(0);
        loads[lightest] += works[piece];
        balance.owners[piece] = lightest;
        balance.heaviest = balance.heaviest.max(loads[lightest]);
    }
    balance
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heaviest_piece_is_placed_first() {
        let balance = balance(&[1.0, 2.0, 4.0, 2.0], 2);
        assert_eq!(balance.owners, [0, 1, 0, 1]);
        assert_eq!(balance.heaviest, 5.0);
    }
}
