//! Comparing two catalogs.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Catalog, Cause, Field, Level, SkipTarget, Test, renames};

/// What changed between two catalogs. Tests are matched by name, and listed in catalog order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff<'a> {
    /// The tests that only the new catalog has.
    pub added: Vec<&'a Test>,
    /// The tests that only the old one has.
    pub removed: Vec<&'a Test>,
    /// The pairs of `removed` and `added` that look like one test with a new name.
    pub renamed: Vec<Changed<'a, &'a str>>,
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
    /// Skips are compared by their effect: spelling `windows` as its two platforms is no change,
    /// and a test whose `gfx942` became `amd_linux` is not enabled on that GPU.
    pub fn between(old: &'a Catalog, new: &'a Catalog) -> Self {
        let old = by_name(old);
        let new = by_name(new);
        let mut diff = Self::default();
        for &before in old.values() {
            if !new.contains_key(before.name()) {
                diff.removed.push(before);
            }
        }
        for &after in new.values() {
            let Some(&before) = old.get(after.name()) else {
                diff.added.push(after);
                continue;
            };
            diff.compare_fields(before, after);
            diff.compare_skips(before, after);
        }
        for (before, after) in renames::between(&old, &new) {
            diff.renamed.push(Changed {
                test: after.name(),
                old: before.name(),
                new: after.name(),
            });
        }
        diff
    }

    /// Whether nothing that a build sees has changed.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
            && self.removed.is_empty()
            && self.levels.is_empty()
            && self.groups.is_empty()
            && self.tags.is_empty()
            && self.requires.is_empty()
            && self.skipped.is_empty()
            && self.enabled.is_empty()
    }

    fn compare_fields(&mut self, before: &'a Test, after: &'a Test) {
        let test = after.name();
        if !have_same_items(before.levels(), after.levels()) {
            self.levels.push(Changed { test, old: before.levels(), new: after.levels() });
        }
        if !have_same_items(before.tags(), after.tags()) {
            self.tags.push(Changed { test, old: before.tags(), new: after.tags() });
        }
        if !have_same_items(before.requires(), after.requires()) {
            self.requires.push(Changed { test, old: before.requires(), new: after.requires() });
        }
        if before.group() != after.group() {
            self.groups.push(Changed { test, old: before.group(), new: after.group() });
        }
    }

    fn compare_skips(&mut self, before: &'a Test, after: &'a Test) {
        let mut targets = BTreeSet::new();
        for written in before.skip_targets().chain(after.skip_targets()) {
            // A word that matches no build never skipped the test.
            if !matches!(written.value(), SkipTarget::Unknown(_)) {
                targets.extend(written.narrowed());
            }
        }
        for target in targets {
            match (skip_on(&target, before), skip_on(&target, after)) {
                (None, Some(skip)) => self.skipped.entry(target).or_default().push(skip),
                (Some(skip), None) => self.enabled.entry(target).or_default().push(skip),
                _ => {}
            }
        }
    }
}

/// Of two entries for one name, the later macro is the one that a build gets.
fn by_name(catalog: &Catalog) -> IndexMap<&str, &Test> {
    catalog.tests().map(|test| (test.name(), test)).collect()
}

/// Order and repeats do not count.
fn have_same_items<T: Ord>(old: &[T], new: &[T]) -> bool {
    let old: BTreeSet<&T> = old.iter().collect();
    let new: BTreeSet<&T> = new.iter().collect();
    old == new
}

/// The test's skip on `target`, if it has one.
fn skip_on<'a>(target: &SkipTarget, test: &'a Test) -> Option<SkipChange<'a>> {
    let skip = match test.skip_covering(target)? {
        Cause::Target(Field::Disabled, _) => test.disabled(),
        _ => test.unsupported(),
    };
    Some(SkipChange { test: test.name(), reason: skip.reason() })
}
