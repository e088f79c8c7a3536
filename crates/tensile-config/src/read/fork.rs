//! The plan of classic Tensile and TensileLite: one fork, then one final step.

use diagnostics::Severity;
use indexmap::IndexMap;
use yamldoc::{Entry, Node, Value};

use super::problem_type::Problem;
use super::{MULTI_STEP_SECTIONS, Planned, Reader, Written};
use crate::candidates::{Overlap, Parts};
use crate::{Alternative, Axis, CandidateSpace, JointAxis, Stage, Step, rules};

pub(super) const MULTI_STEP_REMEDY: &str =
    "move the parameters of such sections to `ForkParameters`, and remove the sections";

impl Reader<'_> {
    pub(super) fn single_step_plan(
        &mut self,
        written: Written<'_>,
        problem: Option<&Problem>,
        has_custom_kernels: bool,
    ) -> Option<Planned> {
        for section in MULTI_STEP_SECTIONS
            .into_iter()
            .filter_map(|name| written.entry(name))
            .filter(|entry| !entry.value().is_null())
        {
            let message =
                format!("{} refuses `{}`, even if it is empty", self.upstream(), section.name());
            self.out
                .report(&rules::MULTI_STEP_SECTION, section, message)
                .set_help(MULTI_STEP_REMEDY);
        }
        let mut entries = self.merged_entries(written);
        let joint_axes = entries
            .shift_remove("Groups")
            .map(|groups| self.joint_axes(groups.value()))
            .unwrap_or_default();
        let mut axes = Vec::new();
        for &entry in entries.values() {
            match self.axis(entry) {
                Some(axis) if axis.values().is_empty() => _ = self.report_no_values(entry),
                axis => axes.extend(axis),
            }
        }
        self.warn_of_overrides(&axes, &joint_axes);
        let is_void =
            self.is_2026() && !written.section("ForkParameters").is_some_and(Node::is_truthy);
        if self.is_lite() {
            self.check_custom_kernels(written, has_custom_kernels, is_void);
            problem.inspect(|problem| self.check_instructions(&axes, &joint_axes, problem));
        }
        let sizes = self.only_sizes(written, problem?)?;

        let (constants, mut axes): (Vec<Axis>, Vec<Axis>) =
            axes.into_iter().partition(|axis| axis.values().len() == 1);
        let rank = |axis: &Axis| {
            self.table
                .parameters
                .iter()
                .position(|key| key.name == axis.parameter().name() && key.default.is_some())
        };
        axes.sort_by_cached_key(|axis| rank(axis).unwrap_or(usize::MAX));
        let candidates = self.candidate_space(
            Parts { axes, joint_axes, constants, is_void, ..self.empty_parts() },
            written,
        )?;
        let mut stages = fork_stages(&candidates);
        stages.extend(Step::new(0, Vec::new(), candidates.len(), sizes.clone()).map(Stage::Step));
        Some(Planned { candidates, sizes, stages })
    }

    pub(super) fn empty_parts(&self) -> Parts {
        let architecture =
            self.globals.get("Architecture").and_then(Value::as_str).unwrap_or_default();
        let is_wave32 = ["gfx10", "gfx11", "gfx12", "gfx13"]
            .iter()
            .any(|family| architecture.starts_with(family));
        Parts {
            table: self.table,
            axes: Vec::new(),
            joint_axes: Vec::new(),
            constants: Vec::new(),
            undecided: Vec::new(),
            overlap: if self.is_2026() { Overlap::Rests } else { Overlap::Repeats },
            is_void: false,
            automatic_wavefront: if is_wave32 { 32 } else { 64 },
        }
    }

    pub(super) fn candidate_space(
        &mut self,
        parts: Parts,
        written: Written<'_>,
    ) -> Option<CandidateSpace> {
        CandidateSpace::new(parts).or_else(|| {
            self.too_many("candidates", written.place);
            None
        })
    }

    /// The common entries and then the fork entries, where a later one replaces an earlier.
    fn merged_entries<'a>(&mut self, written: Written<'a>) -> IndexMap<&'a str, Entry<'a>> {
        let mut merged: IndexMap<&str, Entry<'_>> = IndexMap::new();
        for section in ["BenchmarkCommonParameters", "ForkParameters"] {
            for entry in written.items(section, self.out).into_iter().flat_map(|item| item.iter()) {
                match entry.name() {
                    "ProblemSizes" => self.misplaced_sizes(entry),
                    "Groups" if section != "ForkParameters" => _ = self.axis(entry),
                    name => merged
                        .insert(name, entry)
                        .into_iter()
                        .for_each(|earlier| self.replaced(earlier, entry)),
                }
            }
        }
        merged
    }

    fn replaced(&mut self, earlier: Entry<'_>, later: Entry<'_>) {
        if self.is_2026() && earlier.name() != "Groups" {
            self.axis(earlier);
        }
        let (effect, label, help) = match earlier.value().to_value() == later.value().to_value() {
            true => ("to the same values", "first set here", "remove one of the two"),
            false => (
                "and only this list counts",
                "this list is replaced",
                "remove one of the two, or join their values",
            ),
        };
        self.out
            .report(
                &rules::OVERRIDDEN_PARAMETER,
                later,
                format!("`{}` is set again, {effect}", later.name()),
            )
            .add_related(earlier, label)
            .set_help(help);
    }

    pub(super) fn misplaced_sizes(&mut self, entry: Entry<'_>) {
        if entry.value().is_null() {
            entry.value().report_shape("`ProblemSizes`", "a list", self.out).set_help("remove it");
        } else {
            self.out
                .report(
                    &rules::MISPLACED_KEY,
                    entry,
                    "`ProblemSizes` is ignored among these parameters",
                )
                .set_help("list sizes under `BenchmarkFinalParameters`");
        }
    }

    fn joint_axes(&mut self, groups: Node<'_>) -> Vec<JointAxis> {
        let mut joint_axes = Vec::new();
        for group in groups.expect_list("`Groups`", self.out).iter().flat_map(|list| list.iter()) {
            let Some(list) = group.as_list() else {
                group
                    .report_shape("an entry of `Groups`", "a list of alternatives", self.out)
                    .set_help(
                        "`Groups` is a list of lists: start the first alternative with `- - `",
                    );
                continue;
            };
            if list.is_empty() {
                let severity = if self.is_lite() { Severity::Error } else { Severity::Warning };
                self.out
                    .report(
                        &rules::NO_VALUES,
                        group,
                        "this group of `Groups` has no alternatives, which leaves no candidates",
                    )
                    .set_help("list an alternative, or remove the group")
                    .set_severity(severity);
            }
            let mut alternatives = Vec::new();
            for item in list.iter() {
                if let Some(settings) = item.expect_map("an alternative in `Groups`", self.out) {
                    alternatives.push(Alternative::new(
                        settings.iter().filter_map(|entry| self.joint_setting(entry)).collect(),
                    ));
                }
            }
            joint_axes.push(JointAxis::new(alternatives));
        }
        joint_axes
    }

    /// In TensileLite one value that some alternatives override is their default. Since 2026
    /// several are too.
    fn warn_of_overrides(&mut self, axes: &[Axis], joint_axes: &[JointAxis]) {
        for axis in axes {
            let parameter = axis.parameter();
            let mut settings =
                joint_axes.iter().flat_map(JointAxis::alternatives).flat_map(Alternative::axes);
            let Some(first) = settings.find(|setting| setting.parameter() == parameter) else {
                continue;
            };
            let is_always = joint_axes.iter().any(|joint| {
                joint.alternatives().iter().all(|alternative| alternative.sets(parameter))
            });
            let (how_often, help) = match is_always {
                true => ("always", "remove it here"),
                false if self.is_2026() || (self.is_lite() && axis.values().len() == 1) => continue,
                false => ("sometimes", "set it in every alternative, and remove it here"),
            };
            let effect = if axis.values().len() > 1 && !self.is_2026() {
                ", which makes duplicate candidates"
            } else {
                ""
            };
            self.out
                .report(
                    &rules::OVERRIDDEN_PARAMETER,
                    axis.span(),
                    format!("`Groups` {how_often} overrides `{parameter}`{effect}"),
                )
                .add_related(first.span(), "set again here")
                .set_help(help);
        }
    }

    fn check_custom_kernels(
        &mut self,
        written: Written<'_>,
        has_custom_kernels: bool,
        is_void: bool,
    ) {
        if let Some(support) =
            written.entry("InternalSupportParams").filter(|entry| entry.value().is_truthy())
        {
            self.typed_keys(
                support.value(),
                &self.table.internal_support,
                "in `InternalSupportParams`",
            );
            if !has_custom_kernels {
                self.out.report(&yamldoc::rules::MISSING_KEY, support, "`InternalSupportParams` is only for `CustomKernels`, and the group has none")
                    .set_help("remove it, or list the kernels");
            }
        }
        if is_void && !has_custom_kernels {
            let at = written.entry("ForkParameters").map_or(written.place, Entry::key);
            self.out
                .report(
                    &rules::NO_VALUES,
                    at,
                    "without `ForkParameters` or `CustomKernels` the group has nothing to run",
                )
                .set_help("list at least one parameter under `ForkParameters`")
                .set_severity(Severity::Error);
        }
    }
}

/// One stage for each axis. The last has the space's own count, which overlaps can make smaller
/// than the product.
pub(super) fn fork_stages(space: &CandidateSpace) -> Vec<Stage> {
    let plain = space.axes().iter().map(|axis| (vec![axis.parameter().to_string()], axis.len()));
    let joint = space
        .joint_axes()
        .iter()
        .map(|joint| (joint.names().into_iter().map(str::to_owned).collect(), joint.choices()));
    let mut product = 1_u128;
    let stage = |(names, values): (Vec<String>, u128)| {
        product = product.saturating_mul(values);
        Stage::Fork { names, values, live: product.min(space.len()) }
    };
    plain.chain(joint).map(stage).collect()
}
