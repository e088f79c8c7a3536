//! One job: its keys as they are written, and the launcher's way of reading them.
//!
//! Each file beside this one gives a typed view of some of the keys.

pub(crate) mod counters;
pub(crate) mod filter;
pub(crate) mod output;
pub(crate) mod pc_sampling;
pub(crate) mod thread_trace;
pub(crate) mod trace;

use std::sync::LazyLock;

use gfxspec_diagnostics::{Source, Span};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use yamldoc::{Node, Value};

use crate::upstream::Upstream;
use crate::{Key, Version};

/// The keys that ask for streaming performance monitoring, SPM.
pub(crate) const SPM_KEYS: [&str; 3] = ["spm", "spm_sample_interval", "spm_sample_interval_unit"];

/// Where the keys of a job that is built in code are said to stand.
static NOWHERE: LazyLock<Span> = LazyLock::new(|| Source::new("<built in code>", "").start());

/// One start of the application under the profiler.
///
/// A job keeps its keys as they are written, so that it can be written out unchanged, and gives
/// typed views of them: [`Job::traces`], [`Job::counter_groups`], [`Job::kernel_filter`],
/// [`Job::pc_sampling`], [`Job::thread_trace`] and [`Job::output`]. Each has a `with_` twin for
/// building. It serializes as the mapping that an input file would hold.
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    version: Version,
    pub(crate) entries: IndexMap<String, Entry>,
    pub(crate) span: Span,
    /// The file that `extra_counters` names, once it is read.
    pub(crate) extra_counters: Option<Source>,
    /// For a job of a text file: its words, with the empty ones that runs of blanks leave.
    pub(crate) raw_pmc: Option<Value>,
    /// For a job of a template: whether a placeholder without a value stands among its counters.
    pub(crate) has_unfilled_counters: bool,
}

/// A key's value, and where both are written.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) value: Value,
    pub(crate) key: Span,
    pub(crate) place: Place,
}

/// Where a value and its items are written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) span: Span,
    pub(crate) items: Vec<Place>,
}

impl Place {
    pub(crate) fn of(node: Node<'_>) -> Self {
        Self { span: node.span(), items: node.items().map(Self::of).collect() }
    }

    pub(crate) fn at(span: Span) -> Self {
        Self { span, items: Vec::new() }
    }

    /// An item's place, or the whole value's if it has none of its own.
    pub(crate) fn item(&self, index: usize) -> &Self {
        self.items.get(index).unwrap_or(self)
    }
}

impl Job {
    /// A job with no keys, for that version of the launcher.
    pub fn new(version: Version) -> Self {
        Self {
            version,
            entries: IndexMap::new(),
            span: NOWHERE.clone(),
            extra_counters: None,
            raw_pmc: None,
            has_unfilled_counters: false,
        }
    }

    /// Sets any key. One that is there keeps its position.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        let span = self.key_span(key);
        let entry = Entry { value: value.into(), key: span.clone(), place: Place::at(span) };
        self.entries.insert(key.to_owned(), entry);
        if key == "pmc" {
            self.raw_pmc = None;
        }
        self
    }

    fn with_some(self, key: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// The launcher that the job is read for.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Where the job is written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// A key's value as written. Null, and a key that this version ignores, count as not set.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The keys that count, in order, with their values.
    pub fn settings(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        self.entries.keys().filter_map(|name| {
            let key = Key::find(name, self.version)?;
            Some((key, self.get(name)?))
        })
    }

    /// The keys that the launcher passes over, in order.
    pub fn ignored_keys(&self) -> impl Iterator<Item = &str> {
        self.entries
            .keys()
            .map(String::as_str)
            .filter(|name| Key::find(name, self.version).is_none())
    }

    pub(crate) fn upstream(&self) -> &'static Upstream {
        self.version.upstream()
    }

    /// The entry of a key that is set.
    pub(crate) fn entry(&self, key: &str) -> Option<&Entry> {
        let entry = self.entries.get(key)?;
        if entry.value == Value::Null || Key::find(key, self.version).is_none() {
            return None;
        }
        Some(entry)
    }

    /// Whether a key was given on a command line.
    pub(crate) fn is_flag(&self, key: &str) -> bool {
        self.entry(key).is_some_and(|entry| entry.key.source().is_command_line())
    }

    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// Whether a key is written with a true value, as Python judges it.
    pub(crate) fn is_true(&self, key: &str) -> bool {
        // To the launcher a bare `pmc:` line is a list of one empty word, which is true.
        if key == "pmc"
            && let Some(words) = &self.raw_pmc
        {
            return words.is_truthy();
        }
        self.true_value(key).is_some()
    }

    pub(crate) fn first_true(&self, keys: &[&'static str]) -> Option<&'static str> {
        keys.iter().copied().find(|key| self.is_true(key))
    }

    /// A key's value, if it is true.
    pub(crate) fn true_value(&self, key: &str) -> Option<&Value> {
        self.get(key).filter(|value| value.is_truthy())
    }

    /// A key's value, if it is text.
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// Where a key stands, or else the job.
    pub(crate) fn key_span(&self, key: &str) -> Span {
        match self.entries.get(key) {
            Some(entry) => entry.key.clone(),
            None => self.span.clone(),
        }
    }

    /// Where a key's value stands, or else the job.
    pub(crate) fn value_span(&self, key: &str) -> Span {
        match self.entry(key) {
            Some(entry) => entry.place.span.clone(),
            None => self.span.clone(),
        }
    }

    pub(crate) fn has_spm(&self) -> bool {
        self.first_true(&SPM_KEYS).is_some()
    }

    /// The launcher's own idea of it, in which SPM does not count.
    pub(crate) fn collects_something(&self) -> bool {
        self.asks_for_a_domain()
            || self.has_thread_trace()
            || self.has_counters()
            || self.is_true("group_by_queue")
            || self.is_true("pc_sampling_beta_enabled")
    }

    pub(crate) fn to_value(&self) -> Value {
        Value::map(self.entries.iter().map(|(name, entry)| (name.as_str(), entry.value.clone())))
    }
}

impl PartialEq for Job {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.to_value() == other.to_value()
    }
}

impl Serialize for Job {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}
