//! Keys that stand twice in one mapping, and how to be rid of one without changing what is read.

use diagnostics::{Diagnostics, Edit, Fix, Safety};

use crate::document::{Id, Pair, Style};
use crate::{Dialect, Document, Entry, Node, View, edit, rules};

/// An entry, and the next of the same key.
pub(super) struct Repeat {
    pub(super) earlier: Pair,
    pub(super) later: Pair,
    pub(super) is_beside_merge: bool,
}

pub(super) fn report(
    document: &Document,
    repeats: &[Repeat],
    dialect: Dialect,
    out: &mut Diagnostics,
) {
    let node = |id: Id| Node::new(document, id, None);
    let entry = |pair: Pair| Entry::new(node(pair.key), node(pair.value));
    for repeat in repeats {
        let (earlier, later) = (entry(repeat.earlier), entry(repeat.later));
        let at = later.key().site();
        let message = format!("key `{}` is repeated, and only this last value counts", at.text());
        // For yq, a key's place beside a `<<` decides which of the two wins.
        let may_move = !repeat.is_beside_merge || dialect.is_pyyaml();
        out.report(&rules::DUPLICATE_KEY, at, message)
            .add_related(earlier.key().site(), "this value is lost")
            .set_help("remove one of the two, or join them")
            .set_fix(fix(earlier, later, may_move));
    }
}

/// A reader keeps the last value in the place of the first, and the order of keys can matter.
fn fix(earlier: Entry<'_>, later: Entry<'_>, may_move: bool) -> Option<Fix> {
    if earlier.key().site().source() != later.key().site().source() {
        return None;
    }
    let is_movable = may_move
        && earlier.key().site().text() == later.key().site().text()
        && !later.value().defines_anchor()
        && !borders_on_block_scalar(earlier, later)
        && !needs_anchor_after(later.value(), earlier.key());
    let removal = edit::remove_at(earlier.key()).ok()?;
    let moved: Option<[Edit; 2]> =
        is_movable.then(|| edit::move_over(later, earlier).ok()).flatten();
    Some(match moved {
        Some(edits) => Fix::new(Safety::Safe, "keep only the value that counts", edits),
        None => Fix::new(Safety::Unsafe, "remove the value that is lost", [removal]),
    })
}

/// Such a text takes in the comment or the blank lines that come to follow it.
fn borders_on_block_scalar(earlier: Entry<'_>, later: Entry<'_>) -> bool {
    let around =
        later.key().parent().and_then(Node::as_map).map(|map| map.written_around(later.key()).0);
    let before_later = around.and_then(|near| near.first().copied());
    [earlier, later]
        .into_iter()
        .chain(before_later)
        .any(|entry| ends_in_block_scalar(entry.value()))
}

fn ends_in_block_scalar(node: Node<'_>) -> bool {
    match node.view() {
        _ if node.is_alias() || node.data().style != Style::Block => false,
        View::List(list) => list.iter().next_back().is_some_and(ends_in_block_scalar),
        View::Map(map) => {
            map.written().next_back().is_some_and(|last| ends_in_block_scalar(last.value()))
        }
        _ => true,
    }
}

fn needs_anchor_after(node: Node<'_>, place: Node<'_>) -> bool {
    let needs = |child: Node<'_>| needs_anchor_after(child, place);
    match node.view() {
        _ if node.is_alias() => !node.is_written_before(place),
        View::List(list) => list.iter().any(needs),
        View::Map(map) => map.written().any(|entry| needs(entry.key()) || needs(entry.value())),
        _ => false,
    }
}
