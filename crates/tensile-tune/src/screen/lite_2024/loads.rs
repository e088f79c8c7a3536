//! Reads from global memory.

use super::releases::Behaviour;
use crate::screen::arithmetic::div_ceil;
use crate::screen::common::loads as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::tensor::Tensor;

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix, release: &Behaviour) -> Stage {
    for tensor in Tensor::BOTH {
        let mut side = kernel.tile.macro_tile[tensor];
        if kernel.inputs.direct_to_vgpr(tensor) {
            kernel.settled.depends_on_release = true;
        }
        if release.loads_copies_into_registers {
            side = common::side_loaded_by_each_wave(kernel, matrix, tensor);
        }
        common::check_whole_reads(kernel, tensor, side)?;
        narrow_at_the_edge(kernel, matrix, tensor, side)?;
        common::check_read_fits_depth(kernel, tensor)?;
        let fewest = fewest_coalesced_loads(kernel, matrix, tensor);
        common::settle(kernel, tensor, side, fewest)?;
    }
    Ok(())
}

/// A read that may cross the matrix's edge is narrowed to what the edge code can shift back.
fn narrow_at_the_edge(
    kernel: &mut Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    side: i64,
) -> Stage {
    if common::is_whole(kernel, tensor) {
        return Ok(());
    }
    let limit = common::widest_shift(kernel, matrix, tensor, kernel.widest_vector());
    if kernel.settled.global_read_width[tensor] > limit {
        kernel.settled.global_read_width[tensor] = limit;
        common::check_whole_reads(kernel, tensor, side)?;
    }
    Ok(())
}

fn fewest_coalesced_loads(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    if !kernel.inputs.direct_to_vgpr(tensor) {
        1
    } else if kernel.problem.is_tile_major[tensor] {
        div_ceil(matrix.wave_tile[tensor], kernel.settled.global_read_width[tensor])
    } else {
        div_ceil(kernel.settled.depth_u, common::depth_per_load(kernel, matrix, tensor))
    }
}
