//! One job: its keys as they are written, and the launcher's way of reading them.

use std::sync::LazyLock;

use diagnostics::{Source, Span};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use yamldoc::{Node, Value};

use crate::{Domain, Key, Version};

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
}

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
        }
    }

    /// Sets any key. One that is there keeps its position.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        let entry =
            Entry { value: value.into(), key: self.place(key), place: Place::at(self.place(key)) };
        self.raw_pmc.take_if(|_| key == "pmc");
        self.entries.insert(key.to_owned(), entry);
        self
    }

    /// Switches a domain on.
    pub fn with_trace(self, domain: Domain) -> Self {
        self.with(&domain.key(), true)
    }

    /// Sets the counters to collect, all in one pass.
    pub fn with_counters(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with("pmc", Value::list(names.into_iter().map(Into::into)))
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
        self.entries.keys().filter_map(|name| Key::find(name, self.version).zip(self.get(name)))
    }

    /// The keys that the launcher passes over, in order.
    pub fn ignored_keys(&self) -> impl Iterator<Item = &str> {
        self.entries
            .keys()
            .map(String::as_str)
            .filter(|name| Key::find(name, self.version).is_none())
    }

    pub(crate) fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries
            .get(key)
            .filter(|entry| entry.value != Value::Null && Key::find(key, self.version).is_some())
    }

    /// Whether a key is written with a true value, as Python judges it.
    pub(crate) fn is_true(&self, key: &str) -> bool {
        self.raw_pmc
            .as_ref()
            .filter(|_| key == "pmc")
            .or(self.get(key))
            .is_some_and(Value::is_truthy)
    }

    /// Where a key stands, or else the job.
    pub(crate) fn place(&self, key: &str) -> Span {
        self.entries.get(key).map_or(&self.span, |entry| &entry.key).clone()
    }

    pub(crate) fn has_thread_trace(&self) -> bool {
        self.is_true("advanced_thread_trace") || self.is_true("att_no_intercept")
    }

    pub(crate) fn has_counters(&self) -> bool {
        self.is_true("pmc") || self.is_true("pmc_groups")
    }

    pub(crate) fn has_pc_sampling(&self) -> bool {
        PC_SAMPLING.iter().any(|key| self.is_true(key))
    }

    pub(crate) fn has_spm(&self) -> bool {
        ["spm", "spm_sample_interval", "spm_sample_interval_unit"]
            .iter()
            .any(|key| self.is_true(key))
    }

    /// The launcher's own idea of it, in which SPM does not count.
    pub(crate) fn collects_something(&self) -> bool {
        let is_domain =
            |name: &str| Key::find(name, self.version).is_some_and(|key| key.domain().is_some());
        self.settings().any(|(key, value)| key.domain().is_some() && value.is_truthy())
            || self.implied().keys().any(|name| is_domain(name))
            || self.has_thread_trace()
            || self.has_counters()
            || self.is_true("group_by_queue")
            || self.is_true("pc_sampling_beta_enabled")
    }

    pub(crate) fn to_value(&self) -> Value {
        Value::map(self.entries.iter().map(|(name, entry)| (name.as_str(), entry.value.clone())))
    }
}

/// The keys that must be set together.
pub(crate) const PC_SAMPLING: [&str; 3] =
    ["pc_sampling_unit", "pc_sampling_method", "pc_sampling_interval"];

/// What Python gets by running through a value: of text, its characters. `None` if it cannot.
pub(crate) fn iterated(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::List(items) => Some(items.clone()),
        Value::Str(text) => Some(text.chars().map(|c| c.to_string().into()).collect()),
        Value::Map(entries) => Some(entries.iter().map(|(key, _)| key.clone()).collect()),
        _ => None,
    }
}

/// Python's `separator.join(value)`. `None` where that crashes.
pub(crate) fn python_join(value: &Value, separator: &str) -> Option<String> {
    Some(iterated(value)?.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(separator))
}

/// An "integer or string" value. Only a lower-case `0x` makes it hexadecimal.
pub(crate) fn number(value: &Value) -> Option<i128> {
    let Some(text) = value.as_str() else {
        return value.as_int().or(value.python_int().filter(|_| matches!(value, Value::Bool(_))));
    };
    let digits = text.trim().replace('_', "");
    match digits.contains("0x") {
        true => i128::from_str_radix(&digits.replacen("0x", "", 1), 16).ok(),
        false => digits.parse().ok(),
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
