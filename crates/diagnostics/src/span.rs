//! Places in a source.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};

use serde::{Serialize, Serializer};

use crate::Source;

/// A byte range of a [`Source`]. It displays as `PATH:LINE:COLUMN`.
#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    source: Source,
    range: Range<usize>,
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Span {
    pub(crate) fn new(source: Source, range: Range<usize>) -> Self {
        Self { source, range }
    }

    /// The text that this is a part of.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The bytes covered.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text covered.
    pub fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// Where the span starts.
    pub fn position(&self) -> Position {
        self.source.position(self.range.start)
    }

    /// The line on which the span starts.
    pub fn line(&self) -> usize {
        self.source.line_of(self.range.start)
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.range.hash(state);
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position();
        write!(f, "{}:{line}:{column}", self.source.path().display())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value with the place where it is written. It compares and serializes as the value alone.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    value: T,
    span: Span,
}

impl<T> Spanned<T> {
    /// Pairs a value with its place.
    pub fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }

    /// The value.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Where it is written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}
