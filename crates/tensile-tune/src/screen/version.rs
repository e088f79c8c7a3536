//! What a version of upstream tells the screener. Each version's folder has one such description.

use std::sync::LazyLock;

use tensile_config::{Config, Dialect, Edition, Parameter, ProblemType, Value};

use super::capabilities::GpuTable;
use super::derivation::{Derivation, Stage};
use super::inputs::Assignment;
use super::{Rejection, classic, lite_2024, lite_2026};

/// The versions that can be screened, each dialect's oldest first.
pub(super) static ALL: [&Version; 3] =
    [&classic::VERSION, &lite_2024::VERSION, &lite_2026::VERSION];

pub(super) struct Version {
    /// For people.
    pub(super) name: &'static str,
    /// The configs that it is for.
    pub(super) reads: Release,
    /// Its stages, in upstream's order.
    pub(super) derive: fn(&mut Derivation<'_>) -> Stage,
    /// The rules by which those reject. The tests ask for an example of each.
    pub(super) rules: &'static [Rejection],
    pub(super) gpus: &'static LazyLock<GpuTable>,
    pub(super) covers_problem: fn(&ProblemType) -> bool,
    /// Whether the stages know a parameter. Any other must be at its default.
    pub(super) covers_parameter: fn(&Parameter) -> bool,
    /// Whether the stages replace all that upstream does, so that kernels can be told apart.
    pub(super) describes_duplicates: bool,
    /// Whether a `MatrixInstruction` may have four numbers, in place of nine.
    pub(super) takes_short_instructions: bool,
    /// Whether the globals `MaxLDS` and `DeviceLDS` size the LDS. Otherwise the GPU does.
    pub(super) takes_lds_from_globals: bool,
}

/// A version, as `tensile-config` names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Release {
    pub(super) dialect: Dialect,
    pub(super) edition: Option<Edition>,
}

impl Release {
    /// Whether it has a parameter, and builds the kernel for the GPU that is screened for.
    pub(super) fn has(self, parameter: &Parameter) -> bool {
        parameter.exists_in(self.dialect, self.edition) && parameter.name() != "ISA"
    }
}

impl Version {
    /// `None` for one that has no rules here.
    pub(super) fn of(config: &Config) -> Option<&'static Self> {
        let release = Release { dialect: config.dialect(), edition: config.edition() };
        ALL.into_iter().find(|version| version.reads == release)
    }

    /// What giving `value` to a parameter means to this version's rules.
    pub(super) fn assignment(&self, parameter: &Parameter, value: &Value) -> Assignment {
        if (self.covers_parameter)(parameter) {
            return Assignment::of(parameter.name(), value);
        }
        let is_default = parameter.default_value().is_some_and(|default| default.python_eq(value));
        if is_default { Assignment::Unread } else { Assignment::Uncovered }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edition_has_rules_and_a_table_of_gpus() {
        for &edition in Edition::ALL {
            let version = ALL.iter().find(|version| version.reads.edition == Some(edition));
            assert!(version.is_some_and(|version| version.gpus.names().count() > 0), "{edition}");
        }
    }
}
