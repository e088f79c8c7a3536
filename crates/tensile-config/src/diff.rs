//! What an edit does to a config, whatever it does to the text.
//!
//! Values are compared as upstream compares them, a default counts as if it were written, and the
//! order of a list does not count.

use std::collections::HashMap;
use std::hash::Hash;

use gfxspec_words::joined;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use yamldoc::Value;

use crate::{Alternative, Axis, Config, Dialect, Edition, Group, GroupId, Size, SizeSpace, Stage};

/// Sizes are compared one by one up to this many on a side.
const MOST_SIZES_COMPARED: u128 = 1_000_000;

/// The values under each name, on one side.
type Values = IndexMap<String, Vec<Value>>;

/// The differences between two configs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The dialect.
    pub dialect: Pair<Dialect>,
    /// The edition, for TensileLite.
    pub edition: Pair<Option<Edition>>,
    /// The candidates of all groups.
    pub candidates: Pair<u128>,
    /// The globals that differ. A side that does not set one has no value.
    pub globals: Vec<ValuesChange>,
    /// The groups that differ, or that only one side has.
    pub groups: Vec<GroupChange>,
}

/// Something before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Pair<T> {
    /// Before.
    pub old: T,
    /// After.
    pub new: T,
}

/// A name whose values differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValuesChange {
    /// The name.
    pub name: String,
    /// Its values before.
    pub old: Vec<Value>,
    /// Its values after.
    pub new: Vec<Value>,
}

/// What one side has more often than the other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Delta<T> {
    /// Only before.
    pub removed: Vec<T>,
    /// Only after.
    pub added: Vec<T>,
}

/// How one group differs. A side that lacks the group has `None`, zeros and empty lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupChange {
    /// Where it stands.
    pub position: Pair<Option<GroupId>>,
    /// The problem type's name.
    pub problem_type: Pair<Option<String>>,
    /// The count of candidates.
    pub candidates: Pair<u128>,
    /// The count of final sizes.
    pub sizes: Pair<u128>,
    /// The work, as [`Group::flop`] gives it.
    pub flop: Pair<f64>,
    /// Parameters, problem type keys, final arguments, custom kernels and `steps`.
    pub settings: Vec<ValuesChange>,
    /// Alternatives of `Groups`, as text.
    pub alternatives: Delta<String>,
    /// The final sizes. `None` if they differ but are too many to compare.
    pub changed_sizes: Option<Delta<Size>>,
}

impl Diff {
    /// Compares two configs. Groups are paired by problem type, and what is left, by position.
    pub fn between(old: &Config, new: &Config) -> Self {
        let both = Pair { old, new };
        let mut groups = Vec::new();
        for pair in pair_up(old.groups(), new.groups()) {
            let change = GroupChange::of(pair);
            if change.differs() {
                groups.push(change);
            }
        }
        Self {
            dialect: both.map(Config::dialect),
            edition: both.map(Config::edition),
            candidates: both.map(Config::candidate_count),
            globals: changes(&both.map(globals)),
            groups,
        }
    }

    /// Whether the two configs mean the same.
    pub fn is_empty(&self) -> bool {
        !self.dialect.differs()
            && !self.edition.differs()
            && self.globals.is_empty()
            && self.groups.is_empty()
    }
}

impl<T> Pair<T> {
    /// Whether the sides differ.
    pub fn differs(&self) -> bool
    where
        T: PartialEq,
    {
        self.old != self.new
    }

    fn map<U>(self, change: impl Fn(T) -> U) -> Pair<U> {
        Pair { old: change(self.old), new: change(self.new) }
    }
}

impl ValuesChange {
    /// The values that came and went.
    pub fn delta(&self) -> Delta<Value> {
        Delta::by(&self.old, &self.new, Value::python_identity)
    }
}

impl<T> Delta<T> {
    /// Whether nothing came or went.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    fn none() -> Self {
        Self { removed: Vec::new(), added: Vec::new() }
    }

    /// Items that have the same `key` are the same.
    fn by<K: Hash + Eq>(old: &[T], new: &[T], key: fn(&T) -> K) -> Self
    where
        T: Clone,
    {
        Self { removed: surplus(old, new, key), added: surplus(new, old, key) }
    }
}

/// What `side` has more often than `other`. Of equal items, those are the first.
fn surplus<T: Clone, K: Hash + Eq>(side: &[T], other: &[T], key: fn(&T) -> K) -> Vec<T> {
    let mut unmatched: HashMap<K, usize> = HashMap::new();
    for item in other {
        *unmatched.entry(key(item)).or_default() += 1;
    }
    let mut surplus = Vec::new();
    for item in side.iter().rev() {
        match unmatched.get_mut(&key(item)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => surplus.push(item.clone()),
        }
    }
    surplus.reverse();
    surplus
}

impl GroupChange {
    fn of(groups: Pair<Option<&Group>>) -> Self {
        let mut change = Self {
            position: groups.map(|group| group.map(Group::id)),
            problem_type: groups.map(|group| Some(group?.problem_type().name().to_owned())),
            candidates: groups.map(|group| group.map_or(0, |group| group.candidates().len())),
            sizes: groups.map(|group| group.map_or(0, |group| group.sizes().len())),
            flop: groups.map(|group| group.map_or(0.0, Group::flop)),
            settings: Vec::new(),
            alternatives: Delta::none(),
            changed_sizes: Some(Delta::none()),
        };
        if let Pair { old: Some(old), new: Some(new) } = groups {
            change.settings = settings_changes(Pair { old, new });
            change.alternatives = Delta::by(&alternatives(old), &alternatives(new), String::clone);
            change.changed_sizes = size_delta(old.sizes(), new.sizes());
        }
        change
    }

    fn differs(&self) -> bool {
        self.problem_type.differs()
            || self.candidates.differs()
            || !self.settings.is_empty()
            || !self.alternatives.is_empty()
            || !self.changed_sizes.as_ref().is_some_and(Delta::is_empty)
    }
}

/// Pairs first what is unchanged, so that inserting a group does not shift all that follow.
fn pair_up<'a>(old: &'a [Group], new: &'a [Group]) -> Vec<Pair<Option<&'a Group>>> {
    let mut unpaired: Vec<&Group> = old.iter().collect();
    let mut pairs: Vec<_> = new.iter().map(|group| Pair { old: None, new: Some(group) }).collect();
    for belong_together in [is_unchanged, has_same_type, has_same_position] {
        for pair in &mut pairs {
            let Pair { old: None, new: Some(group) } = *pair else { continue };
            if let Some(at) = unpaired.iter().position(|earlier| belong_together(earlier, group)) {
                pair.old = Some(unpaired.remove(at));
            }
        }
    }
    for group in unpaired {
        pairs.push(Pair { old: Some(group), new: None });
    }
    pairs
}

fn is_unchanged(old: &Group, new: &Group) -> bool {
    // The cheap tests spare most pairs the full comparison.
    has_same_type(old, new)
        && old.candidates().len() == new.candidates().len()
        && old.sizes().len() == new.sizes().len()
        && !GroupChange::of(Pair { old: Some(old), new: Some(new) }).differs()
}

fn has_same_type(old: &Group, new: &Group) -> bool {
    old.problem_type().name() == new.problem_type().name()
}

fn has_same_position(old: &Group, new: &Group) -> bool {
    old.id() == new.id()
}

fn globals(config: &Config) -> Values {
    config.globals().map(|(name, value)| (name.to_owned(), vec![value.clone()])).collect()
}

fn settings_changes(groups: Pair<&Group>) -> Vec<ValuesChange> {
    let mut written = IndexSet::new();
    for group in [groups.old, groups.new] {
        for axis in listed(group).chain(group.candidates().constants()) {
            written.insert(axis.parameter().name());
        }
    }
    changes(&groups.map(|group| settings(group, &written)))
}

/// The values of these parameters, and all else that a group sets.
fn settings(group: &Group, parameters: &IndexSet<&str>) -> Values {
    let mut settings = Values::new();
    for &name in parameters {
        settings.insert(name.to_owned(), values_of(group, name));
    }
    let problem = group.problem_type();
    for (key, value) in &problem.settings {
        // A key that is off is the same as one that the other side's version lacks.
        if value.is_truthy() {
            settings.insert(key.clone(), vec![value.clone()]);
        }
    }
    let arguments = group.final_args().cloned().unwrap_or_default();
    let others = [
        ("DestDataType", texts([problem.dest_type()])),
        ("ComputeDataType", texts([problem.compute_type()])),
        ("BiasTypeArgs", texts(arguments.bias_types)),
        ("ActivationArgs", texts(arguments.activations)),
        ("FactorDimArgs", arguments.factor_dims),
        ("ICacheFlush", arguments.icache_flush.into_iter().map(Value::from).collect()),
        ("CustomKernels", texts(group.custom_kernels())),
        ("steps", texts(benchmarks_and_joins(group))),
    ];
    for (name, values) in others {
        settings.insert(name.to_owned(), values);
    }
    settings
}

/// The axes of the fork and of the benchmark steps.
fn listed(group: &Group) -> impl Iterator<Item = &Axis> {
    group.candidates().axes().iter().chain(group.steps().flat_map(|step| step.tries()))
}

fn values_of(group: &Group, name: &str) -> Vec<Value> {
    let mut values = Vec::new();
    for axis in listed(group) {
        if axis.parameter().name() == name {
            values.extend(axis.values().iter().map(|value| value.value().clone()));
        }
    }
    if values.is_empty() {
        values.extend(group.candidates().base_value(name).cloned());
    }
    values
}

fn benchmarks_and_joins(group: &Group) -> Vec<String> {
    let mut stages = Vec::new();
    for stage in group.stages() {
        match stage {
            Stage::Step(step) if !step.tries().is_empty() => {
                stages.push(format!("{} at {} sizes", step.name(), step.sizes().len()));
            }
            Stage::Join { names, .. } => stages.push(format!("join on {}", names.join(" and "))),
            _ => {}
        }
    }
    stages
}

fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<Value> {
    items.into_iter().map(|item| Value::Str(item.to_string())).collect()
}

fn changes(sides: &Pair<Values>) -> Vec<ValuesChange> {
    let names: IndexSet<&String> = sides.old.keys().chain(sides.new.keys()).collect();
    let mut changes = Vec::new();
    for name in names {
        let change = ValuesChange {
            name: name.clone(),
            old: sides.old.get(name).cloned().unwrap_or_default(),
            new: sides.new.get(name).cloned().unwrap_or_default(),
        };
        if !change.delta().is_empty() {
            changes.push(change);
        }
    }
    changes
}

fn alternatives(group: &Group) -> Vec<String> {
    let joint_axes = group.candidates().joint_axes();
    joint_axes.iter().flat_map(|joint| joint.alternatives()).map(canonical_text).collect()
}

/// A form that ignores the order of an alternative's names, and the spelling of its values.
fn canonical_text(alternative: &Alternative) -> String {
    let mut settings = Vec::new();
    for axis in alternative.axes() {
        let values = joined(axis.values().iter().map(|value| value.python_identity()), "|");
        settings.push(format!("{}={values}", axis.parameter()));
    }
    settings.sort();
    settings.join(" ")
}

fn size_delta(old: &SizeSpace, new: &SizeSpace) -> Option<Delta<Size>> {
    let old_entries = old.lists().map(|list| (&list.ranges, &list.exacts));
    let new_entries = new.lists().map(|list| (&list.ranges, &list.exacts));
    if old_entries.eq(new_entries) {
        return Some(Delta::none());
    }
    if old.len().max(new.len()) > MOST_SIZES_COMPARED {
        return None;
    }
    let old: Vec<Size> = old.iter().collect();
    let new: Vec<Size> = new.iter().collect();
    Some(Delta::by(&old, &new, Size::clone))
}
