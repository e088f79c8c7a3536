//! The matrix instruction and the waves, which are checked before any width is settled.

use crate::screen::arithmetic::divides;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::problem::Element;

pub(crate) fn check_shape_is_listed(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    let shape = matrix.shape();
    if kernel.inputs.is_assembly()
        && let Some(listed) = &kernel.context.listed_shapes
        && !listed.contains(&shape)
    {
        return reject!(kernel, MiType, "the data type has no instruction {shape:?}");
    }
    Ok(())
}

pub(crate) fn check_whole_waves(kernel: &Derivation<'_>, threads: i64) -> Stage {
    let wave = kernel.tile.wavefront_size;
    if !divides(wave, threads) {
        return reject!(
            kernel,
            ThreadsWave,
            "{threads} threads are no multiple of the wave's {wave}"
        );
    }
    check_wavefront_size(kernel)
}

pub(crate) fn check_wavefront_size(kernel: &Derivation<'_>) -> Stage {
    let can_have_32 = kernel.inputs.is_assembly() && kernel.context.has_waves_of_32();
    if kernel.tile.wavefront_size == 32 && !can_have_32 {
        let gpu = kernel.context.processor;
        return reject!(kernel, Wave32, "this kernel cannot have waves of 32 on {gpu}");
    }
    Ok(())
}

pub(crate) fn check_matrix_cores(kernel: &Derivation<'_>) -> Stage {
    if !kernel.gpu.mfma && !kernel.gpu.wmma {
        let gpu = kernel.context.processor;
        return reject!(kernel, MiArch, "this kernel has no matrix instructions on {gpu}");
    }
    let bytes = kernel.problem.bytes;
    if kernel.gpu.mfma && bytes < REGISTER_BYTES && !kernel.problem.is_high_precision {
        return reject!(
            kernel,
            NeedsHpa,
            "MFMA sums {bytes}-byte types in 32 bits, so it needs HighPrecisionAccumulate"
        );
    }
    Ok(())
}

pub(crate) fn check_wmma_type(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    if kernel.gpu.wmma && kernel.problem.bytes >= REGISTER_BYTES {
        return reject_on_gpu(kernel, matrix, "a type of 4 bytes or more");
    }
    Ok(())
}

pub(crate) fn reject_on_gpu(kernel: &Derivation<'_>, matrix: Matrix, obstacle: &str) -> Stage {
    let gpu = kernel.context.processor;
    reject!(kernel, MiArch, "on {gpu}, {:?} does not go with {obstacle}", matrix.shape())
}

/// Shapes that TensileLite lists, but does not build for this GPU.
pub(crate) fn check_shape_suits_gpu(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    // gfx94x replaced these two with shapes of twice the K.
    let is_retired = matches!([matrix.m, matrix.n, matrix.k], [32, 32, 8] | [16, 16, 16]);
    if is_retired && kernel.problem.data == Element::Int8 && kernel.context.isa_starts_with(&[9, 4])
    {
        return reject_on_gpu(kernel, matrix, "I8");
    }
    // Upstream can schedule the small double instruction only on gfx90a.
    let is_small_double = kernel.problem.compute == Element::Double && matrix.shape() == [4; 4];
    let is_gfx90a = kernel.context.isa_starts_with(&[9, 0, 10]);
    if is_small_double && !is_gfx90a && kernel.inputs.schedule_iter_alg() == 3 {
        return reject_on_gpu(kernel, matrix, "ScheduleIterAlg 3");
    }
    Ok(())
}

/// The checks of a kernel that multiplies on the vector ALU, without a matrix instruction.
pub(crate) fn check_vector_alu(kernel: &Derivation<'_>) -> Stage {
    let problem = kernel.problem;
    if problem.compute_bytes > problem.bytes && !problem.is_high_precision {
        return reject!(kernel, NeedsHpa, "a wider compute type needs HighPrecisionAccumulate");
    }
    if let &[rows, columns] = kernel.inputs.thread_tile()
        && rows.max(columns) > 16
    {
        return reject!(
            kernel,
            ValuOption,
            "without a matrix instruction, ThreadTile {rows}x{columns} may have no side above 16"
        );
    }
    let schedule = kernel.inputs.schedule_iter_alg();
    if schedule >= 2 {
        return reject!(
            kernel,
            ValuOption,
            "ScheduleIterAlg {schedule} needs a matrix instruction"
        );
    }
    Ok(())
}
