//! A problem type's element types, and whether a GEMM has them together.

use gfxspec_words::joined;
use yamldoc::{Map, Node};

use super::Reader;
use crate::problem_type::Types;
use crate::upstream::Upstream;
use crate::{DataType, rules};

#[derive(Clone, Copy)]
enum Operand {
    A,
    B,
}

impl Reader<'_> {
    /// `None` after an error.
    pub(super) fn types(&mut self, keys: Map<'_>) -> Option<Types> {
        let errors_before = self.out.error_count();
        let written = keys.require("DataType", "the problem type", keys.node(), self.out)?;
        let data = self.data_type(written)?;
        let multiplied_a = self.operand_type(keys, "MacDataTypeA", Operand::A, &data);
        let multiplied_b = self.operand_type(keys, "MacDataTypeB", Operand::B, &data);
        let stored_a = self.operand_type(keys, "DataTypeA", Operand::A, &multiplied_a);
        let stored_b = self.operand_type(keys, "DataTypeB", Operand::B, &multiplied_b);
        let dest = self.type_or(keys, "DestDataType", &data);
        let compute = self.compute_type(keys, &data, &dest);
        for only_checked in ["DataTypeAmaxD", "DataTypeMXSA", "DataTypeMXSB"] {
            self.type_or(keys, only_checked, &data);
        }
        // Upstream applies it to single precision alone.
        let math_op = self.type_or(keys, "F32XdlMathOp", &data);
        let reduced = if data.is("S") && !math_op.is("S") { Some(math_op) } else { None };
        if self.out.error_count() > errors_before {
            return None;
        }
        let stored = [stored_a, stored_b];
        let multiplied = [multiplied_a, multiplied_b];
        Some(Types { data, stored, multiplied, dest, compute, reduced })
    }

    /// A data type by number or spelling.
    pub(super) fn data_type(&mut self, node: Node<'_>) -> Option<DataType> {
        if let Some(element) = self.listed_type(node) {
            self.warn_of_changed_meaning(node, &element);
            return Some(element);
        }
        self.report_unknown_type(node);
        if !self.is_lenient {
            return None;
        }
        Some(DataType::unlisted(node.text().unwrap_or_default()))
    }

    /// The type under `key`: `default` if the key is absent, or one that this version ignores.
    pub(super) fn type_or(&mut self, keys: Map<'_>, key: &str, default: &DataType) -> DataType {
        if let Some(node) = keys.get(key)
            && self.table.problem_keys.has(key)
            && let Some(element) = self.data_type(node)
        {
            return element;
        }
        default.clone()
    }

    fn listed_type(&self, node: Node<'_>) -> Option<DataType> {
        if let Some(word) = node.as_str() {
            return self.table.spelt(word);
        }
        let number = node.to_value().python_int()?;
        self.table.numbered(number.try_into().ok()?)
    }

    fn report_unknown_type(&mut self, node: Node<'_>) {
        let table = self.table;
        let word = node.text().unwrap_or_default();
        let respelt = self.respelt_type(word);
        let meant = match &respelt {
            Some(element) => Some(element.letters()),
            None => common_spelling(word),
        };
        let message = format!("{} has no data type `{node}`", self.release);
        let found = self.report_unlisted(&rules::BAD_PROBLEM_TYPE, node, message);
        match meant {
            Some(meant) if table.spelt(meant).is_some() => found.respell(word, meant),
            _ => found.suggest(word, table.data_types.iter().flat_map(|row| &row.spellings)),
        };
        let letters = joined(table.data_types.iter().map(|row| &row.letters), ", ");
        found.or_help(format!("use one of {letters}"));
    }

    /// The type of A or B. Where each has its own, a mixed type such as `F8B8` gives each its half.
    fn operand_type(
        &mut self,
        keys: Map<'_>,
        key: &str,
        operand: Operand,
        default: &DataType,
    ) -> DataType {
        let whole = self.type_or(keys, key, default);
        if self.upstream.has_operand_types
            && let Some(letters) = half_of_mixed_type(whole.letters(), operand)
            && let Some(half) = self.table.spelt(&letters)
        {
            return half;
        }
        whole
    }

    fn compute_type(&mut self, keys: Map<'_>, data: &DataType, dest: &DataType) -> DataType {
        let compute = self.type_or(keys, "ComputeDataType", dest);
        // Configs from before `ComputeDataType` ask for a wider type by this switch alone.
        let accumulates = keys.get("HighPrecisionAccumulate").is_some_and(Node::is_truthy);
        if accumulates
            && compute == *data
            && let Some(widening) = self.upstream.widenings.iter().find(|one| data.is(one.from))
            && let Some(wider) = self.table.spelt(widening.to)
        {
            return wider;
        }
        compute
    }

    /// Reports types that no GEMM has.
    pub(super) fn check_combination(&mut self, keys: Map<'_>, types: &Types) {
        let Types { data, dest, compute, .. } = types;
        // A type that is newer than the table has had its warning.
        let are_listed = data.is_listed() && dest.is_listed() && compute.is_listed();
        if !are_listed || self.table.combinations.contains(&combination(types, self.upstream)) {
            return;
        }
        let message = format!(
            "{} has no GEMM with `DataType` {data}, `DestDataType` {dest} \
             and `ComputeDataType` {compute}",
            self.release
        );
        let help = self.combination_remedy(types);
        let at = keys.get("ComputeDataType").or(keys.get("DestDataType")).or(keys.get("DataType"));
        self.report_unlisted(&rules::BAD_PROBLEM_TYPE, at.unwrap_or(keys.node()), message)
            .set_help(help);
    }

    fn combination_remedy(&self, types: &Types) -> String {
        let prefix = format!("{} ", inputs(types, self.upstream));
        let mut possible = Vec::new();
        for known in &self.table.combinations {
            if let Some(dest_and_compute) = known.strip_prefix(&prefix) {
                possible.push(dest_and_compute.replace(' ', "/"));
            }
        }
        let data = &types.data;
        if possible.is_empty() {
            return format!("no GEMM takes {data} as its input");
        }
        format!("with {data}, the destination and compute types may be {}", possible.join(", "))
    }
}

/// The types as the table's `combinations` and `long_names` write them.
pub(super) fn combination(types: &Types, upstream: &Upstream) -> String {
    format!("{} {} {}", inputs(types, upstream), types.dest, types.compute)
}

fn inputs(types: &Types, upstream: &Upstream) -> String {
    if upstream.has_operand_types { joined(&types.multiplied, " ") } else { types.data.to_string() }
}

/// `F8B8N` is `F8N` for A, and `B8N` for B.
fn half_of_mixed_type(letters: &str, operand: Operand) -> Option<String> {
    let suffix = letters.strip_prefix("F8B8").or(letters.strip_prefix("B8F8"))?;
    let half = match operand {
        Operand::A => &letters[..2],
        Operand::B => &letters[2..4],
    };
    Some(format!("{half}{suffix}"))
}

/// What Tensile calls the types that the rest of the world knows by these names.
fn common_spelling(word: &str) -> Option<&'static str> {
    match word.to_lowercase().as_str() {
        "fp64" | "f64" | "float64" => Some("d"),
        "fp32" | "f32" | "float32" | "single" => Some("s"),
        "fp16" | "f16" | "float16" => Some("h"),
        "bf16" => Some("b"),
        "fp8" => Some("f8"),
        "bf8" => Some("b8"),
        _ => None,
    }
}
