//! The name of a kernel parameter.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use yamldoc::Value;

use crate::table::Key;
use crate::upstream::Upstream;
use crate::{Dialect, Edition};

/// A kernel parameter such as `DepthU`: an entry of its dialect's table.
///
/// Parameters compare by name, so those of different dialects can be matched up.
#[derive(Clone)]
pub struct Parameter(Name);

#[derive(Clone)]
enum Name {
    Listed(Arc<Key>),
    /// Newer than the table, perhaps: it forks all the same.
    Unlisted(Arc<str>),
}

impl Parameter {
    pub(crate) fn listed(key: &Arc<Key>) -> Self {
        Self(Name::Listed(Arc::clone(key)))
    }

    pub(crate) fn unlisted(name: &str) -> Self {
        Self(Name::Unlisted(name.into()))
    }

    pub(crate) fn key(&self) -> Option<&Key> {
        match &self.0 {
            Name::Listed(key) => Some(key),
            Name::Unlisted(_) => None,
        }
    }

    /// The name, as configs spell it.
    pub fn name(&self) -> &str {
        match &self.0 {
            Name::Listed(key) => &key.name,
            Name::Unlisted(name) => name,
        }
    }

    /// The value that upstream uses where a config sets none.
    pub fn default_value(&self) -> Option<&Value> {
        self.key()?.default.as_ref()
    }

    /// Whether the built-in table of that version has a parameter of this name.
    pub fn exists_in(&self, dialect: Dialect, edition: Option<Edition>) -> bool {
        Upstream::of(dialect, edition).table.parameters.has(self.name())
    }

    /// The equal value in the one type that the table wants: `true` for a switch's `1`. `None` if
    /// the value can stay as it is.
    pub fn in_own_type(&self, value: &Value) -> Option<Value> {
        self.key()?.in_own_type(value)
    }

    /// Whether the table lists `value` for it. A parameter that the table lacks takes anything.
    pub fn accepts(&self, value: &Value) -> bool {
        self.key().is_none_or(|key| key.valid.accepts(value))
    }
}

impl PartialEq for Parameter {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Parameter {}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Parameter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
