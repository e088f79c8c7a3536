//! Taking values out of the lists of a config's groups, where they are written.

mod removal;

use std::collections::{BTreeMap, BTreeSet};

use gfxspec_diagnostics::{Source, Span};
use tensile_config::{Config, Group, Options};
use yamldoc::{Document, Node};

use crate::screen::Dead;
use crate::{Error, tree};
pub(crate) use removal::{Removal, remove};

/// The positions of items, by the offset at which their list starts.
pub(crate) type Items = BTreeMap<usize, BTreeSet<usize>>;

/// The values and alternatives that are to go.
#[derive(Default)]
pub(crate) struct Shortening {
    unwanted: Items,
}

impl Shortening {
    /// Every group must be added, also one that loses nothing: a list that aliases share loses
    /// only what goes in all its uses.
    pub(crate) fn add(&mut self, sections: Node<'_>, group: &Group, unwanted: &Dead) {
        for (list, positions) in listed_items(sections, group, unwanted) {
            let start = list.span().range().start;
            let so_far = self.unwanted.entry(start).or_insert_with(|| positions.clone());
            so_far.retain(|position| positions.contains(position));
        }
    }

    /// Keeps each item that has one of `places` in it, or is an alias of such a one.
    pub(crate) fn spare(&mut self, places: &[Span], root: Node<'_>, config: &Config) {
        for group in config.groups() {
            let Some(sections) = tree::sections(root, config, group) else { continue };
            for (list, _) in listed_items(sections, group, &Dead::default()) {
                let start = list.span().range().start;
                let Some(unwanted) = self.unwanted.get_mut(&start) else { continue };
                for (position, item) in list.items().enumerate() {
                    if holds_any(item, places) {
                        unwanted.remove(&position);
                    }
                }
            }
        }
    }

    pub(crate) fn carry_out(&self, document: &Document) -> Result<Removal, Error> {
        remove(document, &self.unwanted)
    }
}

/// Without its last sign of 2026, say, a config would be screened by other rules from then on.
pub(crate) fn keeps_version(shortened: &Source, options: &Options, before: &Config) -> bool {
    let Ok(after) = tree::config(shortened, options) else { return false };
    after.dialect() == before.dialect() && after.edition() == before.edition()
}

pub(crate) fn holds_any(node: Node<'_>, places: &[Span]) -> bool {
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
            // The lists within an alternative stay whole, so no other use may shorten them.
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
