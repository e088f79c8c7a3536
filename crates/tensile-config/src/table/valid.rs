//! The values that a parameter takes.

use gfxspec_words::{joined, shortened};
use serde::Deserialize;
use yamldoc::{Schema, Value};

use super::value_type::{ValueType, converted};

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

/// What is wrong with a list that fits no tuple.
pub(crate) struct TupleFault {
    /// How many of its first items fit.
    pub(crate) fitting: usize,
    pub(crate) complaint: String,
}

/// A part of a table's `valid` that has none of the known forms.
#[derive(Debug, thiserror::Error)]
#[error("`{}` in `valid` must be {expected}", shortened(&found.to_string(), 80))]
pub(crate) struct MalformedValid {
    found: Value,
    expected: &'static str,
}

impl Valid {
    pub(crate) fn accepts(&self, value: &Value) -> bool {
        match self {
            Self::Any => true,
            Self::OneOf(patterns) => patterns.iter().any(|pattern| pattern.accepts(value)),
        }
    }

    /// The strings among the values.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.literals().filter_map(Value::as_str)
    }

    /// The values in words. Empty if there are none.
    pub(crate) fn describe(&self) -> String {
        joined(self.patterns().iter().map(Pattern::describe), ", ")
    }

    /// The values as a schema, held to `types` if there are any. `None` if any value will do.
    pub(crate) fn schema(&self, types: &[ValueType]) -> Option<Schema> {
        if matches!(self, Self::Any) {
            return None;
        }
        let mut literals = Vec::new();
        for value in self.literals() {
            if types.is_empty() || types.contains(&ValueType::of(value)) {
                literals.push(value.clone());
            } else {
                literals.extend(converted(value, types));
            }
        }
        // To Python true is 1, so without a check of types each stands for the other.
        let mut twins = Vec::new();
        for twin in [Value::Bool(false), Value::Bool(true), Value::Int(0), Value::Int(1)] {
            if types.is_empty() && self.accepts(&twin) && !literals.contains(&twin) {
                twins.push(twin);
            }
        }
        let schema = self.schema_with(literals);
        if twins.is_empty() {
            return Some(schema);
        }
        Some(schema.tolerating(Schema::one_of(twins)))
    }

    /// What is wrong with a list that is not valid, judged by the tuple that it fits furthest.
    pub(crate) fn tuple_fault(&self, items: &[Value]) -> Option<TupleFault> {
        let faults = self.patterns().iter().filter_map(|pattern| pattern.tuple_fault(items));
        faults.max_by_key(|fault| fault.fitting)
    }

    fn patterns(&self) -> &[Pattern] {
        match self {
            Self::Any => &[],
            Self::OneOf(patterns) => patterns,
        }
    }

    fn literals(&self) -> impl Iterator<Item = &Value> {
        self.patterns().iter().filter_map(|pattern| match pattern {
            Pattern::Literal(value) => Some(value),
            _ => None,
        })
    }

    /// The schema of an item of a list, whose type upstream does not check.
    fn item_schema(&self) -> Schema {
        match self {
            Self::Any => Schema::any(),
            Self::OneOf(_) => self.schema_with(self.literals().cloned().collect()),
        }
    }

    /// These literals, or whatever the other patterns allow.
    fn schema_with(&self, literals: Vec<Value>) -> Schema {
        let mut choices = Vec::new();
        if !literals.is_empty() {
            choices.push(Schema::one_of(literals));
        }
        choices.extend(self.patterns().iter().filter_map(Pattern::schema));
        Schema::either(choices)
    }
}

impl Pattern {
    fn accepts(&self, value: &Value) -> bool {
        match self {
            Self::Literal(literal) => literal.python_eq(value),
            &Self::Range { from, to, step } => {
                let Some(number) = value.python_int() else { return false };
                (from..=to).contains(&number) && (number - from) % step == 0
            }
            &Self::Hundredths { from, to } => {
                hundredths(value).is_some_and(|count| (from..=to).contains(&count))
            }
            Self::Tuple { each, product } => {
                let Some(items) = value.as_list() else { return false };
                items.len() == each.len()
                    && fitting_items(each, items) == each.len()
                    && product.accepts(&product_of(items))
            }
            Self::List { items: valid, most } => {
                let Some(items) = value.as_list() else { return false };
                items.len() as i128 <= *most && items.iter().all(|item| valid.accepts(item))
            }
        }
    }

    /// `None` for any other pattern than a tuple.
    fn tuple_fault(&self, items: &[Value]) -> Option<TupleFault> {
        let Self::Tuple { each, product } = self else { return None };
        if each.len() != items.len() {
            let complaint = format!("it needs {} numbers, not {}", each.len(), items.len());
            return Some(TupleFault { fitting: 0, complaint });
        }
        let fitting = fitting_items(each, items);
        let complaint = match each.get(fitting) {
            Some(valid) => format!("number {} may be {}", fitting + 1, valid.describe()),
            None => format!("the product of the numbers may be {}", product.describe()),
        };
        Some(TupleFault { fitting, complaint })
    }

    /// `None` for a literal, since those are listed together.
    fn schema(&self) -> Option<Schema> {
        match self {
            Self::Literal(_) => None,
            &Self::Range { from, to, step } => Some(Schema::integers_by(from..=to, step)),
            &Self::Hundredths { from, to } => {
                Some(Schema::numbers(from as f64 / 100.0..=to as f64 / 100.0))
            }
            Self::Tuple { each, .. } => Some(Schema::tuple(each.iter().map(Valid::item_schema))),
            Self::List { items, .. } => Some(Schema::list(items.item_schema())),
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
}

/// How many of the first items are valid, each in its own position.
fn fitting_items(each: &[Valid], items: &[Value]) -> usize {
    each.iter().zip(items).take_while(|(valid, item)| valid.accepts(item)).count()
}

fn product_of(items: &[Value]) -> Value {
    let mut product = 1_i128;
    for number in items.iter().filter_map(Value::python_int) {
        product = product.saturating_mul(number);
    }
    Value::Int(product)
}

/// The `n` for which the value is exactly what Python computes as `n / 100`.
fn hundredths(value: &Value) -> Option<i128> {
    let &Value::Float(number) = value else {
        return value.python_int()?.checked_mul(100);
    };
    let count = (number * 100.0).round();
    if count / 100.0 == number { Some(count as i128) } else { None }
}

impl TryFrom<Value> for Valid {
    type Error = MalformedValid;

    fn try_from(value: Value) -> Result<Self, MalformedValid> {
        match value {
            Value::Str(word) if word == "any" => Ok(Self::Any),
            Value::List(items) => {
                let mut patterns = Vec::with_capacity(items.len());
                for item in items {
                    patterns.push(read_pattern(item)?);
                }
                Ok(Self::OneOf(patterns))
            }
            found => Err(MalformedValid { found, expected: "a list, or \"any\"" }),
        }
    }
}

/// A mapping is a pattern, which one of its keys tells. Anything else stands for itself.
fn read_pattern(value: Value) -> Result<Pattern, MalformedValid> {
    if !matches!(value, Value::Map(_)) {
        return Ok(Pattern::Literal(value));
    }
    let pattern = if value.get("each").is_some() {
        read_tuple(&value).ok_or("`each`, a list of sets of values, and perhaps the set `product`")
    } else if value.get("items").is_some() {
        read_list(&value).ok_or("the set `items` and the number `most`")
    } else if value.get("hundredths").is_some() {
        read_hundredths(&value).ok_or("`hundredths`, a list of two whole numbers")
    } else {
        read_range(&value).ok_or("the whole numbers `from` and `to`, and perhaps a `step` above 0")
    };
    pattern.map_err(|expected| MalformedValid { found: value, expected })
}

fn read_tuple(fields: &Value) -> Option<Pattern> {
    require_only(fields, &["each", "product"])?;
    let mut each = Vec::new();
    for valid in fields.get("each")?.as_list()? {
        each.push(read_valid(valid)?);
    }
    let product = match fields.get("product") {
        Some(valid) => read_valid(valid)?,
        None => Valid::Any,
    };
    Some(Pattern::Tuple { each, product })
}

fn read_list(fields: &Value) -> Option<Pattern> {
    require_only(fields, &["items", "most"])?;
    let items = read_valid(fields.get("items")?)?;
    let most = fields.get("most")?.as_int()?;
    Some(Pattern::List { items, most })
}

fn read_hundredths(fields: &Value) -> Option<Pattern> {
    require_only(fields, &["hundredths"])?;
    let [from, to] = fields.get("hundredths")?.as_list()? else { return None };
    Some(Pattern::Hundredths { from: from.as_int()?, to: to.as_int()? })
}

fn read_range(fields: &Value) -> Option<Pattern> {
    require_only(fields, &["from", "to", "step"])?;
    let from = fields.get("from")?.as_int()?;
    let to = fields.get("to")?.as_int()?;
    let step = match fields.get("step") {
        Some(step) => step.as_int()?,
        None => 1,
    };
    if step < 1 || from > to {
        return None;
    }
    Some(Pattern::Range { from, to, step })
}

fn read_valid(value: &Value) -> Option<Valid> {
    Valid::try_from(value.clone()).ok()
}

/// `None` if the mapping has another key than these.
fn require_only(fields: &Value, known: &[&str]) -> Option<()> {
    let Value::Map(entries) = fields else { return None };
    for (key, _) in entries {
        if !known.contains(&key.as_str()?) {
            return None;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn valid(json: &str) -> Valid {
        serde_json::from_str(json).unwrap()
    }

    /// Asserts which of two lists of values, in JSON, a set takes and which it does not.
    #[track_caller]
    fn check(set: &str, taken: &str, refused: &str) {
        for (values, expected) in [(taken, true), (refused, false)] {
            for value in serde_json::from_str::<Vec<Value>>(values).unwrap() {
                assert_eq!(valid(set).accepts(&value), expected, "{value} in {set}");
            }
        }
    }

    #[test]
    fn a_range_holds_both_ends_and_every_step_between() {
        check(r#"[{"from": 3, "to": 11, "step": 4}]"#, "[3, 7, 11, 7.0]", r#"[-1, 5, 15, "7"]"#);
    }

    #[test]
    fn hundredths_are_exactly_those_that_python_computes() {
        check(r#"[{"hundredths": [7, 200]}]"#, "[0.07, 2, 1.5]", "[0.06, 0.075, 3]");
    }

    #[test]
    fn a_tuple_has_its_length_its_items_and_its_product() {
        let set = r#"[{"each": [[1, 2], [3, 4]], "product": [3, 8]}]"#;
        check(set, "[[1, 3], [2, 4]]", "[[2, 3], [3, 1], [1], [1, 3, 1], 3]");
    }

    #[test]
    fn a_list_may_be_shorter_than_its_most() {
        check(r#"[{"items": [1], "most": 2}]"#, "[[], [1, 1]]", "[[1, 1, 1], [2], 1]");
    }

    #[test]
    fn a_list_is_judged_by_the_tuple_that_it_fits_furthest() {
        let set = valid(r#"[{"each": [[1], [2, 3]]}, {"each": [[4], [5]], "product": [1]}]"#);
        let complaint = set.tuple_fault(&[Value::Int(1), Value::Int(5)]).unwrap().complaint;
        assert_eq!(complaint, "number 2 may be 2, 3");
        let complaint = set.tuple_fault(&[Value::Int(4), Value::Int(5)]).unwrap().complaint;
        assert_eq!(complaint, "the product of the numbers may be 1");
        assert_eq!(set.tuple_fault(&[]).unwrap().complaint, "it needs 2 numbers, not 0");
    }

    #[test]
    fn each_pattern_is_put_into_words() {
        let set = r#"["a", {"from": 1, "to": 2}, {"from": 4, "to": 8, "step": 2},
            {"from": 9, "to": 2147483647}, {"hundredths": [1, 150]}]"#;
        let expected = "a, 1 to 2, 4 to 8 in steps of 2, 9 or more, 0.01 to 1.5 in steps of 0.01";
        assert_eq!(valid(set).describe(), expected);
    }

    #[test]
    fn a_pattern_with_a_slip_is_refused() {
        for pattern in [
            r#"{"from": 1}"#,
            r#"{"from": 2, "to": 1}"#,
            r#"{"from": 1, "to": 2, "step": 0}"#,
            r#"{"from": 1, "to": 2, "stop": 1}"#,
            r#"{"each": [1]}"#,
            r#"{"items": [1]}"#,
            r#"{"hundredths": [1]}"#,
        ] {
            assert!(serde_json::from_str::<Valid>(&format!("[{pattern}]")).is_err(), "{pattern}");
        }
    }
}
