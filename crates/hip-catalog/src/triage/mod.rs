//! What the results of some runs ask of the catalog: which tests to skip, and which skips to lift.
//!
//! ```
//! use hip_catalog::triage::{Outcome, Run, Triage};
//! use hip_catalog::{Options, Source};
//!
//! let source = Source::new("memory.yaml", "memory:\n  Unit_Copy: *level_0\n");
//! let catalog = hip_catalog::parse(&source, &Options::default()).into_result()?;
//! let run = Run::read(&b"1/1 Test #1: Unit_Copy - int ......***Timeout  60.01 sec"[..])?;
//!
//! let triage = Triage::of(&catalog, &[run], &"amd_wsl".parse()?);
//! assert_eq!(triage.names(Outcome::Failed), ["Unit_Copy"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod junit;
mod log;
mod run;

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::run_name::entry_names;
use crate::{Catalog, SkipTarget, Test};
use run::Attempts;
pub use run::{Run, RunError};

gfxspec_diagnostics::keywords! {
    /// Why a test is worth a look.
    pub enum Outcome: "outcome" {
        /// It failed or timed out in every run that ran it.
        Failed = "failed",
        /// It did in some, or passed when it was tried again.
        Flaky = "flaky",
        /// It is disabled on that very target, yet ran, and passed every time.
        Liftable = "liftable",
        /// It failed, and has no entry.
        Unknown = "unknown",
    }
}

/// One test that is worth a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// As the catalog has it, or would: without a template's type.
    pub name: String,
    /// Why.
    pub outcome: Outcome,
    /// How many runs ran it. One that skipped it does not count.
    pub runs: usize,
    /// In how many of those it failed.
    pub failures: usize,
}

/// Some runs on one target, against the catalog.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Triage {
    /// In the order of [`Outcome`], and then by name.
    pub rows: Vec<Row>,
    /// How many tests ran at all.
    pub tests: usize,
}

#[derive(Default)]
struct Tally {
    runs: usize,
    failures: usize,
    /// The failures that no retry made good.
    lasting_failures: usize,
}

impl Triage {
    /// The instances of a template test count for its entry, and one that fails fails it.
    pub fn of(catalog: &Catalog, runs: &[Run], target: &SkipTarget) -> Self {
        let entries: HashMap<&str, &Test> =
            catalog.tests().map(|test| (test.name(), test)).collect();
        let mut tallies: IndexMap<&str, Tally> = IndexMap::new();
        let mut hung = HashSet::new();
        for run in runs {
            for name in run.unfinished() {
                hung.extend(entry_names(name));
            }
            let mut by_entry: IndexMap<&str, Vec<Attempts>> = IndexMap::new();
            for (name, attempts) in run.tests.iter().filter(|(_, attempts)| attempts.ran()) {
                let known = entry_names(name).find(|entry| entries.contains_key(entry));
                let entry = known.or(entry_names(name).last()).unwrap_or(name);
                by_entry.entry(entry).or_default().push(*attempts);
            }
            for (entry, instances) in by_entry {
                let tally = tallies.entry(entry).or_default();
                tally.runs += 1;
                tally.failures += usize::from(instances.iter().any(|one| one.failed));
                tally.lasting_failures +=
                    usize::from(instances.iter().any(|one| one.failed && !one.passed));
            }
        }

        let mut rows = Vec::new();
        for (&name, tally) in &tallies {
            if let Some(outcome) = tally.outcome(entries.get(name).copied(), target) {
                let Tally { runs, failures, .. } = *tally;
                rows.push(Row { name: name.to_owned(), outcome, runs, failures });
            }
        }
        // One instance passed, and another never ended.
        rows.retain(|row| row.outcome != Outcome::Liftable || !hung.contains(row.name.as_str()));
        rows.sort_by(|a, b| (a.outcome as u8, &a.name).cmp(&(b.outcome as u8, &b.name)));
        Self { rows, tests: tallies.len() }
    }

    /// The tests of one outcome.
    pub fn names(&self, outcome: Outcome) -> Vec<&str> {
        let rows = self.rows.iter().filter(|row| row.outcome == outcome);
        rows.map(|row| row.name.as_str()).collect()
    }

    /// The tests of some outcomes that the catalog does not skip on `target` yet.
    pub fn to_disable<'c>(
        &self,
        outcomes: &[Outcome],
        catalog: &'c Catalog,
        target: &SkipTarget,
    ) -> Vec<&'c str> {
        let by_name: HashMap<&str, Outcome> =
            self.rows.iter().map(|row| (row.name.as_str(), row.outcome)).collect();
        let mut names = Vec::new();
        for test in catalog.tests() {
            let is_meant = by_name.get(test.name()).is_some_and(|own| outcomes.contains(own));
            if is_meant && test.skip_covering(target).is_none() {
                names.push(test.name());
            }
        }
        names
    }
}

impl Tally {
    fn outcome(&self, entry: Option<&Test>, target: &SkipTarget) -> Option<Outcome> {
        if self.failures == 0 {
            return entry?.disabled().lists(target).then_some(Outcome::Liftable);
        }
        Some(match entry {
            None => Outcome::Unknown,
            Some(_) if self.lasting_failures == self.runs => Outcome::Failed,
            Some(_) => Outcome::Flaky,
        })
    }
}
