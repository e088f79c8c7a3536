//! Dividing counters into the fewest passes that fit.
//!
//! Counters that share a need share its slot, so this is harder than bin packing. First fit gives
//! a start; a search then looks for fewer passes, until it meets a lower bound.

use std::cmp::Reverse;

use diagnostics::suggest;
use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};

use crate::table::slots_taken;
use crate::{Need, Table};

/// Up to this many counters the search always runs to its end.
const MOST_SEARCHED_IN_FULL: usize = 12;
/// Past that, it gives up after trying this many placements.
const MOST_PLACEMENTS: usize = 200_000;

/// Counters in passes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split<'n> {
    /// Names keep the order given, and passes are ordered by their first name.
    pub passes: Vec<Vec<&'n str>>,
    /// Whether it is proven that fewer passes will not do. So it is for up to 12 names, and for
    /// any number of basic counters.
    pub is_minimal: bool,
}

/// Why there is no split.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// A processor lacks a counter.
    #[error("{processor} has no counter `{name}`{}", nearest.as_ref().map(|near| format!("; did you mean `{near}`?")).unwrap_or_default())]
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
        /// The processor.
        processor: Processor,
        /// A name of that processor that is close.
        nearest: Option<String>,
    },
    /// One derived counter needs more than a pass can hold.
    #[error(
        "`{name}` alone needs {used} slots of {block}, and {processor} has {slots}; collect the counters that it needs instead"
    )]
    #[non_exhaustive]
    TooBig {
        /// The counter.
        name: String,
        /// The processor.
        processor: Processor,
        /// The block that overflows.
        block: String,
        /// The slots that it needs there.
        used: usize,
        /// The slots that there are.
        slots: usize,
    },
}

/// What one counter asks of one block of one processor.
struct Demand<'a> {
    block: usize,
    needs: Vec<Need<'a>>,
}

/// The distinct needs of a pass, by block.
type Load<'a> = Vec<Vec<Need<'a>>>;

struct Search<'a> {
    /// The slots of each block of each processor.
    slots: Vec<usize>,
    /// By counter.
    demands: Vec<Vec<Demand<'a>>>,
    /// The counters, the most demanding first.
    order: Vec<usize>,
    placements_left: usize,
}

/// Divides `names` so that each is in one pass, and each pass fits on every one of `tables`.
pub fn split<'n>(tables: &[Table<'_>], names: &[&'n str]) -> Result<Split<'n>, SplitError> {
    let names: IndexSet<&'n str> = names.iter().copied().collect();
    let mut search = Search::new(tables, &names)?;
    let count = |passes: &[usize]| passes.iter().max().map_or(0, |last| last + 1);

    let in_given_order = search.first_fit(&Vec::from_iter(0..names.len()));
    let largest_first = search.first_fit(&search.order);
    let mut best =
        if count(&largest_first) < count(&in_given_order) { largest_first } else { in_given_order };
    let least = search.lower_bound();
    while count(&best) > least {
        let mut passes = vec![0; names.len()];
        if !search.place(0, &mut Vec::new(), count(&best) - 1, &mut passes) {
            break;
        }
        best = passes;
    }

    let mut passes: IndexMap<usize, Vec<&str>> = IndexMap::new();
    names.iter().zip(&best).for_each(|(name, pass)| passes.entry(*pass).or_default().push(name));
    Ok(Split {
        is_minimal: passes.len() <= least || search.placements_left > 0,
        passes: passes.into_values().collect(),
    })
}

impl<'a> Search<'a> {
    fn new(tables: &[Table<'a>], names: &IndexSet<&str>) -> Result<Self, SplitError> {
        let mut blocks: IndexMap<(Processor, &str), usize> = IndexMap::new();
        let mut demands = Vec::new();
        for &name in names {
            let mut of_counter = Vec::new();
            for table in tables {
                let processor = table.processor();
                let nearest = || suggest::closest(name, table.names()).map(str::to_owned);
                let counter = table.get(name).ok_or_else(|| SplitError::Unknown {
                    name: name.to_owned(),
                    processor,
                    nearest: nearest(),
                })?;
                for needs in counter.needs.chunk_by(|a, b| a.block == b.block) {
                    let (block, used) = (needs[0].block, slots_taken(needs.iter()));
                    match table.slots(block) {
                        Some(slots) if used > slots => {
                            return Err(SplitError::TooBig {
                                name: name.to_owned(),
                                processor,
                                block: block.to_owned(),
                                used,
                                slots,
                            });
                        }
                        Some(slots) => of_counter.push(Demand {
                            block: blocks.insert_full((processor, block), slots).0,
                            needs: needs.to_vec(),
                        }),
                        None => {}
                    }
                }
            }
            demands.push(of_counter);
        }
        let slots: Vec<usize> = blocks.into_values().collect();
        let share =
            |demand: &Demand<'_>| slots_taken(demand.needs.iter()) * 1000 / slots[demand.block];
        let mut order = Vec::from_iter(0..names.len());
        order.sort_by_cached_key(|&counter| {
            Reverse((demands[counter].iter().map(share).max(), demands[counter].len()))
        });
        let placements_left =
            if names.len() <= MOST_SEARCHED_IN_FULL { usize::MAX } else { MOST_PLACEMENTS };
        Ok(Self { slots, demands, order, placements_left })
    }

    /// The pass of each counter, where each goes into the first that has room.
    fn first_fit(&self, order: &[usize]) -> Vec<usize> {
        let (mut loads, mut passes): (Vec<Load<'a>>, _) = (Vec::new(), vec![0; order.len()]);
        for &counter in order {
            passes[counter] = loads
                .iter_mut()
                .position(|load| self.add(counter, load).is_some())
                .unwrap_or_else(|| {
                    self.add(counter, loads.push_mut(self.empty_load()));
                    loads.len() - 1
                });
        }
        passes
    }

    /// No split has fewer passes than its fullest block would need with all sharing perfect.
    fn lower_bound(&self) -> usize {
        let mut all: Vec<IndexSet<Need<'_>>> = vec![IndexSet::new(); self.slots.len()];
        self.demands.iter().flatten().for_each(|demand| all[demand.block].extend(&demand.needs));
        let by_block = all
            .iter()
            .zip(&self.slots)
            .map(|(needs, &slots)| slots_taken(needs.iter()).div_ceil(slots));
        by_block.fold(1, usize::max)
    }

    /// Whether the counters from the `next`-th on fit into `most` passes, given `loads`.
    fn place(
        &mut self,
        next: usize,
        loads: &mut Vec<Load<'a>>,
        most: usize,
        passes: &mut [usize],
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
                passes[counter] = pass;
                if self.place(next + 1, loads, most, passes) {
                    return true;
                }
                self.undo(counter, &mut loads[pass], &lengths);
            }
        }
        loads.truncate(open);
        false
    }

    /// Adds a counter to a pass if it fits, and returns what [`Search::undo`] needs.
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
            if slots_taken(present.iter()) > self.slots[demand.block] {
                self.undo(counter, load, &lengths);
                return None;
            }
        }
        Some(lengths)
    }

    fn undo(&self, counter: usize, load: &mut Load<'a>, lengths: &[usize]) {
        self.demands[counter]
            .iter()
            .zip(lengths)
            .rev()
            .for_each(|(demand, &length)| load[demand.block].truncate(length));
    }

    fn empty_load(&self) -> Load<'a> {
        vec![Vec::new(); self.slots.len()]
    }
}
