//! Finding one's way in a schema, and putting it into words.

use gfxspec_words::joined;

use super::{Form, Schema};
use crate::Value;

/// A range that is longer than this is described, but its numbers are not suggested.
const MOST_SUGGESTED: i128 = 17;

impl Schema {
    /// What may stand under a key, in each mapping that it allows.
    pub fn under(&self, key: &str) -> Vec<&Self> {
        let mut known = Vec::new();
        let mut others = Vec::new();
        for choice in self.choices() {
            let Form::Map(keys) = &*choice.form else { continue };
            for (name, value) in &keys.known {
                if name == key {
                    known.push(value);
                }
            }
            others.extend(&keys.others);
        }
        if known.is_empty() { others } else { known }
    }

    /// What may stand at an index, in each list that it allows.
    pub fn at(&self, index: usize) -> Vec<&Self> {
        let mut items = Vec::new();
        for choice in self.choices() {
            if let Form::List { first, rest } = &*choice.form {
                items.extend(first.get(index).or(rest.as_ref()));
            }
        }
        items
    }

    /// The known keys of the mappings that it allows.
    pub fn keys(&self) -> Vec<(&str, &Self)> {
        let mut known = Vec::new();
        for choice in self.choices() {
            if let Form::Map(keys) = &*choice.form {
                known.extend(keys.known.iter().map(|(name, value)| (name.as_str(), value)));
            }
        }
        known
    }

    /// The values that are worth offering.
    pub fn suggestions(&self) -> Vec<Value> {
        let mut all = Vec::new();
        for choice in self.choices() {
            all.extend_from_slice(&choice.examples);
            all.extend(choice.form.listed_values());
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
        distinct(self.choices().into_iter().flat_map(|choice| choice.form.type_names()), " or ")
    }

    /// Its values in words, or those of its items. Empty where the type says all.
    pub fn summary(&self) -> String {
        let parts = self.choices().into_iter().flat_map(Self::own_summary);
        distinct(parts.filter(|part| !part.is_empty()), ", ")
    }

    /// Its values in words, leaving out those of its alternatives.
    fn own_summary(&self) -> Vec<String> {
        match &*self.form {
            &Form::Integers { from, to, step: 1 } if to >= i32::MAX.into() => {
                vec![format!("{from} or more")]
            }
            Form::Integers { from, to, step: 1 } => vec![format!("{from} to {to}")],
            Form::Integers { from, to, step } => vec![format!("{from} to {to} in steps of {step}")],
            Form::Numbers { from, to } => vec![format!("{from} to {to}")],
            Form::OneOf(values) => values.iter().map(Value::to_string).collect(),
            Form::List { first, rest: Some(rest) } if first.is_empty() => vec![rest.summary()],
            Form::List { first, rest: None } => {
                // Here the commas part the items, so an item's own choices get bars.
                let items = first.iter().map(|item| item.summary().replace(", ", " | "));
                vec![format!("[{}]", joined(items, ", "))]
            }
            _ => self.examples.iter().map(Value::to_string).collect(),
        }
    }

    /// Itself, and its alternatives at any depth.
    fn choices(&self) -> Vec<&Self> {
        let mut all = vec![self];
        if let Form::Either(choices) = &*self.form {
            all.extend(choices.iter().flat_map(Self::choices));
        }
        all
    }
}

impl Form {
    /// All its values, if they are few.
    fn listed_values(&self) -> Vec<Value> {
        match self {
            Self::Boolean => vec![Value::Bool(true), Value::Bool(false)],
            Self::OneOf(values) => values.clone(),
            &Self::Integers { from, to, step } => {
                let steps = to.saturating_sub(from) / step;
                if steps >= MOST_SUGGESTED {
                    return Vec::new();
                }
                (0..=steps).map(|index| Value::Int(from + index * step)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn type_names(&self) -> Vec<String> {
        match self {
            Self::Any => vec!["any value".to_owned()],
            Self::Null => vec!["null".to_owned()],
            Self::Boolean => vec!["boolean".to_owned()],
            Self::Integer | Self::Integers { .. } => vec!["integer".to_owned()],
            Self::Number | Self::Numbers { .. } => vec!["number".to_owned()],
            Self::Text | Self::Matching(_) => vec!["text".to_owned()],
            Self::OneOf(values) => values.iter().map(|value| type_name(value).to_owned()).collect(),
            Self::List { first, rest: Some(rest) } if first.is_empty() => {
                vec![format!("list of {}", rest.type_name())]
            }
            Self::List { .. } => vec!["list".to_owned()],
            Self::Map(_) => vec!["mapping".to_owned()],
            Self::Tolerated(_) | Self::Either(_) => Vec::new(),
        }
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
