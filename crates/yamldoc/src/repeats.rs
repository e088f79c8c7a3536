//! Keys that stand twice in one mapping, and how to be rid of one without changing what is read.

use gfxspec_diagnostics::{Diagnostics, Fix, Safety};

use crate::document::{Pair, Repeat, Style};
use crate::edit::Displaced;
use crate::{Dialect, Document, Entry, Node, View, edit, rules};

pub(crate) fn report(
    document: &Document,
    repeats: &[Repeat],
    dialect: Dialect,
    out: &mut Diagnostics,
) {
    for repeat in repeats {
        let earlier = entry(document, repeat.earlier);
        let later = entry(document, repeat.later);
        let at = later.key().site();
        let message = format!("key `{}` is repeated, and only this last value counts", at.text());
        out.report(&rules::DUPLICATE_KEY, at, message)
            .add_related(earlier.key().site(), "this value is lost")
            .set_help("remove one of the two, or join them")
            .set_fix(fix(earlier, later, repeat, dialect));
    }
}

fn entry(document: &Document, pair: Pair) -> Entry<'_> {
    Entry::new(Node::new(document, pair.key, None), Node::new(document, pair.value, None))
}

/// A reader keeps the last value in the place of the first, and the order of keys can matter.
///
/// The value that is lost may be the one that was meant, so if it differs it stays as a comment.
fn fix(earlier: Entry<'_>, later: Entry<'_>, repeat: &Repeat, dialect: Dialect) -> Option<Fix> {
    let site = earlier.key().site();
    if site.source() != later.key().site().source() {
        return None;
    }
    let differs = earlier.value().to_value() != later.value().to_value();
    let is_json = dialect == Dialect::Json
        || site.source().path().extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    if differs && is_json {
        // JSON has no comments.
        return None;
    }
    // This refuses an entry that defines an anchor, which a comment would lose as well.
    let removal = edit::remove_at(earlier.key()).ok()?;
    let title =
        if differs { "comment out the value that is lost" } else { "keep one of the two values" };

    // For yq, a key's place beside a `<<` decides which of the two wins.
    let is_movable = (dialect.is_pyyaml() || !repeat.is_beside_merge)
        && site.text() == later.key().site().text()
        && !later.value().defines_anchor()
        && !borders_on_block_scalar(earlier, later)
        && !needs_anchor_after(later.value(), earlier.key());
    let displaced = if differs { Displaced::StaysAsComment } else { Displaced::Goes };
    if is_movable && let Ok(edits) = edit::move_over(later, earlier, displaced) {
        return Some(Fix::new(Safety::Safe, title, edits));
    }
    let edit = if differs { edit::comment_out(earlier).ok()? } else { removal };
    Some(Fix::new(Safety::Unsafe, title, [edit]))
}

/// Such a text takes in the comment or the blank lines that come to follow it.
fn borders_on_block_scalar(earlier: Entry<'_>, later: Entry<'_>) -> bool {
    let mut entries = vec![earlier, later];
    if let Some(map) = later.key().parent().and_then(Node::as_map) {
        let before_later = map.written_around(later.key()).entries.first().copied();
        entries.extend(before_later);
    }
    entries.iter().any(|entry| ends_in_block_scalar(entry.value()))
}

fn ends_in_block_scalar(node: Node<'_>) -> bool {
    if node.is_alias() || node.data().style != Style::Block {
        return false;
    }
    match node.view() {
        View::List(list) => list.iter().next_back().is_some_and(ends_in_block_scalar),
        View::Map(map) => {
            map.written().next_back().is_some_and(|last| ends_in_block_scalar(last.value()))
        }
        _ => true,
    }
}

/// Whether the node holds an alias that would come before its anchor, if it moved up to `place`.
fn needs_anchor_after(node: Node<'_>, place: Node<'_>) -> bool {
    if node.is_alias() {
        return !node.is_written_before(place);
    }
    match node.view() {
        View::List(list) => list.iter().any(|item| needs_anchor_after(item, place)),
        View::Map(map) => map.written().any(|entry| {
            needs_anchor_after(entry.key(), place) || needs_anchor_after(entry.value(), place)
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use gfxspec_diagnostics::{Edit, Source};

    use crate::{Dialect, Loader};

    /// The text after the fix of its first finding, if that has one.
    fn fixed(name: &str, text: &str) -> Option<String> {
        let source = Source::new(name, text);
        let (_, found) = Loader::new(&source, Dialect::PyYaml).parse().into_parts();
        Some(Edit::apply(text, found[0].fix()?.edits()).unwrap())
    }

    #[test]
    fn a_block_that_differs_is_commented_out_in_its_shape() {
        let text =
            "- Fork:\n    - A: [1]\n\n    - B:\n        - 2\n  Other: 0\n  Fork:\n    - A: [3]\n";
        let expected = "- # Fork:\n  #   - A: [1]\n  #\n  #   - B:\n  #       - 2\n  Fork:\n    - A: [3]\n  Other: 0\n";
        assert_eq!(fixed("f.yaml", text).unwrap(), expected);
    }

    #[test]
    fn so_is_a_value_in_braces() {
        assert_eq!(fixed("f.yaml", "{a: 1, b: 2, a: 3}").unwrap(), "{ # a: 1\n a: 3, b: 2}");
    }

    #[test]
    fn and_one_whose_successor_cannot_move_up() {
        assert_eq!(fixed("f.yaml", "a: 1\nb: &x 2\na: *x\n").unwrap(), "# a: 1\nb: &x 2\na: *x\n");
        assert_eq!(
            fixed("f.yaml", "{a: 1, b: &x 2, a: *x}").unwrap(),
            "{ # a: 1\n b: &x 2, a: *x}"
        );
    }

    #[test]
    fn an_equal_value_is_removed_unless_it_has_a_comment() {
        assert_eq!(fixed("f.yaml", "a: [1]\nb: 2\na: [1]\n").unwrap(), "a: [1]\nb: 2\n");
        assert_eq!(fixed("f.yaml", "a: 1 # why\na: 1\n").unwrap(), "# a: 1 # why\na: 1\n");
    }

    #[test]
    fn json_loses_only_an_equal_value() {
        assert_eq!(fixed("f.json", r#"{"a": 1, "a": 2}"#), None);
        assert_eq!(fixed("f.json", r##"{"a": " #", "a": " #"}"##).unwrap(), r##"{"a": " #"}"##);
    }
}
