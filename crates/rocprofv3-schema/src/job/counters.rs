//! A job's counters: the words that the tool library makes of them, and whether they fit.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use gfxspec_diagnostics::Span;
use hwcounters::{CounterTable, Definitions};
use hwtarget::Processor;
use serde::{Serialize, Serializer};
use yamldoc::Value;

use crate::Job;
use crate::job::Place;

/// What the library treats as a blank.
const SEPARATORS: &str = "!@$%&(),*+-./;<>?{}^`~|";
/// What stands between a counter's name and the one GPU that it is for.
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
        let mut words = Vec::new();
        let mut seen = HashSet::new();
        let items = value.python_items().unwrap_or_default();
        for (index, item) in items.iter().enumerate() {
            let text = item.as_str().unwrap_or_default();
            let before_comment = text.split('#').next().unwrap_or_default();
            // The library is C++, to which a non-breaking space is part of a name.
            for word in
                before_comment.split(|c: char| c.is_ascii_whitespace() || SEPARATORS.contains(c))
            {
                if !word.is_empty() && seen.insert(word) {
                    let span = place.item(index).span.clone();
                    words.push(CounterWord { text: word.to_owned(), span });
                }
            }
            // The items reach the library as one line, so a comment takes the later ones too.
            if text.contains('#') {
                break;
            }
        }
        Self { words, span }
    }

    /// Each GPU gets the plain words and its own, so each such set must fit by itself.
    pub(crate) fn overflows(&self, table: CounterTable<'_>) -> Vec<CounterFault> {
        let mut devices: BTreeSet<Option<u64>> =
            self.words.iter().map(CounterWord::device).collect();
        devices.insert(None);
        let mut reported_blocks = HashSet::new();
        let mut faults = Vec::new();
        for device in devices {
            let names = self.names_for(device);
            for usage in table.usage(names.iter().copied()) {
                if usage.is_overfull() && reported_blocks.insert(usage.block) {
                    faults.push(CounterFault::Overfull {
                        group: self.span.clone(),
                        block: usage.block.to_owned(),
                        used: usage.used,
                        slots: usage.slots.unwrap_or_default(),
                        counters: those_in_block(&names, usage.block, table),
                    });
                }
            }
        }
        faults
    }

    /// The counters of the GPU with that index. `None` is a GPU that no word names.
    fn names_for(&self, device: Option<u64>) -> Vec<&str> {
        let mut names = Vec::new();
        for word in &self.words {
            if word.device().is_none() || word.device() == device {
                names.push(word.name());
            }
        }
        names
    }
}

/// Those of `names` that take slots of `block`.
fn those_in_block(names: &[&str], block: &str, table: CounterTable<'_>) -> Vec<String> {
    let mut found = Vec::new();
    for &name in names {
        if table.usage([name]).iter().any(|usage| usage.block == block) {
            found.push(name.to_owned());
        }
    }
    found
}

impl CounterWord {
    /// The counter's name.
    pub fn name(&self) -> &str {
        match self.text.split_once(DEVICE) {
            Some((name, _)) => name,
            None => &self.text,
        }
    }

    /// The one GPU that it is for.
    pub fn device(&self) -> Option<u64> {
        let (_, index) = self.text.split_once(DEVICE)?;
        index.parse().ok()
    }

    /// Where it is written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

impl Job {
    /// The counters. Several groups take turns within one run. Empty groups are left out.
    pub fn counter_groups(&self) -> Vec<CounterGroup> {
        let Some(key) = self.first_true(&["pmc", "pmc_groups"]) else { return Vec::new() };
        let entry = &self.entries[key];
        let mut groups = Vec::new();
        if self.has_counter_lists(key) {
            let lists = entry.value.python_items().unwrap_or_default();
            for (index, list) in lists.iter().enumerate() {
                let place = entry.place.item(index);
                groups.push(CounterGroup::of(list, place, place.span.clone()));
            }
        } else {
            groups.push(CounterGroup::of(&entry.value, &entry.place, entry.key.clone()));
        }
        groups.retain(|group| !group.words.is_empty());
        groups
    }

    /// Whether its counters hold a stand-in, as they may after [`parse_template`](crate::parse_template).
    pub fn has_unfilled_counters(&self) -> bool {
        self.has_unfilled_counters
    }

    /// Sets the counters to collect, all in one pass.
    pub fn with_counters(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with("pmc", Value::list(names.into_iter().map(Into::into)))
    }

    /// What keeps the counters from being collected on `processor`. `None` if there is no data.
    ///
    /// The job's own `extra_counters` count too, if that file was read. Where they are all that is
    /// known of the processor, only their fit is checked.
    pub fn counter_faults(
        &self,
        definitions: &Definitions,
        processor: Processor,
    ) -> Option<Vec<CounterFault>> {
        // With extra counters alone, every ordinary counter would seem to be missing.
        let knows_every_name = definitions.table(processor).is_some();
        let definitions = self.definitions(definitions);
        let table = definitions.table(processor)?;
        let mut faults = Vec::new();
        for group in self.counter_groups() {
            for word in &group.words {
                if knows_every_name && !table.contains(word.name()) {
                    faults.push(CounterFault::Unknown { word: word.clone() });
                }
            }
            faults.extend(group.overflows(table));
        }
        Some(faults)
    }

    /// Whether the slots of all its counters are known on a processor, if only from its extra counters.
    pub(crate) fn defines_its_counters(&self, shared: &Definitions, processor: Processor) -> bool {
        let groups = self.counter_groups();
        let definitions = self.definitions(shared);
        let Some(table) = definitions.table(processor) else { return groups.is_empty() };
        let mut words = groups.iter().flat_map(CounterGroup::words);
        table.knows_slots() && words.all(|word| table.knows_all_needs_of(word.name()))
    }

    pub(crate) fn has_counters(&self) -> bool {
        self.is_true("pmc") || self.is_true("pmc_groups")
    }

    /// Whether `key` holds a list of counters for each group, where other keys hold one list.
    pub(crate) fn has_counter_lists(&self, key: &str) -> bool {
        match key {
            "pmc_groups" => true,
            "pmc" if self.upstream().takes_pmc_lists => {
                matches!(self.get(key).and_then(Value::as_list), Some([Value::List(_), ..]))
            }
            _ => false,
        }
    }

    /// Whether counters are passed on as groups, which take turns. `pmc: [[A]]` is just `[A]`.
    pub(crate) fn has_groups_that_take_turns(&self) -> bool {
        if self.is_true("pmc_groups") {
            return true;
        }
        let lists = self.get("pmc").and_then(Value::as_list).unwrap_or_default();
        self.has_counter_lists("pmc") && lists.len() > 1
    }

    /// `shared`, with the job's extra counters if that file was read.
    pub fn definitions(&self, shared: &Definitions) -> Definitions {
        let mut definitions = shared.clone();
        if let Some(source) = &self.extra_counters {
            // Its faults were reported when it was read.
            definitions.add_extra(source);
        }
        definitions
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
