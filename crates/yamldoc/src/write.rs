//! Writing YAML that PyYAML and YAML 1.2 readers both read back as the same value.
//!
//! serde_yaml cannot serve here: it leaves `on` and `1:30` unquoted, and writes `1e-7`, which
//! PyYAML takes for a boolean, a number and a string.

use gfxspec_words::joined;

use crate::scalar::is_typed_in_any_dialect;
use crate::{Value, python};

/// A list of scalars stays on one line up to this length.
const LONGEST_FLOW_LIST: usize = 100;

/// A whole document, indented, with short lists on one line.
///
/// ```
/// use yamldoc::{Value, write};
///
/// let job = Value::map([("output_file", "no".into()), ("pmc", Value::list(["A", "B"]))]);
/// let text = write::document(&Value::map([("jobs", Value::List(vec![job]))]));
/// assert_eq!(text, "jobs:\n  - output_file: 'no'\n    pmc: [A, B]\n");
/// ```
pub fn document(value: &Value) -> String {
    lines(value).join("\n") + "\n"
}

/// A value on one line.
pub(crate) fn flow(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Float(value) => float(*value),
        Value::Str(text) => string(text),
        Value::Date(text) => text.clone(),
        Value::List(items) => format!("[{}]", joined(items, ", ")),
        Value::Map(entries) => {
            let pairs = entries.iter().map(|(key, value)| format!("{key}: {value}"));
            format!("{{{}}}", joined(pairs, ", "))
        }
    }
}

/// The lines of a collection in block style, or `None` for a value that reads best on one line.
pub(crate) fn block(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Map(entries) if !entries.is_empty() => {
            Some(entries.iter().flat_map(|(key, value)| entry_lines(&flow(key), value)).collect())
        }
        Value::List(items) if holds_mapping(items) || flow(value).len() > LONGEST_FLOW_LIST => {
            Some(items.iter().flat_map(item_lines).collect())
        }
        _ => None,
    }
}

fn holds_mapping(items: &[Value]) -> bool {
    items.iter().any(|item| matches!(item, Value::Map(_)))
}

/// The lines of a value, in the style that suits it.
fn lines(value: &Value) -> Vec<String> {
    block(value).unwrap_or_else(|| vec![flow(value)])
}

pub(crate) fn entry_lines(key: &str, value: &Value) -> Vec<String> {
    let Some(below) = block(value) else { return vec![format!("{key}: {value}")] };
    let mut lines = vec![format!("{key}:")];
    for line in below {
        lines.push(format!("  {line}"));
    }
    lines
}

pub(crate) fn item_lines(value: &Value) -> Vec<String> {
    let mut item = Vec::new();
    for line in lines(value) {
        let lead = if item.is_empty() { "- " } else { "  " };
        item.push(format!("{lead}{line}"));
    }
    item
}

/// PyYAML wants a dot, and a sign on the exponent.
fn float(value: f64) -> String {
    let text = python::float_repr(value);
    match text.as_str() {
        "inf" | "-inf" | "nan" => text.replace("inf", ".inf").replace("nan", ".nan"),
        _ if text.contains('.') => text,
        _ => text.replace('e', ".0e"),
    }
}

/// A text, in the lightest quotes that keep it what it is.
pub(crate) fn string(text: &str) -> String {
    if is_safe_unquoted(text) {
        return text.to_owned();
    }
    if !text.contains(needs_escape) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    double_quoted(text)
}

pub(crate) fn double_quoted(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if matches!(character, '"' | '\\' | '\n' | '\t' | '\r') {
            escaped.extend(character.escape_default());
        } else if needs_escape(character) {
            escaped += &format!("\\u{:04X}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    format!("\"{escaped}\"")
}

pub(crate) fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Errs towards quoting, so that one form serves for keys and values, in block and flow.
fn is_safe_unquoted(text: &str) -> bool {
    let after_dashes = text.trim_start_matches('-');
    after_dashes.starts_with(|c: char| c.is_alphanumeric() || "_/.".contains(c))
        && !text.starts_with("---")
        && !text.starts_with("...")
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " _-./+=()".contains(c))
        && !is_typed_in_any_dialect(text)
}
