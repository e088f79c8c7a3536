//! Summing up a catalog.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Catalog, Field, Level, Machine, Platform, SkipTarget, Test};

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
        let skipped_on = |&platform: &Platform| {
            let machine = Machine::new(platform);
            (platform, catalog.tests().filter(|test| machine.skips(test)).count())
        };
        let mut summary = Self {
            total: Counts::of(catalog.tests()),
            groups: catalog
                .groups()
                .iter()
                .map(|group| (group.name(), Counts::of(group.tests().iter())))
                .collect(),
            platforms: Platform::ALL.iter().map(skipped_on).collect(),
            targets: BTreeMap::new(),
            tickets: IndexMap::new(),
            without_ticket: Vec::new(),
        };
        catalog.tests().for_each(|test| summary.add_skips(test));
        summary
            .tickets
            .sort_by(|a, tests_a, b, tests_b| tests_b.len().cmp(&tests_a.len()).then(a.cmp(b)));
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

    fn add_skips(&mut self, test: &'a Test) {
        for (field, skip) in test.skips() {
            for target in
                skip.targets().iter().map(|target| target.value()).collect::<BTreeSet<_>>()
            {
                let counts = self.targets.entry(target).or_default();
                *(if field == Field::Disabled {
                    &mut counts.disabled
                } else {
                    &mut counts.unsupported
                }) += 1;
            }
        }
        for ticket in test.skips().flat_map(|(_, skip)| skip.tickets()).collect::<BTreeSet<_>>() {
            self.tickets.entry(ticket).or_default().push(test.name());
        }
        if test.skips().any(|(_, skip)| skip.tickets().is_empty()) {
            self.without_ticket.push(test.name());
        }
    }
}

impl<'a> Counts<'a> {
    fn of(tests: impl Iterator<Item = &'a Test>) -> Self {
        let mut counts = Self { tests: 0, levels: BTreeMap::new(), skipped: 0 };
        for test in tests {
            counts.tests += 1;
            counts.skipped += usize::from(test.skips().next().is_some());
            for level in test.levels().iter().collect::<BTreeSet<_>>() {
                *counts.levels.entry(level).or_default() += 1;
            }
        }
        counts
    }
}
