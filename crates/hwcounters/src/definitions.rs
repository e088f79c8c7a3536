//! The built-in counters, and those that a user's file adds.

use std::collections::BTreeMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Source};
use hwtarget::Processor;

use crate::data::Data;
use crate::read::{self, Added};
use crate::{CounterTable, Version};

/// The counters of every processor for which there is data. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    version: Version,
    pub(crate) added: Arc<BTreeMap<Processor, Added>>,
}

impl Definitions {
    /// The counters of the newest release that is built in.
    pub fn built_in() -> Self {
        Self::of(Version::NEWEST)
    }

    /// The counters of that release.
    pub fn of(version: Version) -> Self {
        Self { version, added: Arc::default() }
    }

    /// The counters of another release, with those that were added to these.
    pub fn with_version(&self, version: Version) -> Self {
        Self { version, added: Arc::clone(&self.added) }
    }

    /// Adds the counters of a ROCm install's definitions file, in today's layout or that of 2024.
    /// They replace those of the same name.
    ///
    /// Slots follow from a processor's name, so fitting can be checked on a GPU that only the file has.
    pub fn add(&mut self, source: &Source) -> Diagnostics {
        read::definitions(source, Arc::make_mut(&mut self.added))
    }

    /// The counters of a processor, if there is data for it.
    pub fn table(&self, processor: Processor) -> Option<CounterTable<'_>> {
        let data = Data::of(self.version);
        let built_in = data.rows(processor);
        let added = self.added.get(&processor);
        if built_in.is_none() && added.is_none() {
            return None;
        }
        let slots = data.slots(processor);
        let constants = &data.constants;
        Some(CounterTable { definitions: self, processor, constants, slots, built_in, added })
    }

    /// The tables of all processors that have one, in ISA order.
    pub fn tables(&self) -> impl Iterator<Item = CounterTable<'_>> {
        Processor::all().filter_map(|processor| self.table(processor))
    }
}
