//! The plan of classic Tensile and TensileLite: one fork, then one final step.

use gfxspec_diagnostics::{Severity, Span};
use indexmap::IndexMap;
use yamldoc::Entry;
use yamldoc::rules::MISSING_KEY;

use super::Reader;
use super::problem_type::Problem;
use super::written::{Planned, WrittenGroup};
use crate::candidates::Parts;
use crate::plan::fork_stages;
use crate::upstream::MULTI_STEP_SECTIONS;
use crate::{Axis, CandidateSpace, Stage, Step, rules};

const MULTI_STEP_REMEDY: &str =
    "move the parameters of such sections to `ForkParameters`, and remove the sections";

impl Reader<'_> {
    pub(super) fn single_step_plan(
        &mut self,
        written: WrittenGroup<'_>,
        problem: Option<&Problem>,
        custom_kernels: &[String],
    ) -> Option<Planned> {
        self.report_multi_step_sections(written);
        let mut parts = self.empty_parts();
        let mut entries = self.merged_entries(written);
        if let Some(groups) = entries.shift_remove("Groups") {
            parts.joint_axes = self.joint_axes(groups.value());
        }
        let axes = self.axes_with_values(entries.into_values(), Severity::Warning);
        self.warn_of_overrides(&axes, &parts.joint_axes);

        parts.is_void =
            self.upstream.needs_fork_parameters && !written.has_filled("ForkParameters");
        if parts.is_void && custom_kernels.is_empty() {
            self.report_nothing_to_run(written);
        }
        if self.upstream.has_internal_support {
            self.check_internal_support(written, custom_kernels);
        }
        let problem = problem?;
        if self.upstream.drops_unsuited_instructions {
            self.check_instructions(&axes, &parts.joint_axes, &problem.problem_type);
        }
        let sizes = self.single_step_sizes(written, problem)?;

        for axis in axes {
            if axis.is_constant() {
                parts.constants.push(axis);
            } else {
                parts.axes.push(axis);
            }
        }
        parts.axes.sort_by_cached_key(|axis| self.fork_rank(axis));
        let candidates = self.candidate_space(parts, written)?;
        let mut stages = fork_stages(&candidates);
        if let Some(step) = Step::new(0, Vec::new(), candidates.len(), sizes.clone()) {
            stages.push(Stage::Step(step));
        }
        Some(Planned { candidates, sizes, stages })
    }

    pub(super) fn empty_parts(&self) -> Parts {
        Parts {
            table: self.table.clone(),
            axes: Vec::new(),
            joint_axes: Vec::new(),
            constants: Vec::new(),
            undecided: Vec::new(),
            overlap: self.upstream.overlap,
            is_void: false,
            automatic_wavefront: self.automatic_wavefront,
        }
    }

    pub(super) fn candidate_space(
        &mut self,
        parts: Parts,
        written: WrittenGroup<'_>,
    ) -> Option<CandidateSpace> {
        let space = CandidateSpace::new(parts);
        if space.is_none() {
            self.report_too_many("candidates", written.place);
        }
        space
    }

    /// Upstream lays the config's entries over its defaults, so the order of the defaults decides
    /// which axis turns fastest, and not that of the file. Names without a default follow.
    fn fork_rank(&self, axis: &Axis) -> usize {
        let name = axis.parameter().name();
        let mut keys = self.table.parameters.iter();
        let position = keys.position(|key| key.name == name && key.default.is_some());
        position.unwrap_or(usize::MAX)
    }

    /// The common entries and then the fork entries, where a later one replaces an earlier.
    fn merged_entries<'a>(&mut self, written: WrittenGroup<'a>) -> IndexMap<&'a str, Entry<'a>> {
        let mut merged = IndexMap::new();
        for section in ["BenchmarkCommonParameters", "ForkParameters"] {
            for entry in written.items(section, self.out).into_iter().flat_map(|item| item.iter()) {
                if entry.name() == "ProblemSizes" {
                    self.report_misplaced_sizes(entry);
                } else if entry.name() == "Groups" && section != "ForkParameters" {
                    // Here upstream takes it for a parameter, which it does not know.
                    self.axis(entry);
                } else if let Some(earlier) = merged.insert(entry.name(), entry) {
                    self.warn_of_replaced_entry(earlier, entry);
                }
            }
        }
        merged
    }

    fn warn_of_replaced_entry(&mut self, earlier: Entry<'_>, later: Entry<'_>) {
        let name = later.name();
        if self.upstream.checks_replaced_entries && name != "Groups" {
            self.axis(earlier);
        }
        if earlier.value().to_value() == later.value().to_value() {
            let message = format!("`{name}` is set again, to the same values");
            self.out
                .report(&rules::OVERRIDDEN_PARAMETER, later, message)
                .add_related(earlier, "first set here")
                .set_help("remove one of the two");
        } else {
            let message = format!("`{name}` is set again, and only this list counts");
            self.out
                .report(&rules::OVERRIDDEN_PARAMETER, later, message)
                .add_related(earlier, "this list is replaced")
                .set_help("remove one of the two, or join their values");
        }
    }

    pub(super) fn report_misplaced_sizes(&mut self, entry: Entry<'_>) {
        // Upstream passes over the sizes, but crashes on a null.
        if entry.value().is_null() {
            entry.value().report_shape("`ProblemSizes`", "a list", self.out).set_help("remove it");
            return;
        }
        self.out
            .report(
                &rules::MISPLACED_KEY,
                entry,
                "`ProblemSizes` is ignored among these parameters",
            )
            .set_help("list sizes under `BenchmarkFinalParameters`");
    }

    fn report_multi_step_sections(&mut self, written: WrittenGroup<'_>) {
        for name in MULTI_STEP_SECTIONS {
            if let Some(section) = written.entry(name)
                && !section.value().is_null()
            {
                let message = format!("{} refuses `{name}`, even if it is empty", self.release);
                self.out
                    .report(&rules::MULTI_STEP_SECTION, section, message)
                    .set_help(MULTI_STEP_REMEDY);
            }
        }
    }

    pub(super) fn warn_of_legacy_config(&mut self, section: &Span) {
        let name = section.text();
        let message =
            format!("today's Tensile refuses `{name}`; the file is read as for ROCm 5.0.2");
        self.out.report(&rules::LEGACY_CONFIG, section, message).set_help(MULTI_STEP_REMEDY);
    }

    fn report_nothing_to_run(&mut self, written: WrittenGroup<'_>) {
        let message = "without `ForkParameters` or `CustomKernels` the group has nothing to run";
        self.out
            .report(&rules::NO_VALUES, written.place_of("ForkParameters"), message)
            .set_help("list at least one parameter under `ForkParameters`")
            .set_severity(Severity::Error);
    }

    fn check_internal_support(&mut self, written: WrittenGroup<'_>, custom_kernels: &[String]) {
        let Some(support) = written.entry("InternalSupportParams") else { return };
        if !support.value().is_truthy() {
            return;
        }
        let keys = &self.table.internal_support;
        self.check_keys(support.value(), keys, "in `InternalSupportParams`");
        if custom_kernels.is_empty() {
            let message =
                "`InternalSupportParams` is only for `CustomKernels`, and the group has none";
            self.out
                .report(&MISSING_KEY, support, message)
                .set_help("remove it, or list the kernels");
        }
    }
}
