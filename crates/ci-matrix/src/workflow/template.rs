//! A part of a workflow that may hold `${{ }}` expressions, with the place of each piece.

use gfxspec_diagnostics::{Span, Spanned};
use yamldoc::{Node, Value, View};

use super::entries::Entries;
use super::expression::{self, Paths};
use super::{ExpandError, loose, syntax};
use crate::json;

#[derive(Clone, Debug)]
pub(super) struct Template {
    pub(super) piece: Piece,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Scalar(Value),
    /// Text that holds at least one expression.
    Expression(String),
    List(Vec<Template>),
    /// As written, with repeated keys.
    Map(Vec<(Spanned<String>, Template)>),
}

impl Template {
    /// `strategy` without its other keys, whose expressions do not bear on the jobs.
    pub(super) fn of_strategy(node: Node<'_>) -> Option<Self> {
        let mut strategy = Self::of(node);
        match &mut strategy.piece {
            Piece::Map(entries) => entries.retain(|(key, _)| key.as_str() == "matrix"),
            Piece::Expression(_) => return Some(strategy),
            _ => {}
        }
        if strategy.member("matrix").is_some() { Some(strategy) } else { None }
    }

    pub(super) fn of(node: Node<'_>) -> Self {
        let piece = match node.view() {
            View::List(list) => Piece::List(list.iter().map(Self::of).collect()),
            View::Map(map) => {
                let mut entries = Vec::new();
                for entry in map.written() {
                    let key = entry.key().spanned(entry.name().to_owned());
                    entries.push((key, Self::of(entry.value())));
                }
                Piece::Map(entries)
            }
            View::Str(text) if syntax::has_expression(text) => Piece::Expression(text.to_owned()),
            _ => Piece::Scalar(json::of(node)),
        };
        Self { piece, span: node.span() }
    }

    /// What an expression gave. All of it stands where the expression does.
    pub(super) fn of_value(value: Value, span: &Span) -> Self {
        let piece = match value {
            Value::List(items) => {
                Piece::List(items.into_iter().map(|item| Self::of_value(item, span)).collect())
            }
            Value::Map(entries) => {
                // Of repeated keys in JSON, GitHub keeps the later value.
                let mut kept = Entries::new();
                for (key, value) in entries {
                    kept.set(&json::text(&key), value);
                }
                let mut entries = Vec::new();
                for (key, value) in kept.into_pairs() {
                    entries.push((Spanned::new(key, span.clone()), Self::of_value(value, span)));
                }
                Piece::Map(entries)
            }
            scalar => Piece::Scalar(json::normalized(scalar)),
        };
        Self { piece, span: span.clone() }
    }

    /// The same, with each expression replaced by its value.
    pub(super) fn evaluated(&self, paths: &Paths<'_>) -> Result<Self, ExpandError> {
        let piece = match &self.piece {
            Piece::Expression(text) => {
                let value = expression::evaluate(text, paths, &self.span)?;
                return Ok(Self::of_value(value, &self.span));
            }
            Piece::Scalar(value) => Piece::Scalar(value.clone()),
            Piece::List(items) => {
                let mut evaluated = Vec::new();
                for item in items {
                    evaluated.push(item.evaluated(paths)?);
                }
                Piece::List(evaluated)
            }
            Piece::Map(entries) => {
                let mut evaluated = Vec::new();
                for (key, value) in entries {
                    if syntax::has_expression(key) {
                        return Err(ExpandError::Unsupported(key.to_string()));
                    }
                    evaluated.push((key.clone(), value.evaluated(paths)?));
                }
                Piece::Map(evaluated)
            }
        };
        Ok(Self { piece, span: self.span.clone() })
    }

    pub(super) fn to_value(&self) -> Value {
        match &self.piece {
            Piece::Scalar(value) => value.clone(),
            Piece::Expression(text) => text.as_str().into(),
            Piece::List(items) => Value::list(items.iter().map(Self::to_value)),
            Piece::Map(entries) => {
                Value::map(entries.iter().map(|(key, value)| (key.as_str(), value.to_value())))
            }
        }
    }

    pub(super) fn entries(&self) -> &[(Spanned<String>, Self)] {
        if let Piece::Map(entries) = &self.piece { entries } else { &[] }
    }

    /// The items of a list, or the values of a mapping.
    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        let items = if let Piece::List(items) = &self.piece { items.as_slice() } else { &[] };
        items.iter().chain(self.entries().iter().map(|(_, value)| value))
    }

    pub(super) fn member(&self, key: &str) -> Option<&Self> {
        self.entries().iter().rfind(|(name, _)| name.as_str() == key).map(|(_, value)| value)
    }

    /// What an expression finds under `key`: an item, or a member in any letter case.
    pub(super) fn at(&self, key: &Value) -> Option<&Self> {
        if let Piece::List(items) = &self.piece {
            return items.get(loose::as_index(key)?);
        }
        let key = json::text(key);
        let found = self.entries().iter().rfind(|(name, _)| name.eq_ignore_ascii_case(&key));
        found.map(|(_, value)| value)
    }

    pub(super) fn at_path(&self, keys: &[String]) -> Option<&Self> {
        let mut found = self;
        for key in keys {
            found = found.at(&key.as_str().into())?;
        }
        Some(found)
    }

    pub(super) fn has_expression(&self) -> bool {
        matches!(self.piece, Piece::Expression(_))
            || self.entries().iter().any(|(key, _)| syntax::has_expression(key))
            || self.children().any(Self::has_expression)
    }
}
