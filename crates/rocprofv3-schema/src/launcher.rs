//! How the launcher, a Python script, converts single values for the tool library.

use yamldoc::Value;

/// A value as a variable holds it.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::Bool(true) => "1".to_owned(),
        Value::Bool(false) => "0".to_owned(),
        other => other.python_str(),
    }
}

/// The first item of a list, or else the value. A flag of one word may be stored as a list.
pub(crate) fn first_or_itself(value: &Value) -> &Value {
    match value.as_list() {
        Some([first, ..]) => first,
        _ => value,
    }
}

/// An "integer or string" value. Only a lower-case `0x` makes it hexadecimal.
pub(crate) fn number(value: &Value) -> Option<i128> {
    let text = match value {
        // To Python a boolean is an integer.
        Value::Int(_) | Value::Bool(_) => return value.python_int(),
        Value::Str(text) => text,
        _ => return None,
    };
    let digits = text.trim().replace('_', "");
    if digits.contains("0x") {
        return i128::from_str_radix(&digits.replacen("0x", "", 1), 16).ok();
    }
    digits.parse().ok()
}

/// `collection_period`, with its times in nanoseconds. `None` where the launcher crashes.
pub(crate) fn periods_in_nanoseconds(value: &Value) -> Option<String> {
    let mut periods = Vec::new();
    for item in value.python_items()? {
        let parts: Vec<&str> = item.as_str()?.split(':').collect();
        let [delay, length, repeat] = parts[..] else { return None };
        let repeat: i128 = repeat.trim().parse().ok()?;
        periods.push(format!("{}:{}:{repeat}", nanoseconds(delay)?, nanoseconds(length)?));
    }
    Some(periods.join(";"))
}

fn nanoseconds(seconds: &str) -> Option<i128> {
    let seconds: f64 = seconds.trim().parse().ok()?;
    if !seconds.is_finite() {
        return None;
    }
    Some((seconds * 1e9) as i128)
}
