//! The values that a parameter takes.

use diagnostics::words::joined;
use serde::Deserialize;
use yamldoc::{Schema, Value};

/// A set of values. In the tables it is `"any"`, or a list of [`Pattern`]s.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Valid {
    #[default]
    Any,
    OneOf(Vec<Pattern>),
}

#[derive(Debug)]
pub(crate) enum Pattern {
    /// Compared as Python does, so that `true` is 1.
    Literal(Value),
    /// `{from, to, step?}`: integers, both ends included.
    Range { from: i128, to: i128, step: i128 },
    /// `{hundredths: [from, to]}`.
    Hundredths { from: i128, to: i128 },
    /// `{each: [valid, ...], product?}`: a list of that length.
    Tuple { each: Vec<Valid>, product: Valid },
    /// `{items: valid, most}`: a list of up to that length.
    List { items: Valid, most: i128 },
}

/// A YAML type, which TensileLite checks since 2026.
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

impl Valid {
    pub(crate) fn accepts(&self, value: &Value) -> bool {
        matches!(self, Self::Any) || self.patterns().iter().any(|pattern| pattern.accepts(value))
    }

    fn patterns(&self) -> &[Pattern] {
        if let Self::OneOf(patterns) = self { patterns } else { &[] }
    }

    /// The strings among the values.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.patterns().iter().filter_map(Pattern::literal).filter_map(Value::as_str)
    }

    /// The values in words. Empty if there are none.
    pub(crate) fn describe(&self) -> String {
        joined(self.patterns().iter().map(Pattern::describe), ", ")
    }

    /// The values as a schema, held to `types` if there are any. `None` if any value will do.
    pub(crate) fn schema(&self, types: &[ValueType]) -> Option<Schema> {
        let Self::OneOf(patterns) = self else { return None };
        let typed = |value: &Value| match types.is_empty() || types.contains(&ValueType::of(value))
        {
            true => Some(value.clone()),
            false => types.iter().find_map(|wanted| wanted.convert(value)),
        };
        let literals: Vec<Value> =
            patterns.iter().filter_map(Pattern::literal).filter_map(typed).collect();
        // To Python, true is 1.
        let twins: Vec<Value> = [false.into(), true.into(), Value::Int(0), Value::Int(1)]
            .into_iter()
            .filter(|twin| types.is_empty() && self.accepts(twin) && !literals.contains(twin))
            .collect();
        let listed = (!literals.is_empty()).then(|| Schema::one_of(literals));
        let schema =
            Schema::either(listed.into_iter().chain(patterns.iter().filter_map(Pattern::schema)));
        Some(if twins.is_empty() { schema } else { schema.tolerating(Schema::one_of(twins)) })
    }

    /// For a list that fits no tuple: what is wrong with it, judged by the tuple that it fits
    /// furthest. The result is the length of that fit, and the complaint.
    pub(crate) fn tuple_fault(&self, items: &[Value]) -> Option<(usize, String)> {
        let faults = self.patterns().iter().filter_map(|pattern| {
            let Pattern::Tuple { each, product } = pattern else { return None };
            let fit =
                each.iter().zip(items).take_while(|(valid, item)| valid.accepts(item)).count();
            Some(match each.get(fit) {
                _ if each.len() != items.len() => {
                    (0, format!("it needs {} numbers, not {}", each.len(), items.len()))
                }
                Some(valid) => (fit, format!("number {} may be {}", fit + 1, valid.describe())),
                None => (fit, format!("the product of the numbers may be {}", product.describe())),
            })
        });
        faults.max_by_key(|(fit, _)| *fit)
    }
}

impl Pattern {
    fn literal(&self) -> Option<&Value> {
        if let Self::Literal(value) = self { Some(value) } else { None }
    }

    /// `None` for a literal, since those are listed together.
    fn schema(&self) -> Option<Schema> {
        let number = |valid: &Valid| {
            let Valid::OneOf(patterns) = valid else { return Schema::any() };
            let literals: Vec<Value> = patterns.iter().filter_map(Self::literal).cloned().collect();
            let listed = (!literals.is_empty()).then(|| Schema::one_of(literals));
            Schema::either(listed.into_iter().chain(patterns.iter().filter_map(Self::schema)))
        };
        Some(match *self {
            Self::Literal(_) => return None,
            Self::Range { from, to, step } => Schema::integers_by(from..=to, step),
            Self::Hundredths { from, to } => {
                Schema::numbers(from as f64 / 100.0..=to as f64 / 100.0)
            }
            Self::Tuple { ref each, .. } => Schema::tuple(each.iter().map(number)),
            Self::List { ref items, .. } => Schema::list(number(items)),
        })
    }

    fn accepts(&self, value: &Value) -> bool {
        match self {
            Self::Literal(literal) => literal.python_eq(value),
            Self::Range { from, to, step } => value.python_int().is_some_and(|number| {
                (from..=to).contains(&&number) && (number - from) % step == 0
            }),
            Self::Hundredths { from, to } => {
                hundredths(value).is_some_and(|count| (from..=to).contains(&&count))
            }
            Self::Tuple { each, product } => value.as_list().is_some_and(|items| {
                let total =
                    || items.iter().filter_map(Value::python_int).fold(1, i128::saturating_mul);
                items.len() == each.len()
                    && each.iter().zip(items).all(|(valid, item)| valid.accepts(item))
                    && product.accepts(&Value::Int(total()))
            }),
            Self::List { items: valid, most } => value.as_list().is_some_and(|items| {
                items.len() as i128 <= *most && items.iter().all(|item| valid.accepts(item))
            }),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Literal(value) => value.to_string(),
            Self::Range { from, to, step: 1 } if *to >= i32::MAX.into() => {
                format!("{from} or more")
            }
            Self::Range { from, to, step: 1 } => format!("{from} to {to}"),
            Self::Range { from, to, step } => format!("{from} to {to} in steps of {step}"),
            Self::Hundredths { from, to } => {
                format!("{} to {} in steps of 0.01", *from as f64 / 100.0, *to as f64 / 100.0)
            }
            Self::Tuple { each, .. } => format!("a list of {} numbers", each.len()),
            Self::List { items, most } => {
                format!("a list of up to {most} items, each {}", items.describe())
            }
        }
    }

    fn from_table(value: Value) -> Option<Self> {
        let number = |key| value.get(key).and_then(Value::as_int);
        let valid = |value: &Value| Valid::try_from(value.clone()).ok();
        Some(if let Some(each) = value.get("each") {
            let product = value.get("product").map_or(Some(Valid::Any), valid)?;
            Self::Tuple { each: each.as_list()?.iter().map(valid).collect::<Option<_>>()?, product }
        } else if let Some(items) = value.get("items") {
            Self::List { items: valid(items)?, most: number("most")? }
        } else if let Some([from, to]) = value.get("hundredths").and_then(Value::as_list) {
            Self::Hundredths { from: from.as_int()?, to: to.as_int()? }
        } else if let Some(from) = number("from") {
            Self::Range { from, to: number("to")?, step: number("step").unwrap_or(1) }
        } else {
            Self::Literal(value)
        })
    }
}

/// The `n` for which the value is exactly what Python computes as `n / 100`.
fn hundredths(value: &Value) -> Option<i128> {
    match *value {
        Value::Float(number) => Some((number * 100.0).round())
            .filter(|count| count / 100.0 == number)
            .map(|count| count as i128),
        _ => value.python_int()?.checked_mul(100),
    }
}

impl TryFrom<Value> for Valid {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::List(patterns) => patterns
                .into_iter()
                .map(Pattern::from_table)
                .collect::<Option<_>>()
                .map(Self::OneOf),
            other => (other.as_str() == Some("any")).then_some(Self::Any),
        }
        .ok_or("malformed set of valid values")
    }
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
    pub(crate) fn convert(self, value: &Value) -> Option<Value> {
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
