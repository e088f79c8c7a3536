//! Adding, replacing and removing entries and items, in whichever style their collection has.

use std::collections::BTreeMap;

use gfxspec_diagnostics::{Edit, Span};

use super::error::EditError;
use super::fragment::Fragment;
use super::layout::{Slots, require_own};
use super::lines::line_end;
use super::{block, flow};
use crate::{List, Map, Node, Value, write};

/// Gives `key` a value: in place if the mapping itself has the key, and otherwise at its end.
pub fn set(map: Map<'_>, key: &str, value: &Fragment) -> Result<Edit, EditError> {
    if let Some(entry) = map.written().rfind(|entry| entry.key().as_str() == Some(key)) {
        return replace(entry.value(), value);
    }
    let slots = Slots::of(map.node())?;
    let end = map.written().count();
    let key = write::string(key);
    if map.node().is_flow() {
        flow::insert(&slots, end, &format!("{key}: {}", value.inline()))
    } else {
        block::insert(&slots, end, &value.entry_lines(&key))
    }
}

/// Adds entries to a mapping: those of each position before the entry that is written there, or at
/// the end for the mapping's length. The edits can be applied together.
pub fn insert_entries(
    map: Map<'_>,
    entries: &BTreeMap<usize, Vec<(&str, Fragment)>>,
) -> Result<Vec<Edit>, EditError> {
    let slots = Slots::of(map.node())?;
    let mut edits = Vec::new();
    for (&index, new) in entries {
        let mut lines = Vec::new();
        for (key, value) in new {
            let key = write::string(key);
            if map.node().is_flow() {
                lines.push(format!("{key}: {}", value.inline()));
            } else {
                lines.extend(value.entry_lines(&key));
            }
        }
        edits.push(if map.node().is_flow() {
            flow::insert(&slots, index, &lines.join(", "))?
        } else {
            block::insert(&slots, index, &lines)?
        });
    }
    Ok(edits)
}

/// Adds `key: value` after the entry in which `node` is written, or as an item after the item.
pub fn insert_after(node: Node<'_>, key: &str, value: &Value) -> Result<Edit, EditError> {
    let (slots, index) = Slots::around(node)?;
    let entry = format!("{}: {value}", write::string(key));
    let is_list = slots.node.as_list().is_some();
    if slots.node.is_flow() {
        let new = if is_list { format!("{{{entry}}}") } else { entry };
        return flow::insert(&slots, index + 1, &new);
    }
    let slot = &slots.slots[index].range;
    let dash = if is_list { "- " } else { "" };
    let line = format!("{}{dash}{entry}", slots.break_to(slot.start));
    Ok(Edit::insert(line_end(slots.text(), slot.end), line))
}

/// Adds an item before the one at `index`, or at the end if `index` is the length.
pub fn insert_item(list: List<'_>, index: usize, value: &Fragment) -> Result<Edit, EditError> {
    let slots = Slots::of(list.node())?;
    if list.node().is_flow() {
        flow::insert(&slots, index, &value.inline())
    } else {
        block::insert(&slots, index, &value.item_lines())
    }
}

/// Replaces what stands in a node's position: a value, an item, a key, or an alias itself.
///
/// An anchor on the node stays, so its aliases get the new value too.
pub fn replace(node: Node<'_>, value: &Fragment) -> Result<Edit, EditError> {
    require_own(node)?;
    let edit = match node.parent() {
        Some(parent) if !parent.is_flow() => {
            let slots = match Slots::around(node) {
                Ok((near, _)) => near,
                Err(_) => Slots::of(parent)?,
            };
            block::replace(&slots, node, value)
        }
        _ => flow::replace(node, &value.inline()),
    };
    keeping_anchors(node, edit)
}

/// Removes the last written entry of that key, with a comment that ends its line.
pub fn remove(map: Map<'_>, key: &str) -> Result<Edit, EditError> {
    let positions = map.written().enumerate().filter(|(_, entry)| entry.name() == key);
    let Some((index, _)) = positions.last() else {
        return Err(EditError::Absent(map.node().site()));
    };
    remove_slot(&Slots::of(map.node())?, index)
}

/// Removes the entry or item in which `node` is written, for all who reach it through an alias too.
///
/// One that defines an anchor is refused, whether or not an alias names it.
pub fn remove_at(node: Node<'_>) -> Result<Edit, EditError> {
    let (slots, index) = Slots::around(node)?;
    if node.defines_anchor() || slots.slots[index].value.defines_anchor() {
        return Err(EditError::AnchorInUse(node.site()));
    }
    removal(&slots, index)
}

/// Removes the item at `index`.
pub fn remove_item(list: List<'_>, index: usize) -> Result<Edit, EditError> {
    remove_slot(&Slots::of(list.node())?, index)
}

/// Removes several items, of which no two may be neighbours. The edits can be applied together.
pub fn remove_items(list: List<'_>, indices: &[usize]) -> Vec<Result<Edit, EditError>> {
    match Slots::of(list.node()) {
        Ok(slots) => indices.iter().map(|&index| remove_slot(&slots, index)).collect(),
        Err(error) => vec![Err(error); indices.len()],
    }
}

fn remove_slot(slots: &Slots<'_>, index: usize) -> Result<Edit, EditError> {
    keeping_anchors(slots.node, removal(slots, index)?)
}

fn removal(slots: &Slots<'_>, index: usize) -> Result<Edit, EditError> {
    if index >= slots.len() {
        return Err(slots.absent());
    }
    if slots.node.is_flow() {
        return Ok(flow::remove(slots, index));
    }
    if slots.len() > 1 {
        return Ok(block::remove(slots, index));
    }
    // An empty block would be null.
    let is_list = slots.node.as_list().is_some();
    let empty = if is_list { Value::List(Vec::new()) } else { Value::Map(Vec::new()) };
    replace(slots.node, &empty.into())
}

/// Refuses an edit that would leave an alias without its anchor. The node's own is never lost.
fn keeping_anchors(node: Node<'_>, edit: Edit) -> Result<Edit, EditError> {
    let document = node.document();
    // This spares most edits the search through all aliases.
    if !document.source().text()[edit.range()].contains('&') {
        return Ok(edit);
    }
    let own = node.anchor();
    for (alias, anchor) in document.aliases() {
        let is_orphaned = removes(&edit, node, &anchor) && !removes(&edit, node, &alias);
        if is_orphaned && own.as_ref() != Some(&anchor) {
            return Err(EditError::AnchorInUse(anchor));
        }
    }
    Ok(edit)
}

/// Whether an edit to the document of `node` removes what stands at `span`.
fn removes(edit: &Edit, node: Node<'_>, span: &Span) -> bool {
    span.source() == node.document().source() && edit.range().contains(&span.range().start)
}
