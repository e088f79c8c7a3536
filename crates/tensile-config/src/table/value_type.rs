//! The YAML type of a value, for the versions that check it.

use serde::Deserialize;
use yamldoc::{Schema, Value};

/// A YAML type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ValueType {
    Null,
    Bool,
    Int,
    Float,
    String,
    List,
    Map,
}

impl ValueType {
    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Int(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Str(_) | Value::Date(_) => Self::String,
            Value::List(_) => Self::List,
            Value::Map(_) => Self::Map,
            _ => Self::Null,
        }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "a boolean",
            Self::Int => "an integer",
            Self::Float => "a float",
            Self::String => "text",
            Self::List => "a list",
            Self::Map => "a mapping",
        }
    }

    pub(crate) fn schema(self) -> Schema {
        match self {
            Self::Null => Schema::null(),
            Self::Bool => Schema::boolean(),
            Self::Int => Schema::integer(),
            Self::Float => Schema::number(),
            Self::String => Schema::text(),
            Self::List => Schema::list(Schema::any()),
            Self::Map => Schema::map_of(Schema::any()),
        }
    }

    /// The value of this type that means the same as `value`.
    fn convert(self, value: &Value) -> Option<Value> {
        let number = value.python_int()?;
        match self {
            Self::Bool if matches!(number, 0 | 1) => Some(Value::Bool(number == 1)),
            Self::Int => Some(Value::Int(number)),
            Self::Float => Some(Value::Float(number as f64)),
            Self::String if value.as_int().is_some() => Some(number.to_string().into()),
            _ => None,
        }
    }
}

/// The value that means the same as `value`, in the first of `types` that has one.
pub(crate) fn converted(value: &Value, types: &[ValueType]) -> Option<Value> {
    types.iter().find_map(|wanted| wanted.convert(value))
}
