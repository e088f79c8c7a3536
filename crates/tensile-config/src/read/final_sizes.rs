//! The sizes under `BenchmarkFinalParameters`.

use yamldoc::rules::MISSING_KEY;
use yamldoc::{List, Map, Node};

use super::Reader;
use super::problem_type::Problem;
use super::range::default_final_sizes;
use super::written::{SizesAt, WrittenGroup};
use crate::upstream::FINAL_SECTION;
use crate::{SizeSpace, rules};

impl Reader<'_> {
    /// The sizes of the one final step that classic Tensile and TensileLite have.
    pub(super) fn single_step_sizes(
        &mut self,
        written: WrittenGroup<'_>,
        problem: &Problem,
    ) -> Option<SizeSpace> {
        match written.sizes {
            SizesAt::Nowhere => return Some(SizeSpace::default()),
            SizesAt::SecondFile(root) => return self.timed_sizes(root, root, problem),
            SizesAt::Group => {}
        }
        let Some(section) = written.entry(FINAL_SECTION) else {
            return Some(default_final_sizes(&problem.problem_type));
        };
        if !section.value().is_truthy() && !section.value().is_invalid() {
            let message = format!("`{FINAL_SECTION}` is empty, but needs `ProblemSizes`");
            let help =
                "list `- ProblemSizes:` below it, or remove the line to get the default sizes";
            self.out.report(&MISSING_KEY, section, message).set_help(help);
            return None;
        }
        let items = section.value().expect_list(&format!("`{FINAL_SECTION}`"), self.out)?;
        if self.upstream.final_arguments.is_empty() {
            self.warn_of_later_items(items);
        }
        let first = items.get(0)?.expect_map(&format!("an item of `{FINAL_SECTION}`"), self.out)?;
        let sizes = self.sizes_of_item(first, "the first", problem)?;
        self.warn_of_keys_beside_sizes(first);
        Some(sizes)
    }

    /// The sizes of each final step of a multi-step plan.
    pub(super) fn multi_step_sizes(
        &mut self,
        written: WrittenGroup<'_>,
        problem: &Problem,
    ) -> Vec<SizeSpace> {
        if !written.has_filled(FINAL_SECTION) {
            return vec![default_final_sizes(&problem.problem_type)];
        }
        let mut finals = Vec::new();
        for item in written.items(FINAL_SECTION, self.out) {
            // Upstream skips such an item: it makes no step.
            if item.get("SolutionSummationSizes").is_none() {
                finals.extend(self.sizes_of_item(item, "this", problem));
            }
        }
        finals
    }

    /// `which` names the item in a message.
    fn sizes_of_item(
        &mut self,
        item: Map<'_>,
        which: &str,
        problem: &Problem,
    ) -> Option<SizeSpace> {
        let what = format!("{which} item of `{FINAL_SECTION}`");
        item.require("ProblemSizes", &what, item.node(), self.out)?;
        let entry = item.entry("ProblemSizes")?;
        self.timed_sizes(entry.value(), entry.key(), problem)
    }

    /// A list of sizes that a step runs. Findings about the whole list point at `owner`.
    fn timed_sizes(
        &mut self,
        list: Node<'_>,
        owner: Node<'_>,
        problem: &Problem,
    ) -> Option<SizeSpace> {
        let sizes = self.size_list(list, problem)?;
        if sizes.is_empty() {
            let example = vec![256; problem.problem_type.index_count()];
            self.out
                .report(
                    &rules::NO_SIZES,
                    owner,
                    "`ProblemSizes` lists no sizes, so nothing is timed",
                )
                .set_help(format!("add one, such as `- Exact: {example:?}`"));
        }
        self.check_c_equals_d(&sizes, &owner.span());
        Some(sizes)
    }

    fn warn_of_later_items(&mut self, items: List<'_>) {
        for later in items.iter().skip(1) {
            let message = format!("only the first item of `{FINAL_SECTION}` is read");
            self.out
                .report(&rules::MISPLACED_KEY, later, message)
                .set_help("list all sizes under its `ProblemSizes`, and remove this item");
        }
    }

    fn warn_of_keys_beside_sizes(&mut self, item: Map<'_>) {
        let help = if self.upstream.final_arguments.is_empty() {
            "remove it"
        } else {
            "a `-` is missing: give it an item of its own"
        };
        for entry in item.iter() {
            if entry.name() != "ProblemSizes" {
                let message = format!("`{}` is ignored beside `ProblemSizes`", entry.name());
                self.out.report(&rules::MISPLACED_KEY, entry, message).set_help(help);
            }
        }
    }
}
