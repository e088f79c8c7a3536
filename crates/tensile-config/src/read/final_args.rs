//! What stands under `BenchmarkFinalParameters`, besides the sizes themselves.

use indexmap::IndexMap;
use yamldoc::{Entry, Map, Node};

use super::problem_type::Problem;
use super::{Reader, Written};
use crate::{DataType, FinalArgs, SizeSpace, rules};

const SECTION: &str = "BenchmarkFinalParameters";
const ARGUMENTS: [&str; 5] =
    ["BiasTypeArgs", "ActivationArgs", "FactorDimArgs", "ICacheFlush", "GateTypeArgs"];

impl Reader<'_> {
    /// The sizes of the one final step that classic Tensile and TensileLite have.
    pub(super) fn only_sizes(
        &mut self,
        written: Written<'_>,
        problem: &Problem,
    ) -> Option<SizeSpace> {
        if let Some(file) = written.sizes_file {
            return file
                .map_or(Some(SizeSpace::default()), |root| self.used_sizes(root, root, problem));
        }
        let Some(section) = written.entry(SECTION) else {
            return Some(self.default_final_sizes(problem));
        };
        if !section.value().is_truthy() && !section.value().is_invalid() {
            self.out
                .report(
                    &yamldoc::rules::MISSING_KEY,
                    section,
                    format!("`{SECTION}` is empty, but needs `ProblemSizes`"),
                )
                .set_help(
                    "list `- ProblemSizes:` below it, or remove the line to get the default sizes",
                );
            return None;
        }
        let items = section.value().expect_list(&format!("`{SECTION}`"), self.out)?;
        let is_lite = self.is_lite();
        for later in items.iter().skip(1).filter(|_| !is_lite) {
            self.out
                .report(
                    &rules::MISPLACED_KEY,
                    later,
                    format!("only the first item of `{SECTION}` is read"),
                )
                .set_help("list all sizes under its `ProblemSizes`, and remove this item");
        }
        let first = items.get(0)?.expect_map(&format!("an item of `{SECTION}`"), self.out)?;
        let sizes = self.final_sizes(first, problem)?;
        for hidden in first.iter().filter(|entry| entry.name() != "ProblemSizes") {
            self.out
                .report(
                    &rules::MISPLACED_KEY,
                    hidden,
                    format!("`{}` is ignored beside `ProblemSizes`", hidden.name()),
                )
                .set_help(if is_lite {
                    "a `-` is missing: give it an item of its own"
                } else {
                    "remove it"
                });
        }
        Some(sizes)
    }

    /// The sizes of one item of the section.
    pub(super) fn final_sizes(&mut self, item: Map<'_>, problem: &Problem) -> Option<SizeSpace> {
        let which = if self.dialect == crate::Dialect::Legacy { "this" } else { "the first" };
        item.require(
            "ProblemSizes",
            &format!("{which} item of `{SECTION}`"),
            item.node(),
            self.out,
        )?;
        let entry = item.entry("ProblemSizes")?;
        self.used_sizes(entry.value(), entry.key(), problem)
    }

    fn used_sizes(
        &mut self,
        list: Node<'_>,
        owner: Node<'_>,
        problem: &Problem,
    ) -> Option<SizeSpace> {
        let sizes = self.size_list(list, problem)?;
        if sizes.is_empty() {
            self.out
                .report(
                    &rules::NO_SIZES,
                    owner,
                    "`ProblemSizes` lists no sizes, so nothing is timed",
                )
                .set_help(format!(
                    "add one, such as `- Exact: {:?}`",
                    vec![256; problem.problem_type.index_count()]
                ));
        }
        self.check_c_equals_d(&sizes, &owner.span());
        Some(sizes)
    }

    pub(super) fn final_args(&mut self, written: Written<'_>, problem: &Problem) -> FinalArgs {
        let given = self.argument_lists(written);
        let list =
            |name: &str| given.get(name).map(|entry| entry.value()).filter(|node| node.is_truthy());
        let owner = written.entry(SECTION).map_or(written.place, Entry::key);
        let mut arguments = FinalArgs { icache_flush: vec![false], ..FinalArgs::default() };

        if let Some(bias) = &problem.features.bias {
            self.require_arguments(
                list("BiasTypeArgs"),
                "BiasTypeArgs",
                "`UseBias` is on",
                "[s]",
                owner,
            );
            let items = self.argument_items(list("BiasTypeArgs"), "BiasTypeArgs");
            arguments.bias_types =
                items.into_iter().filter_map(|item| self.bias_type(item, &bias.types)).collect();
        }
        if let Some(activation) = &problem.features.activation {
            if activation.is_all {
                self.require_arguments(
                    list("ActivationArgs"),
                    "ActivationArgs",
                    "`ActivationType` is `all`",
                    "[[Enum: relu]]",
                    owner,
                );
            }
            let items = self.argument_items(list("ActivationArgs"), "ActivationArgs");
            arguments.activations =
                items.into_iter().filter_map(|item| self.activation_argument(item)).collect();
        }
        if problem.problem_type.flag("UseBias") || problem.problem_type.flag("UseScaleAlphaVec") {
            for item in self.argument_items(list("FactorDimArgs"), "FactorDimArgs") {
                if !matches!(item.to_value().python_int(), Some(0 | 1)) {
                    self.out
                        .report(
                            &rules::SURPRISING_SETTING,
                            item,
                            format!("`FactorDimArgs` lists `{item}`, which is no dimension"),
                        )
                        .set_help("use 0 for M, or 1 for N");
                }
                arguments.factor_dims.push(item.to_value());
            }
        }
        if let Some(flush) =
            given.get("ICacheFlush").map(|entry| entry.value()).filter(|node| !node.is_null())
        {
            arguments.icache_flush = self
                .argument_items(Some(flush), "ICacheFlush")
                .into_iter()
                .map(Node::is_truthy)
                .collect();
        }
        if self.is_2026() && problem.problem_type.flag("UseGateResidual") {
            self.argument_items(list("GateTypeArgs"), "GateTypeArgs")
                .into_iter()
                .for_each(|item| _ = self.data_type(item));
        }
        arguments
    }

    /// The entries of the items after the first.
    fn argument_lists<'a>(&mut self, written: Written<'a>) -> IndexMap<&'a str, Entry<'a>> {
        let known = &ARGUMENTS[..if self.is_2026() { 5 } else { 4 }];
        let mut given: IndexMap<&str, Entry<'_>> = IndexMap::new();
        for entry in written
            .section(SECTION)
            .into_iter()
            .flat_map(|section| section.items().skip(1))
            .flat_map(Node::entries)
        {
            let name = entry.name();
            if name == "ProblemSizes" {
                self.out
                    .report(&rules::MISPLACED_KEY, entry, "a second `ProblemSizes` is ignored")
                    .set_help("list all sizes under the first");
            } else if !known.contains(&name) {
                entry
                    .report_unknown(known, &format!("in `{SECTION}`"), self.out)
                    .or_help("remove it");
            } else if let Some(earlier) =
                given.insert(name, entry).filter(|earlier| earlier.value().is_truthy())
            {
                self.out
                    .report(&rules::BAD_FINAL_ARGUMENT, entry, format!("`{name}` is given twice"))
                    .add_related(earlier, "first given here")
                    .set_help("join the two lists");
            }
        }
        given
    }

    fn argument_items<'a>(&mut self, list: Option<Node<'a>>, name: &str) -> Vec<Node<'a>> {
        list.and_then(|node| node.expect_list(&format!("`{name}`"), self.out))
            .iter()
            .flat_map(|list| list.iter())
            .collect()
    }

    fn require_arguments(
        &mut self,
        list: Option<Node<'_>>,
        name: &str,
        reason: &str,
        example: &str,
        owner: Node<'_>,
    ) {
        if list.is_none() {
            self.out
                .report(
                    &rules::BAD_FINAL_ARGUMENT,
                    owner,
                    format!("{reason}, but the group lists no `{name}`"),
                )
                .set_help(format!("add `- {name}: {example}` to `{SECTION}`, after the sizes"));
        }
    }

    fn bias_type(&mut self, item: Node<'_>, built: &[DataType]) -> Option<DataType> {
        let element = self.data_type(item)?;
        if !built.contains(&element) {
            self.out
                .report(
                    &rules::SURPRISING_SETTING,
                    item,
                    format!("the kernels are not built for a bias of type {element}"),
                )
                .set_help(format!(
                    "use {}, or add it to `BiasDataTypeList`",
                    diagnostics::words::one_of(built)
                ));
        }
        Some(element)
    }

    fn activation_argument(&mut self, item: Node<'_>) -> Option<String> {
        let Some(node) = item.items().filter_map(|setting| setting.get("Enum")).last() else {
            self.out
                .report(
                    &rules::BAD_FINAL_ARGUMENT,
                    item,
                    "this item of `ActivationArgs` is no list with an `Enum`",
                )
                .set_help("write it as `- [Enum: relu]`");
            return None;
        };
        let (word, table) = (node.text().unwrap_or_default(), self.table);
        if !table.has_activation(word) {
            let message = format!("{} has no activation `{node}`", self.upstream());
            self.report_unlisted(&rules::BAD_FINAL_ARGUMENT, node, message)
                .suggest(word, &table.activations)
                .or_help(format!("use one of {}", table.activations.join(", ")));
        }
        Some(word.to_lowercase())
    }
}
