//! The run-time arguments that follow the sizes under `BenchmarkFinalParameters`.

use gfxspec_words::one_of;
use indexmap::IndexMap;
use yamldoc::{Entry, Node, Value};

use super::Reader;
use super::epilogue::Activation;
use super::problem_type::Problem;
use super::written::WrittenGroup;
use crate::upstream::FINAL_SECTION;
use crate::{DataType, FinalArgs, rules};

/// The entries of the items after the first.
struct Given<'a> {
    entries: IndexMap<&'a str, Entry<'a>>,
    /// What to point at for one that is missing.
    section: Node<'a>,
}

impl<'a> Given<'a> {
    /// The list under `name`. To upstream an empty one is none.
    fn list(&self, name: &str) -> Option<Node<'a>> {
        let value = self.entries.get(name)?.value();
        if value.is_truthy() { Some(value) } else { None }
    }
}

impl Reader<'_> {
    /// `None` for a version that has no such arguments. Upstream reads a list only if the problem
    /// type has a use for it.
    pub(super) fn final_args(
        &mut self,
        written: WrittenGroup<'_>,
        problem: &Problem,
    ) -> Option<FinalArgs> {
        if self.upstream.final_arguments.is_empty() {
            return None;
        }
        let given = self.given_arguments(written);
        let mut arguments = FinalArgs::default();
        if let Some(bias) = &problem.epilogue.bias {
            arguments.bias_types = self.bias_types(&given, &bias.types);
        }
        if let Some(activation) = &problem.epilogue.activation {
            arguments.activations = self.activations(&given, activation);
        }
        if problem.problem_type.flag("UseBias") || problem.problem_type.flag("UseScaleAlphaVec") {
            arguments.factor_dims = self.factor_dims(&given);
        }
        arguments.icache_flush = self.icache_flush(&given);
        // These are checked, but make no more runs.
        if problem.epilogue.gate.is_some() {
            for item in self.items_of(given.list("GateTypeArgs"), "GateTypeArgs") {
                self.data_type(item);
            }
        }
        Some(arguments)
    }

    fn given_arguments<'a>(&mut self, written: WrittenGroup<'a>) -> Given<'a> {
        let mut given =
            Given { entries: IndexMap::new(), section: written.place_of(FINAL_SECTION) };
        let Some(section) = written.section(FINAL_SECTION) else { return given };
        let known = self.upstream.final_arguments;
        for entry in section.items().skip(1).flat_map(Node::entries) {
            let name = entry.name();
            if name == "ProblemSizes" {
                self.out
                    .report(&rules::MISPLACED_KEY, entry, "a second `ProblemSizes` is ignored")
                    .set_help("list all sizes under the first");
            } else if !known.contains(&name) {
                let place = format!("in `{FINAL_SECTION}`");
                entry.report_unknown(known, &place, self.out).or_help("remove it");
            } else if let Some(earlier) = given.entries.insert(name, entry)
                && earlier.value().is_truthy()
            {
                self.out
                    .report(&rules::BAD_FINAL_ARGUMENT, entry, format!("`{name}` is given twice"))
                    .add_related(earlier, "first given here")
                    .set_help("join the two lists");
            }
        }
        given
    }

    /// Reports that there is no list `name`, which is needed because of `reason`.
    fn require_list(&mut self, given: &Given<'_>, name: &str, reason: &str, example: &str) {
        if given.list(name).is_some() {
            return;
        }
        let message = format!("{reason}, but the group lists no `{name}`");
        self.out
            .report(&rules::BAD_FINAL_ARGUMENT, given.section, message)
            .set_help(format!("add `- {name}: {example}` to `{FINAL_SECTION}`, after the sizes"));
    }

    /// `built` are the types of bias that the kernels are built for.
    fn bias_types(&mut self, given: &Given<'_>, built: &[DataType]) -> Vec<DataType> {
        self.require_list(given, "BiasTypeArgs", "`UseBias` is on", "[s]");
        let mut types = Vec::new();
        for item in self.items_of(given.list("BiasTypeArgs"), "BiasTypeArgs") {
            let Some(element) = self.data_type(item) else { continue };
            if !built.contains(&element) {
                let message = format!("the kernels are not built for a bias of type {element}");
                self.out
                    .report(&rules::SURPRISING_SETTING, item, message)
                    .set_help(format!("use {}, or add it to `BiasDataTypeList`", one_of(built)));
            }
            types.push(element);
        }
        types
    }

    fn activations(&mut self, given: &Given<'_>, activation: &Activation) -> Vec<String> {
        if activation.is_all {
            let reason = "`ActivationType` is `all`";
            self.require_list(given, "ActivationArgs", reason, "[[Enum: relu]]");
        }
        let items = self.items_of(given.list("ActivationArgs"), "ActivationArgs");
        items.into_iter().filter_map(|item| self.activation_argument(item)).collect()
    }

    fn activation_argument(&mut self, item: Node<'_>) -> Option<String> {
        let Some(node) = item.items().filter_map(|setting| setting.get("Enum")).last() else {
            let message = "this item of `ActivationArgs` is no list with an `Enum`";
            self.out
                .report(&rules::BAD_FINAL_ARGUMENT, item, message)
                .set_help("write it as `- [Enum: relu]`");
            return None;
        };
        let word = node.text().unwrap_or_default();
        if !self.table.has_activation(word) {
            let known = &self.table.activations;
            let message = format!("{} has no activation `{node}`", self.release);
            self.report_unlisted(&rules::BAD_FINAL_ARGUMENT, node, message)
                .suggest(word, known)
                .or_help(format!("use one of {}", known.join(", ")));
        }
        Some(word.to_lowercase())
    }

    fn factor_dims(&mut self, given: &Given<'_>) -> Vec<Value> {
        let mut dimensions = Vec::new();
        for item in self.items_of(given.list("FactorDimArgs"), "FactorDimArgs") {
            let dimension = item.to_value();
            if !matches!(dimension.python_int(), Some(0 | 1)) {
                let message = format!("`FactorDimArgs` lists `{item}`, which is no dimension");
                self.out
                    .report(&rules::SURPRISING_SETTING, item, message)
                    .set_help("use 0 for M, or 1 for N");
            }
            dimensions.push(dimension);
        }
        dimensions
    }

    fn icache_flush(&mut self, given: &Given<'_>) -> Vec<bool> {
        match given.entries.get("ICacheFlush") {
            Some(entry) if !entry.value().is_null() => {
                let items = self.items_of(Some(entry.value()), "ICacheFlush");
                items.into_iter().map(Node::is_truthy).collect()
            }
            _ => vec![false],
        }
    }
}
