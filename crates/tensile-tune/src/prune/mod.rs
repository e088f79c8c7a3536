//! Taking out of a config's text the values that give no kernel of their own.

mod groups;
mod removal;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use gfxspec_diagnostics::Source;
use hwtarget::Processor;
use tensile_config::{Group, GroupId, Options};
use yamldoc::Node;

use crate::screen::{Dead, Screener, Survey};
use crate::{Error, tree};

/// How to prune.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pruning {
    /// How long counting one group may take. A sample proves nothing, so after that it stays whole.
    pub budget: Duration,
    /// Whether to take out the groups that have no kernel, and the problems that this empties.
    pub drops_groups: bool,
}

impl Default for Pruning {
    fn default() -> Self {
        Self { budget: Duration::from_secs(60), drops_groups: false }
    }
}

/// A config without what never survives, and what only makes duplicates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// The config. All else is as it was written, comments too.
    pub text: String,
    /// How many values and `Groups` alternatives were taken out.
    pub removed: usize,
    /// How many more had to stay, since an alias names them or they cannot be edited in place.
    pub left: usize,
    /// How many candidates the config has now.
    pub remaining: u128,
    /// The groups without a kernel that were taken out.
    pub dropped: Vec<GroupId>,
    /// The groups without a kernel that stay, whole.
    pub hopeless: Vec<GroupId>,
    /// The groups that could not be counted within the budget. Those stay whole too.
    pub uncounted: Vec<GroupId>,
}

/// The positions of items, by the offset at which their list starts.
type Items = BTreeMap<usize, BTreeSet<usize>>;

/// Prunes a config for one GPU. Every kernel remains.
pub fn prune(
    source: &Source,
    options: &Options,
    processor: Processor,
    pruning: Pruning,
) -> Result<Pruned, Error> {
    let config = tree::config(source, options)?;
    let document = tree::document(source)?;
    let options = tree::options_like(&config, options);

    let mut hopeless = Vec::new();
    let mut uncounted = Vec::new();
    let mut idle = Items::new();
    for group in config.groups() {
        let survey = Screener::new(&config, group, processor)?.count(pruning.budget);
        match &survey {
            None => uncounted.push(group.id()),
            Some(survey) if has_no_kernel(group, survey) => hopeless.push(group.id()),
            Some(_) => {}
        }
        let survey = survey.unwrap_or_default();
        if let Some(sections) = tree::sections(document.root(), &config, group) {
            add_idle_items(&mut idle, sections, group, &survey);
        }
    }
    let removal = removal::remove(&document, &idle)?;

    let mut text = removal.text;
    let mut dropped = Vec::new();
    if pruning.drops_groups {
        let without_values = Source::new(source.path(), text.as_str());
        (text, dropped) = groups::drop(&without_values, &config, &hopeless)?;
        hopeless.retain(|group| !dropped.contains(group));
    }
    let remaining = tree::config(&Source::new(source.path(), text.as_str()), &options)?;
    Ok(Pruned {
        text,
        removed: removal.removed,
        left: removal.left,
        remaining: remaining.candidate_count(),
        dropped,
        hopeless,
        uncounted,
    })
}

/// Hand-written kernels are not screened.
fn has_no_kernel(group: &Group, survey: &Survey) -> bool {
    survey.plausible == 0 && survey.judged > 0 && group.custom_kernels().is_empty()
}

/// A list that aliases share loses only what is idle in all its uses.
fn add_idle_items(idle: &mut Items, sections: Node<'_>, group: &Group, survey: &Survey) {
    let dead = listed_items(sections, group, &survey.dead);
    let only_duplicates = listed_items(sections, group, &survey.only_duplicates);
    for ((list, mut positions), (_, more)) in dead.into_iter().zip(only_duplicates) {
        positions.extend(more);
        let so_far = idle.entry(list.span().range().start).or_insert_with(|| positions.clone());
        so_far.retain(|position| positions.contains(position));
    }
}

/// Each list of the group as it is written, with the positions that `dead` names in it.
fn listed_items<'a>(
    sections: Node<'a>,
    group: &Group,
    dead: &Dead,
) -> Vec<(Node<'a>, BTreeSet<usize>)> {
    let mut lists = Vec::new();
    for (number, axis) in group.candidates().axes().iter().enumerate() {
        if let Some(list) = tree::values(sections, axis.parameter().name()) {
            lists.push((list, positions_at(&dead.values, number)));
        }
    }
    if let Some(groups) = tree::values(sections, "Groups") {
        for (number, list) in groups.items().enumerate() {
            lists.push((list, positions_at(&dead.alternatives, number)));
            // The lists within an alternative are not pruned, so no other use may shorten them.
            for alternative in list.items() {
                lists.extend(alternative.entries().map(|entry| (entry.value(), BTreeSet::new())));
            }
        }
    }
    lists
}

fn positions_at(lists: &[Vec<usize>], number: usize) -> BTreeSet<usize> {
    lists.get(number).into_iter().flatten().copied().collect()
}
