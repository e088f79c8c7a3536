//! What an edit does to a config, whatever it does to the text.
//!
//! Values are compared as upstream compares them, a default counts as if it were written, and the
//! order of a list does not count.

use std::collections::HashMap;
use std::hash::Hash;

use diagnostics::words::joined;
use indexmap::IndexSet;
use serde::Serialize;
use yamldoc::Value;

use crate::{Axis, Config, Dialect, Edition, Group, GroupId, Size, SizeSpace};

/// Sizes are compared one by one up to this many on a side.
const MOST_SIZES_COMPARED: u128 = 1_000_000;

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
        let globals = both.map(|config| {
            config.globals().map(|(name, value)| (name.to_owned(), vec![value.clone()])).collect()
        });
        Self {
            dialect: both.map(Config::dialect),
            edition: both.map(Config::edition),
            candidates: both.map(Config::candidate_count),
            globals: changes(globals),
            groups: pair_up(old.groups(), new.groups())
                .into_iter()
                .map(GroupChange::of)
                .filter(GroupChange::differs)
                .collect(),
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
        Delta::by(self.old.clone(), self.new.clone(), Value::python_identity)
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

    fn by<K: Hash + Eq>(mut removed: Vec<T>, mut added: Vec<T>, key: impl Fn(&T) -> K) -> Self {
        let mut surplus: HashMap<K, isize> = HashMap::new();
        removed.iter().for_each(|item| *surplus.entry(key(item)).or_default() -= 1);
        added.iter().for_each(|item| *surplus.entry(key(item)).or_default() += 1);
        for (side, sign) in [(&mut removed, -1), (&mut added, 1)] {
            side.retain(|item| {
                surplus
                    .get_mut(&key(item))
                    .filter(|count| count.signum() == sign)
                    .map(|count| *count -= sign)
                    .is_some()
            });
        }
        Self { removed, added }
    }
}

impl GroupChange {
    fn of(groups: Pair<Option<&Group>>) -> Self {
        let both = groups.old.zip(groups.new).map(|(old, new)| Pair { old, new });
        let alternatives = both.map(|both| both.map(alternatives));
        Self {
            position: groups.map(|group| group.map(Group::id)),
            problem_type: groups
                .map(|group| group.map(|group| group.problem_type().name().to_owned())),
            candidates: groups.map(|group| group.map_or(0, |group| group.candidates().len())),
            sizes: groups.map(|group| group.map_or(0, |group| group.sizes().len())),
            flop: groups.map(|group| group.map_or(0.0, Group::flop)),
            settings: both.map(settings_changes).unwrap_or_default(),
            alternatives: alternatives
                .map_or_else(Delta::none, |Pair { old, new }| Delta::by(old, new, String::clone)),
            changed_sizes: both
                .map_or(Some(Delta::none()), |both| size_delta(both.old.sizes(), both.new.sizes())),
        }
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
    let same_type = |a: &Group, b: &Group| a.problem_type().name() == b.problem_type().name();
    let counts = |group: &Group| (group.candidates().len(), group.sizes().len());
    type Test<'t> = &'t dyn Fn(&Group, &Group) -> bool;
    let tests: [Test<'_>; 3] = [
        &|a, b| {
            same_type(a, b)
                && counts(a) == counts(b)
                && !GroupChange::of(Pair { old: Some(a), new: Some(b) }).differs()
        },
        &same_type,
        &|a, b| (a.problem(), a.index()) == (b.problem(), b.index()),
    ];
    let mut unpaired: Vec<&Group> = old.iter().collect();
    let mut pairs: Vec<_> = new.iter().map(|group| Pair { old: None, new: Some(group) }).collect();
    for belongs in tests {
        for (pair, group) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.old.is_none()) {
            pair.old = unpaired
                .iter()
                .position(|earlier| belongs(earlier, group))
                .map(|at| unpaired.remove(at));
        }
    }
    pairs.extend(unpaired.into_iter().map(|group| Pair { old: Some(group), new: None }));
    pairs
}

fn settings_changes(groups: Pair<&Group>) -> Vec<ValuesChange> {
    let written = [groups.old, groups.new]
        .into_iter()
        .flat_map(|group| listed(group).chain(group.candidates().constants()));
    let names: IndexSet<&str> = written.map(|axis| axis.parameter().name()).collect();
    changes(groups.map(|group| {
        let parameters = names.iter().map(|&name| (name.to_owned(), values_of(group, name)));
        parameters.chain(other_settings(group)).collect()
    }))
}

/// The axes of the fork and of the benchmark steps.
fn listed(group: &Group) -> impl Iterator<Item = &Axis> {
    group.candidates().axes().iter().chain(group.steps().flat_map(|step| step.tries()))
}

fn values_of(group: &Group, name: &str) -> Vec<Value> {
    let axes = listed(group).filter(|axis| axis.parameter().name() == name);
    let values: Vec<Value> =
        axes.flat_map(Axis::values).map(|value| value.value().clone()).collect();
    if values.is_empty() {
        group.candidates().base_value(name).cloned().into_iter().collect()
    } else {
        values
    }
}

fn other_settings(group: &Group) -> Vec<(String, Vec<Value>)> {
    fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<Value> {
        items.into_iter().map(|item| item.to_string().into()).collect()
    }
    let (problem, arguments) =
        (group.problem_type(), group.final_args().cloned().unwrap_or_default());
    let plan = group.stages().iter().filter_map(|stage| match stage {
        crate::Stage::Step(step) if !step.tries().is_empty() => {
            Some(format!("{} at {} sizes", step.name(), step.sizes().len()))
        }
        crate::Stage::Join { names, .. } => Some(format!("join on {}", names.join(" and "))),
        _ => None,
    });
    let named = [
        ("DestDataType", texts([problem.dest_type()])),
        ("ComputeDataType", texts([problem.compute_type()])),
        ("BiasTypeArgs", texts(arguments.bias_types)),
        ("ActivationArgs", texts(arguments.activations)),
        ("FactorDimArgs", arguments.factor_dims),
        ("ICacheFlush", arguments.icache_flush.into_iter().map(Value::from).collect()),
        ("CustomKernels", texts(group.custom_kernels())),
        ("steps", texts(plan)),
    ];
    let keys = problem
        .settings
        .iter()
        .filter(|(_, value)| value.is_truthy())
        .map(|(&key, value)| (key, vec![value.clone()]));
    keys.chain(named).map(|(name, values)| (name.to_owned(), values)).collect()
}

fn changes(sides: Pair<indexmap::IndexMap<String, Vec<Value>>>) -> Vec<ValuesChange> {
    let names: IndexSet<&String> = sides.old.keys().chain(sides.new.keys()).collect();
    let change = |name: &String| {
        let [old, new] =
            [&sides.old, &sides.new].map(|side| side.get(name).cloned().unwrap_or_default());
        ValuesChange { name: name.clone(), old, new }
    };
    names.into_iter().map(change).filter(|change| !change.delta().is_empty()).collect()
}

/// Each alternative in a form that ignores the order of its names and the spelling of its values.
fn alternatives(group: &Group) -> Vec<String> {
    let all = group.candidates().joint_axes().iter().flat_map(|joint| joint.alternatives());
    all.map(|alternative| {
        let values =
            |axis: &Axis| joined(axis.values().iter().map(|value| value.python_identity()), "|");
        let mut settings: Vec<_> = alternative
            .axes()
            .iter()
            .map(|axis| format!("{}={}", axis.parameter(), values(axis)))
            .collect();
        settings.sort();
        settings.join(" ")
    })
    .collect()
}

fn size_delta(old: &SizeSpace, new: &SizeSpace) -> Option<Delta<Size>> {
    if old
        .lists()
        .map(|list| (&list.ranges, &list.exacts))
        .eq(new.lists().map(|list| (&list.ranges, &list.exacts)))
    {
        return Some(Delta::none());
    }
    (old.len().max(new.len()) <= MOST_SIZES_COMPARED)
        .then(|| Delta::by(old.iter().collect(), new.iter().collect(), Size::clone))
}
