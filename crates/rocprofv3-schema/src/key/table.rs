//! The built-in table of keys, `data/keys.json`.
//!
//! It holds the newest keys, each with its history. An older version's keys are made by taking
//! the later changes back.

use std::collections::HashSet;
use std::sync::OnceLock;

use serde::Deserialize;
use yamldoc::Value;

use super::{Arity, Key, KeyType};
use crate::Version;

/// The layout of the file.
const FORMAT: u32 = 2;

/// The keys of each version. None are parsed before they are asked for.
static BY_VERSION: [OnceLock<Vec<Key>>; Version::ALL.len()] =
    [const { OnceLock::new() }; Version::ALL.len()];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
struct KeyTable {
    format: u32,
    /// Where the table comes from, for those who read the file.
    #[serde(rename = "source")]
    _source: String,
    keys: Vec<Key>,
}

/// The fields of a key that were otherwise before some version.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(super) struct Earlier {
    #[serde(rename = "type")]
    value_type: Option<KeyType>,
    flags: Option<Vec<&'static str>>,
    arity: Option<Arity>,
    choices: Option<Vec<&'static str>>,
    default: Option<Value>,
}

/// Sorted by name.
pub(super) fn keys_of(version: Version) -> &'static [Key] {
    BY_VERSION[version as usize].get_or_init(|| parse(version))
}

fn parse(version: Version) -> Vec<Key> {
    let json = include_str!("../../data/keys.json");
    let table: KeyTable = serde_json::from_str(json).expect("the built-in table is valid");
    assert_eq!(table.format, FORMAT, "the built-in table has the present format");

    let mut keys = table.keys;
    keys.retain(|key| key.since() <= version);
    let names: HashSet<&str> = keys.iter().map(Key::name).collect();
    for key in &mut keys {
        // An aggregate implies only the members that its version has.
        key.implies.retain(|member| names.contains(member));
        for &later in Version::ALL.iter().rev() {
            if later > version
                && let Some(earlier) = key.before.remove(later.name())
            {
                earlier.restore(key);
            }
        }
    }
    keys
}

impl Earlier {
    fn restore(self, key: &mut Key) {
        key.value_type = self.value_type.unwrap_or(key.value_type);
        key.arity = self.arity.unwrap_or(key.arity);
        if let Some(flags) = self.flags {
            key.flags = flags;
        }
        if let Some(choices) = self.choices {
            key.choices = choices;
        }
        if self.default.is_some() {
            key.default = self.default;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_is_of_a_known_version() {
        for key in keys_of(Version::NEWEST) {
            for word in key.since.iter().chain(key.before.keys()) {
                assert!(word.parse::<Version>().is_ok(), "{}: {word}", key.name);
            }
        }
    }

    #[test]
    fn a_table_with_an_unknown_field_is_refused() {
        let json = r#"{"format": 2, "source": "", "keys": [{"name": "stats", "until": "2026"}]}"#;
        let error = serde_json::from_str::<KeyTable>(json).unwrap_err();
        assert!(error.to_string().contains("unknown field `until`"), "{error}");
    }
}
