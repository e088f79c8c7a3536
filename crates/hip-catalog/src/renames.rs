//! Telling a renamed test from one that went and another that came.
//!
//! Both entries must say the same. Most entries do, so the name or the place must tell the rest.

use std::collections::{HashMap, HashSet};

use gfxspec_diagnostics::suggest;
use indexmap::IndexMap;

use crate::Test;

/// After this many comparisons of names, only tests that kept their place are paired.
const MOST_COMPARISONS: usize = 100_000;

type ByName<'a> = IndexMap<&'a str, &'a Test>;

/// The tests that only one catalog has, by their group and the last test before them that both have.
type Gaps<'a> = IndexMap<(&'a str, Option<&'a str>), Vec<&'a Test>>;

/// Each test before and after.
pub(crate) fn between<'a>(old: &ByName<'a>, new: &ByName<'a>) -> Vec<(&'a Test, &'a Test)> {
    let gone = gaps(old, new);
    let mut pairs = Vec::new();
    let mut unpaired = Vec::new();
    for (place, come) in gaps(new, old) {
        let in_its_place = gone.get(&place).filter(|gone| gone.len() == come.len());
        for (position, after) in come.into_iter().enumerate() {
            match in_its_place.map(|gone| gone[position]) {
                Some(before) if is_renamed_in_place(before, after) => pairs.push((before, after)),
                _ => unpaired.push(after),
            }
        }
    }

    let paired: HashSet<&str> = pairs.iter().map(|(before, _)| before.name()).collect();
    let mut by_group: HashMap<&str, Vec<&Test>> = HashMap::new();
    for &before in gone.values().flatten().filter(|test| !paired.contains(test.name())) {
        by_group.entry(before.group()).or_default().push(before);
    }
    let mut comparisons = 0;
    for after in unpaired {
        let others = by_group.entry(after.group()).or_default();
        comparisons += others.len();
        if comparisons > MOST_COMPARISONS {
            break;
        }
        let is_it = |before: &&Test| {
            says_the_same(before, after) && is_respelt(before.name(), after.name())
        };
        if let Some(position) = others.iter().position(is_it) {
            pairs.push((others.remove(position), after));
        }
    }
    pairs
}

fn gaps<'a>(own: &ByName<'a>, other: &ByName<'a>) -> Gaps<'a> {
    let mut gaps = Gaps::new();
    let mut last_shared: Option<&Test> = None;
    for &test in own.values() {
        if other.contains_key(test.name()) {
            last_shared = Some(test);
            continue;
        }
        let before = last_shared.filter(|shared| shared.group() == test.group());
        gaps.entry((test.group(), before.map(Test::name))).or_default().push(test);
    }
    gaps
}

fn is_renamed_in_place(before: &Test, after: &Test) -> bool {
    let has_own_reason = before.skips().any(|(_, skip)| skip.reason().is_some());
    let are_alike =
        share_most_words(before.name(), after.name()) || is_respelt(before.name(), after.name());
    says_the_same(before, after) && (has_own_reason || are_alike)
}

fn says_the_same(before: &Test, after: &Test) -> bool {
    let reasons = |test: &Test| {
        test.skips().map(|(field, skip)| (field, skip.reason.clone())).collect::<Vec<_>>()
    };
    before.all_tags().eq(after.all_tags()) && reasons(before) == reasons(after)
}

/// The first word is left out: nearly every name starts with `Unit`.
fn share_most_words(old: &str, new: &str) -> bool {
    let old: HashSet<&str> = old.split('_').skip(1).collect();
    let new: HashSet<&str> = new.split('_').skip(1).collect();
    let shared = old.intersection(&new).count();
    shared > 0 && 2 * shared >= old.len().max(new.len())
}

/// Whether one name is the other with a typo mended, or with words added.
fn is_respelt(old: &str, new: &str) -> bool {
    let has_all_words = |long: &str, short: &str| {
        short.split('_').count() > 2
            && short.split('_').all(|word| long.split('_').any(|own| own == word))
    };
    10 * suggest::edit_distance(old, new) <= old.len()
        || has_all_words(new, old)
        || has_all_words(old, new)
}
