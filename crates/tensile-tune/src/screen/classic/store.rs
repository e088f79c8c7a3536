//! Storing the result.

use crate::screen::arithmetic::div_floor;
use crate::screen::common::store as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

pub(super) fn settle_width(kernel: &mut Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else { return Ok(()) };
    let configured = kernel.inputs.store_vector_width();
    // `SourceSwap` lays the outputs of one instruction across the rows, and not along them.
    if kernel.inputs.source_swap() {
        let vector = kernel.settled.vector_width[Tensor::A];
        kernel.settled.store_width = configured.or(vector);
        common::check_width_divides(kernel, vector)
    } else {
        kernel.settled.store_width = configured.or(kernel.widest_vector().min(4));
        common::check_width_divides(kernel, matrix.outputs_per_lane)
    }
}

/// Raises the size of the LDS to what a store remap needs.
pub(super) fn settle_remap(kernel: &mut Derivation<'_>) -> Stage {
    let configured = kernel.inputs.store_remap_vector_width();
    let Some(matrix) = kernel.tile.matrix else {
        if kernel.inputs.source_swap() || configured.or(0) > 0 {
            return reject!(
                kernel,
                ValuOption,
                "SourceSwap and StoreRemapVectorWidth need a matrix instruction"
            );
        }
        return Ok(());
    };
    let problem = kernel.problem;
    let stores_partial_sums = kernel.settled.accumulation.is_some();
    let bytes = if stores_partial_sums { problem.compute_bytes } else { problem.dest_bytes };
    let width = match configured {
        Choice::Auto => common::automatic_remap_width(kernel, matrix, bytes),
        Choice::Given(width) => width,
    };
    kernel.settled.remap_width = width;
    if width == 0 {
        return Ok(());
    }

    if !kernel.inputs.buffer_store() {
        return common::reject_remap(kernel, "BufferStore off");
    }
    if let Some(obstacle) = common::remap_obstacle(kernel, matrix) {
        return common::reject_remap(kernel, obstacle);
    }
    common::check_remap_width(kernel, matrix, bytes)?;
    // The LDS is counted in input elements, of which a result takes at least one.
    let inputs_per_result = div_floor(bytes, problem.bytes).max(1);
    let elements = common::remap_elements(kernel, matrix, width) * inputs_per_result;
    let remap_bytes = elements * problem.bytes;
    if remap_bytes > kernel.settled.lds_bytes {
        check_one_buffer_is_of_use(kernel)?;
        kernel.settled.lds_bytes = remap_bytes;
    }
    Ok(())
}

/// For a kernel whose remap sets the size of the LDS. Upstream spares the wider types, so as to
/// keep kernels that rocBLAS already has.
fn check_one_buffer_is_of_use(kernel: &Derivation<'_>) -> Stage {
    if kernel.problem.bytes == 1
        && kernel.one_lds_buffer() == Choice::Given(1)
        && kernel.inputs.schedule_iter_alg() == 3
    {
        return reject!(
            kernel,
            OneBuffer,
            "1LDSBuffer saves nothing: the store remap needs more LDS"
        );
    }
    Ok(())
}
