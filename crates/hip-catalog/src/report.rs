//! Summing up a catalog.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Catalog, Field, Level, Machine, Platform, SkipTarget, Spanned, Test};

/// How many tests a catalog has, and where and why they are skipped.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<'a> {
    /// The whole catalog.
    #[serde(flatten)]
    pub total: Counts<'a>,
    groups: IndexMap<&'a str, Counts<'a>>,
    /// How many tests each platform skips, through any target that covers it.
    pub platforms: BTreeMap<Platform, usize>,
    /// How many tests name each target.
    pub targets: BTreeMap<&'a SkipTarget, TargetCounts>,
    tickets: IndexMap<&'a str, Vec<&'a str>>,
    /// The tests with a skip whose reason names no ticket.
    pub without_ticket: Vec<&'a str>,
}

/// The numbers of some tests.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counts<'a> {
    /// How many there are.
    pub tests: usize,
    /// How many have each level. A test may have several.
    pub levels: BTreeMap<&'a Level, usize>,
    /// How many are skipped somewhere.
    pub skipped: usize,
}

/// How many tests name a target.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct TargetCounts {
    /// Under `disabled`.
    pub disabled: usize,
    /// Under `unsupported`.
    pub unsupported: usize,
}

impl<'a> Summary<'a> {
    /// Sums up a catalog.
    pub fn of(catalog: &'a Catalog) -> Self {
        let mut summary = Self {
            total: Counts::of(catalog.tests()),
            groups: IndexMap::new(),
            platforms: BTreeMap::new(),
            targets: BTreeMap::new(),
            tickets: IndexMap::new(),
            without_ticket: Vec::new(),
        };
        for group in catalog.groups() {
            summary.groups.insert(group.name(), Counts::of(group.tests().iter()));
        }
        for &platform in Platform::ALL {
            let machine = Machine::new(platform);
            let skipped = catalog.tests().filter(|test| machine.skips(test)).count();
            summary.platforms.insert(platform, skipped);
        }
        for test in catalog.tests() {
            summary.add_skips(test);
        }
        summary.tickets.sort_by_cached_key(|&ticket, tests| (Reverse(tests.len()), ticket));
        summary
    }

    /// The numbers of each group, in catalog order.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (&'a str, &Counts<'a>)> {
        self.groups.iter().map(|(&name, counts)| (name, counts))
    }

    /// The tests that each ticket keeps skipped, the largest first.
    pub fn tickets(&self) -> impl ExactSizeIterator<Item = (&'a str, &[&'a str])> {
        self.tickets.iter().map(|(&ticket, tests)| (ticket, tests.as_slice()))
    }

    /// A test counts once for a target or a ticket, however often it names that.
    fn add_skips(&mut self, test: &'a Test) {
        let mut tickets = BTreeSet::new();
        let mut lacks_a_ticket = false;
        for (field, skip) in test.skips() {
            let targets: BTreeSet<&SkipTarget> =
                skip.targets().iter().map(Spanned::value).collect();
            for target in targets {
                let counts = self.targets.entry(target).or_default();
                if field == Field::Disabled {
                    counts.disabled += 1;
                } else {
                    counts.unsupported += 1;
                }
            }
            let named = skip.tickets();
            lacks_a_ticket |= named.is_empty();
            tickets.extend(named);
        }
        for ticket in tickets {
            self.tickets.entry(ticket).or_default().push(test.name());
        }
        if lacks_a_ticket {
            self.without_ticket.push(test.name());
        }
    }
}

impl<'a> Counts<'a> {
    fn of(tests: impl Iterator<Item = &'a Test>) -> Self {
        let mut counts = Self { tests: 0, levels: BTreeMap::new(), skipped: 0 };
        for test in tests {
            counts.tests += 1;
            if test.skips().next().is_some() {
                counts.skipped += 1;
            }
            let distinct: BTreeSet<&Level> = test.levels().iter().collect();
            for level in distinct {
                *counts.levels.entry(level).or_default() += 1;
            }
        }
        counts
    }
}
