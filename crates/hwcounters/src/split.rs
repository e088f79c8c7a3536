//! Dividing counters into the fewest passes that fit.
//!
//! Counters that share a need share its slot, so this is harder than bin packing. First fit gives
//! a start; a search then looks for fewer passes, until it meets a lower bound.

use std::cmp::Reverse;

use gfxspec_diagnostics::suggest;
use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};

use crate::table::{by_block, slots_taken};
use crate::{CounterTable, Need};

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
    #[error("{processor} has no counter `{name}`{}", did_you_mean(nearest.as_deref()))]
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
    /// Only a user's file knows the processor, and such a file says nothing of slots.
    #[error("the slots of {processor} are not known, so passes cannot be worked out for it")]
    #[non_exhaustive]
    UnknownSlots {
        /// The processor.
        processor: Processor,
    },
}

fn did_you_mean(nearest: Option<&str>) -> String {
    match nearest {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}

/// What one counter asks of one block of one processor.
struct Demand<'a> {
    /// The block's position in [`Search::slots`].
    block: usize,
    needs: Vec<Need<'a>>,
}

/// The distinct needs of a pass, by block.
type Load<'a> = Vec<Vec<Need<'a>>>;

/// The slots of each block of each processor that some counter needs.
type Blocks<'a> = IndexMap<(Processor, &'a str), usize>;

/// Counters and blocks are known here by their positions.
struct Search<'a> {
    /// By block.
    slots: Vec<usize>,
    /// By counter.
    demands: Vec<Vec<Demand<'a>>>,
    /// The counters, the most demanding first.
    order: Vec<usize>,
    placements_left: usize,
}

/// Divides `names` so that each is in one pass, and each pass fits on every one of `tables`.
pub fn split<'n>(tables: &[CounterTable<'_>], names: &[&'n str]) -> Result<Split<'n>, SplitError> {
    if let Some(table) = tables.iter().find(|table| !table.knows_slots()) {
        return Err(SplitError::UnknownSlots { processor: table.processor() });
    }
    let names: IndexSet<&'n str> = names.iter().copied().collect();
    let mut search = Search::new(tables, &names)?;

    // The order given wins a tie, since it gives the passes that the user would expect.
    let given_order: Vec<usize> = (0..names.len()).collect();
    let mut best = search.first_fit(&given_order);
    let largest_first = search.first_fit(&search.order);
    if pass_count(&largest_first) < pass_count(&best) {
        best = largest_first;
    }
    let least = search.lower_bound();
    while pass_count(&best) > least {
        let mut pass_of = vec![0; names.len()];
        if !search.place(0, &mut Vec::new(), pass_count(&best) - 1, &mut pass_of) {
            break;
        }
        best = pass_of;
    }

    let mut passes: IndexMap<usize, Vec<&str>> = IndexMap::new();
    for (counter, name) in names.iter().enumerate() {
        passes.entry(best[counter]).or_default().push(name);
    }
    let tried_every_way = search.placements_left > 0;
    let is_minimal = passes.len() <= least || tried_every_way;
    Ok(Split { passes: passes.into_values().collect(), is_minimal })
}

/// How many passes there are, given the pass of each counter.
fn pass_count(pass_of: &[usize]) -> usize {
    pass_of.iter().max().map_or(0, |last| last + 1)
}

/// What the counter `name` asks of one processor. Blocks that are met first are added to `blocks`.
fn demands_of<'a>(
    name: &str,
    table: CounterTable<'a>,
    blocks: &mut Blocks<'a>,
) -> Result<Vec<Demand<'a>>, SplitError> {
    let processor = table.processor();
    let Some(counter) = table.get(name) else {
        let nearest = suggest::closest(name, table.names()).map(str::to_owned);
        return Err(SplitError::Unknown { name: name.to_owned(), processor, nearest });
    };
    let mut demands = Vec::new();
    for needs in by_block(&counter.needs) {
        let block = needs[0].block;
        // A block that only a user's file names has no known limit.
        let Some(slots) = table.slots(block) else { continue };
        let used = slots_taken(needs);
        if used > slots {
            let name = name.to_owned();
            let block = block.to_owned();
            return Err(SplitError::TooBig { name, processor, block, used, slots });
        }
        let (position, _) = blocks.insert_full((processor, block), slots);
        demands.push(Demand { block: position, needs: needs.to_vec() });
    }
    Ok(demands)
}

impl<'a> Search<'a> {
    fn new(tables: &[CounterTable<'a>], names: &IndexSet<&str>) -> Result<Self, SplitError> {
        let mut blocks = Blocks::new();
        let mut demands = Vec::new();
        for name in names {
            let mut of_counter = Vec::new();
            for &table in tables {
                of_counter.extend(demands_of(name, table, &mut blocks)?);
            }
            demands.push(of_counter);
        }
        let slots: Vec<usize> = blocks.into_values().collect();

        // What is hardest to place comes first, so that a dead end shows early.
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_cached_key(|&counter| {
            let largest_share =
                demands[counter].iter().map(|demand| demand.per_mille(&slots)).max();
            Reverse((largest_share, demands[counter].len()))
        });
        let placements_left =
            if names.len() <= MOST_SEARCHED_IN_FULL { usize::MAX } else { MOST_PLACEMENTS };
        Ok(Self { slots, demands, order, placements_left })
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
