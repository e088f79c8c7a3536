//! What is written or edited reads back as what was meant.

use gfxspec_diagnostics::Edit;
use proptest::prelude::*;
use saphyr::{LoadableYamlNode, Yaml};
use yamldoc::edit::{self, EditError, Fragment};
use yamldoc::{Dialect, Node, Value, write};

use crate::parse;

/// Applies `change` to the value under the key `a`.
fn edited(text: &str, change: impl Fn(Node<'_>) -> Result<Edit, EditError>) -> String {
    let document = parse(text, Dialect::PyYaml);
    match change(document.root().get("a").expect("a key `a`")) {
        Ok(edit) => Edit::apply(text, &[edit]).expect("an edit within the text"),
        Err(error) => error.to_string(),
    }
}

fn nine() -> Fragment {
    Value::Int(9).into()
}

fn set(text: &str) -> String {
    edited(text, |a| edit::set(a.as_map().expect("a mapping"), "k", &nine()))
}

fn insert(text: &str, index: usize) -> String {
    edited(text, |a| edit::insert_item(a.as_list().expect("a list"), index, &nine()))
}

fn remove(text: &str, index: usize) -> String {
    edited(text, |a| edit::remove_item(a.as_list().expect("a list"), index))
}

#[test]
fn keys_are_set_in_the_style_around_them() {
    assert_eq!(
        set("a:\r\n    x: 1  # c\r\nb: 2\r\n"),
        "a:\r\n    x: 1  # c\r\n    k: 9\r\nb: 2\r\n"
    );
    assert_eq!(set("a:\n  k: &n old # c\n"), "a:\n  k: &n 9 # c\n");
    assert_eq!(set("a:\n  k:\n  - 1\n  j: 2"), "a:\n  k: 9\n  j: 2");
    assert_eq!(set("a:\n  k: # why\n    - 1\n"), "a:\n  k: # why\n    9\n");
    assert_eq!(set("a: { x: 1 }"), "a: { x: 1, k: 9 }");
    assert_eq!(set("a: {}"), "a: {k: 9}");
    assert_eq!(set("a: {k}"), "a: {k: 9}");
}

#[test]
fn comments_stay_with_their_items() {
    assert_eq!(insert("a:\n  # one\n  - 1\n", 0), "a:\n  - 9\n  # one\n  - 1\n");
    assert_eq!(insert("a: [\n  1, # one\n  2 # two\n]", 1), "a: [\n  1, # one\n  9,\n  2 # two\n]");
    assert_eq!(insert("a: [\n  1, # one\n  2 # two\n]", 2), "a: [\n  1, # one\n  2, # two\n  9\n]");

    assert_eq!(remove("a:\n- 1 # one\n- 2 # two\n", 0), "a:\n- 2 # two\n");
    assert_eq!(remove("a: [1, 2, 3] # c", 1), "a: [1, 3] # c");
    assert_eq!(remove("a: [1, 2, 3] # c", 2), "a: [1, 2] # c");
    assert_eq!(remove("a:\n- 1\nb: 2\n", 0), "a: []\nb: 2\n");
}

#[test]
fn an_item_in_brackets_takes_its_line_along_only_if_it_is_alone_there() {
    assert_eq!(remove("a: [\n  1,\n  2, # two\n  3\n]", 1), "a: [\n  1,\n  3\n]");
    assert_eq!(remove("a: [\n  1, 2\n]", 0), "a: [\n  2\n]");
    assert_eq!(remove("a: [\n  1,\n  2\n]", 1), "a: [\n  1\n]");
}

#[test]
fn shared_values_and_used_anchors_are_left_alone() {
    assert_eq!(set("b: &b {k: 1}\na: *b\n"), "f:2:4: this value is shared through an alias");
    assert_eq!(set("b: &b {k: 1}\na: {<<: *b}\n"), "b: &b {k: 1}\na: {<<: *b, k: 9}\n");
    let removed = edited("a: {k: &n 1}\nb: *n\n", |a| edit::remove(a.as_map().unwrap(), "k"));
    assert_eq!(removed, "f:1:8: this anchor is used elsewhere");
    assert_eq!(edited("b: &b 1\na: *b\n", |a| edit::replace(a, &nine())), "b: &b 1\na: 9\n");
}

fn value() -> impl Strategy<Value = Value> {
    let text = prop_oneof![
        "on|No|~|<<|=|1:30|1_0|0o7|1e3|2024-01-02|-|--x|\\.5|",
        "[ -~]{0,6}",
        any::<String>()
    ];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::Float),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
            prop::collection::btree_map("[a-c]|on|1", inner, 0..4).prop_map(Value::map),
        ]
    })
}

/// Follows `path` to a collection, in the document and in its value alike.
fn descend<'a, 'v>(
    node: Node<'a>,
    value: &'v mut Value,
    path: &[usize],
) -> (Node<'a>, &'v mut Value) {
    let children: Vec<Node<'_>> =
        node.items().chain(node.entries().map(|entry| entry.value())).collect();
    let index = path.first().and_then(|step| step.checked_rem(children.len()));
    let Some(index) = index.filter(|&index| children[index].text().is_none()) else {
        return (node, value);
    };
    match value {
        Value::List(items) => descend(children[index], &mut items[index], &path[1..]),
        Value::Map(entries) => descend(children[index], &mut entries[index].1, &path[1..]),
        _ => unreachable!("a node with children is a collection"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Insert,
    Remove,
    Replace,
}

/// Makes one change to the text, and the same change to `value`.
fn change(
    node: Node<'_>,
    value: &mut Value,
    action: Action,
    at: usize,
    new: Value,
) -> Result<Edit, EditError> {
    let fragment = Fragment::from(new.clone());
    match (value, node.as_list(), node.as_map()) {
        (Value::List(items), Some(list), _) if action == Action::Insert || items.is_empty() => {
            let index = at % (items.len() + 1);
            items.insert(index, new);
            edit::insert_item(list, index, &fragment)
        }
        (Value::List(items), Some(list), _) if action == Action::Remove => {
            items.remove(at % list.len());
            edit::remove_item(list, at % list.len())
        }
        (Value::List(items), Some(list), _) => {
            items[at % list.len()] = new;
            edit::replace(list.get(at % list.len()).expect("an item"), &fragment)
        }
        (Value::Map(entries), _, Some(map)) if action == Action::Insert || entries.is_empty() => {
            entries.push(("new".into(), new));
            edit::set(map, "new", &fragment)
        }
        (Value::Map(entries), _, Some(map)) if action == Action::Remove => {
            edit::remove(map, &entries.remove(at % map.len()).0.python_str())
        }
        (Value::Map(entries), _, Some(map)) => {
            entries[at % map.len()].1 = new;
            edit::set(map, &entries[at % map.len()].0.python_str(), &fragment)
        }
        _ => unreachable!("the node is a collection"),
    }
}

proptest! {
    #![proptest_config(test_support::seeded(1500))]

    #[test]
    fn written_yaml_reads_back_the_same_everywhere(value in value()) {
        for text in [write::document(&value), value.to_string()] {
            for dialect in [Dialect::PyYaml, Dialect::Yq, Dialect::GitHub] {
                prop_assert_eq!(&parse(&text, dialect).root().to_value(), &value);
            }
            prop_assert!(Yaml::load_from_str(&text).is_ok(), "saphyr refuses {}", text);
        }
    }

    #[test]
    fn an_edit_changes_what_it_names_and_nothing_else(
        first in value(),
        second in value(),
        new in value(),
        path in prop::collection::vec(0..4_usize, 0..4),
        action in prop::sample::select(vec![Action::Insert, Action::Remove, Action::Replace]),
        at in 0..12_usize,
        layout in 0..5,
    ) {
        let mut expected = Value::map([("a", first), ("b", second)]);
        let block = write::document(&expected);
        let text = match layout {
            0 => expected.to_string(),
            1 => block.replace('\n', " # note, ]\r\n"),
            2 => block.replace('\n', "\n\n# - note:\n"),
            3 => block.trim_end().to_owned(),
            _ => block,
        };
        let document = parse(&text, Dialect::PyYaml);
        let (node, part) = descend(document.root(), &mut expected, &path);
        let result = Edit::apply(&text, &[change(node, part, action, at, new).unwrap()]).unwrap();
        prop_assert_eq!(parse(&result, Dialect::PyYaml).root().to_value(), expected, "{} became {}", text, result);
    }
}
