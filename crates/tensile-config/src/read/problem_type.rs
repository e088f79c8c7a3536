//! A problem type's keys and element types.

use std::sync::Arc;

use diagnostics::Span;
use diagnostics::words::{all_of, joined};
use indexmap::IndexMap;
use yamldoc::{Entry, Map, Node, Value};

use super::Reader;
use super::name::{self, Features};
use crate::problem_type::Types;
use crate::table::{HISTORY, Key};
use crate::{DataType, Operation, ProblemType, rules};

const CONVOLUTIONS: [&str; 3] =
    ["ConvolutionForward", "ConvolutionBackwardData", "ConvolutionBackwardWeights"];

/// A problem type, with what reading its groups needs to know about it.
pub(super) struct Problem {
    pub(super) problem_type: Arc<ProblemType>,
    pub(super) features: Features,
    /// For A and B: the start and end of each `ZeroPad` item, where -1 leaves it to the size.
    pub(super) pads: [Vec<[i128; 2]>; 2],
}

impl Reader<'_> {
    pub(super) fn problem(
        &mut self,
        node: Node<'_>,
        convolutions: &mut Vec<Span>,
    ) -> Option<Problem> {
        let keys = node.expect_map("a problem type", self.out)?;
        keys.iter().for_each(|entry| self.problem_key(entry));
        let types = self.types(keys);
        let operation = self.operation(keys, convolutions)?;
        let setting = |key: &Key| {
            Some((key.name, keys.get(key.name).map_or(key.default.clone()?, Node::to_value)))
        };
        let settings: IndexMap<_, _> = self.table.problem_keys.iter().filter_map(setting).collect();
        let indices = self.indices(keys, operation, &settings)?;
        let pads = self.pads_and_strides(keys, &indices);
        let types = types?;
        let has_long_name = self.check_combination(keys, &types, operation);
        let features =
            if self.is_lite() { self.features(keys, &types) } else { Features::default() };

        let mut problem_type =
            ProblemType { name: String::new(), operation, types, indices, settings };
        problem_type.name =
            name::of(&problem_type, &features, has_long_name, self.dialect, self.edition);
        Some(Problem { problem_type: Arc::new(problem_type), features, pads })
    }

    fn problem_key(&mut self, entry: Entry<'_>) {
        let (name, value) = (entry.name(), entry.value());
        let Some(key) = Key::find(&self.table.problem_keys, name) else {
            return self.unknown_problem_key(entry);
        };
        let is_well_typed = self.check_type(key, value);
        if is_well_typed
            && matches!(key.default, Some(Value::Bool(_)))
            && value.as_str().is_some_and(|text| !text.is_empty())
        {
            self.out
                .report(
                    &rules::SURPRISING_SETTING,
                    value,
                    format!("`{name}: {value}` is text, and any text counts as true"),
                )
                .set_help("write `True` or `False`");
        }
        if name == "UseScaleAB"
            && value.is_truthy()
            && !matches!(value.as_str(), Some("Scalar" | "Vector" | "Block"))
        {
            self.out
                .report(
                    &rules::SURPRISING_SETTING,
                    value,
                    format!("`UseScaleAB: {value}` names no kind of scale"),
                )
                .set_help("write `Scalar` or `Vector`");
        }
    }

    fn unknown_problem_key(&mut self, entry: Entry<'_>) {
        let (name, table) = (entry.name(), self.table);
        if Key::find(&table.parameters, name).is_some() || name.ends_with("Parameters") {
            let help = match name.ends_with("Parameters") {
                true => "a `-` is missing: start the group with `- `",
                false => "list it under `ForkParameters`",
            };
            self.out
                .report(
                    &rules::MISPLACED_KEY,
                    entry,
                    format!("`{name}` is ignored in a problem type"),
                )
                .set_help(help);
            return;
        }
        let successors = HISTORY.retired_problem_keys.get(name).filter(|_| self.is_lite());
        let found =
            entry.report_unknown(Key::names(&table.problem_keys), "in a problem type", self.out);
        match successors.map(Vec::as_slice) {
            Some([]) => found
                .set_help("it was removed; remove it here too")
                .set_fix(super::migrate::removal(entry)),
            Some(successors) => {
                let renaming = entry
                    .key()
                    .rewriting(successors[0])
                    .filter(|_| HISTORY.misnamed_problem_keys.contains(&name));
                found
                    .set_help(format!("the key that is read is {}", all_of(successors)))
                    .set_fix(renaming)
            }
            None => found.or_help("remove it"),
        };
    }

    fn operation(&mut self, keys: Map<'_>, convolutions: &mut Vec<Span>) -> Option<Operation> {
        let Some(node) = keys.get("OperationType") else { return Some(Operation::Gemm) };
        let word = node.as_str().unwrap_or_default();
        match word.parse() {
            Ok(operation) if operation == Operation::Gemm || !self.is_lite() => {
                return Some(operation);
            }
            _ if CONVOLUTIONS.contains(&word) && !self.is_lite() => {
                convolutions.push(node.span());
                self.out
                    .report(
                        &rules::UNCHECKED_CONVOLUTION,
                        node,
                        format!("only the parameters of this `{word}` problem are checked"),
                    )
                    .set_help("gfxspec skips its layout and sizes, and cannot expand it");
            }
            _ => {
                let message = format!("{} has no `OperationType` `{node}`", self.upstream());
                let help =
                    if self.is_lite() { "use `GEMM`" } else { "use `GEMM` or `TensorContraction`" };
                self.out.report(&rules::BAD_PROBLEM_TYPE, node, message).set_help(help);
            }
        }
        None
    }

    /// A data type by number or spelling.
    pub(super) fn data_type(&mut self, node: Node<'_>) -> Option<DataType> {
        let table = self.table;
        let numbered = || table.numbered(node.to_value().python_int()?.try_into().ok()?);
        let listed = node.as_str().map_or_else(numbered, |word| table.spelt(word));
        listed.inspect(|element| self.warn_of_changed_meaning(node, element)).or_else(|| {
            let message = format!("{} has no data type `{node}`", self.upstream());
            let letters = joined(table.data_types.iter().map(|row| row.letters), ", ");
            let word = node.text().unwrap_or_default();
            let renamed = self.respelt_type(word);
            let meant = renamed.as_ref().map(DataType::letters).or(common_spelling(word));
            let found = self.report_unlisted(&rules::BAD_PROBLEM_TYPE, node, message);
            match meant.filter(|meant| table.spelt(meant).is_some()) {
                Some(meant) => found.respell(word, meant),
                None => found.suggest(word, table.data_types.iter().flat_map(|row| &row.spellings)),
            }
            .or_help(format!("use one of {letters}"));
            self.is_lenient.then(|| DataType::unlisted(word))
        })
    }

    /// The type under `key`: `default` if the key is absent, or one that this dialect ignores.
    pub(super) fn type_or(&mut self, keys: Map<'_>, key: &str, default: &DataType) -> DataType {
        let written = keys.get(key).filter(|_| Key::find(&self.table.problem_keys, key).is_some());
        written.and_then(|node| self.data_type(node)).unwrap_or_else(|| default.clone())
    }

    fn types(&mut self, keys: Map<'_>) -> Option<Types> {
        let errors_before = self.out.error_count();
        let data = keys
            .require("DataType", "the problem type", keys.node(), self.out)
            .and_then(|node| self.data_type(node))?;
        let multiplied = self.operand_types(keys, ["MacDataTypeA", "MacDataTypeB"], [&data, &data]);
        let stored = self.operand_types(keys, ["DataTypeA", "DataTypeB"], multiplied.each_ref());
        let dest = self.type_or(keys, "DestDataType", &data);
        let mut compute = self.type_or(keys, "ComputeDataType", &dest);
        for unnamed in ["DataTypeAmaxD", "DataTypeMXSA", "DataTypeMXSB"] {
            self.type_or(keys, unnamed, &data);
        }
        let accumulates = keys.get("HighPrecisionAccumulate").is_some_and(Node::is_truthy);
        if accumulates && compute == data && self.dialect != crate::Dialect::Legacy {
            match compute.letters() {
                "H" | "B" => compute = self.table.spelt("S")?,
                "I8" if self.is_lite() => compute = self.table.spelt("I")?,
                _ => {}
            }
        }
        let reduced = Some(self.type_or(keys, "F32XdlMathOp", &data))
            .filter(|op| data.is("S") && !op.is("S"));
        (self.out.error_count() == errors_before).then_some(Types {
            data,
            stored,
            multiplied,
            dest,
            compute,
            reduced,
        })
    }

    /// A's and B's types. Since 2026 a mixed type such as `F8B8` gives each its own half.
    fn operand_types(
        &mut self,
        keys: Map<'_>,
        names: [&str; 2],
        defaults: [&DataType; 2],
    ) -> [DataType; 2] {
        [0, 1].map(|side| {
            let whole = self.type_or(keys, names[side], defaults[side]);
            let letters = whole.letters();
            let is_mixed =
                self.is_2026() && (letters.starts_with("F8B8") || letters.starts_with("B8F8"));
            let half = is_mixed.then(|| format!("{}{}", &letters[2 * side..][..2], &letters[4..]));
            half.and_then(|half| self.table.spelt(&half)).unwrap_or(whole)
        })
    }

    /// Reports types that no GEMM has. Returns whether the name spells the combination out.
    fn check_combination(&mut self, keys: Map<'_>, types: &Types, operation: Operation) -> bool {
        let inputs =
            if self.is_2026() { joined(&types.multiplied, " ") } else { types.data.to_string() };
        let combination = format!("{inputs} {} {}", types.dest, types.compute);
        let is_listed = [&types.data, &types.dest, &types.compute]
            .iter()
            .all(|element| element.bytes().is_some());
        if operation == Operation::Gemm
            && is_listed
            && !self.table.combinations.contains(&combination.as_str())
        {
            let Types { data, dest, compute, .. } = types;
            let message = format!(
                "{} has no GEMM with `DataType` {data}, `DestDataType` {dest} and `ComputeDataType` {compute}",
                self.upstream()
            );
            let prefix = format!("{inputs} ");
            let outputs =
                self.table.combinations.iter().filter_map(|known| known.strip_prefix(&prefix));
            let possible: Vec<_> = outputs.map(|pair| pair.replace(' ', "/")).collect();
            let help = match possible.as_slice() {
                [] => format!("no GEMM takes {data} as its input"),
                _ => format!(
                    "with {data}, the destination and compute types may be {}",
                    possible.join(", ")
                ),
            };
            let at = ["ComputeDataType", "DestDataType", "DataType"]
                .into_iter()
                .find_map(|key| keys.get(key));
            self.report_unlisted(&rules::BAD_PROBLEM_TYPE, at.unwrap_or(keys.node()), message)
                .set_help(help);
        }
        self.table.long_names.contains(&combination.as_str())
    }
}

/// What Tensile calls the types that the rest of the world knows by these names.
fn common_spelling(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().as_str() {
        "fp64" | "f64" | "float64" => "d",
        "fp32" | "f32" | "float32" | "single" => "s",
        "fp16" | "f16" | "float16" => "h",
        "bf16" => "b",
        "fp8" => "f8",
        "bf8" => "b8",
        _ => return None,
    })
}
