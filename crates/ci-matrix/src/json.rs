//! Values as they travel from yq to GitHub: JSON, in which 6.0 is 6 and keys ignore letter case.

use std::collections::BTreeMap;

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::joined;
use yamldoc::{Entry, Node, Value, View};

/// The value of a node as yq passes it on. It keeps repeated keys, unless the mapping has a merge.
pub(crate) fn of(node: Node<'_>) -> Value {
    match node.view() {
        View::List(list) => Value::list(list.iter().map(of)),
        View::Map(map) => {
            let entries: Vec<Entry<'_>> = if map.written().any(Entry::is_merge) {
                map.iter().collect()
            } else {
                map.written().collect()
            };
            Value::map(entries.into_iter().map(|entry| (entry.name(), of(entry.value()))))
        }
        _ => normalized(node.to_value()),
    }
}

/// A whole float becomes an integer, up to where JSON writers turn to an exponent.
pub(crate) fn normalized(value: Value) -> Value {
    match value {
        Value::Float(number) if number.abs() < 1e21 => value.python_int().map_or(value, Value::Int),
        other => other,
    }
}

/// Warns of each unquoted number below `node` whose text changes on the way.
pub(crate) fn warn_of_changed_numbers(node: Node<'_>, out: &mut Diagnostics) {
    if matches!(node.view(), View::Int(_) | View::Float(_)) {
        node.warn_if_text_changes(&text(&of(node)), out);
    }
    for item in node.items() {
        warn_of_changed_numbers(item, out);
    }
    for entry in node.entries() {
        warn_of_changed_numbers(entry.value(), out);
    }
}

/// One line, as yq writes it.
pub(crate) fn compact(value: &Value) -> String {
    match value {
        Value::List(items) => format!("[{}]", joined(items.iter().map(compact), ",")),
        // serde_json's own map would drop a repeated key.
        Value::Map(entries) => {
            let mut members = Vec::new();
            for (key, value) in entries {
                members.push(format!("{}:{}", compact(key), compact(value)));
            }
            format!("{{{}}}", members.join(","))
        }
        // yq is written in Go, which uses an exponent only outside this range.
        Value::Float(number) if (1e-6..1e21).contains(&number.abs()) => number.to_string(),
        Value::Float(number) if number.is_finite() => value.python_str(),
        _ => {
            // Go also escapes Unicode's line and paragraph separators.
            let json = serde_json::to_string(value).unwrap_or_default();
            json.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
        }
    }
}

/// A value where text is wanted.
pub(crate) fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Str(text) => text.clone(),
        other => compact(other),
    }
}

/// The value under `key`, in any letter case. Of equal keys, the last counts.
pub(crate) fn member<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    let Value::Map(entries) = value else { return None };
    for (name, member) in entries.iter().rev() {
        if name.as_str().is_some_and(|name| name.eq_ignore_ascii_case(key)) {
            return Some(member);
        }
    }
    None
}

/// The same text for values that differ only in the order and letter case of their keys.
pub(crate) fn identity(value: &Value) -> String {
    match value {
        Value::List(items) => format!("[{}]", joined(items.iter().map(identity), ",")),
        Value::Map(entries) => {
            let mut sorted = BTreeMap::new();
            for (key, value) in entries {
                sorted.insert(text(key).to_lowercase(), identity(value));
            }
            format!("{sorted:?}")
        }
        scalar => compact(scalar),
    }
}
