//! A problem type's keys and its operation.

use std::sync::Arc;

use yamldoc::{Entry, Map, Node, Value};

use super::epilogue::Epilogue;
use super::indices::ZeroPads;
use super::{Reader, migrate, name};
use crate::problem_type::Settings;
use crate::table::Key;
use crate::{Operation, ProblemType, rules};

const CONVOLUTIONS: [&str; 3] =
    ["ConvolutionForward", "ConvolutionBackwardData", "ConvolutionBackwardWeights"];

/// A problem type, with what reading its groups needs to know about it.
pub(super) struct Problem {
    pub(super) problem_type: Arc<ProblemType>,
    pub(super) epilogue: Epilogue,
    pub(super) pads_a: ZeroPads,
    pub(super) pads_b: ZeroPads,
}

impl Reader<'_> {
    pub(super) fn problem(&mut self, node: Node<'_>) -> Option<Problem> {
        let keys = node.expect_map("a problem type", self.out)?;
        for entry in keys.iter() {
            match self.table.problem_keys.find(entry.name()) {
                Some(key) => self.check_problem_key(key, entry.value()),
                None => self.report_unknown_problem_key(entry),
            }
        }
        // A fault in the types must not hide those in the indices, so it ends the reading later.
        let types = self.types(keys);
        let operation = self.operation(keys)?;
        let settings = self.settings(keys);
        let indices = self.indices(keys, operation, &settings)?;
        let [pads_a, pads_b] = self.pads_and_strides(keys, &indices);
        let types = types?;
        if operation == Operation::Gemm {
            self.check_combination(keys, &types);
        }
        let epilogue = self.epilogue(keys, &types);
        let extras = self.extras(keys, &epilogue);

        let mut problem_type =
            ProblemType { name: String::new(), operation, types, indices, settings, extras };
        problem_type.name = name::of(&problem_type, &epilogue, self.upstream, self.table);
        Some(Problem { problem_type: Arc::new(problem_type), epilogue, pads_a, pads_b })
    }

    /// Each key that has a default, as it is written or else with that default.
    fn settings(&self, keys: Map<'_>) -> Settings {
        let mut settings = Settings::new();
        for key in self.table.problem_keys.iter() {
            let Some(default) = &key.default else { continue };
            let value = match keys.get(&key.name) {
                Some(written) => written.to_value(),
                None => default.clone(),
            };
            settings.insert(key.name.clone(), value);
        }
        settings
    }

    fn check_problem_key(&mut self, key: &Key, value: Node<'_>) {
        let name = &key.name;
        let is_well_typed = self.check_type(key, value);
        let is_switch = matches!(key.default, Some(Value::Bool(_)));
        let is_text = value.as_str().is_some_and(|text| !text.is_empty());
        if is_well_typed && is_switch && is_text {
            let message = format!("`{name}: {value}` is text, and any text counts as true");
            self.out
                .report(&rules::SURPRISING_SETTING, value, message)
                .set_help("write `True` or `False`");
        }
        let is_kind_of_scale = matches!(value.as_str(), Some("Scalar" | "Vector" | "Block"));
        if name == "UseScaleAB" && value.is_truthy() && !is_kind_of_scale {
            let message = format!("`UseScaleAB: {value}` names no kind of scale");
            self.out
                .report(&rules::SURPRISING_SETTING, value, message)
                .set_help("write `Scalar` or `Vector`");
        }
    }

    fn report_unknown_problem_key(&mut self, entry: Entry<'_>) {
        let name = entry.name();
        if name.ends_with("Parameters") {
            self.warn_of_misplaced_key(entry, "a `-` is missing: start the group with `- `");
        } else if self.table.parameters.has(name) {
            self.warn_of_misplaced_key(entry, "list it under `ForkParameters`");
        } else {
            let known = self.table.problem_keys.names();
            let found = entry.report_unknown(known, "in a problem type", self.out);
            migrate::explain_problem_key(self.upstream, entry, found);
            found.or_help("remove it");
        }
    }

    fn warn_of_misplaced_key(&mut self, entry: Entry<'_>, help: &str) {
        let message = format!("`{}` is ignored in a problem type", entry.name());
        self.out.report(&rules::MISPLACED_KEY, entry, message).set_help(help);
    }

    /// `None` for an operation that is unknown, or is not expanded.
    fn operation(&mut self, keys: Map<'_>) -> Option<Operation> {
        let Some(node) = keys.get("OperationType") else { return Some(Operation::Gemm) };
        let word = node.as_str().unwrap_or_default();
        let has_contractions = self.upstream.has_contractions;
        if let Ok(operation) = word.parse()
            && (operation == Operation::Gemm || has_contractions)
        {
            return Some(operation);
        }
        if has_contractions && CONVOLUTIONS.contains(&word) {
            self.convolutions.push(node.span());
            let message = format!("only the parameters of this `{word}` problem are checked");
            self.out
                .report(&rules::UNCHECKED_CONVOLUTION, node, message)
                .set_help("gfxspec skips its layout and sizes, and cannot expand it");
            return None;
        }
        let message = format!("{} has no `OperationType` `{node}`", self.release);
        let help =
            if has_contractions { "use `GEMM` or `TensorContraction`" } else { "use `GEMM`" };
        self.out.report(&rules::BAD_PROBLEM_TYPE, node, message).set_help(help);
        None
    }
}
