//! The four sections of a multi-step plan that list parameters, with their constants taken out.

use gfxspec_diagnostics::Severity;
use indexmap::IndexMap;
use yamldoc::Node;

use super::Reader;
use super::written::WrittenGroup;
use crate::{Axis, rules};

pub(super) struct Sections<'a> {
    pub(super) common: Section<'a>,
    pub(super) fork: Section<'a>,
    pub(super) after_fork: Section<'a>,
    pub(super) after_join: Section<'a>,
    /// The parameters with one value, from all four. Of two with one name the later counts.
    pub(super) constants: Constants,
    /// Upstream keeps its defaults in `BenchmarkCommonParameters`, so a null one drops them.
    pub(super) has_defaults: bool,
}

type Constants = IndexMap<String, Axis>;

#[derive(Default)]
pub(super) struct Section<'a> {
    /// Sizes that stand first. They hold for later sections too.
    pub(super) leading_sizes: Option<Node<'a>>,
    pub(super) items: Vec<Item<'a>>,
}

pub(super) enum Item<'a> {
    /// The sizes for the rest of the section.
    Sizes(Node<'a>),
    /// Parameters with several values.
    Tries(Vec<Axis>),
}

impl Section<'_> {
    pub(super) fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.items.iter().flat_map(|item| match item {
            Item::Tries(axes) => axes.as_slice(),
            Item::Sizes(_) => &[],
        })
    }
}

impl Reader<'_> {
    pub(super) fn sections<'a>(&mut self, written: WrittenGroup<'a>) -> Sections<'a> {
        let mut constants = Constants::new();
        let common = written.entry("BenchmarkCommonParameters");
        Sections {
            has_defaults: !common.is_some_and(|entry| entry.value().is_null()),
            common: self.section(written, "BenchmarkCommonParameters", &mut constants),
            fork: self.section(written, "ForkParameters", &mut constants),
            after_fork: self.section(written, "BenchmarkForkParameters", &mut constants),
            after_join: self.section(written, "BenchmarkJoinParameters", &mut constants),
            constants,
        }
    }

    fn section<'a>(
        &mut self,
        written: WrittenGroup<'a>,
        name: &str,
        constants: &mut Constants,
    ) -> Section<'a> {
        let mut section = Section::default();
        for (position, item) in written.items(name, self.out).into_iter().enumerate() {
            let parameters = item.iter().filter(|entry| entry.name() != "ProblemSizes");
            let axes = self.axes_with_values(parameters, Severity::Error);
            let mut sizes = None;
            if let Some(entry) = item.entry("ProblemSizes") {
                if name == "ForkParameters" || entry.value().is_null() {
                    self.report_misplaced_sizes(entry);
                } else {
                    sizes = Some(entry.value());
                }
            }
            // Upstream takes leading sizes out as a whole item, and its other keys with it.
            if position == 0 && sizes.is_some() {
                self.warn_of_lost_axes(&axes);
                section.leading_sizes = sizes;
                continue;
            }
            let mut tries = Vec::new();
            for axis in axes {
                if axis.is_constant() {
                    constants.insert(axis.parameter().to_string(), axis);
                } else {
                    tries.push(axis);
                }
            }
            if let Some(sizes) = sizes {
                self.warn_of_lost_axes(&tries);
                section.items.push(Item::Sizes(sizes));
            } else if !tries.is_empty() {
                section.items.push(Item::Tries(tries));
            }
        }
        section
    }

    fn warn_of_lost_axes(&mut self, axes: &[Axis]) {
        for axis in axes {
            let message = format!("`{}` is ignored beside `ProblemSizes`", axis.parameter());
            self.out
                .report(&rules::MISPLACED_KEY, axis.span(), message)
                .set_help("a `-` is missing: give it an item of its own");
        }
    }
}
