//! The values that an expression may have, as far as the file alone tells, each with its place.
//!
//! A check cannot ask for `needs.a.outputs.b`, as `expand` does. So where a condition is unknown,
//! both of its branches are possible.

use gfxspec_diagnostics::Span;
use yamldoc::Value;

use super::inputs::{Event, Input, InputPath, Inputs};
use super::loose;
use super::runs::Run;
use super::syntax::{self, Expression, Part};
use super::template::{Piece, Template};
use crate::json;

/// More combinations than this count as unknown.
pub(super) const MOST_OUTCOMES: usize = 256;

/// One possible value.
#[derive(Clone)]
pub(super) enum Outcome {
    /// It is no expression itself, but may hold some.
    Known(Template),
    Unknown,
    /// What `&&` gives where an unknown condition fails: null, false, 0 or empty text.
    UnknownButFalse,
}

/// What an expression can read.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) inputs: &'a Inputs,
    pub(super) choice: Choice,
    /// Gives `matrix`, which is unknown without it.
    pub(super) run: Option<&'a Run>,
}

/// What the inputs are set to.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// Any default or option, or whatever someone types.
    Any,
    /// The first default that each has. One that has none is empty, unless it is required.
    Defaults,
    /// The same, but one that has none is unknown.
    WrittenDefaults,
    /// The defaults of one event, under which the other's inputs are empty.
    DefaultsOf(Event),
}

impl Scope<'_> {
    pub(super) fn without_matrix(self) -> Self {
        Self { run: None, ..self }
    }

    /// The template itself, unless it is an expression.
    pub(super) fn outcomes(self, template: &Template) -> Vec<Outcome> {
        let Piece::Expression(text) = &template.piece else {
            return vec![Outcome::Known(template.clone())];
        };
        let at = &template.span;
        let parts = syntax::parts(text);
        if let [Part::Expression { parsed, .. }] = parts.as_slice() {
            return self.of_expression(parsed, at);
        }
        let mut whole = vec![known("", at)];
        for part in &parts {
            let next = match part {
                Part::Text(text) => vec![known(*text, at)],
                Part::Expression { parsed, .. } => self.of_expression(parsed, at),
            };
            whole = combined(&whole, &next, |start, end| {
                vec![known(json::text(&start.to_value()) + &json::text(&end.to_value()), at)]
            });
        }
        whole
    }

    fn of_expression(self, expression: &Expression, at: &Span) -> Vec<Outcome> {
        match expression {
            Expression::Literal(value) => vec![known(value.clone(), at)],
            Expression::Path(path) => self.of_path(path, at),
            Expression::FromJson(argument) => {
                self.of_expression(argument, at).iter().map(Outcome::parsed).collect()
            }
            Expression::Member { of, keys } => {
                let mut outcomes = self.of_expression(of, at);
                for key in keys {
                    outcomes = self.members(&outcomes, &self.of_expression(key, at));
                }
                outcomes
            }
            Expression::Not(operand) => {
                self.of_expression(operand, at).iter().map(|one| one.negated(at)).collect()
            }
            Expression::Equal(left, right) => {
                combined(&self.of_expression(left, at), &self.of_expression(right, at), |a, b| {
                    vec![known(loose::are_equal(&a.to_value(), &b.to_value()), at)]
                })
            }
            Expression::And(operands) => self.first_that_is(false, operands, at),
            Expression::Or(operands) => self.first_that_is(true, operands, at),
            Expression::Other => vec![Outcome::Unknown],
        }
    }

    /// Each value that may decide a `&&` or `||`, up to the operand that surely does.
    fn first_that_is(self, truth: bool, operands: &[Expression], at: &Span) -> Vec<Outcome> {
        let mut results = Vec::new();
        let Some((last, earlier)) = operands.split_last() else { return results };
        for operand in earlier {
            let mut may_go_on = false;
            for outcome in self.of_expression(operand, at) {
                match outcome.truth() {
                    Some(own) if own == truth => results.push(outcome),
                    Some(_) => may_go_on = true,
                    None => {
                        may_go_on = true;
                        results.push(if truth { outcome } else { Outcome::UnknownButFalse });
                    }
                }
            }
            if !may_go_on {
                return results;
            }
        }
        results.extend(self.of_expression(last, at));
        results
    }

    fn of_path(self, path: &[String], at: &Span) -> Vec<Outcome> {
        if let Some(read) = InputPath::of(path) {
            return self.of_input(read, at);
        }
        if let Some(run) = self.run
            && let Some(keys) = matrix_keys(path)
        {
            let mut outcomes = vec![Outcome::Known(run.matrix.clone())];
            for key in keys {
                outcomes = self.members(&outcomes, &[known(key.as_str(), at)]);
            }
            return outcomes;
        }
        vec![Outcome::Unknown]
    }

    fn members(self, owners: &[Outcome], keys: &[Outcome]) -> Vec<Outcome> {
        combined(owners, keys, |owner, key| match owner.at(&key.to_value()) {
            // A value of the matrix may be an expression too, though none over the matrix.
            Some(member) => self.without_matrix().outcomes(member),
            None if self.run.is_some_and(|run| !run.is_certain) => vec![Outcome::Unknown],
            None => vec![known(Value::Null, &key.span)],
        })
    }

    fn of_input(self, path: InputPath<'_>, at: &Span) -> Vec<Outcome> {
        let input = match self.choice {
            Choice::Any => return self.any_value_of(path),
            Choice::Defaults | Choice::WrittenDefaults => self.inputs.find(path.name, None),
            Choice::DefaultsOf(event) => {
                self.inputs.named(path.name).find(|one| one.event == event)
            }
        };
        let has_default = input.is_some_and(|input| input.default.is_some());
        if matches!(self.choice, Choice::WrittenDefaults) && !has_default {
            return vec![Outcome::Unknown];
        }
        match input {
            Some(input) => vec![default_of(input, path)],
            None => vec![known(Value::Null, at)],
        }
    }

    fn any_value_of(self, path: InputPath<'_>) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Unknown];
        for input in self.inputs.named(path.name) {
            for text in input.written_values() {
                outcomes.push(known(input.value(text, path), text.span()));
            }
        }
        outcomes
    }
}

impl Outcome {
    fn truth(&self) -> Option<bool> {
        match self {
            Self::Known(template) => Some(loose::is_true(&template.to_value())),
            Self::Unknown => None,
            Self::UnknownButFalse => Some(false),
        }
    }

    fn negated(&self, at: &Span) -> Self {
        match self.truth() {
            Some(truth) => known(!truth, at),
            None => Self::Unknown,
        }
    }

    fn parsed(&self) -> Self {
        let Self::Known(text) = self else { return Self::Unknown };
        match serde_json::from_str::<Value>(&json::text(&text.to_value())) {
            Ok(value) => known(value, &text.span),
            Err(_) => Self::Unknown,
        }
    }
}

/// The keys of a path that starts with `matrix`.
pub(super) fn matrix_keys(path: &[String]) -> Option<&[String]> {
    let (context, keys) = path.split_first()?;
    if context.eq_ignore_ascii_case("matrix") { Some(keys) } else { None }
}

fn default_of(input: &Input, path: InputPath<'_>) -> Outcome {
    match &input.default {
        Some(text) => known(input.value(text, path), text.span()),
        None if input.starts_empty => known(input.value("", path), &input.span),
        None => Outcome::Unknown,
    }
}

fn known(value: impl Into<Value>, at: &Span) -> Outcome {
    Outcome::Known(Template::of_value(value.into(), at))
}

/// What `combine` makes of each pair of values. If either is unknown, so is that.
fn combined(
    lefts: &[Outcome],
    rights: &[Outcome],
    combine: impl Fn(&Template, &Template) -> Vec<Outcome>,
) -> Vec<Outcome> {
    if lefts.len() * rights.len() > MOST_OUTCOMES {
        return vec![Outcome::Unknown];
    }
    let mut results = Vec::new();
    let mut has_unknown = false;
    for left in lefts {
        for right in rights {
            match (left, right) {
                (Outcome::Known(left), Outcome::Known(right)) => {
                    results.extend(combine(left, right))
                }
                _ => has_unknown = true,
            }
        }
    }
    if has_unknown {
        results.push(Outcome::Unknown);
    }
    results
}
