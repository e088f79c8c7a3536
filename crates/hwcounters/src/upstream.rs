//! The releases of ROCm whose counters are built in. No other file names one.
//!
//! To add a release, put its table in `data/`, and give it a [`Version`] and a line in
//! [`Version::data`].

use std::sync::LazyLock;

use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Deserialize;

/// The layout of the files in `data/`.
const FORMAT: u32 = 1;

gfxspec_diagnostics::keywords! {
    /// A release of ROCm's counter definitions, oldest first.
    pub enum Version: "version of the counters" {
        /// That of August 2025.
        Y2025 = "2025-08",
    }
}

static Y2025: LazyLock<Data> =
    LazyLock::new(|| Data::built_in(include_str!("../data/2025-08.json")));

/// One file of `data/`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Data {
    format: u32,
    /// Where the table comes from, for those who read the file.
    #[serde(rename = "source")]
    _source: String,
    /// Properties of the GPU, which are valid everywhere and take no slot.
    pub(crate) constants: Vec<&'static str>,
    pub(crate) tables: Vec<Rows>,
}

/// The counters that some processors have in common.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Rows {
    pub(crate) processors: Vec<Processor>,
    /// By block.
    pub(crate) slots: IndexMap<&'static str, usize>,
    pub(crate) basic: IndexMap<&'static str, Event<'static>>,
    /// Each with every basic counter that it needs. `X@HIGH_RES` is X, accumulated.
    pub(crate) derived: IndexMap<&'static str, Vec<&'static str>>,
}

/// What a basic counter counts. The tables write it as `["SQ", 4]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event<'a> {
    pub(crate) block: &'a str,
    pub(crate) number: i64,
}

impl Version {
    /// The latest that is built in, and the default.
    pub const NEWEST: Self = Self::Y2025;

    /// Its table, which is parsed when it is first asked for.
    pub(crate) fn data(self) -> &'static Data {
        match self {
            Self::Y2025 => &Y2025,
        }
    }
}

impl Default for Version {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl Data {
    fn built_in(json: &'static str) -> Self {
        let data: Self = serde_json::from_str(json).expect("a built-in table is valid");
        assert_eq!(data.format, FORMAT, "a built-in table has the present format");
        data
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_need_is_a_basic_counter_of_a_known_block() {
        for rows in Version::ALL.iter().flat_map(|version| &version.data().tables) {
            for event in rows.basic.values() {
                assert!(rows.slots.contains_key(event.block), "{event:?}");
            }
            for need in rows.derived.values().flatten() {
                let counter = need.split('@').next().unwrap();
                assert!(rows.basic.contains_key(counter), "{need}");
            }
        }
    }

    #[test]
    fn the_newest_version_is_the_last() {
        assert_eq!(Version::ALL.last(), Some(&Version::NEWEST));
    }

    #[test]
    fn a_table_with_an_unknown_field_is_refused() {
        let json = r#"{"format": 1, "source": "", "constants": [], "tables": [], "since": 1}"#;
        let error = serde_json::from_str::<Data>(json).unwrap_err();
        assert!(error.to_string().contains("unknown field `since`"), "{error}");
    }
}
