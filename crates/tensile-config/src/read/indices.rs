//! Which indices each tensor has, and the keys that refer to them.

use indexmap::IndexMap;
use yamldoc::{Map, Node, Value};

use super::Reader;
use crate::problem_type::{Indices, MOST_INDICES};
use crate::{Operation, rules};

const TENSORS: [&str; 2] = ["A", "B"];

type Settings = IndexMap<&'static str, Value>;

impl Reader<'_> {
    pub(super) fn indices(
        &mut self,
        keys: Map<'_>,
        operation: Operation,
        settings: &Settings,
    ) -> Option<Indices> {
        let flag = |key| settings.get(key).is_some_and(Value::is_truthy);
        if operation == Operation::Gemm {
            let summed = if flag("Batched") { 3 } else { 2 };
            let tensor = |free: usize, is_summed_first: bool| {
                let matrix = if is_summed_first { [summed, free] } else { [free, summed] };
                matrix.into_iter().chain(flag("Batched").then_some(2)).collect()
            };
            return Some(Indices {
                a: tensor(0, flag("TransposeA")),
                b: tensor(1, !flag("TransposeB")),
                in_c: summed,
            });
        }
        let index = |value: &Value| {
            usize::try_from(value.as_int()?).ok().filter(|&index| index < MOST_INDICES)
        };
        let list =
            |key| settings.get(key)?.as_list()?.iter().map(index).collect::<Option<Vec<_>>>();
        let read = || {
            let malformed = |key| {
                (
                    key,
                    format!("`{key}` must be made of index numbers from 0 to {}", MOST_INDICES - 1),
                )
            };
            let indices = Indices {
                a: list("IndexAssignmentsA").ok_or_else(|| malformed("IndexAssignmentsA"))?,
                b: list("IndexAssignmentsB").ok_or_else(|| malformed("IndexAssignmentsB"))?,
                in_c: settings
                    .get("NumIndicesC")
                    .and_then(index)
                    .ok_or_else(|| malformed("NumIndicesC"))?,
            };
            contraction_fault(&indices, flag("AllowNoFreeDims")).map_or(Ok(indices), Err)
        };
        read().inspect_err(|(key, message)| {
            self.out.report(&rules::BAD_PROBLEM_TYPE, keys.get(key).unwrap_or(keys.node()), message).set_help(
                "indices below `NumIndicesC` are free (in A or B) or batched (in both); the rest are summed, and in both",
            );
        })
        .ok()
    }

    /// Checks `ZeroPad` and `SetConstStride`, and returns the pads.
    pub(super) fn pads_and_strides(
        &mut self,
        keys: Map<'_>,
        indices: &Indices,
    ) -> [Vec<[i128; 2]>; 2] {
        [0, 1].map(|side| {
            let (own, other) =
                if side == 0 { (&indices.a, &indices.b) } else { (&indices.b, &indices.a) };
            let has =
                |list: &[usize], index: i128| list.iter().any(|&known| known as i128 == index);
            let key = format!("SetConstStride{}", TENSORS[side]);
            for item in keys.get(&key).into_iter().flat_map(Node::items) {
                if !matches!(numbers(item).as_deref(), Some(&[index, _, ..]) if has(own, index)) {
                    self.bad_item(
                        &key,
                        item,
                        format!("write `[index, stride]`, with one of the indices {own:?}"),
                    );
                }
            }

            let key = format!("ZeroPad{}", TENSORS[side]);
            let (mut pads, mut used) = (Vec::new(), Vec::new());
            for item in keys.get(&key).filter(|_| !self.is_lite()).into_iter().flat_map(Node::items)
            {
                let is_free = |index: i128| {
                    index < indices.in_c as i128 && has(own, index) && !has(other, index)
                };
                let is_summed = |index: i128| index >= indices.in_c as i128 && has(own, index);
                match numbers(item).as_deref() {
                    Some(&[free, sum, start, end, ..])
                        if is_free(free)
                            && is_summed(sum)
                            && !used.contains(&free)
                            && !used.contains(&sum) =>
                    {
                        used.extend([free, sum]);
                        pads.push([start, end]);
                    }
                    _ => self.bad_item(
                        &key,
                        item,
                        "write `[free index, summed index, start, end]`, using each index once"
                            .to_owned(),
                    ),
                }
            }
            pads
        })
    }

    fn bad_item(&mut self, key: &str, item: Node<'_>, help: String) {
        self.out
            .report(
                &rules::BAD_PROBLEM_TYPE,
                item,
                format!("`{item}` in `{key}` does not fit the tensor's indices"),
            )
            .set_help(help);
    }
}

fn numbers(item: Node<'_>) -> Option<Vec<i128>> {
    item.as_list()?.iter().map(Node::as_int).collect()
}

/// The first thing wrong with a contraction, and the key to blame.
fn contraction_fault(indices: &Indices, allows_no_free: bool) -> Option<(&'static str, String)> {
    let tensors = [("IndexAssignmentsA", &indices.a), ("IndexAssignmentsB", &indices.b)];
    let holders =
        |index: usize| tensors.iter().filter(|(_, tensor)| tensor.contains(&index)).count();
    for (key, tensor) in tensors {
        if let Some((_, index)) =
            tensor.iter().enumerate().find(|&(at, index)| tensor[..at].contains(index))
        {
            return Some((key, format!("index {index} stands twice in `{key}`")));
        }
        if let Some(index) = (indices.in_c..indices.count()).find(|index| !tensor.contains(index)) {
            return Some((key, format!("the summed index {index} is missing from `{key}`")));
        }
    }
    if let Some(index) = (0..indices.in_c).find(|&index| holders(index) == 0) {
        return Some(("NumIndicesC", format!("index {index} of C is in neither A nor B")));
    }
    if indices.count() <= indices.in_c {
        return Some((
            "NumIndicesC",
            "no index is summed over: all are below `NumIndicesC`".to_owned(),
        ));
    }
    let gives_a_side =
        |&index: &usize| index < indices.in_c && (allows_no_free || holders(index) == 1);
    let (key, _) = tensors.into_iter().find(|(_, tensor)| !tensor.iter().any(gives_a_side))?;
    Some((
        key,
        format!(
            "`{key}` has no free index{}",
            if allows_no_free { " and no batch index" } else { ", and `AllowNoFreeDims` is off" }
        ),
    ))
}
