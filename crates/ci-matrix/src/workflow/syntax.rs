//! The grammar of GitHub's `${{ }}` expressions.

use yamldoc::Value;

use super::loose;
use crate::json;

/// GitHub's own limit on nesting.
const MOST_DEPTH: usize = 50;

/// A piece of a text that holds expressions.
pub(super) enum Part<'a> {
    Text(&'a str),
    Expression {
        /// What stands between the braces.
        written: &'a str,
        parsed: Expression,
    },
}

pub(super) enum Expression {
    Literal(Value),
    /// A context and the names after it, such as `matrix.system.arch`.
    Path(Vec<String>),
    FromJson(Box<Expression>),
    /// `of.key` or `of[key]`, with the keys in order.
    Member {
        of: Box<Expression>,
        keys: Vec<Expression>,
    },
    Not(Box<Expression>),
    /// `a != b` is the `Not` of this.
    Equal(Box<Expression>, Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    /// Another function or operator, or no expression at all.
    Other,
}

/// Whether a text holds an expression.
pub(super) fn has_expression(text: &str) -> bool {
    text.contains("${{")
}

/// The expressions of a text, and what stands between them.
pub(super) fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    while let Some((before, after)) = rest.split_once("${{") {
        if !before.is_empty() {
            parts.push(Part::Text(before));
        }
        let mut parser = Parser { rest: after };
        let Some(parsed) = parser.up_to("}}", 0) else {
            let written = after.split("}}").next().unwrap_or(after).trim();
            parts.push(Part::Expression { written, parsed: Expression::Other });
            return parts;
        };
        rest = parser.rest;
        let written = after[..after.len() - rest.len() - "}}".len()].trim();
        parts.push(Part::Expression { written, parsed });
    }
    if !rest.is_empty() {
        parts.push(Part::Text(rest));
    }
    parts
}

/// Each method gives `None` for what is no expression.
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

    /// A whole expression, and then `closing`.
    fn up_to(&mut self, closing: &str, depth: usize) -> Option<Expression> {
        let expression = self.or(depth)?;
        if self.eat(closing) { Some(expression) } else { None }
    }

    fn or(&mut self, depth: usize) -> Option<Expression> {
        let mut operands = vec![self.and(depth)?];
        while self.eat("||") {
            operands.push(self.and(depth)?);
        }
        if operands.len() == 1 { operands.pop() } else { Some(Expression::Or(operands)) }
    }

    fn and(&mut self, depth: usize) -> Option<Expression> {
        let mut operands = vec![self.equality(depth)?];
        while self.eat("&&") {
            operands.push(self.equality(depth)?);
        }
        if operands.len() == 1 { operands.pop() } else { Some(Expression::And(operands)) }
    }

    fn equality(&mut self, mut depth: usize) -> Option<Expression> {
        let mut left = self.order(depth)?;
        loop {
            let is_negated = self.eat("!=");
            if !is_negated && !self.eat("==") {
                return Some(left);
            }
            depth += 1;
            left = Expression::Equal(Box::new(left), Box::new(self.order(depth)?));
            if is_negated {
                left = Expression::Not(Box::new(left));
            }
        }
    }

    fn order(&mut self, depth: usize) -> Option<Expression> {
        let mut left = self.negation(depth)?;
        while ["<=", ">=", "<", ">"].iter().any(|operator| self.eat(operator)) {
            self.negation(depth)?;
            left = Expression::Other;
        }
        Some(left)
    }

    fn negation(&mut self, depth: usize) -> Option<Expression> {
        if depth > MOST_DEPTH {
            return None;
        }
        if self.eat("!") {
            return Some(Expression::Not(Box::new(self.negation(depth + 1)?)));
        }
        let mut operand = self.operand(depth)?;
        while self.rest.trim_start().starts_with(['.', '[']) {
            operand = member(operand, self.key(depth)?);
        }
        Some(operand)
    }

    /// `.name` or `[expression]`.
    fn key(&mut self, depth: usize) -> Option<Expression> {
        if self.eat(".*") || self.eat("[*]") {
            return Some(Expression::Other);
        }
        if self.eat(".") {
            return Some(Expression::Literal(self.name()?.into()));
        }
        self.eat("[");
        self.up_to("]", depth + 1)
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        if self.eat("'") {
            return Some(Expression::Literal(self.text()?.into()));
        }
        if self.eat("(") {
            return self.up_to(")", depth + 1);
        }
        let Some(name) = self.name() else { return self.number() };
        if self.eat("(") {
            return self.call(&name, depth + 1);
        }
        Some(match name.as_str() {
            "null" => Expression::Literal(Value::Null),
            "true" => Expression::Literal(true.into()),
            "false" => Expression::Literal(false.into()),
            _ => Expression::Path(vec![name]),
        })
    }

    /// The rest of a call, after its opening bracket.
    fn call(&mut self, function: &str, depth: usize) -> Option<Expression> {
        if function.eq_ignore_ascii_case("fromJSON") {
            return Some(Expression::FromJson(Box::new(self.up_to(")", depth)?)));
        }
        while !self.eat(")") {
            self.or(depth)?;
            self.eat(",");
        }
        Some(Expression::Other)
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

    fn number(&mut self) -> Option<Expression> {
        let text = self.rest.trim_start();
        self.rest =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
        let digits = &text[..text.len() - self.rest.len()];
        if digits.is_empty() {
            return None;
        }
        let number = Value::Float(loose::parse_number(digits)?);
        Some(Expression::Literal(json::normalized(number)))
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

/// `a['b']` is the path `a.b`.
fn member(of: Expression, key: Expression) -> Expression {
    match (of, key) {
        (Expression::Path(mut names), Expression::Literal(Value::Str(name))) => {
            names.push(name);
            Expression::Path(names)
        }
        (Expression::Member { of, mut keys }, key) => {
            keys.push(key);
            Expression::Member { of, keys }
        }
        (of, key) => Expression::Member { of: Box::new(of), keys: vec![key] },
    }
}
