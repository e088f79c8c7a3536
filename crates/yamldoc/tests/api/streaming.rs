//! A stream gives what the tree does.

use gfxspec_diagnostics::{Diagnostics, Source};
use proptest::prelude::*;
use proptest::sample::select;
use yamldoc::{Dialect, Loader, Shape, Stream, Value};

/// Reads the next item, entering collections down to `depth`.
fn value(stream: &mut Stream<'_>, depth: usize) -> Option<Value> {
    let shape = stream.peek()?;
    if depth == 0 || !stream.enter() {
        return stream.next_node().map(|node| node.to_value());
    }
    let mut items = Vec::new();
    let mut entries = Vec::new();
    while stream.peek().is_some() {
        if shape == Shape::Map {
            entries.push((stream.next_key()?, value(stream, depth - 1)?));
        } else {
            items.push(value(stream, depth - 1)?);
        }
    }
    stream.leave();
    Some(if shape == Shape::Map { Value::map(entries) } else { Value::List(items) })
}

fn rules(found: &Diagnostics) -> Vec<&'static str> {
    found.iter().map(|finding| finding.rule().id()).collect()
}

/// The findings of a text whose root's items are all skipped.
#[track_caller]
fn check_skipped(text: &str, expected: &[&str]) {
    let source = Source::new("f", text);
    let mut stream = Stream::new(&source);
    stream.enter();
    assert_eq!(rules(&stream.finish(Diagnostics::new())), expected, "{text}");
}

/// An item in flow style. `&` and `*` stand for an anchor and an alias that are yet to be named.
fn item() -> impl Strategy<Value = String> {
    let leaves = vec!["1", "2.5", "no", "'x'", "~", "*", "& 7", "& [8]", "& {k: 9, <<: {j: 1}}"];
    select(leaves).prop_map(str::to_owned).prop_recursive(3, 16, 3, |inner| {
        let children = prop::collection::vec(inner, 0..4);
        (children, select(vec!["", "& "]), any::<bool>()).prop_map(|(children, anchor, is_list)| {
            if is_list {
                return format!("{anchor}[{}]", children.join(", "));
            }
            let entries: Vec<_> =
                children.iter().zip('a'..).map(|(one, key)| format!("{key}: {one}")).collect();
            format!("{anchor}{{{}}}", entries.join(", "))
        })
    })
}

/// An alias names an anchor of an earlier item, so that it never stands within it.
fn document(items: &[String], pick: usize) -> String {
    let mut text = String::new();
    let mut anchors = 0;
    for item in items {
        let earlier = anchors;
        text += "- ";
        for character in item.chars() {
            match character {
                '&' => {
                    text += &format!("&n{anchors}");
                    anchors += 1;
                }
                '*' if earlier > 0 => text += &format!("*n{} ", (pick + text.len()) % earlier),
                '*' => text += "0",
                other => text.push(other),
            }
        }
        text += "\n";
    }
    text
}

proptest! {
    #![proptest_config(test_support::seeded(500))]

    #[test]
    fn the_stream_equals_the_tree(items in prop::collection::vec(item(), 1..7), pick in 0..99_usize, depth in 0..4_usize) {
        let source = Source::new("f", document(&items, pick));
        let tree = Loader::new(&source, Dialect::Libyaml).parse().into_result().unwrap();
        let mut stream = Stream::new(&source);
        prop_assert_eq!(value(&mut stream, depth), Some(tree.root().to_value()));
        prop_assert!(stream.finish(Diagnostics::new()).is_empty());
    }

    #[test]
    fn so_does_what_is_left_after_skipping(items in prop::collection::vec(item(), 1..7), pick in 0..99_usize) {
        let source = Source::new("f", document(&items, pick));
        let tree = Loader::new(&source, Dialect::Libyaml).parse().into_result().unwrap();
        let mut stream = Stream::new(&source);
        stream.enter();
        for (number, expected) in tree.root().items().enumerate() {
            if (pick >> number) % 2 == 0 {
                prop_assert_eq!(stream.skip(), Some(expected.site()));
            } else {
                let node = stream.next_node().unwrap();
                prop_assert_eq!((node.to_value(), node.site()), (expected.to_value(), expected.site()));
            }
        }
    }
}

#[test]
fn what_is_skipped_is_still_held_to_the_syntax() {
    check_skipped("- a: [1, 2\n", &["syntax-error"]);
    check_skipped("- a: *lost\n", &["unknown-alias"]);
    check_skipped("- a\n---\n- b\n", &["syntax-error"]);
    check_skipped("- [!4, 8]\n", &["syntax-error"]);
    check_skipped("- a\n<<<<<<< ours\n- b\n=======\n- c\n>>>>>>> theirs\n", &["merge-conflict"]);
    check_skipped(&"[".repeat(500), &["limit-exceeded"]);
}

#[test]
fn aliases_that_multiply_across_items_meet_the_limit() {
    let mut text = "- &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        text += &format!("- &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "));
    }
    check_skipped(&text, &["limit-exceeded"]);
}

#[test]
fn a_repeated_key_is_reported_in_an_entered_mapping_and_in_a_lent_one() {
    let source = Source::new("f", "a: 1\nb: {c: 1, c: 2}\na: 3\n");
    let mut stream = Stream::new(&source);
    value(&mut stream, 1);
    assert_eq!(rules(&stream.finish(Diagnostics::new())), ["duplicate-key"; 2]);
}

#[test]
fn an_indented_list_ends_with_its_last_item() {
    let source = Source::new("f", "a:\n- [1]\n- b: 2  # why\n\nc: 3\n");
    let mut stream = Stream::new(&source);
    stream.enter();
    stream.next_key();
    assert_eq!(stream.for_each_item(|_| {}).unwrap().text(), "- [1]\n- b: 2");
    stream.next_key();
    assert_eq!(stream.for_each_item(|_| {}).unwrap_err().text(), "3");
}
