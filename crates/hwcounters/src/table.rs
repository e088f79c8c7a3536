//! The counters of one processor, and the slots that a set of them takes.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use hwtarget::Processor;
use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use crate::Definitions;
use crate::data::{Event, Rows, Slots};
use crate::read::{Added, Definition};

/// The counters of one processor.
#[derive(Clone, Copy, Debug)]
pub struct CounterTable<'a> {
    /// Those that it is a part of.
    pub(crate) definitions: &'a Definitions,
    pub(crate) processor: Processor,
    pub(crate) slots: Option<&'static Slots>,
    pub(crate) constants: &'static [&'static str],
    pub(crate) built_in: Option<&'static Rows>,
    /// These replace built-in counters of the same name.
    pub(crate) added: Option<&'a Added>,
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
    /// What a file of definitions says of it. The built-in table has none.
    #[serde(skip)]
    pub description: Option<&'a str>,
    /// Its expression there, likewise.
    #[serde(skip)]
    pub formula: Option<&'a str>,
}

gfxspec_diagnostics::keywords! {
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

impl<'a> CounterTable<'a> {
    /// The processor.
    pub fn processor(self) -> Processor {
        self.processor
    }

    /// Whether the slots of its blocks are known, so that fitting can be checked.
    pub fn knows_slots(self) -> bool {
        self.slots.is_some()
    }

    /// Every name, constants last.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        let mut names: IndexSet<&'a str> = IndexSet::new();
        if let Some(rows) = self.built_in {
            names.extend(rows.basic.keys().copied());
            names.extend(rows.derived.keys().copied());
        }
        if let Some(added) = self.added {
            names.extend(added.keys().map(String::as_str));
        }
        names.sort();
        names.extend(self.constants.iter().copied());
        names.into_iter()
    }

    /// The counter of that name.
    pub fn get(self, name: &str) -> Option<Counter<'a>> {
        let mut counter = self.find(name)?;
        counter.needs = self.needs_of(counter.name);
        Some(counter)
    }

    /// Whether there is a counter of that name.
    pub fn contains(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Whether a counter is there, and so is all that its expression leads to. That is not so
    /// where a user's file builds on counters of a GPU that has no table.
    pub fn knows_all_needs_of(self, name: &str) -> bool {
        let mut seen = HashSet::new();
        let mut pending = vec![name];
        while let Some(operand) = pending.pop() {
            let counter = operand.split('@').next().unwrap_or_default();
            if !self.contains(counter) {
                return false;
            }
            if seen.insert(counter) {
                pending.extend(self.operands_of(counter));
            }
        }
        true
    }

    /// How full each block is if these are collected in one pass. Unknown names take no slot.
    pub fn usage<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Vec<Usage<'a>> {
        // A need that several counters share counts once.
        let mut distinct = BTreeSet::new();
        for name in names {
            if let Some(counter) = self.get(name) {
                distinct.extend(counter.needs);
            }
        }
        let sorted: Vec<Need<'a>> = distinct.into_iter().collect();
        let mut usage = Vec::new();
        for needs in by_block(&sorted) {
            let block = needs[0].block;
            usage.push(Usage { block, used: slots_taken(needs), slots: self.slots(block) });
        }
        usage
    }

    pub(crate) fn slots(self, block: &str) -> Option<usize> {
        self.slots?.blocks.get(block).copied()
    }

    /// The counter of that name, as yet without its needs.
    fn find(self, name: &str) -> Option<Counter<'a>> {
        if let Some(added) = self.added
            && let Some((name, defined)) = added.get_key_value(name)
        {
            let kind = match defined.definition {
                Definition::Basic { .. } => CounterKind::Basic,
                Definition::Derived(_) => CounterKind::Derived,
            };
            let description = defined.description.as_deref();
            let formula = defined.formula.as_deref();
            return Some(Counter { description, formula, ..Counter::new(name, kind) });
        }
        if let Some(rows) = self.built_in {
            if let Some((name, _)) = rows.basic.get_key_value(name) {
                return Some(Counter::new(name, CounterKind::Basic));
            }
            if let Some((name, _)) = rows.derived.get_key_value(name) {
                return Some(Counter::new(name, CounterKind::Derived));
            }
        }
        let constant = self.constants.iter().find(|constant| **constant == name)?;
        Some(Counter::new(constant, CounterKind::Constant))
    }

    /// Follows expressions down to basic counters. The result is sorted.
    fn needs_of(self, name: &'a str) -> Vec<Need<'a>> {
        let mut needs = BTreeSet::new();
        // A user's definitions may refer to each other in a circle.
        let mut seen = HashSet::new();
        let mut pending = vec![name];
        while let Some(operand) = pending.pop() {
            if !seen.insert(operand) {
                continue;
            }
            let (counter, accumulated) = match operand.split_once('@') {
                Some((counter, mode)) => (counter, Some(mode)),
                None => (operand, None),
            };
            match self.event_of(counter) {
                Some(Event { block, number }) => {
                    needs.insert(Need { block, counter, event: number, accumulated });
                }
                None => pending.extend(self.operands_of(counter)),
            }
        }
        needs.into_iter().collect()
    }

    fn added_definition(self, name: &str) -> Option<&'a Definition> {
        Some(&self.added?.get(name)?.definition)
    }

    /// What a basic counter counts. `None` for any other name.
    fn event_of(self, name: &str) -> Option<Event<'a>> {
        match self.added_definition(name) {
            Some(Definition::Basic { block, event }) => Some(Event { block, number: *event }),
            Some(Definition::Derived(_)) => None,
            None => self.built_in?.basic.get(name).copied(),
        }
    }

    /// What a derived counter is worked out from. Empty for any other name.
    fn operands_of(self, name: &str) -> Vec<&'a str> {
        if let Some(Definition::Derived(operands)) = self.added_definition(name) {
            return operands.iter().map(String::as_str).collect();
        }
        let built_in = self.built_in.and_then(|rows| rows.derived.get(name));
        built_in.cloned().unwrap_or_default()
    }
}

impl<'a> Counter<'a> {
    fn new(name: &'a str, kind: CounterKind) -> Self {
        Self { name, kind, needs: Vec::new(), description: None, formula: None }
    }
}

/// Sorted needs, a block at a time. No slice is empty.
pub(crate) fn by_block<'s, 'n>(needs: &'s [Need<'n>]) -> impl Iterator<Item = &'s [Need<'n>]> {
    needs.chunk_by(|a, b| a.block == b.block)
}

/// The slots that distinct needs of one block take.
///
/// An accumulated need takes two, since aqlprofile programs its plain event beside it. If that
/// event is also needed plain, one slot is given back, once.
pub(crate) fn slots_taken(needs: &[Need<'_>]) -> usize {
    let mut slots = needs.len();
    let mut needed_both_ways = BTreeSet::new();
    for need in needs {
        if need.accumulated.is_none() {
            continue;
        }
        slots += 1;
        if needs.iter().any(|other| other.accumulated.is_none() && other.event == need.event) {
            needed_both_ways.insert(need.event);
        }
    }
    slots - needed_both_ways.len()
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
        match self.slots {
            Some(slots) => write!(f, "{} {}/{slots}", self.block, self.used),
            None => write!(f, "{} {}/?", self.block, self.used),
        }
    }
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.accumulated {
            Some(mode) => write!(f, "{}@{mode}", self.counter),
            None => f.write_str(self.counter),
        }
    }
}

impl Serialize for Need<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
