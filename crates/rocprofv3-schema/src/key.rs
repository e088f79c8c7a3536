//! The keys that the launcher reads, from `data/keys.json`, which names their source.

use std::sync::LazyLock;

use serde::Deserialize;
use yamldoc::Value;

use crate::{Domain, Version};

static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    #[serde(bound(deserialize = "'de: 'static"))]
    struct File {
        keys: Vec<Key>,
    }
    serde_json::from_str::<File>(include_str!("../data/keys.json"))
        .expect("the built-in table is valid")
        .keys
});

/// A key of a job, which is also a flag unless only files have it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Key {
    name: &'static str,
    #[serde(rename = "type")]
    value_type: KeyType,
    since: Option<&'static str>,
    flags: Vec<&'static str>,
    /// How many words the flag takes, as argparse spells it: `0`, `1`, `?`, `*` or `+`.
    pub(crate) arity: &'static str,
    choices: Vec<&'static str>,
    /// `lower` or `upper`, if the flag folds its words. Values from a file are never folded.
    pub(crate) flag_case: Option<&'static str>,
    /// Words that a switch's flag takes besides booleans.
    pub(crate) flag_words: Vec<&'static str>,
    /// The flag's default where that is not "unset". A file cannot give any other value.
    pub(crate) flag_default: Option<Value>,
    default: Option<Value>,
    default_2025: Option<Value>,
    variables: Vec<&'static str>,
    /// Whether its variable is written even for a false value.
    pub(crate) written_when_set: bool,
    implies: Vec<&'static str>,
    domain: Option<&'static str>,
}

/// What a key's value should be. The launcher checks this only for flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum KeyType {
    /// A boolean.
    #[default]
    Switch,
    /// Text.
    Text,
    /// An integer.
    Integer,
    /// An integer, or text that holds one in decimal or with `0x`.
    Number,
    /// A list of texts.
    List,
    /// Text, or a list of texts.
    TextOrList,
    /// A list of lists of texts.
    Lists,
}

impl Key {
    /// The keys of a version, by name.
    pub fn all(version: Version) -> impl Iterator<Item = &'static Self> + Clone {
        KEYS.iter().filter(move |key| key.since() <= version)
    }

    /// The key of that name, if the version has it.
    pub fn find(name: &str, version: Version) -> Option<&'static Self> {
        let index = KEYS.binary_search_by_key(&name, |key| key.name).ok()?;
        Some(&KEYS[index]).filter(|key| key.since() <= version)
    }

    /// The name, as files spell it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What its value should be.
    pub fn value_type(&self) -> KeyType {
        self.value_type
    }

    /// The first version that has it.
    pub fn since(&self) -> Version {
        self.since.and_then(|version| version.parse().ok()).unwrap_or(Version::Y2025)
    }

    /// Its flags, short ones first.
    pub fn flags(&self) -> &[&'static str] {
        &self.flags
    }

    /// The first flag that starts with `--`.
    pub fn long_flag(&self) -> Option<&'static str> {
        self.flags.iter().copied().find(|flag| flag.starts_with("--"))
    }

    /// The words that its value may be. Empty if any will do.
    pub fn choices(&self) -> &[&'static str] {
        &self.choices
    }

    /// What holds where it is not set.
    pub fn default_value(&self, version: Version) -> Option<&Value> {
        self.default_2025.as_ref().filter(|_| version == Version::Y2025).or(self.default.as_ref())
    }

    /// The environment variables through which it reaches the tool library.
    pub fn variables(&self) -> &[&'static str] {
        &self.variables
    }

    /// The keys that it switches on, unless they are set.
    pub fn implies(&self) -> &[&'static str] {
        &self.implies
    }

    /// The trace domain that it is the switch of.
    pub fn domain(&self) -> Option<Domain> {
        self.domain?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_sorted_and_has_a_key_for_each_domain() {
        assert!(KEYS.is_sorted_by_key(|key| key.name));
        assert_eq!(KEYS.iter().filter(|key| key.domain.is_some()).count(), Domain::ALL.len());
        for &domain in Domain::ALL {
            assert_eq!(
                Key::find(&domain.key(), Version::NEWEST).and_then(Key::domain),
                Some(domain)
            );
        }
    }
}
