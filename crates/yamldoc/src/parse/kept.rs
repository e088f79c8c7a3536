//! What a stream keeps of an item that it has lent: the nodes that a later alias can name.

use std::collections::HashMap;

use crate::document::{Content, Data, Id, Pair};
use crate::joined::Joined;

/// Of the nodes from `first` on, keeps those that have an anchor or lie below one.
pub(super) fn drop_unanchored(
    nodes: &mut Vec<Data>,
    first: usize,
    anchors: &mut HashMap<String, Id>,
    joined: &Joined,
) {
    if nodes[first..].iter().all(|node| node.anchor.is_none()) {
        nodes.truncate(first);
        return;
    }
    let item = nodes.split_off(first);
    let mut moves = Moves { first, new_ids: Vec::new() };
    // A parent comes before its children.
    for node in item {
        let is_below_anchor = node.parent.is_some_and(|parent| moves.new_id(parent).is_some());
        if node.anchor.is_none() && !is_below_anchor {
            moves.new_ids.push(None);
            continue;
        }
        moves.new_ids.push(Some(nodes.len() as Id));
        nodes.push(node);
    }

    for node in &mut nodes[first..] {
        moves.apply_to(node);
    }
    for (id, node) in nodes.iter().enumerate().skip(first) {
        let Some(anchor) = &node.anchor else { continue };
        let name = &joined.text()[anchor.start as usize + "&".len()..anchor.end as usize];
        anchors.insert(name.to_owned(), id as Id);
    }
}

struct Moves {
    /// The nodes before this one stay where they are.
    first: usize,
    /// `None` for a node that is dropped.
    new_ids: Vec<Option<Id>>,
}

impl Moves {
    fn new_id(&self, old: Id) -> Option<Id> {
        match (old as usize).checked_sub(self.first) {
            Some(position) => self.new_ids[position],
            None => Some(old),
        }
    }

    /// All that a kept node refers to is kept too, but for its parent.
    fn apply_to(&self, node: &mut Data) {
        node.parent = node.parent.and_then(|parent| self.new_id(parent));
        match &mut node.content {
            Content::Alias(target) => self.update(target),
            Content::List(items) => {
                for item in items {
                    self.update(item);
                }
            }
            Content::Map(pairs) => {
                let resolved = pairs.resolved.iter_mut().flatten();
                for Pair { key, value, via } in pairs.written.iter_mut().chain(resolved) {
                    self.update(key);
                    self.update(value);
                    *via = via.and_then(|alias| self.new_id(alias));
                }
            }
            Content::Scalar(..) | Content::Invalid => {}
        }
    }

    fn update(&self, id: &mut Id) {
        *id = self.new_id(*id).unwrap_or(*id);
    }
}
