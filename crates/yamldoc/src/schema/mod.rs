//! The shape that a document should have: for JSON Schema, and for an editor's completion and hover.

mod json;
mod query;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::Value;

/// The values that may stand in one place. It serializes as JSON Schema, draft 7.
///
/// ```
/// use yamldoc::Schema;
///
/// let level = Schema::integers(0..=4).with_default(2_i64);
/// let test = Schema::map([("level", level)]).requiring(["level"]);
///
/// assert_eq!(test.under("level")[0].summary(), "0 to 4");
/// assert_eq!(test.to_json_schema().get("additionalProperties"), Some(&false.into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Schema {
    form: Arc<Form>,
    name: Option<String>,
    description: Option<String>,
    default: Option<Value>,
    examples: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    Integers {
        from: i128,
        to: i128,
        step: i128,
    },
    Numbers {
        from: f64,
        to: f64,
    },
    Matching(String),
    OneOf(Vec<Value>),
    /// Accepted, but neither suggested nor described.
    Tolerated(Schema),
    List {
        first: Vec<Schema>,
        rest: Option<Schema>,
    },
    Map(Keys),
    Either(Vec<Schema>),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Keys {
    known: Vec<(String, Schema)>,
    required: Vec<String>,
    /// What a key that is not known may hold. `None` if there may be none.
    others: Option<Schema>,
}

impl Schema {
    fn of(form: Form) -> Self {
        Self {
            form: Arc::new(form),
            name: None,
            description: None,
            default: None,
            examples: Vec::new(),
        }
    }

    /// Anything.
    pub fn any() -> Self {
        Self::of(Form::Any)
    }

    /// No value.
    pub fn null() -> Self {
        Self::of(Form::Null)
    }

    /// True or false.
    pub fn boolean() -> Self {
        Self::of(Form::Boolean)
    }

    /// Any whole number.
    pub fn integer() -> Self {
        Self::of(Form::Integer)
    }

    /// The whole numbers of a range.
    pub fn integers(range: RangeInclusive<i128>) -> Self {
        Self::integers_by(range, 1)
    }

    /// Every `step`th whole number of a range.
    pub fn integers_by(range: RangeInclusive<i128>, step: i128) -> Self {
        Self::of(Form::Integers { from: *range.start(), to: *range.end(), step: step.max(1) })
    }

    /// Any number.
    pub fn number() -> Self {
        Self::of(Form::Number)
    }

    /// The numbers of a range.
    pub fn numbers(range: RangeInclusive<f64>) -> Self {
        Self::of(Form::Numbers { from: *range.start(), to: *range.end() })
    }

    /// Any text.
    pub fn text() -> Self {
        Self::of(Form::Text)
    }

    /// Any single value, for a place where upstream makes text of it.
    pub fn scalar() -> Self {
        Self::text().tolerating(Self::either([Self::number(), Self::boolean()]))
    }

    /// Text that a regular expression matches as a whole.
    pub fn matching(pattern: &str) -> Self {
        Self::of(Form::Matching(format!("^({pattern})$")))
    }

    /// One of these words of letters, digits and `_`, in any letter case.
    pub fn ignoring_case<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        let patterns = words.into_iter().map(|word| in_either_case(word.as_ref()));
        Self::matching(&gfxspec_words::joined(patterns, "|"))
    }

    /// One of these values.
    pub fn one_of(values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::of(Form::OneOf(values.into_iter().map(Into::into).collect()))
    }

    /// A list of any length.
    pub fn list(items: Self) -> Self {
        Self::list_after([], items)
    }

    /// A list whose first items differ from the rest.
    pub fn list_after(first: impl IntoIterator<Item = Self>, rest: Self) -> Self {
        Self::of(Form::List { first: first.into_iter().collect(), rest: Some(rest) })
    }

    /// A list of exactly these items.
    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Form::List { first: items.into_iter().collect(), rest: None })
    }

    /// A mapping that may have these keys, and no other.
    pub fn map<K: Into<String>>(keys: impl IntoIterator<Item = (K, Self)>) -> Self {
        let known = keys.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Self::of(Form::Map(Keys { known, ..Keys::default() }))
    }

    /// A mapping whose keys the author chooses.
    pub fn map_of(values: Self) -> Self {
        Self::of(Form::Map(Keys { others: Some(values), ..Keys::default() }))
    }

    /// Whatever any of `choices` allows.
    pub fn either(choices: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct: Vec<Self> = Vec::new();
        for choice in choices {
            if !distinct.contains(&choice) {
                distinct.push(choice);
            }
        }
        if distinct.len() == 1 {
            return distinct.remove(0);
        }
        Self::of(Form::Either(distinct))
    }

    /// Also accepts `other`, without suggesting or describing it.
    pub fn tolerating(self, other: Self) -> Self {
        Self::either([self, Self::of(Form::Tolerated(other))])
    }

    /// Also accepts a key with no value.
    pub fn or_null(self) -> Self {
        self.tolerating(Self::null())
    }

    /// For a mapping: the keys that it must have.
    pub fn requiring<K: Into<String>>(self, keys: impl IntoIterator<Item = K>) -> Self {
        self.with_keys(|map| map.required.extend(keys.into_iter().map(Into::into)))
    }

    /// For a mapping: allows keys besides its known ones, with such values.
    pub fn with_others(self, values: Self) -> Self {
        self.with_keys(|map| map.others = Some(values))
    }

    /// Has JSON Schema define it once under this name, however often it is used.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Says what it is for.
    pub fn described(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// Says what holds where it is not given.
    pub fn with_default(self, value: impl Into<Value>) -> Self {
        Self { default: Some(value.into()), ..self }
    }

    /// Names values that are worth suggesting, where it allows more than can be listed.
    pub fn suggesting(self, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self { examples: values.into_iter().map(Into::into).collect(), ..self }
    }

    fn with_keys(mut self, change: impl FnOnce(&mut Keys)) -> Self {
        if let Form::Map(keys) = Arc::make_mut(&mut self.form) {
            change(keys);
        }
        self
    }
}

/// JSON Schema's patterns have no flag for that, so each letter is spelt both ways.
fn in_either_case(word: &str) -> String {
    let mut pattern = String::new();
    for character in word.chars() {
        if character.is_ascii_alphabetic() {
            let lower = character.to_ascii_lowercase();
            let upper = character.to_ascii_uppercase();
            pattern += &format!("[{lower}{upper}]");
        } else {
            pattern.push(character);
        }
    }
    pattern
}
