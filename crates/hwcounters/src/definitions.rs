//! The built-in counters, and those that a user's file adds.

use std::collections::BTreeMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Source};
use hwtarget::Processor;

use crate::read::{self, Added};
use crate::{CounterTable, Version};

/// The counters of every processor for which there is data. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    version: Version,
    added: Arc<BTreeMap<Processor, Added>>,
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

    /// Adds the counters of a ROCm install's definitions file, or of an `extra_counters` file.
    /// They replace those of the same name.
    ///
    /// Such a file says nothing of slots, so for a processor that only it knows, names can be
    /// checked but fitting cannot.
    pub fn add(&mut self, source: &Source) -> Diagnostics {
        read::definitions(source, Arc::make_mut(&mut self.added))
    }

    /// The counters of a processor, if there is data for it.
    pub fn table(&self, processor: Processor) -> Option<CounterTable<'_>> {
        let data = self.version.data();
        let built_in = data.tables.iter().find(|rows| rows.processors.contains(&processor));
        let added = self.added.get(&processor);
        if built_in.is_none() && added.is_none() {
            return None;
        }
        Some(CounterTable { processor, constants: &data.constants, built_in, added })
    }

    /// The tables of all processors that have one, in ISA order.
    pub fn tables(&self) -> impl Iterator<Item = CounterTable<'_>> {
        Processor::all().filter_map(|processor| self.table(processor))
    }
}
