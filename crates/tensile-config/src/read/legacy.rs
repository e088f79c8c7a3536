//! The multi-step plan of Tensile up to ROCm 5.0.2: benchmark, fork, benchmark, join, benchmark,
//! and the final steps.

use std::collections::HashSet;

use diagnostics::{Severity, Span, Spanned};
use indexmap::IndexMap;
use yamldoc::{Map, Node, Value};

use super::fork::fork_stages;
use super::problem_type::Problem;
use super::{PARAMETER_SECTIONS, Planned, Reader, Written};
use crate::candidates::Parts;
use crate::table::Key;
use crate::{Axis, Parameter, SizeSpace, Stage, Step, rules};

/// A section once its constants are taken out.
#[derive(Default)]
struct Section<'a> {
    /// Sizes that stand first. They hold for later sections too.
    leading_sizes: Option<Node<'a>>,
    items: Vec<Item<'a>>,
}

enum Item<'a> {
    Sizes(Node<'a>),
    Tries(Vec<Axis>),
}

/// The four sections of [`PARAMETER_SECTIONS`], and what they share.
struct Sections<'a> {
    sections: [Section<'a>; 4],
    constants: IndexMap<String, Axis>,
    joins: Vec<Node<'a>>,
    /// A null `BenchmarkCommonParameters` drops them.
    has_defaults: bool,
}

/// The plan so far.
struct Progress {
    stages: Vec<Stage>,
    steps: usize,
    live: u128,
    sizes: SizeSpace,
    place: Span,
}

impl Reader<'_> {
    pub(super) fn legacy_plan(
        &mut self,
        written: Written<'_>,
        problem: Option<&Problem>,
    ) -> Option<Planned> {
        let mut constants = IndexMap::new();
        let sections = PARAMETER_SECTIONS.map(|name| self.section(written, name, &mut constants));
        let joins = written
            .section("JoinParameters")
            .and_then(|node| node.expect_list("`JoinParameters`", self.out));
        let has_defaults =
            !written.entry(PARAMETER_SECTIONS[0]).is_some_and(|entry| entry.value().is_null());
        let all = Sections {
            sections,
            constants,
            joins: joins.iter().flat_map(|list| list.iter()).collect(),
            has_defaults,
        };
        let joined = self.join_count(&all, written);
        let problem = problem?;

        let [common, fork, after_fork, after_join] = &all.sections;
        let parts = Parts {
            axes: fork.axes().cloned().collect(),
            constants: all.constants.values().cloned().collect(),
            undecided: [common, after_fork, after_join]
                .into_iter()
                .flat_map(Section::axes)
                .map(|axis| axis.parameter().clone())
                .collect(),
            ..self.empty_parts()
        };
        let candidates = self.candidate_space(parts, written)?;
        let sizes = self.default_sizes(problem, [2880, 1, 0, 2880]);
        let mut plan =
            Progress { stages: Vec::new(), steps: 0, live: 1, sizes, place: written.place.span() };

        self.benchmark(common, problem, &mut plan);
        plan.stages.extend(fork_stages(&candidates));
        plan.live = candidates.len();
        self.benchmark(after_fork, problem, &mut plan);
        if !all.joins.is_empty() {
            // A join needs timings, so upstream makes up a step if there is none.
            if !fork.items.is_empty() && after_fork.items.is_empty() {
                let (place, sizes) = (plan.place.clone(), plan.sizes.clone());
                let stand_in = Axis::new(
                    Parameter::unlisted("BenchmarkFork"),
                    vec![Spanned::new(Value::Int(0), place.clone())],
                    place,
                );
                self.add_step(vec![stand_in], sizes, &mut plan);
            }
            plan.live = Some(joined).filter(|&count| count > 0).unwrap_or(plan.live);
            plan.stages.push(Stage::Join {
                names: all.joins.iter().map(Node::to_string).collect(),
                live: plan.live,
            });
        }
        self.benchmark(after_join, problem, &mut plan);

        let finals = self.legacy_final_sizes(written, problem);
        finals.iter().for_each(|sizes| self.add_step(Vec::new(), sizes.clone(), &mut plan));
        let sizes = SizeSpace::chain(finals.iter()).or_else(|| {
            self.too_many("sizes", written.place);
            None
        })?;
        Some(Planned { candidates, sizes, stages: plan.stages })
    }

    fn section<'a>(
        &mut self,
        written: Written<'a>,
        name: &str,
        constants: &mut IndexMap<String, Axis>,
    ) -> Section<'a> {
        let mut section = Section::default();
        for (position, item) in written.items(name, self.out).into_iter().enumerate() {
            let (single, several): (Vec<_>, Vec<_>) =
                self.item_axes(item).into_iter().partition(|axis| axis.values().len() == 1);
            let sizes = item.entry("ProblemSizes");
            let is_misplaced =
                sizes.is_some_and(|sizes| name == "ForkParameters" || sizes.value().is_null());
            match sizes.filter(|_| !is_misplaced).map(|sizes| sizes.value()) {
                // Upstream takes the whole item out, and its other keys with it.
                Some(sizes) if position == 0 => {
                    self.warn_of_lost_axes(single.iter().chain(&several));
                    section.leading_sizes = Some(sizes);
                    continue;
                }
                Some(sizes) => {
                    self.warn_of_lost_axes(several.iter());
                    section.items.push(Item::Sizes(sizes));
                }
                None if several.is_empty() => {}
                None => section.items.push(Item::Tries(several)),
            }
            sizes.filter(|_| is_misplaced).inspect(|&sizes| self.misplaced_sizes(sizes));
            constants.extend(single.into_iter().map(|axis| (axis.parameter().to_string(), axis)));
        }
        section
    }

    fn item_axes(&mut self, item: Map<'_>) -> Vec<Axis> {
        let mut axes = Vec::new();
        for entry in item.iter().filter(|entry| entry.name() != "ProblemSizes") {
            match self.axis(entry) {
                Some(axis) if axis.values().is_empty() => {
                    _ = self.report_no_values(entry).set_severity(Severity::Error)
                }
                axis => axes.extend(axis),
            }
        }
        axes
    }

    fn warn_of_lost_axes<'x>(&mut self, axes: impl Iterator<Item = &'x Axis>) {
        for axis in axes {
            self.out
                .report(
                    &rules::MISPLACED_KEY,
                    axis.span(),
                    format!("`{}` is ignored beside `ProblemSizes`", axis.parameter()),
                )
                .set_help("a `-` is missing: give it an item of its own");
        }
    }

    fn benchmark(&mut self, section: &Section<'_>, problem: &Problem, plan: &mut Progress) {
        if let Some(sizes) = section.leading_sizes.and_then(|node| self.size_list(node, problem)) {
            plan.sizes = sizes;
        }
        let (mut sizes, mut written) = (plan.sizes.clone(), section.leading_sizes.map(Node::span));
        for item in &section.items {
            match item {
                Item::Sizes(node) => {
                    (sizes, written) =
                        (self.size_list(*node, problem).unwrap_or_default(), Some(node.span()))
                }
                Item::Tries(axes) => {
                    self.check_c_equals_d(&sizes, written.as_ref().unwrap_or(&plan.place));
                    self.add_step(axes.clone(), sizes.clone(), plan);
                }
            }
        }
    }

    fn add_step(&mut self, tries: Vec<Axis>, sizes: SizeSpace, plan: &mut Progress) {
        match Step::new(plan.steps, tries, plan.live, sizes) {
            Some(step) => plan.stages.push(Stage::Step(step)),
            None => self.too_many("candidates", &plan.place),
        }
        plan.steps += 1;
    }

    /// How many permutations the join keeps. Zero means all.
    fn join_count(&mut self, all: &Sections<'_>, written: Written<'_>) -> u128 {
        let fork = &all.sections[1];
        let mut count = 1_u128;
        for node in &all.joins {
            let name = node.as_str().unwrap_or_default();
            let mut forked = fork.axes().filter(|axis| axis.parameter().name() == name).peekable();
            count = count.saturating_mul(match name {
                _ if all.constants.contains_key(name) => 1,
                _ if forked.peek().is_some() => forked.map(Axis::len).fold(1, u128::saturating_mul),
                "MacroTile" => self.macro_tile_count(all),
                _ => {
                    self.bad_join(*node, fork, written);
                    1
                }
            });
        }
        if count == u128::MAX {
            self.too_many("permutations", written.place);
        }
        count
    }

    fn bad_join(&mut self, node: Node<'_>, fork: &Section<'_>, written: Written<'_>) {
        let name = node.as_str().unwrap_or_default();
        // A name whose own entry was refused has had its error.
        if written
            .section("ForkParameters")
            .into_iter()
            .flat_map(Node::items)
            .any(|item| item.get(name).is_some())
        {
            return;
        }
        let forked = fork.axes().map(|axis| axis.parameter().name());
        self.out
            .report(
                &rules::BAD_JOIN,
                node,
                format!("`JoinParameters` names `{node}`, which is not forked"),
            )
            .suggest(name, forked.chain(["MacroTile"]))
            .or_help("join on `MacroTile`, or on a name under `ForkParameters`");
    }

    fn macro_tile_count(&self, all: &Sections<'_>) -> u128 {
        let sides = |name: &str| -> HashSet<[i128; 2]> {
            let listed = || {
                all.sections
                    .iter()
                    .rev()
                    .flat_map(Section::axes)
                    .find(|axis| axis.parameter().name() == name)
            };
            let values: Vec<&Value> = match all.constants.get(name).or_else(listed) {
                Some(axis) => axis.values().iter().map(Spanned::value).collect(),
                None if !all.has_defaults => Vec::new(),
                None => Key::find(&self.table.parameters, name)
                    .into_iter()
                    .flat_map(|key| &key.default)
                    .collect(),
            };
            let first_two = |value: &Value| {
                Some([
                    value.as_list()?.first()?.python_int()?,
                    value.as_list()?.get(1)?.python_int()?,
                ])
            };
            values.into_iter().filter_map(first_two).collect()
        };
        let (groups, tiles) = (sides("WorkGroup"), sides("ThreadTile"));
        let products = groups.iter().flat_map(|group| {
            tiles.iter().map(|tile| [0, 1].map(|side| group[side].saturating_mul(tile[side])))
        });
        products.collect::<HashSet<_>>().len() as u128
    }

    fn legacy_final_sizes(&mut self, written: Written<'_>, problem: &Problem) -> Vec<SizeSpace> {
        if !written.section("BenchmarkFinalParameters").is_some_and(Node::is_truthy) {
            return vec![self.default_final_sizes(problem)];
        }
        let mut finals = Vec::new();
        for item in written.items("BenchmarkFinalParameters", self.out) {
            if item.get("SolutionSummationSizes").is_none() {
                finals.extend(self.final_sizes(item, problem));
            }
        }
        finals
    }
}

impl Section<'_> {
    fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.items
            .iter()
            .flat_map(|item| if let Item::Tries(axes) = item { axes.as_slice() } else { &[] })
    }
}
