//! Taking whole groups out of a config's text.

use std::collections::BTreeSet;

use gfxspec_diagnostics::Source;
use tensile_config::{Config, GroupId};
use yamldoc::Node;

use crate::shorten::{self, Items};
use crate::{Error, tree};

/// The text without those of the `unwanted` groups that can go, and which those are.
pub(super) fn drop(
    source: &Source,
    config: &Config,
    unwanted: &[GroupId],
) -> Result<(String, Vec<GroupId>), Error> {
    let document = tree::document(source)?;
    let unchanged = (source.text().to_owned(), Vec::new());
    let Some(problems) = document.root().get("BenchmarkProblems") else { return Ok(unchanged) };
    // A config of no problems is of no use.
    if unwanted.len() == config.groups().len() {
        return Ok(unchanged);
    }

    let mut groups_to_go = Items::new();
    let mut problems_to_go = BTreeSet::new();
    let mut dropped = Vec::new();
    for (number, problem) in problems.items().enumerate() {
        let mut own = unwanted.to_vec();
        own.retain(|group| group.problem == number);
        let groups = config.groups().iter().filter(|group| group.problem() == number).count();
        // Upstream gives a problem without groups one of all defaults, so the problem goes too.
        if !own.is_empty() && own.len() == groups {
            if is_removable(problems, number) {
                problems_to_go.insert(number);
                dropped.extend(own);
            }
            continue;
        }
        for group in own {
            // The first item of a problem is its type.
            let position = group.group + 1;
            if is_removable(problem, position) {
                groups_to_go.entry(problem.span().range().start).or_default().insert(position);
                dropped.push(group);
            }
        }
    }
    let text = shorten::remove(&document, &groups_to_go)?.text;
    let text = without_problems(&Source::new(source.path(), text), problems_to_go)?;
    Ok((text, dropped))
}

/// This is a step of its own, since one removal does not reach into a list that it shortens.
fn without_problems(source: &Source, positions: BTreeSet<usize>) -> Result<String, Error> {
    let document = tree::document(source)?;
    let mut items = Items::new();
    if let Some(problems) = document.root().get("BenchmarkProblems") {
        items.insert(problems.span().range().start, positions);
    }
    Ok(shorten::remove(&document, &items)?.text)
}

/// An item that holds an anchor which is named elsewhere has to stay.
fn is_removable(list: Node<'_>, position: usize) -> bool {
    list.as_list().is_some_and(|list| yamldoc::edit::remove_item(list, position).is_ok())
}
