//! Taking the values that never survive screening out of a config's text.

mod removal;

use std::collections::{BTreeMap, BTreeSet};

use diagnostics::Source;
use diagnostics::words::grouped;
use hwtarget::Processor;
use tensile_config::{Axis, Group, GroupId, Options};
use yamldoc::Node;

use crate::screen::{Sampling, Screener, Survey};
use crate::{Error, tree};

/// Every candidate must be judged, and more would take many minutes.
const MOST_CANDIDATES: u128 = 1_000_000_000;

/// A config without what never survives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// The config. All else is as it was written, comments too.
    pub text: String,
    /// How many values and `Groups` alternatives were taken out.
    pub removed: usize,
    /// How many more had to stay, since an alias names them or they cannot be edited in place.
    pub left: usize,
    /// The groups with no plausible candidate. Those stay whole.
    pub hopeless: Vec<GroupId>,
}

/// Prunes a config for one GPU. Every plausible candidate remains.
pub fn prune(source: &Source, options: &Options, processor: Processor) -> Result<Pruned, Error> {
    let (config, document) = (tree::config(source, options)?, tree::document(source)?);
    if config.candidate_count() > MOST_CANDIDATES {
        let (count, most) = (grouped(config.candidate_count()), grouped(MOST_CANDIDATES));
        return Err(Error::TooLarge(format!(
            "pruning judges every candidate, and {count} are more than {most}; `screen` takes a sample"
        )));
    }

    let mut hopeless = Vec::new();
    // By where a list starts. One that aliases share loses only what is dead in all its uses.
    let mut dead: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for group in config.groups() {
        let survey = Screener::new(&config, group, processor)?
            .survey(Sampling { above: u128::MAX, ..Sampling::default() });
        if survey.plausible == 0 && survey.judged > 0 {
            hopeless.push(group.id());
        }
        let sections = tree::sections(document.root(), &config, group);
        for (list, mut items) in
            sections.into_iter().flat_map(|sections| dead_items(sections, group, &survey))
        {
            if items.len() == list.items().count() {
                items.clear();
            }
            dead.entry(list.span().range().start)
                .or_insert_with(|| items.clone())
                .retain(|item| items.contains(item));
        }
    }

    let removal = removal::remove(&document, &dead)?;
    let pruned =
        Pruned { text: removal.text, removed: removal.removed, left: removal.left, hopeless };
    tree::config(
        &Source::new(source.path(), pruned.text.as_str()),
        &tree::options_like(&config, options),
    )?;
    Ok(pruned)
}

/// Each list of the group, with the positions of the items that no plausible candidate has.
fn dead_items<'a>(
    sections: Node<'a>,
    group: &Group,
    survey: &Survey,
) -> Vec<(Node<'a>, BTreeSet<usize>)> {
    let space = group.candidates();
    let alive = |axis: &Axis| {
        space.settings_of(axis).iter().map(|setting| survey.survives(setting)).collect::<Vec<_>>()
    };
    let dead = |alive: Vec<bool>| (0..alive.len()).filter(|&item| !alive[item]).collect();

    let mut lists = Vec::new();
    for axis in space.axes() {
        lists.extend(
            tree::values(sections, axis.parameter().name()).map(|list| (list, dead(alive(axis)))),
        );
    }
    let written = tree::values(sections, "Groups").into_iter().flat_map(Node::items);
    for (position, (list, joint)) in written.zip(space.joint_axes()).enumerate() {
        // What a later group overrides leaves no trace in a candidate, so it proves nothing.
        let later: Vec<&str> =
            space.joint_axes()[position + 1..].iter().flat_map(|later| later.names()).collect();
        let is_dead =
            |axis: &Axis| !later.contains(&axis.parameter().name()) && !alive(axis).contains(&true);
        let alternatives =
            joint.alternatives().iter().map(|alternative| !alternative.axes().iter().any(is_dead));
        lists.push((list, dead(alternatives.collect())));
    }
    lists
}
