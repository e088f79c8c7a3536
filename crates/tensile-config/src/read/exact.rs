//! An `Exact` entry: one size, as a list or as a mapping.

use gfxspec_words::one_of;
use yamldoc::{Map, Node};

use super::Reader;
use super::problem_type::Problem;
use crate::upstream::{PAD_KEYS, STRIDE_KEYS};
use crate::{ProblemType, Size, rules};

/// What upstream writes for a stride or a pad that is to come from elsewhere.
const UNSET: i64 = -1;

impl Reader<'_> {
    pub(super) fn exact(&mut self, node: Node<'_>, problem: &Problem) -> Option<Size> {
        let Some(fields) = node.as_map() else {
            return self.exact_list(node, &problem.problem_type);
        };
        self.check_exact_keys(fields);
        if self.upstream.has_zero_pads {
            self.check_pads(fields, "padStartA", &problem.pads_a.starts);
            self.check_pads(fields, "padEndA", &problem.pads_a.ends);
            self.check_pads(fields, "padStartB", &problem.pads_b.starts);
            self.check_pads(fields, "padEndB", &problem.pads_b.ends);
        }
        self.exact_mapping(fields, &problem.problem_type)
    }

    /// A list has all the leading dimensions, or none.
    fn exact_list(&mut self, node: Node<'_>, problem: &ProblemType) -> Option<Size> {
        let index_count = problem.index_count();
        let contiguous = problem.contiguous_indices();
        let length = node.items().count();
        if !contiguous.is_empty() && length == index_count + contiguous.len() {
            let numbers = self.numbers(node, "Exact")?;
            return Some(Size::with_leading_dimensions(numbers, index_count, &contiguous));
        }
        let numbers = self.dimensions(node, "Exact", problem)?;
        if numbers.contains(&UNSET) {
            self.report_bad_size(node, "an `Exact` size cannot hold -1", "give every dimension");
            return None;
        }
        Some(Size::with_leading_dimensions(numbers, index_count, &contiguous))
    }

    /// A mapping may have any number of the leading dimensions, and strides that replace them.
    fn exact_mapping(&mut self, fields: Map<'_>, problem: &ProblemType) -> Option<Size> {
        let node = fields.require("sizes", "this `Exact`", fields.node(), self.out)?;
        let index_count = problem.index_count();
        let contiguous = problem.contiguous_indices();
        let numbers = if !contiguous.is_empty() && node.items().count() > index_count {
            self.numbers(node, "sizes")?
        } else {
            self.dimensions(node, "sizes", problem)?
        };
        let mut size = Size::with_leading_dimensions(numbers, index_count, &contiguous);
        if contiguous.is_empty() {
            return Some(size);
        }
        for (tensor, key) in STRIDE_KEYS.into_iter().enumerate() {
            if let Some(strides) = fields.get(key)
                && !strides.is_null()
            {
                let stride = self.second_stride(strides, key)?;
                // Upstream takes it as it is, even if it is less than the tensor needs.
                if stride != UNSET {
                    size.set_leading_dimension(tensor, stride);
                }
            }
        }
        Some(size)
    }

    fn second_stride(&mut self, strides: Node<'_>, key: &str) -> Option<i64> {
        let stride = self.numbers(strides, key)?.get(1).copied();
        if stride.is_none() {
            let message = format!("`{key}` lacks its second stride");
            self.report_bad_size(strides, &message, "write -1 for one that should be worked out");
        }
        stride
    }

    fn check_exact_keys(&mut self, fields: Map<'_>) {
        let mut known = vec!["sizes", "count"];
        known.extend(STRIDE_KEYS);
        if self.upstream.has_zero_pads {
            known.extend(PAD_KEYS);
        }
        for entry in fields.iter() {
            let name = entry.name();
            if !known.contains(&name) {
                let message = format!("an `Exact` mapping has no key `{name}`");
                self.out
                    .report(&rules::BAD_SIZE, entry, message)
                    .suggest(name, &known)
                    .or_help(format!("use {}", one_of(&known)));
            }
        }
    }

    /// `declared` are the pads of the problem type that `key` is for.
    fn check_pads(&mut self, fields: Map<'_>, key: &str, declared: &[i128]) {
        let written = fields.get(key);
        let given = match written {
            Some(list) => list.items().map(Node::as_int).collect(),
            None => Some(declared.to_vec()),
        };
        if given.is_some_and(|given| settles_pads(&given, declared)) {
            return;
        }
        let message =
            format!("`{key}` does not settle the problem type's pads, which are {declared:?}");
        let help = "give one pad for each: the same, or any but -1 where that is -1";
        self.report_bad_size(written.unwrap_or(fields.node()), &message, help);
    }
}

fn settles_pads(given: &[i128], declared: &[i128]) -> bool {
    let unset = i128::from(UNSET);
    if given.len() != declared.len() || given.contains(&unset) {
        return false;
    }
    given.iter().zip(declared).all(|(&pad, &fixed)| fixed == unset || fixed == pad)
}
