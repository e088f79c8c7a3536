//! The part of GitHub's expressions that hands matrices over: `fromJSON`, paths, `'text'` and `||`.

use std::collections::BTreeMap;

use diagnostics::{Diagnostics, Span};
use yamldoc::Value;

use super::ExpandError;
use crate::{json, rules};

/// GitHub's own limit on nesting.
const MOST_DEPTH: usize = 50;

enum Expression {
    Text(String),
    Path(String),
    /// With the properties that are taken of the result.
    FromJson(Box<Expression>, Vec<String>),
    Or(Vec<Expression>),
}

/// One expression gives its value. Several, or one amid text, give text.
pub(super) fn evaluate(
    text: &str,
    values: &BTreeMap<String, String>,
    at: &Span,
) -> Result<Value, ExpandError> {
    let (mut parts, mut rest) = (Vec::new(), text.trim());
    while let Some((before, after)) = rest.split_once("${{") {
        let mut parser = Parser { rest: after };
        let expression = parser.alternatives(0).filter(|_| parser.eat("}}"));
        let unsupported = || {
            ExpandError::Unsupported(after.split("}}").next().unwrap_or(after).trim().to_owned())
        };
        parts.extend((!before.is_empty()).then(|| before.into()));
        parts.push(expression.ok_or_else(unsupported)?.value(values, at)?);
        rest = parser.rest;
    }
    Ok(match parts.as_slice() {
        [only] if rest.is_empty() => only.clone(),
        _ => (parts.iter().map(json::text).collect::<String>() + rest).into(),
    })
}

impl Expression {
    fn value(&self, values: &BTreeMap<String, String>, at: &Span) -> Result<Value, ExpandError> {
        match self {
            Self::Text(text) => Ok(text.as_str().into()),
            Self::Path(path) => {
                let given = values.iter().find(|(name, _)| name.eq_ignore_ascii_case(path));
                given
                    .map(|(_, text)| text.as_str().into())
                    .ok_or_else(|| ExpandError::Unset(path.clone()))
            }
            Self::FromJson(argument, properties) => {
                let text = json::text(&argument.value(values, at)?);
                let parsed: Value = serde_json::from_str(&text).map_err(|error| {
                    let mut out = Diagnostics::new();
                    out.report(
                        &rules::BAD_MATRIX,
                        at,
                        format!(
                            "`fromJSON` is given `{}`, which is not JSON: {error}",
                            diagnostics::words::shortened(&text, 60)
                        ),
                    )
                    .set_help("check the step that sets this output");
                    ExpandError::Refused(out)
                })?;
                Ok(properties.iter().fold(parsed, |value, property| {
                    json::member(&value, property).cloned().unwrap_or_default()
                }))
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

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> Option<String> {
        let text = self.rest.trim_start();
        self.rest =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        Some(text[..text.len() - self.rest.len()].to_owned())
            .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
    }

    fn properties(&mut self) -> Option<Vec<String>> {
        std::iter::from_fn(|| self.eat(".").then(|| self.name())).collect()
    }

    fn alternatives(&mut self, depth: usize) -> Option<Expression> {
        let mut operands = vec![self.operand(depth)?];
        while self.eat("||") {
            operands.push(self.operand(depth)?);
        }
        Some(Expression::Or(operands))
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        if self.eat("'") {
            return self.text().map(Expression::Text);
        }
        let inner = |parser: &mut Self| {
            (depth < MOST_DEPTH)
                .then(|| parser.alternatives(depth + 1))?
                .filter(|_| parser.eat(")"))
        };
        if self.eat("(") {
            return inner(self);
        }
        let name = self.name()?;
        if name.eq_ignore_ascii_case("fromJSON") && self.eat("(") {
            return Some(Expression::FromJson(Box::new(inner(self)?), self.properties()?));
        }
        let properties = self.properties().filter(|properties| !properties.is_empty())?;
        Some(Expression::Path(format!("{name}.{}", properties.join("."))))
    }

    /// The rest of a quoted text, in which `''` is one quote.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let (piece, rest) = self.rest.split_once('\'')?;
            text += piece;
            self.rest = rest.strip_prefix('\'').unwrap_or(rest);
            if !rest.starts_with('\'') {
                return Some(text);
            }
            text.push('\'');
        }
    }
}
