//! Upstream's tables, from `data/`. Each is parsed when it is first needed.

mod valid;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use yamldoc::Value;

use crate::{DataType, Dialect, Edition};
pub(crate) use valid::{Valid, ValueType};

macro_rules! lazy_json {
    ($file:literal) => {
        LazyLock::new(|| {
            serde_json::from_str(include_str!(concat!("../../data/", $file)))
                .expect("the built-in table is valid")
        })
    };
}

static CLASSIC: LazyLock<Table> = lazy_json!("classic.json");
static LEGACY: LazyLock<Table> = lazy_json!("legacy.json");
static LITE_2024: LazyLock<Table> = lazy_json!("lite-2024.json");
static LITE_2026: LazyLock<Table> = lazy_json!("lite-2026.json");
pub(crate) static HISTORY: LazyLock<History> = lazy_json!("history.json");

/// The first four numbers of a matrix instruction: M, N, K and the count of blocks.
pub(crate) type Shape = [i128; 4];

/// What one version of upstream knows.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'static"))]
pub(crate) struct Table {
    pub(crate) version: [u32; 3],
    /// In the order in which they fork. Those without a default come last.
    pub(crate) parameters: Vec<Key>,
    pub(crate) globals: Vec<Key>,
    pub(crate) problem_keys: Vec<Key>,
    pub(crate) library_logic: Vec<Key>,
    pub(crate) internal_support: Vec<Key>,
    /// By type number.
    pub(crate) data_types: Vec<DataTypeRow>,
    /// The letters of input, output and compute type, with blanks between. 2026 has two inputs.
    pub(crate) combinations: Vec<&'static str>,
    /// The combinations that a problem type's name spells out.
    pub(crate) long_names: Vec<&'static str>,
    pub(crate) activations: Vec<&'static str>,
    pub(crate) wmma_shapes: Vec<Shape>,
    /// By input type.
    pub(crate) dense_shapes: HashMap<&'static str, Vec<Shape>>,
    pub(crate) sparse_shapes: HashMap<&'static str, Vec<Shape>>,
}

/// A parameter, a global or a problem type key.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) default: Option<Value>,
    pub(crate) valid: Valid,
    /// Empty where upstream does not check the type.
    pub(crate) types: Vec<ValueType>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct DataTypeRow {
    pub(crate) letters: &'static str,
    pub(crate) bytes: u8,
    /// In lower case.
    pub(crate) spellings: Vec<&'static str>,
}

/// Names and their successors. A name that simply went has none.
type Successors = HashMap<&'static str, Vec<&'static str>>;

/// What tells the versions apart.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'static"))]
pub(crate) struct History {
    pub(crate) lite_markers: Markers,
    pub(crate) retired_before_2024: Successors,
    pub(crate) renamed_in_2026: Successors,
    pub(crate) between_editions: Vec<&'static str>,
    pub(crate) retired_problem_keys: Successors,
    /// Those of them whose successor takes the same values.
    pub(crate) misnamed_problem_keys: Vec<&'static str>,
}

/// Names that TensileLite has and classic Tensile never had, by where they stand.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'static"))]
pub(crate) struct Markers {
    pub(crate) top_level: Vec<&'static str>,
    pub(crate) globals: Vec<&'static str>,
    pub(crate) problem_type: Vec<&'static str>,
    pub(crate) parameters: Vec<&'static str>,
    pub(crate) group: Vec<&'static str>,
    #[serde(rename = "final")]
    pub(crate) finals: Vec<&'static str>,
    pub(crate) data_types: Vec<&'static str>,
}

impl Table {
    pub(crate) fn of(dialect: Dialect, edition: Option<Edition>) -> &'static Self {
        match dialect {
            Dialect::Classic => &CLASSIC,
            Dialect::Legacy => &LEGACY,
            Dialect::Lite => Self::lite(edition.unwrap_or(Edition::Y2024)),
        }
    }

    pub(crate) fn lite(edition: Edition) -> &'static Self {
        match edition {
            Edition::Y2024 => &LITE_2024,
            Edition::Y2026 => &LITE_2026,
        }
    }

    /// The data type of a spelling, in any letter case.
    pub(crate) fn spelt(&self, word: &str) -> Option<DataType> {
        let is_spelling = |spelling: &&str| spelling.eq_ignore_ascii_case(word);
        self.numbered(self.data_types.iter().position(|row| row.spellings.iter().any(is_spelling))?)
    }

    pub(crate) fn numbered(&self, number: usize) -> Option<DataType> {
        self.data_types.get(number).map(|row| DataType::new(number, row.letters, row.bytes))
    }

    pub(crate) fn has_activation(&self, word: &str) -> bool {
        self.activations.iter().any(|known| known.eq_ignore_ascii_case(word))
    }
}

impl Key {
    pub(crate) fn find<'a>(keys: &'a [Key], name: &str) -> Option<&'a Key> {
        keys.iter().find(|key| key.name == name)
    }

    pub(crate) fn names(keys: &[Key]) -> impl Iterator<Item = &'static str> + Clone {
        keys.iter().map(|key| key.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_consistent() {
        for table in [&CLASSIC, &LEGACY, &LITE_2024, &LITE_2026] {
            assert!(table.parameters.is_sorted_by_key(|key| key.default.is_none()));
            let mut letters = table
                .combinations
                .iter()
                .chain(&table.long_names)
                .flat_map(|types| types.split(' '));
            assert!(letters.all(|letters| {
                table.spelt(letters).is_some_and(|found| found.letters() == letters)
            }));
        }
    }

    #[test]
    fn no_marker_is_a_classic_name() {
        let markers = &HISTORY.lite_markers;
        assert!(Key::names(&CLASSIC.parameters).all(|name| !markers.parameters.contains(&name)));
        assert!(Key::names(&CLASSIC.globals).all(|name| !markers.globals.contains(&name)));
    }
}
