//! The one value that an expression has, where each path that it needs is given.

use std::collections::BTreeMap;

use gfxspec_diagnostics::{Diagnostics, Span};
use gfxspec_words::shortened;
use yamldoc::Value;

use super::inputs::{Event, InputPath, Inputs};
use super::syntax::{self, Expression, Part};
use super::{ExpandError, loose};
use crate::{json, rules};

/// Where paths get their values.
pub(super) struct Paths<'a> {
    /// The caller's text, by path.
    pub(super) given: &'a BTreeMap<String, String>,
    pub(super) inputs: &'a Inputs,
}

/// One `${{ }}` that is being worked out.
struct Evaluation<'a> {
    paths: &'a Paths<'a>,
    written: &'a str,
    at: &'a Span,
}

/// One expression gives its value. Several, or one amid text, give text.
pub(super) fn evaluate(text: &str, paths: &Paths<'_>, at: &Span) -> Result<Value, ExpandError> {
    let mut values = Vec::new();
    for part in syntax::parts(text) {
        values.push(match part {
            Part::Text(text) => text.into(),
            Part::Expression { written, parsed } => {
                Evaluation { paths, written, at }.value(&parsed)?
            }
        });
    }
    if values.len() == 1 {
        return Ok(values.remove(0));
    }
    Ok(Value::Str(values.iter().map(json::text).collect()))
}

impl Paths<'_> {
    fn value(&self, path: &[String]) -> Option<Value> {
        let given = self.text_of(&path.join("."));
        let Some(read) = InputPath::of(path) else { return given.map(Value::from) };
        // An input is one value, by whichever path it is set.
        let given = given
            .or(self.text_of(&format!("inputs.{}", read.name)))
            .or(self.text_of(&format!("github.event.inputs.{}", read.name)));
        let Some(input) = self.inputs.find(read.name, self.event()) else {
            return given.map(Value::from);
        };
        let text = given.or(input.default.as_ref().map(|default| default.as_str()))?;
        Some(input.value(text, read))
    }

    /// A called workflow sees the name of its caller's event.
    fn event(&self) -> Option<Event> {
        let name = self.text_of("github.event_name")?;
        Some(if name == Event::Dispatch.name() { Event::Dispatch } else { Event::Call })
    }

    fn text_of(&self, path: &str) -> Option<&str> {
        let (_, text) = self.given.iter().find(|(name, _)| name.eq_ignore_ascii_case(path))?;
        Some(text)
    }
}

impl Evaluation<'_> {
    fn value(&self, expression: &Expression) -> Result<Value, ExpandError> {
        match expression {
            Expression::Literal(value) => Ok(value.clone()),
            Expression::Path(path) => {
                self.paths.value(path).ok_or_else(|| ExpandError::Unset(path.join(".")))
            }
            Expression::FromJson(argument) => self.parse_json(&json::text(&self.value(argument)?)),
            Expression::Member { of, keys } => {
                let mut value = self.value(of)?;
                for key in keys {
                    value = member(&value, &self.value(key)?);
                }
                Ok(value)
            }
            Expression::Not(operand) => Ok(Value::Bool(!loose::is_true(&self.value(operand)?))),
            Expression::Equal(left, right) => {
                Ok(Value::Bool(loose::are_equal(&self.value(left)?, &self.value(right)?)))
            }
            Expression::And(operands) => self.first_that_is(false, operands),
            Expression::Or(operands) => self.first_that_is(true, operands),
            Expression::Other => Err(ExpandError::Unsupported(self.written.to_owned())),
        }
    }

    /// `&&` and `||` give the operand that decides them, or else the last, and look no further.
    fn first_that_is(&self, truth: bool, operands: &[Expression]) -> Result<Value, ExpandError> {
        let mut last = Value::Null;
        for operand in operands {
            last = self.value(operand)?;
            if loose::is_true(&last) == truth {
                break;
            }
        }
        Ok(last)
    }

    fn parse_json(&self, text: &str) -> Result<Value, ExpandError> {
        serde_json::from_str(text).map_err(|error| {
            let shown = shortened(text, 60);
            let message = format!("`fromJSON` is given `{shown}`, which is not JSON: {error}");
            let mut out = Diagnostics::new();
            out.report(&rules::BAD_MATRIX, self.at, message)
                .set_help("check the input, or the step that sets this output");
            ExpandError::Refused(out)
        })
    }
}

/// A property or an item that is absent is null, and no error.
fn member(value: &Value, key: &Value) -> Value {
    let found = match value {
        Value::List(items) => loose::as_index(key).and_then(|index| items.get(index)),
        _ => json::member(value, &json::text(key)),
    };
    found.cloned().unwrap_or(Value::Null)
}
