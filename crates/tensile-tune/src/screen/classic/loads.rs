//! Reads from global memory.

use super::{direct_to_lds, direct_to_vgpr, fractional, thread_separate};
use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::common::loads as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::tensor::Tensor;

pub(super) fn check_stagger_stride(kernel: &Derivation<'_>) -> Stage {
    // Upstream switches the stagger off for assembly with flat loads.
    if kernel.inputs.is_assembly() && !kernel.inputs.buffer_load() {
        return Ok(());
    }
    common::check_stagger_stride(kernel)
}

pub(super) fn settle(kernel: &mut Derivation<'_>) -> Stage {
    let is_fractional = fractional::is_on(kernel);
    for tensor in Tensor::BOTH {
        if is_fractional {
            fractional::settle_loads(kernel, tensor)?;
        } else {
            share_among_threads(kernel, tensor)?;
        }
        check_whole_register(kernel, tensor)?;
        common::check_read_fits_depth(kernel, tensor)?;
        thread_separate::check_depth(kernel, tensor)?;
        if !is_fractional {
            lay_over_tile(kernel, tensor)?;
        }
    }
    Ok(())
}

fn lay_over_tile(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    let mut grid = common::Grid::of(kernel, tensor, kernel.tile.macro_tile[tensor]);
    let parts = direct_to_lds::loads_per_element(kernel, tensor);
    if parts > 1 {
        grid.loads = div_floor(kernel.elements(tensor) * parts, kernel.tile.threads);
        grid.vectors_per_row *= parts;
    }
    let fewest = direct_to_vgpr::fewest_coalesced_loads(kernel, tensor)?;
    let coalesced = common::find_coalesced(kernel, tensor, &grid, fewest)?;
    let perpendicular = div_floor(grid.loads, coalesced);
    kernel.settled.loads[tensor] = common::with_strides(kernel, tensor, coalesced, perpendicular);
    Ok(())
}

/// Where there is less to load than one read for each thread, the read is narrowed.
fn share_among_threads(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let side = kernel.tile.macro_tile[tensor];
    let elements = kernel.elements(tensor) * direct_to_lds::loads_per_element(kernel, tensor);
    let one_round = kernel.tile.threads * width;
    if elements >= one_round {
        if !divides(one_round, elements) {
            return common::reject_uneven_reads(kernel, tensor, side);
        }
        return Ok(());
    }
    let excess = div_floor(one_round, elements);
    if !divides(elements, one_round) || !divides(excess, width) {
        return common::reject_uneven_reads(kernel, tensor, side);
    }
    kernel.settled.global_read_width[tensor] = div_floor(width, excess);
    Ok(())
}

fn check_whole_register(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let bytes = kernel.problem.bytes;
    let loads_whole_registers = bytes == 1 || (bytes == 2 && kernel.gpu.ecc_half);
    if loads_whole_registers && kernel.inputs.is_assembly() && width * bytes < REGISTER_BYTES {
        return reject!(
            kernel,
            GrvwSmall,
            "a read of {width} elements of {tensor} is less than one register"
        );
    }
    Ok(())
}

/// A read that crosses the matrix's edge is shifted back, and the results must then shift alike.
pub(super) fn check_edges_without_instruction(kernel: &Derivation<'_>) -> Stage {
    let vector = kernel.settled.vector_width[Tensor::A];
    for tensor in Tensor::BOTH {
        let width = kernel.settled.global_read_width[tensor];
        if width == 1 || width == vector {
            continue;
        }
        let is_partial = kernel.problem.is_tile_major[tensor]
            && !divides(width, kernel.inputs.assert_free_element_multiple(tensor));
        if is_partial || !kernel.inputs.buffer_load() {
            return reject!(
                kernel,
                GrvwEdge,
                "a read of {tensor} may cross the edge, so its width of {width} must be 1 or VectorWidth {vector}"
            );
        }
    }
    Ok(())
}

/// The 4x4 instruction for doubles leaves a lane one result of each block, too few to shift.
pub(super) fn check_edge_of_a(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    let has_small_blocks = matrix.n == 4 && matrix.m > matrix.outputs_per_lane;
    if !has_small_blocks || matrix.blocks[Tensor::A] == 1 || kernel.inputs.source_swap() {
        return Ok(());
    }
    // Upstream asks for this even where A's reads run along K.
    let width = kernel.settled.global_read_width[Tensor::A];
    let multiple = kernel.inputs.assert_free_element_multiple(Tensor::A);
    if !divides(width, multiple) {
        return reject!(
            kernel,
            GrvwEdge,
            "with 4x4 blocks along M and no SourceSwap, A's read of {width} must divide AssertFree0ElementMultiple {multiple}"
        );
    }
    Ok(())
}
