//! Reads from global memory.

use super::widths::set_global_width;
use crate::screen::arithmetic::{div_ceil, div_floor};
use crate::screen::common::loads::{self as common, Grid};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::tensor::Tensor;

/// Buffer loads or flat ones, and which tensors are asked to go straight into the LDS.
pub(super) fn settle_kind(kernel: &mut Derivation<'_>) -> Stage {
    if kernel.inputs.buffer_load() {
        kernel.settled.direct_to_lds = match kernel.number(Input::DirectToLds) {
            1 => [true, true],
            2 => [true, false],
            3 => [false, true],
            _ => [false, false],
        };
        return Ok(());
    }
    kernel.replace(Input::StaggerU, 0);
    let problem = kernel.problem;
    let needing = if kernel.prefetch_global_read() >= 2 {
        "PrefetchGlobalRead above 1"
    } else if Tensor::BOTH.into_iter().any(|tensor| kernel.inputs.direct_to_vgpr(tensor)) {
        "DirectToVgpr"
    } else if problem.epilogue.bias != 0 {
        "a bias"
    } else if problem.is_grouped {
        "GroupedGemm"
    } else if problem.bytes < REGISTER_BYTES {
        "a type of fewer than 4 bytes"
    } else {
        return Ok(());
    };
    reject!(kernel, BufferLoad, "{needing} needs BufferLoad")
}

/// A stride is at least the bytes of one depth, so all shorter ones make the same kernel.
pub(super) fn settle_stagger(kernel: &mut Derivation<'_>) {
    if !kernel.is_on(Input::StaggerU) {
        kernel.replace(Input::StaggerUMapping, 0);
        kernel.replace(Input::StaggerUStride, 0);
    }
    let least = kernel.settled.depth_u * kernel.problem.bytes;
    kernel.replace(Input::StaggerUStride, kernel.number(Input::StaggerUStride).max(least));
}

pub(super) fn share_among_threads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let side = common::side_loaded_by_each_wave(kernel, matrix, tensor);
        let width = kernel.settled.global_read_width[tensor];
        let row = if kernel.problem.is_tile_major[tensor] { side } else { kernel.settled.depth_u };
        if width > row {
            return reject!(
                kernel,
                LoadDivide,
                "a read of {width} elements of {tensor} is longer than a row of {row}"
            );
        }
        common::check_whole_reads(kernel, tensor, side)?;

        // A read that may cross the matrix's edge is narrowed to what the edge code can shift back.
        if kernel.settled.has_packed_loads[tensor] || common::is_whole(kernel, tensor) {
            continue;
        }
        let [_, n] = matrix.joined_sides();
        let of_b = n * kernel.settled.vector_width[Tensor::B];
        let limit = common::widest_shift(kernel, matrix, tensor, of_b);
        if width > limit {
            set_global_width(kernel, tensor, limit);
            common::check_whole_reads(kernel, tensor, side)?;
        }
    }
    Ok(())
}

pub(super) fn lay_over_the_tile(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let side = common::side_loaded_by_each_wave(kernel, matrix, tensor);
        let mut grid = Grid::of(kernel, tensor, side);
        // A transposing read is laid out as if memory were transposed.
        let is_transposing = kernel.settled.transposes_global_reads[tensor];
        if is_transposing {
            std::mem::swap(&mut grid.rows, &mut grid.vectors_per_row);
        }
        let fewest = fewest_coalesced_loads(kernel, matrix, tensor);
        let mut coalesced = common::find_coalesced(kernel, tensor, &grid, fewest)?;
        let mut perpendicular = div_floor(grid.loads, coalesced);
        if is_transposing {
            std::mem::swap(&mut coalesced, &mut perpendicular);
        }
        if kernel.settled.has_packed_loads[tensor] {
            coalesced = 1;
            perpendicular = grid.loads;
        }
        kernel.settled.loads[tensor] =
            common::with_strides(kernel, tensor, coalesced, perpendicular);
        kernel.replace(Input::NUM_LOADS_COALESCED[tensor], coalesced);
    }
    Ok(())
}

fn fewest_coalesced_loads(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    if !kernel.inputs.direct_to_vgpr(tensor) {
        1
    } else if kernel.problem.is_tile_major[tensor]
        && !kernel.settled.transposes_global_reads[tensor]
    {
        div_ceil(matrix.wave_tile[tensor], kernel.settled.global_read_width[tensor])
    } else {
        div_ceil(kernel.settled.depth_u, common::depth_per_load(kernel, matrix, tensor))
    }
}
