//! Why a GPU lacks a counter: it came later, it is another GPU's, or it is misspelt.

use std::fmt;

use gfxspec_diagnostics::suggest;
use hwtarget::Processor;

use crate::data::Data;
use crate::{CounterTable, Definitions, Version};

/// Why a name is no counter. It displays as a clause for users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Absence {
    /// This later version added it.
    Newer(Version),
    /// It is a real counter, and this is the nearest GPU that has it. So it is no misspelling, and
    /// a name that looks like it counts something else.
    OfAnotherGpu(Processor),
}

impl CounterTable<'_> {
    /// Why the processor lacks a counter. `None` if no GPU ever had one of that name.
    pub fn absence_of(self, name: &str) -> Option<Absence> {
        if let Some(version) = added_in(self.processor, name) {
            return Some(Absence::Newer(version));
        }
        // A GPU that has it in the version at hand is the better example.
        let newest = self.definitions.with_version(Version::NEWEST);
        let owner = nearest_owner(self.definitions, self.processor, name)
            .or_else(|| nearest_owner(&newest, self.processor, name))?;
        Some(Absence::OfAnotherGpu(owner))
    }

    /// What to tell a user who asked for a counter that the processor lacks, if there is anything.
    pub(crate) fn remark_on(self, name: &str) -> Option<String> {
        if let Some(absence) = self.absence_of(name) {
            return Some(absence.to_string());
        }
        let nearest = suggest::closest(name, self.names())?;
        Some(format!("did you mean `{nearest}`?"))
    }
}

impl Definitions {
    /// Why no GPU has a counter. `None` if none has it in a later version either.
    pub fn absence_of(&self, name: &str) -> Option<Absence> {
        let first = Processor::all().filter_map(|processor| added_in(processor, name)).min()?;
        Some(Absence::Newer(first))
    }
}

/// What to tell a user who asked about processors that have no table in the version at hand.
pub fn help_without_table(processors: &[Processor]) -> String {
    let mut clauses = Vec::new();
    for &processor in processors {
        if let Some(version) = first_version_with(processor) {
            clauses.push(format!("the counters of {processor} came with version {version}"));
        }
    }
    if clauses.len() < processors.len() {
        clauses.push("pass your ROCm's definitions with --counter-defs".to_owned());
    }
    clauses.join("; ")
}

fn first_version_with(processor: Processor) -> Option<Version> {
    let rows = Data::of(Version::NEWEST).rows(processor)?;
    rows.basic.keys().map(|name| rows.added_in(name).unwrap_or(Version::ALL[0])).min()
}

fn added_in(processor: Processor, name: &str) -> Option<Version> {
    Data::of(Version::NEWEST).rows(processor)?.added_in(name)
}

/// Of the GPUs that have a counter, the one whose ISA is most like that of `processor`.
fn nearest_owner(definitions: &Definitions, processor: Processor, name: &str) -> Option<Processor> {
    let owners = definitions.tables().filter(|table| table.contains(name));
    owners.map(CounterTable::processor).min_by_key(|&owner| distance(owner, processor))
}

/// Another generation is farther than any GPU of the same. After that, the order of ISAs counts.
fn distance(a: Processor, b: Processor) -> (u32, usize) {
    let generations = u32::from(a.isa().major.abs_diff(b.isa().major));
    (generations, rank(a).abs_diff(rank(b)))
}

fn rank(processor: Processor) -> usize {
    Processor::all().filter(|&other| other < processor).count()
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Newer(version) => write!(f, "it is newer: it came with version {version}"),
            Self::OfAnotherGpu(owner) => write!(f, "the nearest GPU that has it is {owner}"),
        }
    }
}
