//! The counters that ship with gfxspec, from `data/counters.json`, which names their source.

use std::sync::LazyLock;

use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Deserialize;

pub(crate) static DATA: LazyLock<Data> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/counters.json"))
        .expect("the built-in table is valid")
});

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Data {
    /// Properties of the GPU, which are valid everywhere and take no slot.
    pub(crate) constants: Vec<&'static str>,
    pub(crate) tables: Vec<Rows>,
}

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Rows {
    pub(crate) processors: Vec<Processor>,
    /// By block.
    pub(crate) slots: IndexMap<&'static str, usize>,
    /// Each with its block and event.
    pub(crate) basic: IndexMap<&'static str, (&'static str, i64)>,
    /// Each with every basic counter that it needs. `X@HIGH_RES` is X, accumulated.
    pub(crate) derived: IndexMap<&'static str, Vec<&'static str>>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_need_is_a_basic_counter_of_a_known_block() {
        for rows in &DATA.tables {
            assert!(rows.basic.values().all(|(block, _)| rows.slots.contains_key(block)));
            let mut needs = rows.derived.values().flatten();
            assert!(needs.all(|need| rows.basic.contains_key(need.split('@').next().unwrap())));
        }
    }
}
