//! The matrix instruction, on this GPU.

use crate::screen::common::instruction as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::problem::Element;

pub(super) fn check_gpu(kernel: &Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else { return common::check_vector_alu(kernel) };
    common::check_matrix_cores(kernel)?;
    common::check_wmma_type(kernel, matrix)?;

    // gfx94x replaced these two with shapes of twice the K.
    let is_retired = matches!([matrix.m, matrix.n, matrix.k], [32, 32, 8] | [16, 16, 16]);
    if is_retired && kernel.problem.data == Element::Int8 && kernel.context.isa_starts_with(&[9, 4])
    {
        return common::reject_on_gpu(kernel, matrix, "I8");
    }
    // Upstream can schedule the small double instruction only on gfx90a.
    let is_small_double = kernel.problem.compute == Element::Double && matrix.shape() == [4; 4];
    let is_gfx90a = kernel.context.isa_starts_with(&[9, 0, 10]);
    if is_small_double && !is_gfx90a && kernel.inputs.schedule_iter_alg() == 3 {
        return common::reject_on_gpu(kernel, matrix, "ScheduleIterAlg 3");
    }
    Ok(())
}
