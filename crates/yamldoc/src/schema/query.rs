//! Finding one's way in a schema, and putting it into words.

use diagnostics::words::joined;

use super::{Form, Schema};
use crate::Value;

/// A range that is longer than this is described, but its numbers are not suggested.
const MOST_SUGGESTED: i128 = 17;

impl Schema {
    /// What may stand under a key, in each mapping that it allows.
    pub fn under(&self, key: &str) -> Vec<&Self> {
        let maps = self.choices().into_iter().filter_map(|choice| {
            if let Form::Map(keys) = &*choice.form { Some(keys) } else { None }
        });
        let known: Vec<&Self> = self
            .keys()
            .into_iter()
            .filter(|(name, _)| *name == key)
            .map(|(_, value)| value)
            .collect();
        if known.is_empty() {
            maps.filter_map(|keys| keys.others.as_ref()).collect()
        } else {
            known
        }
    }

    /// What may stand at an index, in each list that it allows.
    pub fn at(&self, index: usize) -> Vec<&Self> {
        let choices = self.choices().into_iter();
        choices
            .filter_map(|choice| match &*choice.form {
                Form::List { first, rest } => first.get(index).or(rest.as_ref()),
                _ => None,
            })
            .collect()
    }

    /// The known keys of the mappings that it allows.
    pub fn keys(&self) -> Vec<(&str, &Self)> {
        let known = self.choices().into_iter().flat_map(|choice| match &*choice.form {
            Form::Map(keys) => keys.known.as_slice(),
            _ => &[],
        });
        known.map(|(name, value)| (name.as_str(), value)).collect()
    }

    /// The values that are worth offering.
    pub fn suggestions(&self) -> Vec<Value> {
        let listed = |choice: &Self| match &*choice.form {
            Form::Boolean => vec![true.into(), false.into()],
            Form::OneOf(values) => values.clone(),
            &Form::Integers(from, to, step) if to.saturating_sub(from) / step < MOST_SUGGESTED => {
                (0..=(to - from) / step).map(|index| Value::Int(from + index * step)).collect()
            }
            _ => Vec::new(),
        };
        let mut all = Vec::new();
        for choice in self.choices() {
            all.extend(choice.examples.iter().cloned().chain(listed(choice)));
        }
        all
    }

    /// What it is for.
    pub fn description(&self) -> Option<&str> {
        self.choices().into_iter().find_map(|choice| choice.description.as_deref())
    }

    /// What holds where it is not given.
    pub fn default_value(&self) -> Option<&Value> {
        self.choices().into_iter().find_map(|choice| choice.default.as_ref())
    }

    /// The kinds of value that it allows, in words: "integer or text".
    pub fn type_name(&self) -> String {
        let names = self.choices().into_iter().flat_map(|choice| match &*choice.form {
            Form::Any => vec!["any value".to_owned()],
            Form::Null => vec!["null".to_owned()],
            Form::Boolean => vec!["boolean".to_owned()],
            Form::Integer | Form::Integers(..) => vec!["integer".to_owned()],
            Form::Number | Form::Numbers(..) => vec!["number".to_owned()],
            Form::Text | Form::Matching(_) => vec!["text".to_owned()],
            Form::OneOf(values) => values.iter().map(|value| type_name(value).to_owned()).collect(),
            Form::List { first, rest: Some(rest) } if first.is_empty() => {
                vec![format!("list of {}", rest.type_name())]
            }
            Form::List { .. } => vec!["list".to_owned()],
            Form::Map(_) => vec!["mapping".to_owned()],
            Form::Tolerated(_) | Form::Either(_) => Vec::new(),
        });
        distinct(names, " or ")
    }

    /// Its values in words, or those of its items. Empty where the type says all.
    pub fn summary(&self) -> String {
        let parts = self.choices().into_iter().flat_map(|choice| match &*choice.form {
            &Form::Integers(from, to, 1) if to >= i32::MAX.into() => {
                vec![format!("{from} or more")]
            }
            Form::Integers(from, to, 1) => vec![format!("{from} to {to}")],
            Form::Integers(from, to, step) => vec![format!("{from} to {to} in steps of {step}")],
            Form::Numbers(from, to) => vec![format!("{from} to {to}")],
            Form::OneOf(values) => values.iter().map(Value::to_string).collect(),
            Form::List { first, rest: Some(rest) } if first.is_empty() => vec![rest.summary()],
            Form::List { first, rest: None } => vec![format!(
                "[{}]",
                joined(first.iter().map(|item| item.summary().replace(", ", " | ")), ", ")
            )],
            _ => choice.examples.iter().map(Value::to_string).collect(),
        });
        distinct(parts.filter(|part| !part.is_empty()), ", ")
    }

    /// Itself, and its alternatives at any depth.
    fn choices(&self) -> Vec<&Self> {
        let inner = if let Form::Either(choices) = &*self.form { choices.as_slice() } else { &[] };
        std::iter::once(self).chain(inner.iter().flat_map(Self::choices)).collect()
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Int(_) => "integer",
        Value::Float(_) => "number",
        Value::Str(_) | Value::Date(_) => "text",
        Value::List(_) => "list",
        Value::Map(_) => "mapping",
    }
}

fn distinct(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let mut seen = std::collections::HashSet::new();
    joined(parts.filter(|part| seen.insert(part.clone())), separator)
}
