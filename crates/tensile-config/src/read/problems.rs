//! `BenchmarkProblems`: each problem, and each of its groups.

use std::collections::HashMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Source, Span};
use yamldoc::{Entry, Loader, Map, Node};

use super::Reader;
use super::problem_type::Problem;
use super::written::{SizesAt, WrittenGroup};
use crate::upstream::{FINAL_SECTION, MULTI_STEP_SECTIONS, PARAMETER_SECTIONS};
use crate::{Group, GroupId, rules};

impl Reader<'_> {
    pub(super) fn problems(&mut self, top: Map<'_>) -> Vec<Group> {
        let mut groups = Vec::new();
        let problems = top.get("BenchmarkProblems");
        if self.upstream.takes_null_problems && problems.is_some_and(Node::is_null) {
            return groups;
        }
        // Results are filed by name only when library logic is made from them.
        let names_must_differ =
            self.upstream.overwrites_results && top.get("LibraryLogic").is_some();
        let mut taken_names = HashMap::new();
        for (number, node) in self.items_of(problems, "BenchmarkProblems").into_iter().enumerate() {
            let Some(problem_type) = node.items().next() else {
                self.report_malformed_problem(node);
                continue;
            };
            let problem = self.problem(problem_type);
            if names_must_differ && let Some(problem) = &problem {
                let name = problem.problem_type.name();
                self.warn_if_name_is_taken(name, problem_type, &mut taken_names);
            }
            for written in self.written_groups(number, node, problem_type) {
                groups.extend(self.group(written, problem.as_ref()));
            }
        }
        groups
    }

    /// The one group of the two-file format, whose sections stand at the top level.
    pub(super) fn two_files(&mut self, top: Map<'_>, sizes_file: Option<&Source>) -> Option<Group> {
        let place = top.get("ProblemType")?;
        let mut second_file = None;
        if let Some(source) = sizes_file {
            let checked = Loader::new(source, yamldoc::Dialect::Libyaml).parse();
            let (document, found) = checked.into_parts();
            self.out.extend(found);
            second_file = document;
        }
        let sizes = match &second_file {
            Some(document) => SizesAt::SecondFile(document.root()),
            None => SizesAt::Nowhere,
        };
        let problem = self.problem(place);
        let written = WrittenGroup { id: GroupId::default(), sections: Some(top), place, sizes };
        self.group(written, problem.as_ref())
    }

    fn written_groups<'a>(
        &mut self,
        number: usize,
        problem: Node<'a>,
        problem_type: Node<'a>,
    ) -> Vec<WrittenGroup<'a>> {
        let sizes = SizesAt::Group;
        // Upstream gives a problem that lists no group an empty one.
        if problem.items().nth(1).is_none() {
            let id = GroupId { problem: number, group: 0 };
            return vec![WrittenGroup { id, sections: None, place: problem_type, sizes }];
        }
        let mut groups = Vec::new();
        for (index, place) in problem.items().skip(1).enumerate() {
            let Some(sections) = place.expect_map("a group", self.out) else { continue };
            self.warn_of_unknown_sections(sections);
            let id = GroupId { problem: number, group: index };
            groups.push(WrittenGroup { id, sections: Some(sections), place, sizes });
        }
        groups
    }

    /// Without a problem type, the group is checked as far as it can be, but not built.
    fn group(&mut self, written: WrittenGroup<'_>, problem: Option<&Problem>) -> Option<Group> {
        let custom_kernels = self.custom_kernels(written);
        let planned = if self.upstream.has_multi_step_plans {
            self.multi_step_plan(written, problem)
        } else {
            self.single_step_plan(written, problem, &custom_kernels)
        };
        let problem = problem?;
        let final_args = self.final_args(written, problem);
        let planned = planned?;
        Some(Group {
            problem: written.id.problem,
            index: written.id.group,
            problem_type: Arc::clone(&problem.problem_type),
            candidates: planned.candidates,
            sizes: planned.sizes,
            stages: planned.stages,
            final_args,
            custom_kernels,
            span: written.place.span(),
        })
    }

    fn custom_kernels(&mut self, written: WrittenGroup<'_>) -> Vec<String> {
        let names = self.items_of(written.section("CustomKernels"), "CustomKernels");
        names.iter().map(|name| name.to_value().python_str()).collect()
    }

    fn report_malformed_problem(&mut self, problem: Node<'_>) {
        let help =
            "start the problem with `- - DataType: ...`, and each group with `  - ForkParameters:`";
        problem
            .report_shape("a problem", "a list of its problem type and its groups", self.out)
            .set_help(help);
    }

    fn warn_of_unknown_sections(&mut self, sections: Map<'_>) {
        let mut known = vec![FINAL_SECTION, "CustomKernels"];
        if self.upstream.has_internal_support {
            known.push("InternalSupportParams");
        }
        known.extend(PARAMETER_SECTIONS);
        known.extend(MULTI_STEP_SECTIONS);

        let mut type_keys = Vec::new();
        for entry in sections.iter() {
            if known.contains(&entry.name()) {
                continue;
            }
            if self.table.problem_keys.has(entry.name()) {
                type_keys.push(entry);
                continue;
            }
            let remedy = if self.table.parameters.has(entry.name()) {
                "list a parameter under `ForkParameters`, after a `- `"
            } else {
                "remove it"
            };
            entry.report_unknown(&known, "in a group", self.out).or_help(remedy);
        }
        // They all come from one missing dash, so one warning is enough.
        if let Some(&first) = type_keys.first() {
            self.warn_of_problem_type_as_group(first);
        }
    }

    fn warn_of_problem_type_as_group(&mut self, entry: Entry<'_>) {
        let name = entry.name();
        let message = format!("`{name}` belongs to a problem type, but this is read as a group");
        self.out
            .report(&rules::MISPLACED_KEY, entry, message)
            .set_help("a `-` is missing: a new problem starts with `- -`");
    }

    fn warn_if_name_is_taken(
        &mut self,
        name: &str,
        at: Node<'_>,
        taken: &mut HashMap<String, Span>,
    ) {
        let Some(earlier) = taken.insert(name.to_owned(), at.site()) else { return };
        let message = format!(
            "an earlier problem is also named {name}, and this one's results replace its results"
        );
        self.out
            .report(&rules::RESULTS_OVERWRITTEN, at.site(), message)
            .add_related(earlier, "the earlier problem")
            .set_help("make them groups of one problem");
    }
}
