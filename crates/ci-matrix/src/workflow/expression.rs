//! The part of GitHub's expressions that hands matrices over: `fromJSON`, paths, `'text'` and `||`.

use std::collections::BTreeMap;

use gfxspec_diagnostics::{Diagnostics, Span};
use gfxspec_words::shortened;
use yamldoc::Value;

use super::ExpandError;
use crate::{json, rules};

/// GitHub's own limit on nesting.
const MOST_DEPTH: usize = 50;

enum Expression {
    Text(String),
    Path(String),
    FromJson {
        argument: Box<Expression>,
        /// Taken of the result, in order.
        properties: Vec<String>,
    },
    Or(Vec<Expression>),
}

/// Whether a text holds an expression.
pub(super) fn is_in(text: &str) -> bool {
    text.contains("${{")
}

/// One expression gives its value. Several, or one amid text, give text.
pub(super) fn evaluate(
    text: &str,
    values: &BTreeMap<String, String>,
    at: &Span,
) -> Result<Value, ExpandError> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    while let Some((before, after)) = rest.split_once("${{") {
        if !before.is_empty() {
            parts.push(Value::from(before));
        }
        let mut parser = Parser { rest: after };
        let Some(expression) = parser.up_to("}}", 0) else {
            let written = after.split("}}").next().unwrap_or(after);
            return Err(ExpandError::Unsupported(written.trim().to_owned()));
        };
        parts.push(expression.value(values, at)?);
        rest = parser.rest;
    }
    if parts.len() == 1 && rest.is_empty() {
        return Ok(parts.remove(0));
    }
    let whole: String = parts.iter().map(json::text).collect();
    Ok(Value::Str(whole + rest))
}

impl Expression {
    fn value(&self, values: &BTreeMap<String, String>, at: &Span) -> Result<Value, ExpandError> {
        match self {
            Self::Text(text) => Ok(Value::Str(text.clone())),
            Self::Path(path) => {
                match values.iter().find(|(name, _)| name.eq_ignore_ascii_case(path)) {
                    Some((_, text)) => Ok(Value::Str(text.clone())),
                    None => Err(ExpandError::Unset(path.clone())),
                }
            }
            Self::FromJson { argument, properties } => {
                let text = json::text(&argument.value(values, at)?);
                let mut value = from_json(&text, at)?;
                for property in properties {
                    // A property that is absent is null, and no error.
                    value = json::member(&value, property).cloned().unwrap_or(Value::Null);
                }
                Ok(value)
            }
            Self::Or(operands) => {
                let mut last = Value::Null;
                for operand in operands {
                    last = operand.value(values, at)?;
                    // Unlike Python's, GitHub's empty lists and mappings are true.
                    if last.is_truthy() || matches!(last, Value::List(_) | Value::Map(_)) {
                        break;
                    }
                }
                Ok(last)
            }
        }
    }
}

fn from_json(text: &str, at: &Span) -> Result<Value, ExpandError> {
    serde_json::from_str(text).map_err(|error| {
        let shown = shortened(text, 60);
        let message = format!("`fromJSON` is given `{shown}`, which is not JSON: {error}");
        let mut out = Diagnostics::new();
        out.report(&rules::BAD_MATRIX, at, message)
            .set_help("check the step that sets this output");
        ExpandError::Refused(out)
    })
}

/// Each method gives `None` for what it does not understand.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// Takes `token`, if it comes next.
    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn name(&mut self) -> Option<String> {
        let text = self.rest.trim_start();
        if !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            return None;
        }
        self.rest =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        Some(text[..text.len() - self.rest.len()].to_owned())
    }

    /// Any number of `.name`.
    fn properties(&mut self) -> Option<Vec<String>> {
        let mut names = Vec::new();
        while self.eat(".") {
            names.push(self.name()?);
        }
        Some(names)
    }

    /// Operands with `||` between them, and then `closing`.
    fn up_to(&mut self, closing: &str, depth: usize) -> Option<Expression> {
        if depth > MOST_DEPTH {
            return None;
        }
        let mut operands = vec![self.operand(depth)?];
        while self.eat("||") {
            operands.push(self.operand(depth)?);
        }
        if self.eat(closing) { Some(Expression::Or(operands)) } else { None }
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        if self.eat("'") {
            return self.text().map(Expression::Text);
        }
        if self.eat("(") {
            return self.up_to(")", depth + 1);
        }
        let name = self.name()?;
        if name.eq_ignore_ascii_case("fromJSON") && self.eat("(") {
            let argument = Box::new(self.up_to(")", depth + 1)?);
            return Some(Expression::FromJson { argument, properties: self.properties()? });
        }
        let properties = self.properties()?;
        // A bare name is another function, or a literal such as `true`.
        if properties.is_empty() {
            return None;
        }
        Some(Expression::Path(format!("{name}.{}", properties.join("."))))
    }

    /// The rest of a quoted text, in which `''` is one quote.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let (piece, rest) = self.rest.split_once('\'')?;
            text += piece;
            let Some(after_second_quote) = rest.strip_prefix('\'') else {
                self.rest = rest;
                return Some(text);
            };
            text.push('\'');
            self.rest = after_second_quote;
        }
    }
}
