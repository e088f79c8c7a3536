//! A job's counters: the words that the tool library makes of them, and whether they fit.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use diagnostics::Span;
use hwcounters::{Definitions, SplitError, Table};
use hwtarget::Processor;
use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use yamldoc::Value;

use crate::job::{Place, iterated};
use crate::{Input, Job, Version};

/// What the library treats as a blank.
const SEPARATORS: &str = "!@$%&(),*+-./;<>?{}^`~|";
pub(crate) const DEVICE: &str = ":device=";

/// Counters that are collected together. It serializes as the list of its words.
#[derive(Clone, Debug)]
pub struct CounterGroup {
    words: Vec<CounterWord>,
    span: Span,
}

/// A counter's name, perhaps for one GPU only: `SQ_WAVES:device=1`.
#[derive(Clone, Debug)]
pub struct CounterWord {
    text: String,
    span: Span,
}

/// What keeps counters from being collected on a processor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CounterFault {
    /// The processor lacks it. rocprofv3 logs that, and goes on without it.
    #[non_exhaustive]
    Unknown {
        /// The word.
        word: CounterWord,
    },
    /// A group needs more slots of a block than there are. rocprofv3 aborts the application.
    #[non_exhaustive]
    Overfull {
        /// Where the group is written.
        group: Span,
        /// The block.
        block: String,
        /// The slots that the group needs.
        used: usize,
        /// The slots that there are.
        slots: usize,
        /// The counters that take them.
        counters: Vec<String>,
    },
}

impl CounterGroup {
    /// The words, in order, without repeats.
    pub fn words(&self) -> &[CounterWord] {
        &self.words
    }

    /// Where the group is written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    fn of(value: &Value, place: &Place, span: Span) -> Self {
        let (mut words, mut seen) = (Vec::new(), IndexSet::new());
        for (index, item) in iterated(value).unwrap_or_default().iter().enumerate() {
            let text = item.as_str().unwrap_or_default();
            let (kept, is_cut) =
                text.split_once('#').map_or((text, false), |(kept, _)| (kept, true));
            // The library is C++, to which a non-breaking space is part of a name.
            let pieces = kept.split(|c: char| c.is_ascii_whitespace() || SEPARATORS.contains(c));
            for word in pieces.filter(|word| !word.is_empty() && seen.insert((*word).to_owned())) {
                words.push(CounterWord {
                    text: word.to_owned(),
                    span: place.item(index).span.clone(),
                });
            }
            if is_cut {
                break;
            }
        }
        Self { words, span }
    }

    /// Each GPU gets the plain words and its own, so each such set must fit by itself.
    pub(crate) fn overflows(&self, table: Table<'_>) -> Vec<CounterFault> {
        let devices: BTreeSet<Option<u64>> =
            self.words.iter().map(CounterWord::device).chain([None]).collect();
        let mut reported = IndexSet::new();
        let mut faults = Vec::new();
        for device in devices {
            let names = self
                .words
                .iter()
                .filter(|word| word.device().is_none_or(|own| Some(own) == device))
                .map(CounterWord::name);
            for usage in table
                .usage(names.clone())
                .into_iter()
                .filter(|usage| usage.is_overfull() && reported.insert(usage.block))
            {
                let takes_slots =
                    |name: &&str| table.usage([*name]).iter().any(|own| own.block == usage.block);
                faults.push(CounterFault::Overfull {
                    group: self.span.clone(),
                    block: usage.block.to_owned(),
                    used: usage.used,
                    slots: usage.slots.unwrap_or_default(),
                    counters: names.clone().filter(takes_slots).map(str::to_owned).collect(),
                });
            }
        }
        faults
    }

    /// The group as passes that fit on all of `tables`. A word that none of them knows takes no
    /// slot, and stays in the first pass.
    fn passes(&self, tables: &[Table<'_>]) -> Result<Vec<Value>, SplitError> {
        let names = self.words.iter().map(CounterWord::name);
        let known: Vec<&str> =
            names.filter(|name| tables.iter().any(|table| table.contains(name))).collect();
        let split = hwcounters::split(tables, &known)?;
        let pass_of = |word: &CounterWord| {
            split.passes.iter().position(|pass| pass.contains(&word.name())).unwrap_or(0)
        };
        let words_of = |pass: usize| {
            Value::list(
                self.words
                    .iter()
                    .filter(|word| pass_of(word) == pass)
                    .map(|word| word.text.as_str()),
            )
        };
        Ok((0..split.passes.len().max(1)).map(words_of).collect())
    }
}

impl CounterWord {
    /// The counter's name.
    pub fn name(&self) -> &str {
        self.text.split_once(DEVICE).map_or(&self.text, |(name, _)| name)
    }

    /// The one GPU that it is for.
    pub fn device(&self) -> Option<u64> {
        self.text.split_once(DEVICE)?.1.parse().ok()
    }

    /// Where it is written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

impl Job {
    /// The counters. Several groups take turns within one run. Empty groups are left out.
    pub fn counter_groups(&self) -> Vec<CounterGroup> {
        let Some(key) = ["pmc", "pmc_groups"].into_iter().find(|key| self.is_true(key)) else {
            return Vec::new();
        };
        let entry = &self.entries[key];
        let mut groups = match self.has_counter_lists(key) {
            false => vec![CounterGroup::of(&entry.value, &entry.place, entry.key.clone())],
            true => {
                let group = |(index, value)| {
                    CounterGroup::of(
                        &value,
                        entry.place.item(index),
                        entry.place.item(index).span.clone(),
                    )
                };
                iterated(&entry.value)
                    .unwrap_or_default()
                    .into_iter()
                    .enumerate()
                    .map(group)
                    .collect()
            }
        };
        groups.retain(|group| !group.words.is_empty());
        groups
    }

    /// What keeps the counters from being collected on `processor`. `None` if there is no data.
    ///
    /// The job's own `extra_counters` count too, if that file was read.
    pub fn counter_faults(
        &self,
        definitions: &Definitions,
        processor: Processor,
    ) -> Option<Vec<CounterFault>> {
        definitions.table(processor)?;
        let definitions = self.definitions(definitions);
        let table = definitions.table(processor)?;
        let faults = self.counter_groups().into_iter().flat_map(|group| {
            let unknown = group
                .words
                .iter()
                .filter(|word| !table.contains(word.name()))
                .map(|word| CounterFault::Unknown { word: word.clone() });
            unknown.chain(group.overflows(table)).collect::<Vec<_>>()
        });
        Some(faults.collect())
    }

    /// Whether `key` holds a list for each group. Since 2026 `pmc` may, too.
    pub(crate) fn has_counter_lists(&self, key: &str) -> bool {
        let first = self.get(key).and_then(Value::as_list).and_then(<[Value]>::first);
        key == "pmc_groups"
            || (self.version() > Version::Y2025
                && first.is_some_and(|first| first.as_list().is_some()))
    }

    /// `shared`, with the job's extra counters.
    pub(crate) fn definitions<'d>(&self, shared: &'d Definitions) -> Cow<'d, Definitions> {
        let mut definitions = Cow::Borrowed(shared);
        // Its faults were reported when it was read.
        self.extra_counters.iter().for_each(|source| _ = definitions.to_mut().add(source));
        definitions
    }

    /// The job, or as many copies as its counters need.
    fn fitted(
        &self,
        definitions: &Definitions,
        processors: &[Processor],
    ) -> Result<Vec<Job>, SplitError> {
        let definitions = self.definitions(definitions);
        let tables: Vec<Table<'_>> =
            processors.iter().filter_map(|&processor| definitions.table(processor)).collect();
        let fits =
            |group: &CounterGroup| tables.iter().all(|&table| group.overflows(table).is_empty());
        let groups = self.counter_groups();
        if groups.iter().all(fits) {
            return Ok(vec![self.clone()]);
        }
        let whole =
            |group: &CounterGroup| vec![Value::list(group.words.iter().map(ToString::to_string))];
        let passes = groups
            .iter()
            .map(|group| if fits(group) { Ok(whole(group)) } else { group.passes(&tables) });
        let passes = passes.collect::<Result<Vec<_>, _>>()?.concat();
        let key = if self.is_true("pmc") { "pmc" } else { "pmc_groups" };
        Ok(match groups.len() > 1 || key == "pmc_groups" {
            true => vec![self.clone().with(key, Value::List(passes))],
            false => passes.into_iter().map(|pass| self.clone().with(key, pass)).collect(),
        })
    }
}

impl Input {
    /// The same input, with each job whose `pmc` does not fit on all of `processors` divided into
    /// jobs that do. Their other settings stay. Overfull `pmc_groups` become more groups instead.
    ///
    /// Several jobs fall under other rules than one does, so check the result before it is used.
    pub fn with_fitting_passes(
        &self,
        definitions: &Definitions,
        processors: &[Processor],
    ) -> Result<Self, SplitError> {
        let jobs = self
            .jobs
            .iter()
            .map(|job| job.fitted(definitions, processors))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self { jobs: jobs.concat(), ..*self })
    }
}

impl fmt::Display for CounterWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for CounterGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.words.iter().map(|word| &word.text))
    }
}
