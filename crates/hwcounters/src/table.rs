//! The counters of one processor, and the slots that a set of them takes.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};
use serde::{Serialize, Serializer};

use crate::built_in::{DATA, Rows};
use crate::definitions::Definition;

/// The counters of one processor.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    pub(crate) processor: Processor,
    pub(crate) built_in: Option<&'static Rows>,
    pub(crate) added: Option<&'a IndexMap<String, Definition>>,
}

/// Something that can be asked for by name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counter<'a> {
    /// The name. Letter case counts.
    pub name: &'a str,
    /// How it comes about.
    pub kind: CounterKind,
    /// What the hardware must count for it. A basic counter needs itself.
    pub needs: Vec<Need<'a>>,
}

diagnostics::keywords! {
    /// How a counter comes about.
    pub enum CounterKind: "kind of counter" {
        /// The hardware counts it.
        Basic = "basic",
        /// It is worked out from others.
        Derived = "derived",
        /// It is a property of the GPU.
        Constant = "constant",
    }
}

/// A basic counter, as some counter needs it. It displays as `NAME`, or `NAME@MODE` if accumulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Need<'a> {
    /// The hardware block that counts it.
    pub block: &'a str,
    /// The basic counter.
    pub counter: &'a str,
    /// Its event number within the block.
    pub event: i64,
    /// How it is accumulated, if it is.
    pub accumulated: Option<&'a str>,
}

/// How full one block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage<'a> {
    /// The block.
    pub block: &'a str,
    /// The slots that are taken.
    pub used: usize,
    /// The slots that there are, if that is known.
    pub slots: Option<usize>,
}

impl<'a> Table<'a> {
    /// The processor.
    pub fn processor(self) -> Processor {
        self.processor
    }

    /// Whether the slots of its blocks are known, so that fitting can be checked.
    pub fn knows_slots(self) -> bool {
        self.built_in.is_some()
    }

    /// Every name, constants last.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        let built_in = self
            .built_in
            .into_iter()
            .flat_map(|rows| rows.basic.keys().chain(rows.derived.keys()).copied());
        let mut names: IndexSet<&'a str> = built_in
            .chain(self.added.into_iter().flat_map(IndexMap::keys).map(String::as_str))
            .collect();
        names.sort();
        names.extend(DATA.constants.iter().copied());
        names.into_iter()
    }

    /// The counter of that name.
    pub fn get(self, name: &str) -> Option<Counter<'a>> {
        let (name, kind) = self.find(name)?;
        let (mut needs, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![name]);
        while let Some(operand) = pending.pop() {
            if !seen.insert(operand) {
                continue;
            }
            let (counter, accumulated) = operand
                .split_once('@')
                .map_or((operand, None), |(counter, mode)| (counter, Some(mode)));
            let basic = match self.added.and_then(|added| added.get(counter)) {
                Some(Definition::Basic { block, event }) => Some((block.as_str(), *event)),
                Some(Definition::Derived(operands)) => {
                    pending.extend(operands.iter().map(String::as_str));
                    None
                }
                None => self.built_in.and_then(|rows| {
                    pending.extend(rows.derived.get(counter).into_iter().flatten().copied());
                    rows.basic.get(counter).copied()
                }),
            };
            needs.extend(basic.map(|(block, event)| Need { block, counter, event, accumulated }));
        }
        Some(Counter { name, kind, needs: needs.into_iter().collect() })
    }

    /// Whether there is a counter of that name.
    pub fn contains(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// How full each block is if these are collected in one pass. Unknown names take no slot.
    pub fn usage<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Vec<Usage<'a>> {
        let mut by_block: BTreeMap<&str, BTreeSet<Need<'a>>> = BTreeMap::new();
        for need in
            names.into_iter().filter_map(|name| self.get(name)).flat_map(|counter| counter.needs)
        {
            by_block.entry(need.block).or_default().insert(need);
        }
        by_block
            .into_iter()
            .map(|(block, needs)| Usage {
                block,
                used: slots_taken(needs.iter()),
                slots: self.slots(block),
            })
            .collect()
    }

    pub(crate) fn slots(self, block: &str) -> Option<usize> {
        self.built_in?.slots.get(block).copied()
    }

    fn find(self, name: &str) -> Option<(&'a str, CounterKind)> {
        if let Some((name, definition)) = self.added.and_then(|added| added.get_key_value(name)) {
            return Some((
                name,
                if matches!(definition, Definition::Basic { .. }) {
                    CounterKind::Basic
                } else {
                    CounterKind::Derived
                },
            ));
        }
        let basic = || Some((*self.built_in?.basic.get_key_value(name)?.0, CounterKind::Basic));
        let derived =
            || Some((*self.built_in?.derived.get_key_value(name)?.0, CounterKind::Derived));
        basic().or_else(derived).or_else(|| {
            Some((*DATA.constants.iter().find(|known| **known == name)?, CounterKind::Constant))
        })
    }
}

/// The slots that distinct needs of one block take.
///
/// An accumulated need takes two, since its plain event is programmed beside it. If that event is
/// also needed plain, one slot is given back, once.
pub(crate) fn slots_taken<'n>(needs: impl Iterator<Item = &'n Need<'n>> + Clone) -> usize {
    let accumulated = needs.clone().filter(|need| need.accumulated.is_some());
    let is_also_plain =
        |event: &i64| needs.clone().any(|need| need.accumulated.is_none() && need.event == *event);
    let shared: BTreeSet<i64> =
        accumulated.clone().map(|need| need.event).filter(is_also_plain).collect();
    needs.clone().count() + accumulated.count() - shared.len()
}

impl Usage<'_> {
    /// Whether more slots are taken than there are, on which rocprofv3 aborts the application.
    pub fn is_overfull(self) -> bool {
        self.slots.is_some_and(|slots| self.used > slots)
    }
}

/// As `SQ 3/8`.
impl fmt::Display for Usage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}/{}",
            self.block,
            self.used,
            self.slots.map_or("?".to_owned(), |slots| slots.to_string())
        )
    }
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.counter)?;
        self.accumulated.map_or(Ok(()), |mode| write!(f, "@{mode}"))
    }
}

impl Serialize for Need<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
