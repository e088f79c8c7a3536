//! Taking whole groups out of a config's text.

use gfxspec_diagnostics::Source;
use tensile_config::{Config, GroupId};
use yamldoc::Node;

use super::{Items, removal};
use crate::{Error, tree};

/// The text without those of the `unwanted` groups that can go, and which those are.
pub(super) fn drop(
    source: &Source,
    config: &Config,
    unwanted: &[GroupId],
) -> Result<(String, Vec<GroupId>), Error> {
    let document = tree::document(source)?;
    let problems = document.root().get("BenchmarkProblems");
    // A config of no problems is of no use.
    let leaves_a_group = unwanted.len() < config.groups().len();
    let (Some(problems), true) = (problems, leaves_a_group) else {
        return Ok((source.text().to_owned(), Vec::new()));
    };

    let mut items = Items::new();
    let mut dropped = Vec::new();
    for (number, problem) in problems.items().enumerate() {
        let mut own = unwanted.to_vec();
        own.retain(|group| group.problem == number);
        let groups = config.groups().iter().filter(|group| group.problem() == number).count();
        // Upstream gives a problem without groups one of all defaults, so the problem goes too.
        if !own.is_empty() && own.len() == groups {
            if add_if_removable(&mut items, problems, number) {
                dropped.extend(own);
            }
            continue;
        }
        for group in own {
            // The first item of a problem is its type.
            if add_if_removable(&mut items, problem, group.group + 1) {
                dropped.push(group);
            }
        }
    }
    Ok((removal::remove(&document, &items)?.text, dropped))
}

/// An item that holds an anchor which is named elsewhere has to stay.
fn add_if_removable(items: &mut Items, list: Node<'_>, position: usize) -> bool {
    let Some(list) = list.as_list() else { return false };
    if yamldoc::edit::remove_item(list, position).is_err() {
        return false;
    }
    items.entry(list.node().span().range().start).or_default().insert(position);
    true
}
