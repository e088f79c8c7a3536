//! Telling kernels apart. Two candidates are one kernel when every parameter ends up equal.

use tensile_config::{Candidate, CandidateSpace, Parameter, Value};
use xxhash_rust::xxh3::xxh3_128;

use super::derivation::Derivation;
use super::inputs::{Input, InputSet};

/// Equal for candidates that upstream merges into one kernel, and otherwise different.
///
/// It is a hash of 128 bits, to compare within one problem type, GPU and run of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KernelKey(u128);

/// The part of a kernel's identity that no stage changes: the parameters that are no inputs.
pub(super) struct Configured {
    /// The sum of the hashes of the group's constants.
    constants: u128,
    /// By a setting's id, what it adds to that sum.
    settings: Vec<u128>,
}

impl Configured {
    pub(super) fn new(space: &CandidateSpace) -> Self {
        let mut constants: u128 = 0;
        for constant in space.constants() {
            constants = constants.wrapping_add(hash_of_base(space, constant.parameter()));
        }
        let mut settings = Vec::new();
        for setting in space.settings() {
            // An alternative of `Groups` may take the place of a constant.
            let base = hash_of_base(space, setting.parameter());
            settings.push(hash_of(setting.parameter(), setting.value()).wrapping_sub(base));
        }
        Self { constants, settings }
    }

    /// Equal for equal values of one parameter, and zero for its base value.
    pub(super) fn of_setting(&self, id: usize) -> u128 {
        self.settings[id]
    }

    /// For a candidate of this space, and the [`fingerprint`] of all its inputs.
    pub(super) fn key(&self, candidate: &Candidate<'_>, fingerprint: u128) -> KernelKey {
        let mut sum = self.constants.wrapping_add(fingerprint);
        for setting in candidate.settings() {
            sum = sum.wrapping_add(self.settings[setting.id()]);
        }
        KernelKey(sum)
    }
}

/// The input whose final value stands for a parameter. `None` if it counts as configured.
pub(super) fn deciding_input(parameter: &Parameter) -> Option<Input> {
    match Input::named(parameter.name())? {
        // The stages see only whether it is -1. Since June 2026 so does a kernel's name, by
        // reading; but real runs have logged a kernel for each value, so each is counted.
        Input::WorkGroupMappingXcc => None,
        input => Some(input),
    }
}

fn hash_of_base(space: &CandidateSpace, parameter: &Parameter) -> u128 {
    match space.base_value(parameter.name()) {
        Some(value) => hash_of(parameter, value),
        None => 0,
    }
}

/// Zero for a default, since it is of no account whether the config writes one out.
fn hash_of(parameter: &Parameter, value: &Value) -> u128 {
    let is_default = parameter.default_value().is_some_and(|default| default.python_eq(value));
    if is_default || deciding_input(parameter).is_some() {
        return 0;
    }
    xxh3_128(format!("{parameter}={}", value.python_identity()).as_bytes())
}

/// A hash of an accepted kernel's tile, and of the final value of each input that is not left out.
pub(super) fn fingerprint(kernel: &Derivation<'_>, left_out: InputSet) -> u128 {
    const TILE_NUMBERS: usize = 11;
    let mut numbers = [[0; 4]; TILE_NUMBERS + Input::COUNT];
    let (of_tile, of_inputs) = numbers.split_at_mut(TILE_NUMBERS);

    let tile = &kernel.tile;
    let mut tile_numbers = [0; TILE_NUMBERS];
    tile_numbers[..2].copy_from_slice(&tile.macro_tile);
    tile_numbers[2..5].copy_from_slice(&tile.work_group);
    if let Some(matrix) = tile.matrix {
        tile_numbers[5..9].copy_from_slice(&[matrix.m, matrix.n, matrix.k, matrix.block_count]);
        tile_numbers[9..].copy_from_slice(&matrix.wave_tile);
    }
    for (bytes, number) in of_tile.iter_mut().zip(tile_numbers) {
        *bytes = (number as i32).to_le_bytes();
    }

    for (bytes, &input) in of_inputs.iter_mut().zip(Input::ALL) {
        // The tile stands for the three lists.
        let is_list =
            matches!(input, Input::MatrixInstruction | Input::WorkGroup | Input::ThreadTile);
        if !is_list && !left_out.contains(input) {
            *bytes = (kernel.number(input) as i32).to_le_bytes();
        }
    }
    xxh3_128(numbers.as_flattened())
}
