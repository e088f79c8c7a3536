//! Python's rules for truth, equality and text, on which upstream's behaviour often turns.

use gfxspec_words::joined;

use crate::{Node, Value, View};

impl Node<'_> {
    /// Python's truth: anything but null, false, zero, and an empty string or collection.
    pub fn is_truthy(self) -> bool {
        match self.view() {
            View::List(list) => !list.is_empty(),
            View::Map(map) => !map.is_empty(),
            _ => self.to_value().is_truthy(),
        }
    }
}

impl Value {
    /// Python's truth: anything but null, false, zero, and an empty string or collection.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(value) => *value,
            Self::Int(value) => *value != 0,
            Self::Float(value) => *value != 0.0,
            Self::Str(text) | Self::Date(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Map(entries) => !entries.is_empty(),
        }
    }

    /// The integer that Python holds equal to this value: `true` and `1.0` are both 1.
    pub fn python_int(&self) -> Option<i128> {
        match *self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            Self::Float(value) => whole(value),
            _ => None,
        }
    }

    /// Python's `==`: `true`, `1` and `1.0` are equal, and a mapping's order does not count.
    pub fn python_eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.python_eq(b))
            }
            (Self::Map(a), Self::Map(b)) => {
                a.len() == b.len() && a.iter().all(|(key, value)| has_entry(b, key, value))
            }
            _ => match self.python_int() {
                Some(number) => other.python_int() == Some(number),
                None => self == other,
            },
        }
    }

    /// A text that two values share exactly when Python holds them equal, for sets and look-ups.
    pub fn python_identity(&self) -> String {
        match self {
            Self::List(items) => {
                format!("[{}]", joined(items.iter().map(Self::python_identity), ","))
            }
            Self::Map(entries) => {
                let mut pairs = Vec::new();
                for (key, value) in entries {
                    pairs.push(format!("{}:{}", key.python_identity(), value.python_identity()));
                }
                pairs.sort();
                format!("{{{}}}", pairs.join(","))
            }
            _ => match self.python_int() {
                Some(number) => number.to_string(),
                None => self.python_repr(),
            },
        }
    }

    /// Python's `str`.
    ///
    /// ```
    /// use yamldoc::Value;
    ///
    /// assert_eq!(Value::Float(0.00001).python_str(), "1e-05");
    /// assert_eq!(Value::List(vec![Value::Null, true.into(), "a".into()]).python_str(), "[None, True, 'a']");
    /// ```
    pub fn python_str(&self) -> String {
        match self {
            Self::Str(text) | Self::Date(text) => text.clone(),
            _ => self.python_repr(),
        }
    }

    /// What Python's `for` gets from the value: a list's items, a mapping's keys, or the
    /// characters of a text. `None` where Python raises an error.
    pub fn python_items(&self) -> Option<Vec<Self>> {
        match self {
            Self::List(items) => Some(items.clone()),
            Self::Str(text) => Some(text.chars().map(|c| Self::Str(c.to_string())).collect()),
            Self::Map(entries) => Some(entries.iter().map(|(key, _)| key.clone()).collect()),
            _ => None,
        }
    }

    /// Python's `separator.join(value)`. `None` where that raises an error, as it does for an item
    /// that is no text.
    ///
    /// ```
    /// use yamldoc::Value;
    ///
    /// assert_eq!(Value::list(["a", "b"]).python_join("-").as_deref(), Some("a-b"));
    /// assert_eq!(Value::from("csv").python_join(",").as_deref(), Some("c,s,v"));
    /// assert_eq!(Value::list([Value::Int(1)]).python_join(","), None);
    /// ```
    pub fn python_join(&self, separator: &str) -> Option<String> {
        let items = self.python_items()?;
        let mut texts = Vec::new();
        for item in &items {
            texts.push(item.as_str()?);
        }
        Some(texts.join(separator))
    }

    fn python_repr(&self) -> String {
        match self {
            Self::Null => "None".to_owned(),
            Self::Bool(true) => "True".to_owned(),
            Self::Bool(false) => "False".to_owned(),
            Self::Int(value) => value.to_string(),
            Self::Float(value) => float_repr(*value),
            Self::Str(text) => string_repr(text),
            Self::Date(text) => text.clone(),
            Self::List(items) => format!("[{}]", joined(items.iter().map(Self::python_repr), ", ")),
            Self::Map(entries) => {
                let mut pairs = Vec::new();
                for (key, value) in entries {
                    pairs.push(format!("{}: {}", key.python_repr(), value.python_repr()));
                }
                format!("{{{}}}", pairs.join(", "))
            }
        }
    }
}

fn has_entry(entries: &[(Value, Value)], key: &Value, value: &Value) -> bool {
    entries.iter().any(|(own_key, own_value)| key.python_eq(own_key) && value.python_eq(own_value))
}

/// The integer that a float equals, if any.
pub(crate) fn whole(value: f64) -> Option<i128> {
    let fits_128_bits = value.abs() < 1e38;
    if value.fract() == 0.0 && fits_128_bits { Some(value as i128) } else { None }
}

/// The shortest digits that read back the same, with an exponent below 1e-4 and from 1e16.
pub(crate) fn float_repr(value: f64) -> String {
    // Rust's `Debug` switches at the same points, and differs only in how it writes the exponent.
    let text = format!("{value:?}").to_lowercase();
    if let Some((digits, power)) = text.split_once('e')
        && let Ok(power) = power.parse::<i32>()
    {
        return format!("{digits}e{power:+03}");
    }
    text
}

fn string_repr(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut escaped = String::new();
    for character in text.chars() {
        if matches!(character, '\n' | '\r' | '\t' | '\\') || character == quote {
            escaped.extend(character.escape_default());
        } else if character.is_control() {
            escaped += &format!("\\x{:02x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    format!("{quote}{escaped}{quote}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_python() {
        let printed = [1.1, 1000.0, 0.0001, 0.00001, 1e15, 1e16, -1.5e300, f64::INFINITY, f64::NAN];
        assert_eq!(
            printed.map(float_repr),
            [
                "1.1",
                "1000.0",
                "0.0001",
                "1e-05",
                "1000000000000000.0",
                "1e+16",
                "-1.5e+300",
                "inf",
                "nan"
            ]
        );
    }

    #[test]
    fn numbers_and_booleans_mix_but_strings_do_not() {
        let ones = [Value::Bool(true), Value::Int(1), Value::Float(1.0)];
        for one in &ones {
            assert!(one.python_eq(&ones[0]) && one.python_identity() == "1");
            assert!(!one.python_eq(&"1".into()));
        }
        assert_ne!(Value::from("1").python_identity(), "1");
        assert!(Value::from("false").is_truthy());
    }
}
