//! A kernel, as a mapping of parameters and of what upstream derived from them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};
use yamldoc::{Map, Node, Value};

/// Without a stagger, these have no effect.
pub(crate) const STAGGER_DETAILS: [&str; 3] =
    ["StaggerUMapping", "StaggerUStride", "_staggerStrideShift"];

/// What tells two solutions apart without making them different kernels.
pub(crate) const LABELS: [&str; 3] = ["SolutionIndex", "SolutionNameMin", "SolutionUID"];

/// The telling part of a solution's name, which starts with its problem type.
pub fn from_macro_tile(name: &str) -> &str {
    name.find("_MT").map_or(name, |start| &name[start + 1..])
}

/// One kernel: its own keys, over those of its file's `DefaultSolution`.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    own: Vec<Entry>,
    pub(crate) defaults: Option<Arc<Solution>>,
    pub(crate) place: Range<usize>,
    /// Where the value of its own `SolutionIndex` stands.
    pub(crate) index_place: Option<Range<usize>>,
    /// Likewise for `WorkGroupMappingXCC`.
    pub(crate) xcc_place: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
struct Entry {
    key: Arc<str>,
    value: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    value: Value,
    /// Equal for values that Python holds equal.
    hash: u64,
}

/// A file's solutions have the same keys and few distinct values, so each is kept once.
#[derive(Default)]
pub(crate) struct Pool<'a> {
    /// The keys of the last solution. The next mostly has the same, in the same order.
    keys: Vec<Arc<str>>,
    /// By how they are written.
    values: HashMap<&'a str, Arc<Shared>>,
}

impl<'a> Pool<'a> {
    /// `text` is that of the whole file.
    pub(crate) fn solution(&mut self, keys: Map<'_>, text: &'a str) -> Solution {
        let mut solution = Solution { place: keys.node().site().range(), ..Solution::default() };
        solution.own.reserve_exact(keys.len());
        for (position, entry) in keys.iter().enumerate() {
            match entry.name() {
                "SolutionIndex" => solution.index_place = Some(entry.value().site().range()),
                "WorkGroupMappingXCC" => solution.xcc_place = Some(entry.value().site().range()),
                _ => {}
            }
            let key = self.key(position, entry.name());
            solution.own.push(Entry { key, value: self.value(entry.value(), text) });
        }
        solution
    }

    fn key(&mut self, position: usize, name: &str) -> Arc<str> {
        match self.keys.get_mut(position) {
            Some(known) if **known == *name => {}
            Some(other) => *other = name.into(),
            None => self.keys.push(name.into()),
        }
        Arc::clone(&self.keys[position])
    }

    fn value(&mut self, node: Node<'_>, text: &'a str) -> Arc<Shared> {
        let shared = self.values.entry(&text[node.span().range()]).or_insert_with(|| {
            let value = node.to_value();
            Arc::new(Shared { hash: xxh3_64(value.python_identity().as_bytes()), value })
        });
        Arc::clone(shared)
    }
}

impl Solution {
    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.own_value(key).or_else(|| self.defaults.as_ref()?.own_value(key))
    }

    pub(crate) fn own_value(&self, key: &str) -> Option<&Value> {
        let entry = self.own.iter().find(|entry| *entry.key == *key)?;
        Some(&entry.value.value)
    }

    /// Every key with its value: its own, and then the defaults that it leaves.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries().map(|entry| (&*entry.key, &entry.value.value))
    }

    pub(crate) fn own_entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.own.iter().map(|entry| (&*entry.key, &entry.value.value))
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let defaults = self.defaults.iter().flat_map(|defaults| &defaults.own);
        self.own.iter().chain(defaults.filter(|entry| self.own_value(&entry.key).is_none()))
    }

    /// `SolutionNameMin`. Several solutions of a file may have the same.
    pub fn name(&self) -> Option<&str> {
        self.get("SolutionNameMin")?.as_str()
    }

    /// The name of its hand-written kernel, if it has one.
    pub fn custom_kernel(&self) -> Option<&str> {
        let newer = self.get("CustomKernel").and_then(|kernel| kernel.get("name"));
        let names = self.get("CustomKernelName").into_iter().chain(newer);
        names.filter_map(Value::as_str).find(|name| !name.is_empty())
    }

    /// The elements of one work-group, along M and N.
    pub fn macro_tile(&self) -> Option<[i128; 2]> {
        Some([self.get("MacroTile0")?.python_int()?, self.get("MacroTile1")?.python_int()?])
    }

    /// `MatrixInstruction` as a config writes it. Upstream keeps the nine numbers in three keys.
    pub fn matrix_instruction(&self) -> Option<Value> {
        let is_off = self.get("EnableMatrixInstruction").is_some_and(|switch| !switch.is_truthy());
        if is_off || !self.get("MatrixInstruction")?.is_truthy() {
            return None;
        }
        let mut numbers = Vec::new();
        for (key, most) in [("MIBlock", 5), ("MIWaveTile", 2), ("MIWaveGroup", 2)] {
            let list = self.get(key)?.as_list().filter(|list| !list.is_empty())?;
            numbers.extend(list.iter().take(most).cloned());
        }
        Some(Value::List(numbers))
    }

    pub(crate) fn has_idle_stagger(&self) -> bool {
        self.get("StaggerU").and_then(Value::python_int) == Some(0)
    }

    /// Equal for solutions that a merge takes for the same.
    pub(crate) fn fingerprint(&self) -> u128 {
        let is_idle = self.has_idle_stagger();
        let mut sum: u128 = 0;
        for Entry { key, value } in self.entries() {
            let is_label = LABELS.contains(&&**key);
            let is_unused = is_idle && STAGGER_DETAILS.contains(&&**key);
            if !is_label && !is_unused {
                sum = sum.wrapping_add(xxh3_128_with_seed(key.as_bytes(), value.hash));
            }
        }
        sum
    }
}
