//! The built-in table, `data/counters.json`.
//!
//! It holds the newest counters, and what each release changed. An older release's table is made
//! by taking those changes back.

use std::sync::OnceLock;

use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Deserialize;

use crate::Version;

/// The layout of the file.
const FORMAT: u32 = 2;

/// The table of each version. None is parsed before it is asked for.
static BY_VERSION: [OnceLock<Data>; Version::ALL.len()] =
    [const { OnceLock::new() }; Version::ALL.len()];

/// Derived counters, each with every basic counter that it needs. `X@HIGH_RES` is X, accumulated.
type Derived = IndexMap<&'static str, Vec<&'static str>>;

/// The counters of one release.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Data {
    format: u32,
    /// Where the table comes from, for those who read the file.
    #[serde(rename = "source")]
    _source: String,
    /// Properties of the GPU, which are valid everywhere and take no slot.
    pub(crate) constants: Vec<&'static str>,
    slots: Vec<Slots>,
    tables: Vec<Rows>,
}

/// The slots of the processors whose names start in one of these ways.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Slots {
    prefixes: Vec<&'static str>,
    pub(crate) blocks: IndexMap<&'static str, usize>,
}

/// The counters that some processors have in common.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Rows {
    processors: Vec<Processor>,
    pub(crate) basic: IndexMap<&'static str, Event<'static>>,
    pub(crate) derived: Derived,
    /// By version: the names that it added. The rest are as old as the first version.
    #[serde(default)]
    since: IndexMap<&'static str, Vec<&'static str>>,
    /// By version: the needs that derived counters had until then.
    #[serde(default)]
    before: IndexMap<&'static str, Derived>,
}

/// What a basic counter counts. The table writes it as `["SQ", 4]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event<'a> {
    pub(crate) block: &'a str,
    pub(crate) number: i64,
}

impl Data {
    pub(crate) fn of(version: Version) -> &'static Self {
        BY_VERSION[version as usize].get_or_init(|| Self::parse(version))
    }

    fn parse(version: Version) -> Self {
        let json = include_str!("../data/counters.json");
        let mut data: Self = serde_json::from_str(json).expect("the built-in table is valid");
        assert_eq!(data.format, FORMAT, "the built-in table has the present format");
        for &later in Version::ALL.iter().rev() {
            if later == version {
                break;
            }
            for rows in &mut data.tables {
                rows.take_back(later);
            }
        }
        data.tables.retain(|rows| !rows.basic.is_empty() || !rows.derived.is_empty());
        data
    }

    /// Upstream looks a GPU's counters up by its exact name.
    pub(crate) fn rows(&self, processor: Processor) -> Option<&Rows> {
        self.tables.iter().find(|rows| rows.processors.contains(&processor))
    }

    /// aqlprofile goes by the first prefix that fits, so it has slots for GPUs without counters too.
    pub(crate) fn slots(&self, processor: Processor) -> Option<&Slots> {
        let name = processor.name();
        self.slots.iter().find(|slots| slots.prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }
}

impl Rows {
    /// Undoes what a version changed.
    fn take_back(&mut self, version: Version) {
        if let Some(earlier) = self.before.swap_remove(version.name()) {
            self.derived.extend(earlier);
        }
        for name in self.since.swap_remove(version.name()).unwrap_or_default() {
            self.basic.swap_remove(name);
            self.derived.swap_remove(name);
        }
    }

    /// The version that added a counter. `None` if it was always there, or is not there.
    pub(crate) fn added_in(&self, name: &str) -> Option<Version> {
        let (version, _) = self.since.iter().find(|(_, names)| names.contains(&name))?;
        version.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_each_version_every_need_is_a_basic_counter_of_a_known_block() {
        for &version in Version::ALL {
            let data = Data::of(version);
            for rows in &data.tables {
                let slots = data.slots(rows.processors[0]).unwrap();
                for event in rows.basic.values() {
                    assert!(slots.blocks.contains_key(event.block), "{version}: {event:?}");
                }
                for need in rows.derived.values().flatten() {
                    let counter = need.split('@').next().unwrap();
                    assert!(rows.basic.contains_key(counter), "{version}: {need}");
                }
            }
        }
    }

    #[test]
    fn every_change_is_of_a_known_version() {
        for rows in &Data::of(Version::NEWEST).tables {
            for word in rows.since.keys().chain(rows.before.keys()) {
                assert!(word.parse::<Version>().is_ok(), "{word}");
            }
        }
    }

    #[test]
    fn a_table_with_an_unknown_field_is_refused() {
        let json = r#"{"format": 2, "source": "", "constants": [], "tables": [], "since": 1}"#;
        let error = serde_json::from_str::<Data>(json).unwrap_err();
        assert!(error.to_string().contains("unknown field `since`"), "{error}");
    }
}
