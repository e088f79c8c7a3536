//! The matrix instruction and the waves.

use crate::screen::arithmetic::is_power_of_two;
use crate::screen::common::instruction as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// Whether XF32 is asked for, and made of bfloat16 instructions.
pub(super) fn is_emulated(kernel: &Derivation<'_>) -> bool {
    kernel.problem.is_xf32 && kernel.gpu.emulates_xf32
}

/// Whether it is one of the instructions whose lanes take 32 bytes, and so two reads.
pub(super) fn has_long_float8_inputs(kernel: &Derivation<'_>, matrix: Matrix) -> bool {
    kernel.problem.data == Element::Float8 && matches!(matrix.k, 64 | 128)
}

/// Whether a lane's inputs may come from several local reads.
pub(super) fn takes_partial_reads(kernel: &Derivation<'_>, matrix: Matrix) -> bool {
    is_emulated(kernel) || has_long_float8_inputs(kernel, matrix)
}

pub(super) fn check_wave_split(kernel: &Derivation<'_>) -> Stage {
    if kernel.is_on(Input::WaveSplitK) {
        return reject!(kernel, MiOption, "WaveSplitK does not go with a matrix instruction");
    }
    Ok(())
}

pub(super) fn check(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    common::check_wavefront_size(kernel)?;
    for side in Tensor::BOTH {
        let waves = matrix.wave_group[side];
        let blocks = matrix.blocks[side];
        if !is_power_of_two(waves) || !is_power_of_two(blocks) {
            return reject!(
                kernel,
                MiWaves,
                "{side}'s side has {waves} waves of {blocks} blocks, and both must be powers of two"
            );
        }
    }
    // Inputs that are narrowed as they are loaded are let off.
    let problem = kernel.problem;
    if problem.stored_bytes.iter().all(|&stored| stored <= problem.bytes) {
        common::check_matrix_cores(kernel)?;
    }
    if kernel.is_on(Input::InterleaveAlpha) {
        return reject!(kernel, MiOption, "InterleaveAlpha does not go with a matrix instruction");
    }
    if kernel.gpu.wmma && problem.data == Element::DoubleComplex {
        return common::reject_on_gpu(kernel, matrix, "Z");
    }
    if problem.data == Element::Double && !kernel.gpu.mfma_f64 {
        return common::reject_on_gpu(kernel, matrix, "D");
    }
    common::check_shape_suits_gpu(kernel, matrix)?;
    if is_emulated(kernel) { check_emulation(kernel, matrix) } else { Ok(()) }
}

fn check_emulation(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    let gpu = kernel.context.processor;
    if kernel.inputs.schedule_iter_alg() == 2 {
        return reject!(kernel, Xf32Emulation, "{gpu} cannot emulate XF32 with ScheduleIterAlg 2");
    }
    if matches!([matrix.m, matrix.k], [16, 8] | [16, 16] | [32, 4]) {
        return reject!(
            kernel,
            Xf32Emulation,
            "{gpu} cannot emulate XF32 with {:?}",
            matrix.shape()
        );
    }
    Ok(())
}
