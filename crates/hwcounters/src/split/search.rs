//! The search for the fewest passes.
//!
//! Counters that share a need share its slot, so this is harder than bin packing. First fit gives
//! a start; a search then looks for fewer passes, until it meets a lower bound.

use std::cmp::Reverse;

use indexmap::IndexSet;

use crate::Need;
use crate::table::slots_taken;

/// Up to this many counters the search always runs to its end.
const MOST_SEARCHED_IN_FULL: usize = 12;
/// Past that, it gives up after trying this many placements.
const MOST_PLACEMENTS: usize = 200_000;

/// Counters and blocks are known here by their positions.
pub(super) struct Search<'a> {
    /// By block.
    slots: &'a [usize],
    /// By counter.
    demands: &'a [Vec<Demand<'a>>],
    /// The counters, the most demanding first.
    order: Vec<usize>,
    placements_left: usize,
}

/// What one counter asks of one block of one processor.
#[derive(Clone)]
pub(super) struct Demand<'a> {
    /// The block's position in [`Search::slots`].
    pub(super) block: usize,
    pub(super) needs: Vec<Need<'a>>,
}

/// The distinct needs of a pass, by block.
type Load<'a> = Vec<Vec<Need<'a>>>;

/// How many passes there are, given the pass of each counter.
pub(super) fn pass_count(pass_of: &[usize]) -> usize {
    pass_of.iter().max().map_or(0, |last| last + 1)
}

impl<'a> Search<'a> {
    pub(super) fn new(slots: &'a [usize], demands: &'a [Vec<Demand<'a>>]) -> Self {
        // What is hardest to place comes first, so that a dead end shows early.
        let mut order: Vec<usize> = (0..demands.len()).collect();
        order.sort_by_cached_key(|&counter| {
            let largest_share = demands[counter].iter().map(|demand| demand.per_mille(slots)).max();
            Reverse((largest_share, demands[counter].len()))
        });
        let placements_left =
            if demands.len() <= MOST_SEARCHED_IN_FULL { usize::MAX } else { MOST_PLACEMENTS };
        Self { slots, demands, order, placements_left }
    }

    /// The pass of each counter, in the fewest passes that are found. Each must fit by itself.
    pub(super) fn fewest(&mut self) -> Vec<usize> {
        let mut best = self.better_first_fit();
        let least = self.lower_bound();
        while pass_count(&best) > least {
            let Some(better) = self.search(pass_count(&best) - 1) else { break };
            best = better;
        }
        best
    }

    /// The pass of each counter, if a way is found to do with `most` passes.
    pub(super) fn within(&mut self, most: usize) -> Option<Vec<usize>> {
        for counter in 0..self.demands.len() {
            self.add(counter, &mut self.empty_load())?;
        }
        let first_fit = self.better_first_fit();
        if pass_count(&first_fit) <= most {
            return Some(first_fit);
        }
        self.search(most)
    }

    /// After [`Search::fewest`]: whether it is sure that fewer than `passes` will not do.
    pub(super) fn has_proven_minimal(&self, passes: usize) -> bool {
        let tried_every_way = self.placements_left > 0;
        passes <= self.lower_bound() || tried_every_way
    }

    fn search(&mut self, most: usize) -> Option<Vec<usize>> {
        let mut pass_of = vec![0; self.demands.len()];
        if self.place(0, &mut Vec::new(), most, &mut pass_of) { Some(pass_of) } else { None }
    }

    /// The order given wins a tie, since it gives the passes that the user would expect.
    fn better_first_fit(&self) -> Vec<usize> {
        let given_order: Vec<usize> = (0..self.demands.len()).collect();
        let as_given = self.first_fit(&given_order);
        let largest_first = self.first_fit(&self.order);
        if pass_count(&largest_first) < pass_count(&as_given) { largest_first } else { as_given }
    }

    /// The pass of each counter, where each goes into the first that has room.
    fn first_fit(&self, order: &[usize]) -> Vec<usize> {
        let mut loads: Vec<Load<'a>> = Vec::new();
        let mut pass_of = vec![0; order.len()];
        for &counter in order {
            pass_of[counter] = self.add_to_first_with_room(counter, &mut loads);
        }
        pass_of
    }

    /// Returns the pass, which is a new one if no other has room.
    fn add_to_first_with_room(&self, counter: usize, loads: &mut Vec<Load<'a>>) -> usize {
        for (pass, load) in loads.iter_mut().enumerate() {
            if self.add(counter, load).is_some() {
                return pass;
            }
        }
        // A counter that does not fit by itself was refused earlier.
        let mut load = self.empty_load();
        self.add(counter, &mut load);
        loads.push(load);
        loads.len() - 1
    }

    /// No split has fewer passes than its fullest block would need with all sharing perfect.
    fn lower_bound(&self) -> usize {
        let mut distinct: Vec<IndexSet<Need<'_>>> = vec![IndexSet::new(); self.slots.len()];
        for demand in self.demands.iter().flatten() {
            distinct[demand.block].extend(&demand.needs);
        }
        let mut bound = 1;
        for (block, needs) in distinct.into_iter().enumerate() {
            let needs: Vec<Need<'_>> = needs.into_iter().collect();
            bound = bound.max(slots_taken(&needs).div_ceil(self.slots[block]));
        }
        bound
    }

    /// Whether the counters from the `next`-th on fit into `most` passes, given `loads`.
    fn place(
        &mut self,
        next: usize,
        loads: &mut Vec<Load<'a>>,
        most: usize,
        pass_of: &mut [usize],
    ) -> bool {
        let Some(&counter) = self.order.get(next) else { return true };
        // All empty passes are alike, so only one of them is tried.
        let open = loads.len();
        for pass in 0..most.min(open + 1) {
            if self.placements_left == 0 {
                break;
            }
            self.placements_left -= 1;
            if pass == open {
                loads.push(self.empty_load());
            }
            if let Some(lengths) = self.add(counter, &mut loads[pass]) {
                pass_of[counter] = pass;
                if self.place(next + 1, loads, most, pass_of) {
                    return true;
                }
                self.undo(counter, &mut loads[pass], &lengths);
            }
        }
        loads.truncate(open);
        false
    }

    /// Adds a counter to a pass if it fits. It returns how many needs each of the counter's blocks
    /// had before, for [`Search::undo`].
    fn add(&self, counter: usize, load: &mut Load<'a>) -> Option<Vec<usize>> {
        let mut lengths = Vec::new();
        for demand in &self.demands[counter] {
            let present = &mut load[demand.block];
            lengths.push(present.len());
            for need in &demand.needs {
                if !present.contains(need) {
                    present.push(*need);
                }
            }
            if slots_taken(present) > self.slots[demand.block] {
                self.undo(counter, load, &lengths);
                return None;
            }
        }
        Some(lengths)
    }

    fn undo(&self, counter: usize, load: &mut Load<'a>, lengths: &[usize]) {
        for (demand, &length) in self.demands[counter].iter().zip(lengths).rev() {
            load[demand.block].truncate(length);
        }
    }

    fn empty_load(&self) -> Load<'a> {
        vec![Vec::new(); self.slots.len()]
    }
}

impl Demand<'_> {
    /// The share of its block that it takes.
    fn per_mille(&self, slots: &[usize]) -> usize {
        slots_taken(&self.needs) * 1000 / slots[self.block]
    }
}
