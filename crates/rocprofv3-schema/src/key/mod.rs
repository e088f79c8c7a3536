//! The keys that the launcher reads.

mod table;

use std::collections::BTreeMap;

use serde::Deserialize;
use yamldoc::Value;

use crate::{Domain, Version};

/// A key of a job in one version of rocprofv3. It is also a flag, unless only files have it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Key {
    name: &'static str,
    #[serde(rename = "type")]
    value_type: KeyType,
    flags: Vec<&'static str>,
    pub(crate) arity: Arity,
    choices: Vec<&'static str>,
    /// The case to which the flag folds its words. Values from a file are never folded.
    pub(crate) flag_case: Option<Case>,
    /// Words that a switch's flag takes besides booleans.
    pub(crate) flag_words: Vec<&'static str>,
    /// The flag's default where that is not "unset". A file cannot give any other value.
    pub(crate) flag_default: Option<Value>,
    default: Option<Value>,
    variables: Vec<&'static str>,
    /// Whether its variable is written even for a false value.
    written_when_set: bool,
    implies: Vec<&'static str>,
    domain: Option<&'static str>,
    /// The version that added it. `None` if the first had it.
    since: Option<&'static str>,
    /// By version: what was otherwise until then.
    before: BTreeMap<&'static str, table::Earlier>,
}

/// How many words a flag takes. The tables spell it as Python's argparse does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Arity {
    #[default]
    #[serde(rename = "0")]
    Zero,
    #[serde(rename = "1")]
    One,
    #[serde(rename = "?")]
    ZeroOrOne,
    #[serde(rename = "*")]
    ZeroOrMore,
    #[serde(rename = "+")]
    OneOrMore,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Case {
    Lower,
    Upper,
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
        table::keys_of(version).iter()
    }

    /// The key of that name, if the version has it.
    pub fn find(name: &str, version: Version) -> Option<&'static Self> {
        let keys = table::keys_of(version);
        let index = keys.binary_search_by_key(&name, |key| key.name).ok()?;
        Some(&keys[index])
    }

    /// The key that has this flag, if the version has one.
    pub(crate) fn of_flag(flag: &str, version: Version) -> Option<&'static Self> {
        Self::all(version).find(|key| key.flags.contains(&flag))
    }

    /// The name, as files spell it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What its value should be.
    pub fn value_type(&self) -> KeyType {
        self.value_type
    }

    /// The first version that has a key of this name.
    pub fn since(&self) -> Version {
        let version = self.since.and_then(|word| word.parse().ok());
        version.unwrap_or(Version::ALL[0])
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
    pub fn default_value(&self) -> Option<&Value> {
        self.default.as_ref()
    }

    /// The environment variables through which it reaches the tool library.
    pub(crate) fn variables(&self) -> &[&'static str] {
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

    /// Whether the launcher takes this value in a file for a conflict with the flag's default.
    pub(crate) fn is_only_for_flags(&self, value: &Value) -> bool {
        // The flag `--input` was given, or the file would not be read.
        self.name == "input"
            || self.flag_default.as_ref().is_some_and(|default| !default.python_eq(value))
    }

    /// Whether the launcher passes this value on. For most keys it drops a false one.
    pub(crate) fn passes_on(&self, value: &Value) -> bool {
        self.written_when_set || value.is_truthy()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_is_sorted_and_names_only_its_own_keys() {
        for &version in Version::ALL {
            assert!(Key::all(version).is_sorted_by_key(Key::name));
            for key in Key::all(version) {
                for member in key.implies() {
                    assert!(Key::find(member, version).is_some(), "{version}: {member}");
                }
                assert_eq!(key.domain.is_some(), key.domain().is_some(), "{}", key.name);
            }
        }
    }

    #[test]
    fn each_domain_has_a_key() {
        for &domain in Domain::ALL {
            let key = Key::find(&domain.key(), Version::NEWEST).unwrap();
            assert_eq!(key.domain(), Some(domain));
        }
    }
}
