//! Reads from global memory.

use super::direct_to_vgpr;
use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::common::loads as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::tensor::Tensor;

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        common::check_whole_reads(kernel, tensor)?;
        narrow_at_the_edge(kernel, matrix, tensor)?;
        common::check_read_fits_depth(kernel, tensor)?;
        let fewest = direct_to_vgpr::fewest_coalesced_loads(kernel, matrix, tensor);
        common::settle(kernel, tensor, fewest)?;
    }
    Ok(())
}

/// A read that may cross the matrix's edge is narrowed to what the edge code can shift back.
fn narrow_at_the_edge(kernel: &mut Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    if !kernel.problem.is_tile_major[tensor]
        || divides(width, kernel.inputs.assert_free_element_multiple(tensor))
    {
        return Ok(());
    }
    let limit = widest_shift(kernel, matrix, tensor);
    if width > limit {
        kernel.settled.global_read_width[tensor] = limit;
        common::check_whole_reads(kernel, tensor)?;
    }
    Ok(())
}

fn widest_shift(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    // The blocks of a 4x4 instruction act as one larger instruction.
    let m = if matrix.m == 4 { matrix.m * matrix.blocks[0] } else { matrix.m };
    let n = if matrix.n == 4 { matrix.n * matrix.blocks[1] } else { matrix.n };
    let wave = kernel.tile.wavefront_size;
    let is_swapped = kernel.inputs.source_swap();
    let limit = match tensor {
        Tensor::A if is_swapped => m * kernel.settled.vector_width[Tensor::A],
        Tensor::A => matrix.outputs_per_lane * div_floor(wave, n),
        Tensor::B if is_swapped => matrix.outputs_per_lane * div_floor(wave, m),
        Tensor::B => kernel.widest_vector(),
    };
    // Bytes are read a register at a time.
    if kernel.problem.bytes == 1 { limit.max(4) } else { limit }
}
