//! The multi-step plan of Tensile up to ROCm 5.0.2: benchmark, fork, benchmark, join, benchmark,
//! and the final steps.

use gfxspec_diagnostics::{Span, Spanned};
use yamldoc::{Node, Value};

use super::Reader;
use super::join::Join;
use super::problem_type::Problem;
use super::range::default_benchmark_sizes;
use super::sections::{Item, Section, Sections};
use super::written::{Planned, WrittenGroup};
use crate::candidates::Parts;
use crate::plan::fork_stages;
use crate::{Axis, Parameter, SizeSpace, Stage, Step};

/// The plan so far.
struct Progress {
    stages: Vec<Stage>,
    steps: usize,
    /// How many permutations there are.
    live: u128,
    /// The sizes that a section starts with.
    sizes: SizeSpace,
    /// Where the group is written.
    place: Span,
}

impl Reader<'_> {
    pub(super) fn multi_step_plan(
        &mut self,
        written: WrittenGroup<'_>,
        problem: Option<&Problem>,
    ) -> Option<Planned> {
        let sections = self.sections(written);
        let join = self.join(written, &sections);
        let problem = problem?;
        let candidates = self.candidate_space(self.forked_parts(&sections), written)?;
        let mut plan = Progress {
            stages: Vec::new(),
            steps: 0,
            live: 1,
            sizes: default_benchmark_sizes(&problem.problem_type),
            place: written.place.span(),
        };

        self.add_benchmarks(&sections.common, problem, &mut plan);
        plan.stages.extend(fork_stages(&candidates));
        plan.live = candidates.len();
        self.add_benchmarks(&sections.after_fork, problem, &mut plan);
        if !join.names.is_empty() {
            self.add_join(join, &sections, &mut plan);
        }
        self.add_benchmarks(&sections.after_join, problem, &mut plan);

        let finals = self.multi_step_sizes(written, problem);
        for sizes in &finals {
            self.add_step(Vec::new(), sizes.clone(), &mut plan);
        }
        let Some(sizes) = SizeSpace::chain(&finals) else {
            self.report_too_many("sizes", written.place);
            return None;
        };
        Some(Planned { candidates, sizes, stages: plan.stages })
    }

    fn forked_parts(&self, sections: &Sections<'_>) -> Parts {
        let mut parts = self.empty_parts();
        parts.axes.extend(sections.fork.axes().cloned());
        parts.constants.extend(sections.constants.values().cloned());
        for benchmark in [&sections.common, &sections.after_fork, &sections.after_join] {
            parts.undecided.extend(benchmark.axes().map(|axis| axis.parameter().clone()));
        }
        parts
    }

    fn add_benchmarks(&mut self, section: &Section<'_>, problem: &Problem, plan: &mut Progress) {
        if let Some(node) = section.leading_sizes
            && let Some(sizes) = self.size_list(node, problem)
        {
            plan.sizes = sizes;
        }
        let mut sizes = plan.sizes.clone();
        let mut place_of_sizes = section.leading_sizes.map_or(plan.place.clone(), Node::span);
        for item in &section.items {
            match item {
                Item::Sizes(node) => {
                    sizes = self.size_list(*node, problem).unwrap_or_default();
                    place_of_sizes = node.span();
                }
                Item::Tries(axes) => {
                    self.check_c_equals_d(&sizes, &place_of_sizes);
                    self.add_step(axes.clone(), sizes.clone(), plan);
                }
            }
        }
    }

    fn add_join(&mut self, join: Join, sections: &Sections<'_>, plan: &mut Progress) {
        // A join needs timings, so upstream makes up a step if there is none.
        if !sections.fork.items.is_empty() && sections.after_fork.items.is_empty() {
            let parameter = Parameter::unlisted("BenchmarkFork");
            let values = vec![Spanned::new(Value::Int(0), plan.place.clone())];
            let stand_in = Axis::new(parameter, values, plan.place.clone());
            self.add_step(vec![stand_in], plan.sizes.clone(), plan);
        }
        if join.combinations > 0 {
            plan.live = join.combinations;
        }
        plan.stages.push(Stage::Join { names: join.names, live: plan.live });
    }

    fn add_step(&mut self, tries: Vec<Axis>, sizes: SizeSpace, plan: &mut Progress) {
        match Step::new(plan.steps, tries, plan.live, sizes) {
            Some(step) => plan.stages.push(Stage::Step(step)),
            None => self.report_too_many("candidates", &plan.place),
        }
        plan.steps += 1;
    }
}
