//! The matrix instruction, on this GPU.

use crate::screen::common::instruction as common;
use crate::screen::derivation::{Derivation, Stage};

pub(super) fn check_gpu(kernel: &Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else { return common::check_vector_alu(kernel) };
    common::check_matrix_cores(kernel)?;
    common::check_wmma_type(kernel, matrix)?;
    common::check_shape_suits_gpu(kernel, matrix)
}
