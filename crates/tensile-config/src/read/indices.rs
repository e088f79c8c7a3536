//! Which indices each tensor has, and the keys that refer to them.
//!
//! An index of C is *free* if one of A and B has it, and a *batch* index if both do. The others
//! are *summed* over.

use yamldoc::{Map, Node, Value};

use super::Reader;
use crate::problem_type::{Indices, MOST_INDICES, Settings};
use crate::{Operation, rules};

/// The items of one tensor's `ZeroPad`. A pad of -1 is left to each size.
#[derive(Default)]
pub(super) struct ZeroPads {
    pub(super) starts: Vec<i128>,
    pub(super) ends: Vec<i128>,
}

/// A or B, beside the other.
struct Tensor<'i> {
    name: &'static str,
    own: &'i [usize],
    other: &'i [usize],
    /// C has the indices below this one.
    in_c: usize,
}

/// What is wrong with a contraction.
struct Fault {
    /// The key to blame.
    key: &'static str,
    message: String,
}

impl Reader<'_> {
    pub(super) fn indices(
        &mut self,
        keys: Map<'_>,
        operation: Operation,
        settings: &Settings,
    ) -> Option<Indices> {
        if operation == Operation::Gemm {
            return Some(gemm_indices(settings));
        }
        match contraction_indices(settings) {
            Ok(indices) => Some(indices),
            Err(Fault { key, message }) => {
                let help = "indices below `NumIndicesC` are free (in A or B) or batched (in both); \
                            the rest are summed, and in both";
                let at = keys.get(key).unwrap_or(keys.node());
                self.out.report(&rules::BAD_PROBLEM_TYPE, at, message).set_help(help);
                None
            }
        }
    }

    /// Checks `ZeroPad` and `SetConstStride`, and returns the pads of A and of B.
    pub(super) fn pads_and_strides(&mut self, keys: Map<'_>, indices: &Indices) -> [ZeroPads; 2] {
        let a = Tensor { name: "A", own: &indices.a, other: &indices.b, in_c: indices.in_c };
        let b = Tensor { name: "B", own: &indices.b, other: &indices.a, in_c: indices.in_c };
        self.check_constant_strides(keys, &a);
        self.check_constant_strides(keys, &b);
        [self.zero_pads(keys, &a), self.zero_pads(keys, &b)]
    }

    fn check_constant_strides(&mut self, keys: Map<'_>, tensor: &Tensor<'_>) {
        let key = format!("SetConstStride{}", tensor.name);
        let Some(list) = keys.get(&key) else { return };
        for item in list.items() {
            if let &[index, _stride, ..] = numbers(item).as_slice()
                && holds(tensor.own, index)
            {
                continue;
            }
            let help = format!("write `[index, stride]`, with one of the indices {:?}", tensor.own);
            self.report_bad_item(&key, item, &help);
        }
    }

    fn zero_pads(&mut self, keys: Map<'_>, tensor: &Tensor<'_>) -> ZeroPads {
        let mut pads = ZeroPads::default();
        if !self.upstream.has_zero_pads {
            return pads;
        }
        let key = format!("ZeroPad{}", tensor.name);
        let Some(list) = keys.get(&key) else { return pads };
        let mut padded = Vec::new();
        for item in list.items() {
            if let &[free, summed, start, end, ..] = numbers(item).as_slice()
                && tensor.has_free(free)
                && tensor.has_summed(summed)
                && !padded.contains(&free)
                && !padded.contains(&summed)
            {
                padded.extend([free, summed]);
                pads.starts.push(start);
                pads.ends.push(end);
            } else {
                let help = "write `[free index, summed index, start, end]`, using each index once";
                self.report_bad_item(&key, item, help);
            }
        }
        pads
    }

    fn report_bad_item(&mut self, key: &str, item: Node<'_>, help: &str) {
        let message = format!("`{item}` in `{key}` does not fit the tensor's indices");
        self.out.report(&rules::BAD_PROBLEM_TYPE, item, message).set_help(help);
    }
}

impl Tensor<'_> {
    fn has_free(&self, index: i128) -> bool {
        index < self.in_c as i128 && holds(self.own, index) && !holds(self.other, index)
    }

    fn has_summed(&self, index: i128) -> bool {
        index >= self.in_c as i128 && holds(self.own, index)
    }
}

fn holds(indices: &[usize], index: i128) -> bool {
    usize::try_from(index).is_ok_and(|index| indices.contains(&index))
}

/// The numbers of a list that holds nothing else. Anything else has none.
fn numbers(item: Node<'_>) -> Vec<i128> {
    let numbers: Option<Vec<i128>> = item.items().map(Node::as_int).collect();
    numbers.unwrap_or_default()
}

fn is_on(settings: &Settings, key: &str) -> bool {
    settings.get(key).is_some_and(Value::is_truthy)
}

/// For a GEMM upstream works the indices out, and ignores any that are written.
fn gemm_indices(settings: &Settings) -> Indices {
    const M: usize = 0;
    const N: usize = 1;
    const BATCH: usize = 2;
    let is_batched = is_on(settings, "Batched");
    let k = if is_batched { 3 } else { 2 };
    let mut a = if is_on(settings, "TransposeA") { vec![k, M] } else { vec![M, k] };
    let mut b = if is_on(settings, "TransposeB") { vec![N, k] } else { vec![k, N] };
    if is_batched {
        a.push(BATCH);
        b.push(BATCH);
    }
    Indices { a, b, in_c: k }
}

fn contraction_indices(settings: &Settings) -> Result<Indices, Fault> {
    let indices = Indices {
        a: index_setting(settings, "IndexAssignmentsA", index_numbers)?,
        b: index_setting(settings, "IndexAssignmentsB", index_numbers)?,
        in_c: index_setting(settings, "NumIndicesC", index_number)?,
    };
    check_own_indices("IndexAssignmentsA", &indices.a, &indices)?;
    check_own_indices("IndexAssignmentsB", &indices.b, &indices)?;
    check_indices_of_c(&indices)?;
    check_side_of_tile("IndexAssignmentsA", &indices.a, &indices, settings)?;
    check_side_of_tile("IndexAssignmentsB", &indices.b, &indices, settings)?;
    Ok(indices)
}

fn index_setting<T>(
    settings: &Settings,
    key: &'static str,
    read: fn(&Value) -> Option<T>,
) -> Result<T, Fault> {
    if let Some(read) = settings.get(key).and_then(read) {
        return Ok(read);
    }
    let last = MOST_INDICES - 1;
    Err(Fault { key, message: format!("`{key}` must be made of index numbers from 0 to {last}") })
}

fn index_number(value: &Value) -> Option<usize> {
    let index = usize::try_from(value.as_int()?).ok()?;
    if index < MOST_INDICES { Some(index) } else { None }
}

fn index_numbers(value: &Value) -> Option<Vec<usize>> {
    value.as_list()?.iter().map(index_number).collect()
}

fn check_own_indices(key: &'static str, tensor: &[usize], all: &Indices) -> Result<(), Fault> {
    for (position, index) in tensor.iter().enumerate() {
        if tensor[..position].contains(index) {
            return Err(Fault { key, message: format!("index {index} stands twice in `{key}`") });
        }
    }
    for summed in all.in_c..all.count() {
        if !tensor.contains(&summed) {
            let message = format!("the summed index {summed} is missing from `{key}`");
            return Err(Fault { key, message });
        }
    }
    Ok(())
}

fn check_indices_of_c(all: &Indices) -> Result<(), Fault> {
    let key = "NumIndicesC";
    for index in 0..all.in_c {
        if !all.a.contains(&index) && !all.b.contains(&index) {
            let message = format!("index {index} of C is in neither A nor B");
            return Err(Fault { key, message });
        }
    }
    if all.count() <= all.in_c {
        let message = "no index is summed over: all are below `NumIndicesC`".to_owned();
        return Err(Fault { key, message });
    }
    Ok(())
}

/// Each tensor gives the tile one side, along a free index or, if allowed, a batch index.
fn check_side_of_tile(
    key: &'static str,
    tensor: &[usize],
    all: &Indices,
    settings: &Settings,
) -> Result<(), Fault> {
    let batch_will_do = is_on(settings, "AllowNoFreeDims");
    for index in tensor {
        let is_in_both = all.a.contains(index) && all.b.contains(index);
        if *index < all.in_c && (batch_will_do || !is_in_both) {
            return Ok(());
        }
    }
    let message = if batch_will_do {
        format!("`{key}` has no free index and no batch index")
    } else {
        format!("`{key}` has no free index, and `AllowNoFreeDims` is off")
    };
    Err(Fault { key, message })
}
