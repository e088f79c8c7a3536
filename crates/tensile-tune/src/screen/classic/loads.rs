//! Reads from global memory.

use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::common::loads as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::tensor::Tensor;

pub(super) fn check_stagger_stride(kernel: &Derivation<'_>) -> Stage {
    // Upstream switches the stagger off for assembly with flat loads.
    if kernel.inputs.is_assembly() && !kernel.inputs.buffer_load() {
        return Ok(());
    }
    common::check_stagger_stride(kernel)
}

pub(super) fn stop_at_special_loads(kernel: &Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        if kernel.inputs.direct_to_vgpr(tensor) {
            return stop!(kernel, Loads, "the rules do not cover DirectToVgpr{tensor}");
        }
        if kernel.inputs.direct_to_lds(tensor) {
            return stop!(kernel, Loads, "the rules do not cover DirectToLds{tensor}");
        }
        if kernel.inputs.thread_separate_global_read(tensor) {
            return stop!(kernel, Loads, "the rules do not cover ThreadSeparateGlobalRead{tensor}");
        }
    }
    if kernel.inputs.depth_u_lds_divisor() > 1 {
        return stop!(kernel, Loads, "the rules do not cover DepthULdsDivisor");
    }
    Ok(())
}

pub(super) fn settle(kernel: &mut Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        share_among_threads(kernel, tensor)?;
        check_whole_register(kernel, tensor)?;
        common::check_read_fits_depth(kernel, tensor)?;
        common::settle(kernel, tensor, kernel.tile.macro_tile[tensor], 1)?;
    }
    Ok(())
}

/// Where there is less to load than one read for each thread, the read is narrowed.
fn share_among_threads(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let side = kernel.tile.macro_tile[tensor];
    let elements = kernel.elements(tensor);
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
