//! Dividing counters into the fewest passes that fit.

mod error;
mod rates;
mod search;
mod together;

use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};

use crate::CounterTable;
use crate::table::{by_block, slots_taken};
pub use error::{SplitError, UnknownCounter};
use search::{Demand, Search};
use together::Units;

/// Looking for near names is costly, and past this many they would not be read anyway.
const MOST_REMARKS: usize = 50;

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

/// The slots of each block of each processor that some counter needs.
type Blocks<'a> = IndexMap<(Processor, &'a str), usize>;

/// Divides `names` so that each is in one pass, and each pass fits on every one of `tables`.
///
/// A block's hits and misses share a pass, unless that would take one more.
pub fn split<'n>(tables: &[CounterTable<'_>], names: &[&'n str]) -> Result<Split<'n>, SplitError> {
    split_together(tables, names, &[])
}

/// The same, with the counters of each of `groups` in one pass. They need not be among `names`.
pub fn split_together<'n>(
    tables: &[CounterTable<'_>],
    names: &[&'n str],
    groups: &[Vec<&'n str>],
) -> Result<Split<'n>, SplitError> {
    if let Some(table) = tables.iter().find(|table| !table.knows_slots()) {
        return Err(SplitError::UnknownSlots { processor: table.processor() });
    }
    let mut names: IndexSet<&'n str> = names.iter().copied().collect();
    let mut tied: Vec<Vec<usize>> = Vec::new();
    for group in groups {
        tied.push(group.iter().map(|name| names.insert_full(name).0).collect());
    }
    let unknown = unknown_counters(tables, &names);
    if !unknown.is_empty() {
        return Err(SplitError::Unknown { counters: unknown });
    }

    let mut blocks = Blocks::new();
    let mut demands = Vec::new();
    for name in &names {
        let mut of_counter = Vec::new();
        for &table in tables {
            of_counter.extend(demands_of(name, table, &mut blocks)?);
        }
        demands.push(of_counter);
    }
    let slots: Vec<usize> = blocks.into_values().collect();

    let units = Units::new(&tied, &demands);
    if !tied.is_empty() {
        ensure_each_fits(&units, &names, tables)?;
    }
    let mut search = Search::new(&slots, &units.demands);
    let mut pass_of = units.spread(&search.fewest());
    rates::keep_together(&names, tied, &slots, &demands, &mut pass_of);

    let mut passes: IndexMap<usize, Vec<&str>> = IndexMap::new();
    for (counter, name) in names.iter().enumerate() {
        passes.entry(pass_of[counter]).or_default().push(name);
    }
    let is_minimal = search.has_proven_minimal(passes.len());
    Ok(Split { passes: passes.into_values().collect(), is_minimal })
}

fn ensure_each_fits(
    units: &Units<'_>,
    names: &IndexSet<&str>,
    tables: &[CounterTable<'_>],
) -> Result<(), SplitError> {
    for unit in 0..units.demands.len() {
        let members: Vec<&str> = units.members(unit).map(|counter| names[counter]).collect();
        for table in tables {
            let usage = table.usage(members.iter().copied());
            let Some(overfull) = usage.into_iter().find(|usage| usage.is_overfull()) else {
                continue;
            };
            let mut takers = Vec::new();
            for &name in &members {
                let own = table.usage([name]).into_iter().find(|own| own.block == overfull.block);
                takers.extend(own.map(|own| (name.to_owned(), own.used)));
            }
            return Err(SplitError::CannotShare {
                takers,
                processor: table.processor(),
                block: overfull.block.to_owned(),
                used: overfull.used,
                slots: overfull.slots.unwrap_or_default(),
            });
        }
    }
    Ok(())
}

fn unknown_counters(tables: &[CounterTable<'_>], names: &IndexSet<&str>) -> Vec<UnknownCounter> {
    let mut unknown = Vec::new();
    for &name in names {
        let lacking: Vec<CounterTable<'_>> =
            tables.iter().copied().filter(|table| !table.contains(name)).collect();
        let Some(first) = lacking.first() else { continue };
        let remark = if unknown.len() < MOST_REMARKS { first.remark_on(name) } else { None };
        let processors = lacking.iter().map(|table| table.processor()).collect();
        unknown.push(UnknownCounter { name: name.to_owned(), processors, remark });
    }
    unknown
}

/// What the counter `name` asks of one processor. Blocks that are met first are added to `blocks`.
fn demands_of<'a>(
    name: &str,
    table: CounterTable<'a>,
    blocks: &mut Blocks<'a>,
) -> Result<Vec<Demand<'a>>, SplitError> {
    let processor = table.processor();
    let Some(counter) = table.get(name) else { return Ok(Vec::new()) };
    let mut demands = Vec::new();
    for needs in by_block(&counter.needs) {
        let block = needs[0].block;
        // A block that aqlprofile lacks has no known limit.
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
