//! The versions of upstream, and every way in which they differ.
//!
//! The rest of the crate asks an [`Upstream`] what it does, never which one it is. Only detection
//! (`dialect/`) and migration (`read/migrate.rs`) name a version. So a new version is a new
//! description here, and the compiler asks for each of its fields.

use std::sync::{Arc, LazyLock};

use yamldoc::Entry;

use crate::table::TableData;

gfxspec_diagnostics::keywords! {
    /// Which Tensile a config is written for.
    pub enum Dialect: "dialect" {
        /// Tensile 4.44, of March 2025: one step, with `Groups`.
        Classic = "classic",
        /// Tensile 4.31, of ROCm 5.0.2: the last with fork and join steps.
        Legacy = "legacy",
        /// TensileLite, hipBLASLt's fork, in one of its [`Edition`]s.
        Lite = "lite",
    }
}

gfxspec_diagnostics::keywords! {
    /// Which state of TensileLite a config is held to.
    pub enum Edition: "edition" {
        /// Version 4.33: that of October 2024, and that of ROCm 6.4.
        Y2024 = "2024",
        /// Version 5.0, with strict types. Its source was read, not run.
        Y2026 = "2026",
    }
}

/// The sections of a group that only a multi-step plan has.
pub(crate) const MULTI_STEP_SECTIONS: [&str; 4] = [
    "InitialSolutionParameters",
    "BenchmarkForkParameters",
    "JoinParameters",
    "BenchmarkJoinParameters",
];

/// The sections that list parameters with their values, in the order of the plan.
pub(crate) const PARAMETER_SECTIONS: [&str; 4] = [
    "BenchmarkCommonParameters",
    "ForkParameters",
    "BenchmarkForkParameters",
    "BenchmarkJoinParameters",
];

/// The section that lists the sizes, and then the [`Upstream::final_arguments`].
pub(crate) const FINAL_SECTION: &str = "BenchmarkFinalParameters";

/// The keys of an `Exact` mapping that give strides, in the order of the leading dimensions.
pub(crate) const STRIDE_KEYS: [&str; 4] = ["stridesD", "stridesC", "stridesA", "stridesB"];

/// The keys of an `Exact` mapping that give pads, with [`Upstream::has_zero_pads`].
pub(crate) const PAD_KEYS: [&str; 4] = ["padStartA", "padEndA", "padStartB", "padEndB"];

/// The names that `Backend` takes, with [`Upstream::has_backends`].
pub(crate) const BACKENDS: [&str; 2] = ["Tensile", "Ductile"];

/// One version of upstream.
pub(crate) struct Upstream {
    /// The stem of its file in `data/`, and the word for it in a table's `like`.
    pub(crate) name: &'static str,
    pub(crate) dialect: Dialect,
    pub(crate) edition: Option<Edition>,
    /// The program, for messages.
    pub(crate) program: &'static str,
    /// What follows the program in messages.
    pub(crate) release: &'static str,
    /// The version that it grew from, for saying what became of a name.
    pub(crate) predecessor: Option<&'static Upstream>,
    /// Its names and values, parsed when they are first needed.
    pub(crate) table: &'static LazyLock<Arc<TableData>>,
    /// Whether these facts come from running it, and not only from reading its source.
    pub(crate) was_run: bool,
    /// Whether its names change from month to month. A config that is only detected as this
    /// version may then be for another commit, so what the table lacks is a warning.
    pub(crate) is_moving: bool,

    // The top level.
    /// Whether `Backend` chooses how the candidates are searched.
    pub(crate) has_backends: bool,
    /// Whether a value must have the YAML type that the table gives, so that `1` is not `True`.
    pub(crate) checks_types: bool,
    /// Whether an unknown global stops it. Otherwise it has no effect.
    pub(crate) refuses_unknown_globals: bool,
    /// Whether `BenchmarkProblems` may be null.
    pub(crate) takes_null_problems: bool,
    /// Whether the table lists every key of `LibraryLogic`.
    pub(crate) has_fixed_logic_keys: bool,
    /// Whether a problem's results replace those of an earlier problem of the same name.
    pub(crate) overwrites_results: bool,

    // Groups.
    /// Whether a group is a plan of benchmark, fork and join steps, which has no `Groups`.
    /// Otherwise it is one fork and one final step.
    pub(crate) has_multi_step_plans: bool,
    /// Whether a group without `ForkParameters` has no candidate. Otherwise it has one.
    pub(crate) needs_fork_parameters: bool,
    /// Whether an entry is checked even though a later one replaces it.
    pub(crate) checks_replaced_entries: bool,
    /// Whether a group may have `InternalSupportParams` beside its `CustomKernels`.
    pub(crate) has_internal_support: bool,
    /// What the later items of `BenchmarkFinalParameters` may hold. If nothing, they are not read.
    pub(crate) final_arguments: &'static [&'static str],

    // The entries of `Groups`.
    /// What happens to an axis that an alternative overrides.
    pub(crate) overlap: Overlap,
    /// Whether an alternative may list several values for a parameter.
    pub(crate) has_choices_in_groups: bool,
    /// Whether an entry without alternatives stops it at once.
    pub(crate) refuses_empty_groups: bool,
    /// Whether its configs set a constant as the default that some alternatives override.
    pub(crate) has_defaults_for_groups: bool,

    // `MatrixInstruction`.
    /// Whether four numbers will do, in place of nine.
    pub(crate) has_short_instructions: bool,
    /// Whether a shape that does not suit the input type loses its candidates without a word.
    pub(crate) drops_unsuited_instructions: bool,
    /// Whether an invalid instruction costs only its own candidates. Otherwise it stops the run.
    pub(crate) drops_invalid_instructions: bool,

    // Problem types.
    /// Whether there are tensor contractions and convolutions, beside GEMMs.
    pub(crate) has_contractions: bool,
    /// Whether there are `ZeroPadA` and `ZeroPadB`, and pads in an `Exact` mapping.
    pub(crate) has_zero_pads: bool,
    /// Whether kernels can add a bias, an activation and scales, which the name then shows.
    pub(crate) has_epilogue: bool,
    /// The compute types that `HighPrecisionAccumulate` widens.
    pub(crate) widenings: &'static [Widening],
    /// Whether A and B are each multiplied in a type of their own, so that `F8B8` is F8 with B8.
    pub(crate) has_operand_types: bool,
    /// Whether `F8` and `B8` are the OCP formats, and those of gfx942 end in `N`.
    pub(crate) has_ocp_floats: bool,
    /// Whether 8-bit floats are among the default types of a bias.
    pub(crate) has_float8_bias: bool,
    /// Whether `OutputAmaxD` makes the activation run in the compute type.
    pub(crate) amax_sets_activation_type: bool,
    /// Whether each part of a problem type's name has its own `_`. Otherwise many are glued on.
    pub(crate) separates_name_parts: bool,
}

/// What happens to an axis that `Groups` overrides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    /// It turns all the same, which makes duplicates; and the first entry of `Groups` turns fastest.
    Repeats,
    /// It stands still; and the last entry of `Groups` turns fastest.
    Rests,
}

/// A compute type that gives way to a wider one, by their letters.
pub(crate) struct Widening {
    pub(crate) from: &'static str,
    pub(crate) to: &'static str,
}

const HALF_TO_SINGLE: Widening = Widening { from: "H", to: "S" };
const BFLOAT16_TO_SINGLE: Widening = Widening { from: "B", to: "S" };
const INT8_TO_INT32: Widening = Widening { from: "I8", to: "I" };

static LEGACY_TABLE: LazyLock<Arc<TableData>> =
    LazyLock::new(|| TableData::built_in(include_str!("../data/legacy.json")));
static CLASSIC_TABLE: LazyLock<Arc<TableData>> =
    LazyLock::new(|| TableData::built_in(include_str!("../data/classic.json")));
static LITE_2024_TABLE: LazyLock<Arc<TableData>> =
    LazyLock::new(|| TableData::built_in(include_str!("../data/lite-2024.json")));
static LITE_2026_TABLE: LazyLock<Arc<TableData>> =
    LazyLock::new(|| TableData::built_in(include_str!("../data/lite-2026.json")));

pub(crate) static LEGACY: Upstream = Upstream {
    name: "legacy",
    dialect: Dialect::Legacy,
    edition: None,
    program: "Tensile",
    release: "4.31",
    predecessor: None,
    table: &LEGACY_TABLE,
    was_run: true,
    is_moving: false,
    has_backends: false,
    checks_types: false,
    refuses_unknown_globals: false,
    takes_null_problems: false,
    has_fixed_logic_keys: false,
    overwrites_results: false,
    has_multi_step_plans: true,
    needs_fork_parameters: false,
    checks_replaced_entries: true,
    has_internal_support: false,
    final_arguments: &[],
    overlap: Overlap::Repeats,
    has_choices_in_groups: false,
    refuses_empty_groups: false,
    has_defaults_for_groups: false,
    has_short_instructions: true,
    drops_unsuited_instructions: false,
    drops_invalid_instructions: false,
    has_contractions: true,
    has_zero_pads: true,
    has_epilogue: false,
    widenings: &[],
    has_operand_types: false,
    has_ocp_floats: false,
    has_float8_bias: false,
    amax_sets_activation_type: false,
    separates_name_parts: false,
};

pub(crate) static CLASSIC: Upstream = Upstream {
    name: "classic",
    dialect: Dialect::Classic,
    edition: None,
    program: "Tensile",
    release: "4.44",
    predecessor: Some(&LEGACY),
    table: &CLASSIC_TABLE,
    was_run: true,
    is_moving: false,
    has_backends: false,
    checks_types: false,
    refuses_unknown_globals: false,
    takes_null_problems: false,
    has_fixed_logic_keys: false,
    overwrites_results: false,
    has_multi_step_plans: false,
    needs_fork_parameters: false,
    checks_replaced_entries: false,
    has_internal_support: false,
    final_arguments: &[],
    overlap: Overlap::Repeats,
    has_choices_in_groups: false,
    refuses_empty_groups: false,
    has_defaults_for_groups: false,
    has_short_instructions: true,
    drops_unsuited_instructions: false,
    drops_invalid_instructions: false,
    has_contractions: true,
    has_zero_pads: true,
    has_epilogue: false,
    widenings: &[HALF_TO_SINGLE, BFLOAT16_TO_SINGLE],
    has_operand_types: false,
    has_ocp_floats: false,
    has_float8_bias: false,
    amax_sets_activation_type: false,
    separates_name_parts: false,
};

pub(crate) static LITE_2024: Upstream = Upstream {
    name: "lite-2024",
    dialect: Dialect::Lite,
    edition: Some(Edition::Y2024),
    program: "TensileLite",
    release: "2024",
    predecessor: None,
    table: &LITE_2024_TABLE,
    was_run: true,
    is_moving: false,
    has_backends: false,
    checks_types: false,
    refuses_unknown_globals: false,
    takes_null_problems: true,
    has_fixed_logic_keys: true,
    overwrites_results: true,
    has_multi_step_plans: false,
    needs_fork_parameters: false,
    checks_replaced_entries: false,
    has_internal_support: true,
    final_arguments: &["BiasTypeArgs", "ActivationArgs", "FactorDimArgs", "ICacheFlush"],
    overlap: Overlap::Repeats,
    has_choices_in_groups: false,
    refuses_empty_groups: true,
    has_defaults_for_groups: true,
    has_short_instructions: false,
    drops_unsuited_instructions: true,
    drops_invalid_instructions: false,
    has_contractions: false,
    has_zero_pads: false,
    has_epilogue: true,
    widenings: &[HALF_TO_SINGLE, BFLOAT16_TO_SINGLE, INT8_TO_INT32],
    has_operand_types: false,
    has_ocp_floats: false,
    has_float8_bias: true,
    amax_sets_activation_type: false,
    separates_name_parts: false,
};

pub(crate) static LITE_2026: Upstream = Upstream {
    name: "lite-2026",
    dialect: Dialect::Lite,
    edition: Some(Edition::Y2026),
    program: "TensileLite",
    release: "2026",
    predecessor: Some(&LITE_2024),
    table: &LITE_2026_TABLE,
    was_run: false,
    is_moving: true,
    has_backends: true,
    checks_types: true,
    refuses_unknown_globals: true,
    takes_null_problems: true,
    has_fixed_logic_keys: true,
    overwrites_results: true,
    has_multi_step_plans: false,
    needs_fork_parameters: true,
    checks_replaced_entries: true,
    has_internal_support: true,
    final_arguments: &[
        "BiasTypeArgs",
        "ActivationArgs",
        "FactorDimArgs",
        "ICacheFlush",
        "GateTypeArgs",
    ],
    overlap: Overlap::Rests,
    has_choices_in_groups: true,
    refuses_empty_groups: true,
    has_defaults_for_groups: true,
    has_short_instructions: false,
    drops_unsuited_instructions: true,
    drops_invalid_instructions: true,
    has_contractions: false,
    has_zero_pads: false,
    has_epilogue: true,
    widenings: &[HALF_TO_SINGLE, BFLOAT16_TO_SINGLE, INT8_TO_INT32],
    has_operand_types: true,
    has_ocp_floats: true,
    has_float8_bias: false,
    amax_sets_activation_type: true,
    separates_name_parts: true,
};

/// Every version. Within a dialect the oldest comes first.
pub(crate) static ALL: [&Upstream; 4] = [&CLASSIC, &LEGACY, &LITE_2024, &LITE_2026];

impl Upstream {
    /// The version of a dialect and an edition. With no such edition, the dialect's oldest.
    pub(crate) fn of(dialect: Dialect, edition: Option<Edition>) -> &'static Self {
        match dialect {
            Dialect::Classic => &CLASSIC,
            Dialect::Legacy => &LEGACY,
            Dialect::Lite => edition.map_or(&LITE_2024, Self::of_edition),
        }
    }

    pub(crate) fn of_edition(edition: Edition) -> &'static Self {
        match edition {
            Edition::Y2024 => &LITE_2024,
            Edition::Y2026 => &LITE_2026,
        }
    }

    /// The version that a table's `like` names.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|upstream| upstream.name == name)
    }

    /// Whether it is `other`, or grew from it.
    pub(crate) fn is_at_least(&self, other: &Self) -> bool {
        self.name == other.name || self.predecessor.is_some_and(|older| older.is_at_least(other))
    }

    /// Whether the value of an entry in an alternative of `Groups` is several values, and not one.
    pub(crate) fn holds_choices(&self, table: &TableData, entry: Entry<'_>) -> bool {
        if !self.has_choices_in_groups {
            return false;
        }
        let Some(list) = entry.value().as_list() else { return false };
        match entry.name() {
            // A flat list is one instruction, even if it is not a valid one.
            "MatrixInstruction" => list.iter().any(|item| item.as_list().is_some()),
            // Upstream takes these for choices, although one of their values is a list too.
            "SpaceFillingAlgo" | "SFCWGM" => true,
            name => !table.parameter_accepts(name, &entry.value().to_value()),
        }
    }
}

/// The name alone: the table would drown whatever holds an `Upstream`.
impl std::fmt::Debug for Upstream {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ReleaseTable, Source};

    #[test]
    fn every_built_in_table_passes_the_checks_of_a_users() {
        for upstream in ALL {
            let path = format!("{}/data/{}.json", env!("CARGO_MANIFEST_DIR"), upstream.name);
            let table = ReleaseTable::parse(&Source::read(path).unwrap()).unwrap();
            assert_eq!(table.like(), upstream.name);
        }
    }

    #[test]
    fn every_version_is_found_by_its_dialect_and_edition() {
        for upstream in ALL {
            assert_eq!(Upstream::of(upstream.dialect, upstream.edition).name, upstream.name);
        }
    }

    #[test]
    fn every_edition_is_listed() {
        for &edition in Edition::ALL {
            assert!(ALL.iter().any(|upstream| upstream.edition == Some(edition)), "{edition}");
        }
    }

    #[test]
    fn a_version_is_at_least_those_that_it_grew_from() {
        assert!(LITE_2026.is_at_least(&LITE_2026));
        assert!(LITE_2026.is_at_least(&LITE_2024));
        assert!(!LITE_2024.is_at_least(&LITE_2026));
        assert!(!LITE_2024.is_at_least(&CLASSIC));
    }
}
