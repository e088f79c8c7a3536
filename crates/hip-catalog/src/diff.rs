//! Comparing two catalogs.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Catalog, Field, Level, Machine, Platform, SkipTarget, Test};

/// What changed between two catalogs. Tests are matched by name, and listed in catalog order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff<'a> {
    /// The tests that only the new catalog has.
    pub added: Vec<&'a Test>,
    /// The tests that only the old one has.
    pub removed: Vec<&'a Test>,
    /// The tests whose levels changed.
    pub levels: Vec<Changed<'a, &'a [Level]>>,
    /// The tests that moved to another group.
    pub groups: Vec<Changed<'a, &'a str>>,
    /// The tests whose own tags changed.
    pub tags: Vec<Changed<'a, &'a [String]>>,
    /// The tests whose required features changed.
    pub requires: Vec<Changed<'a, &'a [String]>>,
    /// By target, the tests of both catalogs that it newly skips.
    pub skipped: BTreeMap<SkipTarget, Vec<SkipChange<'a>>>,
    /// By target, the tests that it no longer skips.
    pub enabled: BTreeMap<SkipTarget, Vec<SkipChange<'a>>>,
}

/// One field of a test, before and after.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changed<'a, T> {
    /// The test's name.
    pub test: &'a str,
    /// Before.
    pub old: T,
    /// After.
    pub new: T,
}

/// A test whose skip came or went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SkipChange<'a> {
    /// The test's name.
    pub test: &'a str,
    /// The reason that the skip has, or had.
    pub reason: Option<&'a str>,
}

impl<'a> Diff<'a> {
    /// Compares two catalogs.
    ///
    /// Skips are compared by their effect: spelling `windows` as its two platforms is no change.
    pub fn between(old: &'a Catalog, new: &'a Catalog) -> Self {
        // Of two entries for one name, the later macro is the one that a build gets.
        let by_name = |catalog: &'a Catalog| {
            catalog.tests().map(|test| (test.name(), test)).collect::<IndexMap<_, _>>()
        };
        let (old, new) = (by_name(old), by_name(new));
        let mut diff = Self {
            removed: old.values().filter(|test| !new.contains_key(test.name())).copied().collect(),
            ..Self::default()
        };
        for &after in new.values() {
            match old.get(after.name()) {
                Some(before) => diff.compare(before, after),
                None => diff.added.push(after),
            }
        }
        diff
    }

    /// Whether nothing that a build sees has changed.
    pub fn is_empty(&self) -> bool {
        let lists = [
            self.added.len(),
            self.removed.len(),
            self.levels.len(),
            self.groups.len(),
            self.tags.len(),
            self.requires.len(),
        ];
        lists == [0; 6] && self.skipped.is_empty() && self.enabled.is_empty()
    }

    fn compare(&mut self, before: &'a Test, after: &'a Test) {
        fn changed<'t, T: Ord>(
            test: &'t str,
            old: &'t [T],
            new: &'t [T],
        ) -> Option<Changed<'t, &'t [T]>> {
            (BTreeSet::from_iter(old) != BTreeSet::from_iter(new)).then_some(Changed {
                test,
                old,
                new,
            })
        }
        let test = after.name();
        self.levels.extend(changed(test, before.levels(), after.levels()));
        self.tags.extend(changed(test, before.tags(), after.tags()));
        self.requires.extend(changed(test, before.requires(), after.requires()));
        self.groups.extend((before.group() != after.group()).then_some(Changed {
            test,
            old: before.group(),
            new: after.group(),
        }));

        let written =
            before.skip_targets().chain(after.skip_targets()).map(|target| target.value().clone());
        let targets: BTreeSet<SkipTarget> = written.flat_map(effective).collect();
        for target in targets {
            let machine = Machine::new(target.clone());
            let reason = |of: &'a Test| match machine.cause(of)? {
                crate::Cause::Target(Field::Disabled, _) => Some(of.disabled().reason()),
                _ => Some(of.unsupported().reason()),
            };
            match (reason(before), reason(after)) {
                (None, Some(reason)) => {
                    self.skipped.entry(target).or_default().push(SkipChange { test, reason })
                }
                (Some(reason), None) => {
                    self.enabled.entry(target).or_default().push(SkipChange { test, reason })
                }
                _ => {}
            }
        }
    }
}

/// The platforms for which `windows` or `linux` stands, or else the target itself.
pub(crate) fn effective(target: SkipTarget) -> Vec<SkipTarget> {
    match target {
        SkipTarget::Os(_) => Platform::ALL
            .iter()
            .map(|&platform| platform.into())
            .filter(|narrow: &SkipTarget| narrow.covering().contains(&target))
            .collect(),
        other => vec![other],
    }
}
