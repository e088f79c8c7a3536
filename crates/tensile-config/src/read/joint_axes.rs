//! `Groups`: lists of alternatives, each of which sets several parameters together.

use gfxspec_diagnostics::Severity;
use yamldoc::{List, Node};

use super::Reader;
use crate::upstream::Overlap;
use crate::{Alternative, Axis, JointAxis, rules};

impl Reader<'_> {
    pub(super) fn joint_axes(&mut self, groups: Node<'_>) -> Vec<JointAxis> {
        let mut joint_axes = Vec::new();
        for group in self.items_of(Some(groups), "Groups") {
            if let Some(list) = group.as_list() {
                joint_axes.push(self.joint_axis(list));
            } else {
                let help = "`Groups` is a list of lists: start the first alternative with `- - `";
                group
                    .report_shape("an entry of `Groups`", "a list of alternatives", self.out)
                    .set_help(help);
            }
        }
        joint_axes
    }

    fn joint_axis(&mut self, list: List<'_>) -> JointAxis {
        if list.is_empty() {
            let message = "this group of `Groups` has no alternatives, which leaves no candidates";
            let found = self.out.report(&rules::NO_VALUES, list.node(), message);
            found.set_help("list an alternative, or remove the group");
            if self.upstream.refuses_empty_groups {
                found.set_severity(Severity::Error);
            }
        }
        let mut alternatives = Vec::new();
        for item in list.iter() {
            let Some(settings) = item.expect_map("an alternative in `Groups`", self.out) else {
                continue;
            };
            let axes = settings.iter().filter_map(|entry| self.joint_setting(entry)).collect();
            alternatives.push(Alternative::new(axes));
        }
        JointAxis::new(alternatives)
    }

    /// Warns of each of `axes` that `Groups` sets again, unless that is a way to give a default.
    pub(super) fn warn_of_overrides(&mut self, axes: &[Axis], joint_axes: &[JointAxis]) {
        for axis in axes {
            let parameter = axis.parameter();
            let mut settings = joint_axes.iter().flat_map(JointAxis::axes);
            let Some(first) = settings.find(|setting| setting.parameter() == parameter) else {
                continue;
            };
            let is_always = joint_axes.iter().any(|joint| joint.always_sets(parameter));
            if !is_always && self.is_default_for_groups(axis) {
                continue;
            }
            let how_often = if is_always { "always" } else { "sometimes" };
            let mut message = format!("`Groups` {how_often} overrides `{parameter}`");
            if self.makes_duplicates(axis) {
                message += ", which makes duplicate candidates";
            }
            let help = if is_always {
                "remove it here"
            } else {
                "set it in every alternative, and remove it here"
            };
            self.out
                .report(&rules::OVERRIDDEN_PARAMETER, axis.span(), message)
                .add_related(first.span(), "set again here")
                .set_help(help);
        }
    }

    fn is_default_for_groups(&self, axis: &Axis) -> bool {
        self.upstream.has_defaults_for_groups && !self.makes_duplicates(axis)
    }

    fn makes_duplicates(&self, overridden: &Axis) -> bool {
        self.upstream.overlap == Overlap::Repeats && !overridden.is_constant()
    }
}
