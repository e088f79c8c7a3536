//! What is to be taken out of a config, by where it is written.

use std::collections::{BTreeMap, BTreeSet};

use gfxspec_diagnostics::{Source, Span};
use tensile_config::{Config, Group, GroupId};
use yamldoc::{Document, Node};

use super::{Pruned, groups, removal};
use crate::screen::{Dead, Survey};
use crate::{Error, tree};

/// The positions of items, by the offset at which their list starts.
pub(super) type Items = BTreeMap<usize, BTreeSet<usize>>;

#[derive(Default)]
pub(super) struct Plan {
    /// The values and alternatives that give no kernel of their own.
    idle: Items,
    pub(super) to_drop: Vec<GroupId>,
    pub(super) hopeless: Vec<GroupId>,
    pub(super) uncounted: Vec<GroupId>,
}

impl Plan {
    /// A list that aliases share loses only what is idle in all its uses.
    pub(super) fn add_idle_items(&mut self, sections: Node<'_>, group: &Group, survey: &Survey) {
        let dead = listed_items(sections, group, &survey.dead);
        let only_duplicates = listed_items(sections, group, &survey.only_duplicates);
        for ((list, mut positions), (_, more)) in dead.into_iter().zip(only_duplicates) {
            positions.extend(more);
            let start = list.span().range().start;
            let so_far = self.idle.entry(start).or_insert_with(|| positions.clone());
            so_far.retain(|position| positions.contains(position));
        }
    }

    /// Keeps each item and group that has one of `places` in it, or is an alias of such a one.
    pub(super) fn spare(&mut self, places: &[Span], root: Node<'_>, config: &Config) {
        for group in config.groups() {
            let Some(sections) = tree::sections(root, config, group) else { continue };
            if holds_any(sections, places) {
                self.to_drop.retain(|id| *id != group.id());
            }
            for (list, _) in listed_items(sections, group, &Dead::default()) {
                let Some(idle) = self.idle.get_mut(&list.span().range().start) else { continue };
                for (position, item) in list.items().enumerate() {
                    if holds_any(item, places) {
                        idle.remove(&position);
                    }
                }
            }
        }
    }

    /// The caller fills in what it takes another reading to know.
    pub(super) fn carry_out(&self, document: &Document, config: &Config) -> Result<Pruned, Error> {
        let removal = removal::remove(document, &self.idle)?;
        let mut text = removal.text;
        let mut dropped = Vec::new();
        if !self.to_drop.is_empty() {
            let without_values = Source::new(document.source().path(), text.as_str());
            (text, dropped) = groups::drop(&without_values, config, &self.to_drop)?;
        }
        let mut hopeless = self.hopeless.clone();
        hopeless.retain(|group| !dropped.contains(group));
        Ok(Pruned {
            text,
            removed: removal.removed,
            left: removal.left,
            kept_signs: Vec::new(),
            remaining: 0,
            dropped,
            hopeless,
            uncounted: self.uncounted.clone(),
        })
    }
}

fn holds_any(node: Node<'_>, places: &[Span]) -> bool {
    places.iter().any(|place| node.span().range().contains(&place.range().start))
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
