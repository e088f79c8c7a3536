//! The entries of a table's sections: names, with their defaults and their values.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;
use yamldoc::Value;

use super::valid::Valid;
use super::value_type::ValueType;

/// A parameter, a global or a problem type key.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry, such as {\"name\": \"DepthU\"}")]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) default: Option<Value>,
    #[serde(default)]
    pub(crate) valid: Valid,
    /// Empty where upstream does not check the type.
    #[serde(default)]
    pub(crate) types: Vec<ValueType>,
}

/// The keys of one section, in order. Each is shared with the parameters that stand for it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Key>")]
pub(crate) struct Keys(Vec<Arc<Key>>);

impl Key {
    /// `None` if the value has a type that the key takes, or no equal in one.
    pub(crate) fn in_own_type(&self, value: &Value) -> Option<Value> {
        if self.types.contains(&ValueType::of(value)) {
            return None;
        }
        super::converted(value, &self.types).filter(|converted| converted.python_eq(value))
    }
}

impl Keys {
    pub(crate) fn find(&self, name: &str) -> Option<&Arc<Key>> {
        self.iter().find(|key| key.name == name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub(crate) fn default_of(&self, name: &str) -> Option<&Value> {
        self.find(name)?.default.as_ref()
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Arc<Key>> {
        self.0.iter()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|key| key.name.as_str())
    }

    /// The first name that stands twice.
    pub(crate) fn repeated_name(&self) -> Option<&str> {
        let mut seen = HashSet::new();
        self.names().find(|&name| !seen.insert(name))
    }
}

impl From<Vec<Key>> for Keys {
    fn from(keys: Vec<Key>) -> Self {
        Self(keys.into_iter().map(Arc::new).collect())
    }
}
