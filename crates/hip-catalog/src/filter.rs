//! Selecting tests.

use std::str::FromStr;

use regex::Regex;

use crate::generate::{exclusion_tags, fixed_tags};
use crate::{Catalog, Level, Machine, Test, ticket};

/// Conditions that must all hold. The default selects every test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Keeps the tests that are skipped there.
    pub disabled_on: Option<Machine>,
    /// Keeps the tests that run there.
    pub enabled_on: Option<Machine>,
    /// Keeps the tests that have any of these levels.
    pub levels: Vec<i64>,
    /// Keeps the tests of any of these groups.
    pub groups: Vec<String>,
    /// Keeps the tests that have all of these tags: their own, or generated ones such as `quick`.
    pub tags: Vec<String>,
    /// Keeps the tests in whose name this is found.
    pub name: Option<NamePattern>,
    /// Keeps the tests with a skip whose reason names any of these tickets, in any letter case.
    pub tickets: Vec<String>,
    /// Keeps the tests with a skip whose reason names no ticket.
    pub without_ticket: bool,
    /// Keeps one share of what the rest selects.
    pub shard: Option<Shard>,
}

/// A regular expression that is searched for in a test's name.
#[derive(Clone, Debug)]
pub struct NamePattern(Regex);

/// Text that is no [`NamePattern`].
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct PatternError(regex::Error);

impl FromStr for NamePattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        Regex::new(text).map(Self).map_err(PatternError)
    }
}

/// `I/N`: every N-th test from the I-th, as `ctest -I I,,N` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: usize,
    of: usize,
}

/// Text that is no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/4")]
#[non_exhaustive]
pub struct ShardError;

impl Filter {
    /// The tests that pass, in catalog order.
    pub fn select<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Test> {
        let Shard { first, of } = self.shard.unwrap_or(Shard { first: 1, of: 1 });
        let kept = catalog.tests().filter(|test| self.keeps(test));
        kept.skip(first - 1).step_by(of).collect()
    }

    fn keeps(&self, test: &Test) -> bool {
        if let Some(machine) = &self.disabled_on
            && !machine.skips(test)
        {
            return false;
        }
        if let Some(machine) = &self.enabled_on
            && machine.obstacle(test).is_some()
        {
            return false;
        }
        let has_level =
            self.levels.iter().any(|&level| test.levels().contains(&Level::Number(level)));
        if !self.levels.is_empty() && !has_level {
            return false;
        }
        if !self.groups.is_empty() && !self.groups.iter().any(|group| group == test.group()) {
            return false;
        }
        if let Some(NamePattern(pattern)) = &self.name
            && !pattern.is_match(test.name())
        {
            return false;
        }
        let has_ticket = test.skips().any(|(_, skip)| {
            let reason = skip.reason().unwrap_or_default();
            self.tickets.iter().any(|id| ticket::is_named_in(reason, id))
        });
        if !self.tickets.is_empty() && !has_ticket {
            return false;
        }
        if self.without_ticket && test.skips().all(|(_, skip)| !skip.tickets().is_empty()) {
            return false;
        }
        self.tags.iter().all(|wanted| test.all_tags().any(|tag| tag == *wanted))
    }
}

impl Test {
    /// The tags that the test has in every build: its own, and those for its features, levels,
    /// categories, group and skip targets.
    pub fn all_tags(&self) -> impl Iterator<Item = String> {
        fixed_tags(self).chain(exclusion_tags(self))
    }
}

impl Shard {
    /// N: into how many parts the tests are divided.
    pub fn parts(self) -> usize {
        self.of
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (first, of) = text.split_once('/').ok_or(ShardError)?;
        let first: usize = first.parse().map_err(|_| ShardError)?;
        let of: usize = of.parse().map_err(|_| ShardError)?;
        if first == 0 || first > of {
            return Err(ShardError);
        }
        Ok(Self { first, of })
    }
}
