//! GitHub's loose rules for truth and equality, in expressions and for `include` and `exclude`.

use yamldoc::Value;

use crate::json;

/// Whether each scalar of `wanted` equals what `actual` has at the same path. A path that is absent
/// gives null, so `{gpu: a}` matches any mapping with that `gpu`.
pub(super) fn matches(wanted: &Value, actual: &Value) -> bool {
    match wanted {
        Value::Map(entries) => entries.iter().all(|(key, inner)| {
            let member = json::member(actual, &json::text(key));
            matches(inner, member.unwrap_or(&Value::Null))
        }),
        Value::List(items) => items.iter().enumerate().all(|(index, inner)| {
            let item = actual.as_list().unwrap_or_default().get(index);
            matches(inner, item.unwrap_or(&Value::Null))
        }),
        scalar => are_equal(scalar, actual),
    }
}

/// GitHub's `==`: texts ignore letter case, and values of different types are compared as numbers.
pub(super) fn are_equal(a: &Value, b: &Value) -> bool {
    if let Some(a) = a.as_str()
        && let Some(b) = b.as_str()
    {
        return a.to_uppercase() == b.to_uppercase();
    }
    let Some(number) = as_number(a) else { return false };
    as_number(b) == Some(number)
}

/// Unlike Python's, GitHub's empty lists and mappings are true.
pub(super) fn is_true(value: &Value) -> bool {
    value.is_truthy() || matches!(value, Value::List(_) | Value::Map(_))
}

/// The position in a list for which `key` stands.
pub(super) fn as_index(key: &Value) -> Option<usize> {
    let number = as_number(key)?;
    if number >= 0.0 { Some(number as usize) } else { None }
}

/// `None` equals nothing.
fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Null => Some(0.0),
        Value::Float(number) => Some(*number),
        Value::Str(text) => parse_number(text.trim()),
        other => Some(other.python_int()? as f64),
    }
}

pub(super) fn parse_number(text: &str) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    if let Some(digits) = text.strip_prefix("0x") {
        return u32::from_str_radix(digits, 16).ok().map(f64::from);
    }
    if let Some(digits) = text.strip_prefix("0o") {
        return u32::from_str_radix(digits, 8).ok().map(f64::from);
    }
    // Rust also reads words such as `inf`.
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}
