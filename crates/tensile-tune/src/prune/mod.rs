//! Taking the values that never survive screening out of a config's text.

mod removal;

use std::collections::{BTreeMap, BTreeSet};

use gfxspec_diagnostics::Source;
use hwtarget::Processor;
use tensile_config::{Group, GroupId, Options};
use yamldoc::Node;

use crate::screen::{Dead, Sampling, Screener};
use crate::{Error, TooLarge, tree};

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
    /// How many candidates the config has now.
    pub remaining: u128,
    /// The groups with no plausible candidate. Those stay whole.
    pub hopeless: Vec<GroupId>,
}

/// Prunes a config for one GPU. Every plausible candidate remains.
pub fn prune(source: &Source, options: &Options, processor: Processor) -> Result<Pruned, Error> {
    let config = tree::config(source, options)?;
    if config.candidate_count() > MOST_CANDIDATES {
        return Err(TooLarge::Candidates(config.candidate_count(), MOST_CANDIDATES).into());
    }
    let document = tree::document(source)?;

    let mut hopeless = Vec::new();
    // By where a list starts.
    let mut dead: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for group in config.groups() {
        let every_candidate = Sampling { above: u128::MAX, ..Sampling::default() };
        let survey = Screener::new(&config, group, processor)?.survey(every_candidate);
        if survey.plausible == 0 && survey.judged > 0 {
            hopeless.push(group.id());
        }
        let Some(sections) = tree::sections(document.root(), &config, group) else { continue };
        for (list, positions) in dead_items(sections, group, &survey.dead) {
            let positions: BTreeSet<usize> = positions.iter().copied().collect();
            // A list that aliases share loses only what is dead in all its uses.
            let so_far = dead.entry(list.span().range().start).or_insert_with(|| positions.clone());
            so_far.retain(|position| positions.contains(position));
        }
    }

    let removal = removal::remove(&document, &dead)?;
    let result = Source::new(source.path(), removal.text.as_str());
    let remaining = tree::config(&result, &tree::options_like(&config, options))?.candidate_count();
    Ok(Pruned {
        text: removal.text,
        removed: removal.removed,
        left: removal.left,
        remaining,
        hopeless,
    })
}

/// Each list of the group as it is written, with the positions of its dead items.
fn dead_items<'a, 'd>(
    sections: Node<'a>,
    group: &Group,
    dead: &'d Dead,
) -> Vec<(Node<'a>, &'d [usize])> {
    let mut lists = Vec::new();
    for (axis, positions) in group.candidates().axes().iter().zip(&dead.values) {
        if let Some(list) = tree::values(sections, axis.parameter().name()) {
            lists.push((list, positions.as_slice()));
        }
    }
    if let Some(groups) = tree::values(sections, "Groups") {
        for (list, positions) in groups.items().zip(&dead.alternatives) {
            lists.push((list, positions.as_slice()));
        }
    }
    lists
}
