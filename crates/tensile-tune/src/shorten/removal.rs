//! Taking many items out of a document's lists, in a few parses.
//!
//! The edits for two neighbours would overlap, so each round takes every other item of a run. A run
//! of 2,000 is gone in 11 rounds.

use std::collections::{BTreeMap, BTreeSet};

use gfxspec_diagnostics::{Edit, Source};
use yamldoc::{Document, List, Node};

use crate::{Error, tree};

pub(crate) struct Removal {
    pub(crate) text: String,
    pub(crate) removed: usize,
    /// How many items had to stay.
    pub(crate) left: usize,
}

/// `dead` has the positions of the items, by the offset at which their list starts.
pub(crate) fn remove(
    document: &Document,
    dead: &BTreeMap<usize, BTreeSet<usize>>,
) -> Result<Removal, Error> {
    // Offsets change from round to round, so a list is known by its number in the order of the text.
    // No list within a chosen one is counted, since it may go.
    let mut pending: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut number = 0;
    visit_lists(document.root(), &mut |list| {
        let items = dead.get(&list.node().span().range().start).filter(|items| !items.is_empty());
        if let Some(items) = items {
            pending.insert(number, items.iter().copied().collect());
        }
        number += 1;
        items.is_none()
    });

    let source = document.source();
    let mut text = source.text().to_owned();
    let mut removed = 0;
    while pending.values().any(|items| !items.is_empty()) {
        let document = tree::document(&Source::new(source.path(), text.as_str()))?;
        let mut edits = Vec::new();
        let mut number = 0;
        visit_lists(document.root(), &mut |list| {
            let items = pending.get_mut(&number);
            number += 1;
            let Some(items) = items else { return true };
            edits.extend(remove_every_other(list, items));
            false
        });
        removed += edits.len();
        text = Edit::apply(&text, &edits)?;
    }
    let wanted: usize = dead.values().map(BTreeSet::len).sum();
    Ok(Removal { text, removed, left: wanted - removed })
}

/// Leaves in `items` those for a later round, at the positions that they will have then.
fn remove_every_other(list: List<'_>, items: &mut Vec<usize>) -> Vec<Edit> {
    let mut now: Vec<usize> = Vec::new();
    for item in std::mem::take(items) {
        if now.last().is_some_and(|last| last + 1 == item) {
            items.push(item);
        } else {
            now.push(item);
        }
    }
    let mut edits = Vec::new();
    let mut gone = Vec::new();
    for (&item, edit) in now.iter().zip(yamldoc::edit::remove_items(list, &now)) {
        if let Ok(edit) = edit {
            edits.push(edit);
            gone.push(item);
        }
    }
    for item in items {
        *item -= gone.partition_point(|earlier| earlier < item);
    }
    edits
}

/// Visits the lists where they are written, not through aliases. `visit` says whether to go inside.
fn visit_lists<'a>(node: Node<'a>, visit: &mut dyn FnMut(List<'a>) -> bool) {
    if node.is_alias() {
        return;
    }
    if let Some(list) = node.as_list()
        && !visit(list)
    {
        return;
    }
    for item in node.items() {
        visit_lists(item, visit);
    }
    if let Some(map) = node.as_map() {
        for entry in map.written() {
            visit_lists(entry.value(), visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `text` without the items at `positions` of each list that starts with `start`.
    fn without(text: &str, start: &str, positions: &[usize]) -> (String, usize) {
        let document = tree::document(&Source::new("c.yaml", text)).unwrap();
        let starts = text.match_indices(start);
        let dead = starts.map(|(at, _)| (at, positions.iter().copied().collect())).collect();
        let removal = remove(&document, &dead).unwrap();
        (removal.text, removal.left)
    }

    #[test]
    fn runs_of_items_go_from_the_start_the_middle_and_the_end() {
        let text = "a: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]  # kept\nb: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n";
        let expected = "a: [3, 6]  # kept\nb: [3, 6]\n";
        assert_eq!(without(text, "[0", &[0, 1, 2, 4, 5, 7, 8, 9]), (expected.to_owned(), 0));
    }

    #[test]
    fn so_do_indented_lists_within_a_list() {
        let text = "a:\n  - - [0]\n    - [1]\n    - [2]  # kept\n    - [3]\n    - [4]";
        assert_eq!(without(text, "- [0", &[0, 1, 3, 4]).0, "a:\n  - - [2]  # kept");
    }

    #[test]
    fn an_item_that_an_alias_names_stays_and_its_neighbours_go() {
        let text = "a: [0, &x 1, 2, 3, 4]\nb: *x\n";
        assert_eq!(without(text, "[0", &[0, 1, 2, 3]), ("a: [&x 1, 4]\nb: *x\n".to_owned(), 1));
    }
}
