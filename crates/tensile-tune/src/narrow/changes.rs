//! Which values a config has lost. It is told from the result, since aliases make some stay.

use indexmap::IndexMap;
use tensile_config::{Config, Group, Value};
use yamldoc::{Document, Node};

use super::NarrowedGroup;
use crate::tree;

/// A config, and the document that it was read from.
type Side<'a> = (&'a Document, &'a Config);

pub(super) fn between(before: Side<'_>, after: Side<'_>) -> Vec<NarrowedGroup> {
    let mut groups = Vec::new();
    for (old, new) in before.1.groups().iter().zip(after.1.groups()) {
        let mut dropped: IndexMap<String, Vec<Value>> = IndexMap::new();
        for axis in old.candidates().axes() {
            let name = axis.parameter().name();
            let lost = lost_items(values(before, old, name), values(after, new, name));
            dropped.insert(name.to_owned(), lost);
        }
        let old_lists = values(before, old, "Groups").into_iter().flat_map(Node::items);
        let new_lists = values(after, new, "Groups").into_iter().flat_map(Node::items);
        for (old_list, new_list) in old_lists.zip(new_lists) {
            let lost = lost_items(Some(old_list), Some(new_list));
            dropped.entry("Groups".to_owned()).or_default().extend(lost);
        }
        dropped.retain(|_, lost| !lost.is_empty());
        groups.push(NarrowedGroup {
            id: old.id(),
            before: old.candidates().len(),
            after: new.candidates().len(),
            dropped,
        });
    }
    groups
}

fn values<'a>((document, config): Side<'a>, group: &Group, name: &str) -> Option<Node<'a>> {
    tree::values(tree::sections(document.root(), config, group)?, name)
}

/// What remains of a list keeps its order.
fn lost_items(old: Option<Node<'_>>, new: Option<Node<'_>>) -> Vec<Value> {
    let mut remaining = new.into_iter().flat_map(Node::items).map(Node::to_value).peekable();
    let mut lost = Vec::new();
    for item in old.into_iter().flat_map(Node::items).map(Node::to_value) {
        if remaining.next_if_eq(&item).is_none() {
            lost.push(item);
        }
    }
    lost
}
