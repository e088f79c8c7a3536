//! The facts, read once from `data/targets.json`, which also names their sources.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{Form, Generation};

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/targets.json")).expect("the built-in table is valid")
});

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Table {
    /// In ISA order.
    pub(crate) processors: Vec<ProcessorRow>,
    pub(crate) generics: Vec<GroupRow>,
    pub(crate) families: Vec<GroupRow>,
    pub(crate) products: Vec<GroupRow>,
    pub(crate) pci: Vec<PciRow>,
}

#[derive(Deserialize)]
pub(crate) struct PciRow {
    pub(crate) processor: &'static str,
    /// Device ids of AMD's, in lower case.
    pub(crate) ids: Vec<&'static str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ProcessorRow {
    pub(crate) name: &'static str,
    pub(crate) aliases: Vec<&'static str>,
    pub(crate) isa: [u8; 3],
    pub(crate) generation: Option<Generation>,
    pub(crate) form: Option<Form>,
    pub(crate) wavefront_sizes: Vec<u32>,
    pub(crate) lds_bytes: u32,
    pub(crate) xnack: bool,
    pub(crate) sramecc: bool,
    pub(crate) mfma: bool,
    pub(crate) wmma: bool,
    pub(crate) retired: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct GroupRow {
    pub(crate) name: &'static str,
    pub(crate) processors: Vec<&'static str>,
    pub(crate) form: Option<Form>,
    pub(crate) xnack: bool,
    pub(crate) sramecc: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn processors_are_in_isa_order_and_named_after_it() {
        assert!(TABLE.processors.is_sorted_by_key(|row| row.isa));
        for ProcessorRow { name, isa: [major, minor, stepping], .. } in &TABLE.processors {
            assert_eq!(*name, format!("gfx{major}{minor}{stepping:x}"));
        }
    }

    #[test]
    fn each_pci_id_gives_the_processor_of_its_own_row() {
        for row in &TABLE.pci {
            for id in &row.ids {
                let found = crate::pci::processor(id).map(crate::Processor::name);
                assert_eq!(found, Some(row.processor), "{id}");
            }
        }
    }

    #[test]
    fn groups_hold_only_known_processors() {
        for row in TABLE.generics.iter().chain(&TABLE.families).chain(&TABLE.products) {
            assert!(!row.processors.is_empty(), "{}", row.name);
            for &name in &row.processors {
                assert!(TABLE.processors.iter().any(|known| known.name == name), "{name}");
            }
        }
    }
}
