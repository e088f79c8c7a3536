//! Storing the result. A store remap sends it through the LDS first, so that a wave writes whole
//! columns.

use crate::screen::arithmetic::{div_floor, divides, is_power_of_two};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Algorithm, Choice};
use crate::screen::settled::Accumulation;
use crate::screen::tensor::Tensor;

/// For kernels in which `VectorWidthA` also lines up the results of a lane.
pub(crate) fn settle_width_by_vector(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let vector = kernel.settled.vector_width[Tensor::A];
    // `SourceSwap` lays the outputs of one instruction across the rows, and not along them.
    let is_swapped = kernel.inputs.source_swap();
    let in_a_row = if is_swapped { vector } else { vector * matrix.outputs_per_lane };
    kernel.settled.store_width = match kernel.inputs.store_vector_width() {
        Choice::Given(width) => width,
        Choice::Auto if is_swapped || kernel.tile.local_split > 1 => vector,
        Choice::Auto if in_a_row * kernel.problem.dest_bytes <= WIDEST_ACCESS_BYTES => in_a_row,
        Choice::Auto => matrix.outputs_per_lane,
    };
    check_width_divides(kernel, in_a_row)
}

pub(crate) fn check_width_divides(kernel: &Derivation<'_>, in_a_row: i64) -> Stage {
    let width = kernel.settled.store_width;
    if !divides(width, in_a_row) {
        return reject!(
            kernel,
            Svw,
            "StoreVectorWidth {width} does not divide the {in_a_row} results that a lane has in a row"
        );
    }
    Ok(())
}

/// The elements of LDS through which a store remap of that width goes.
pub(crate) fn remap_elements(kernel: &Derivation<'_>, matrix: Matrix, width: i64) -> i64 {
    let padded_rows = kernel.tile.macro_tile[0] + width.max(matrix.outputs_per_lane);
    let columns = matrix.n * matrix.wave_group[1];
    padded_rows * columns
}

/// What rules a store remap out, if anything.
pub(crate) fn remap_obstacle(kernel: &Derivation<'_>, matrix: Matrix) -> Option<&'static str> {
    let own_buffers = Accumulation::GlobalSplit(Algorithm::MultipleBuffer);
    if kernel.inputs.source_swap() {
        Some("SourceSwap")
    } else if kernel.settled.accumulation != Some(own_buffers) && kernel.global_split_u() > 1 {
        Some("GlobalSplitU, but for MultipleBuffer")
    } else if matrix.n == 4 && matrix.blocks[1] > 1 {
        Some("4x4 blocks along N")
    } else {
        None
    }
}

pub(crate) fn reject_remap(kernel: &Derivation<'_>, obstacle: &str) -> Stage {
    reject!(kernel, RemapOption, "a store remap does not go with {obstacle}")
}

/// Zero for no remap. `bytes` is the size of an element on its way through the LDS.
pub(crate) fn automatic_remap_width(kernel: &Derivation<'_>, matrix: Matrix, bytes: i64) -> i64 {
    let rows = kernel.tile.macro_tile[0];
    let of_eight_bytes = div_floor(8, kernel.problem.dest_bytes);
    let of_one_column_a_wave = div_floor(rows, kernel.tile.wavefront_size);
    let width = of_eight_bytes.max(of_one_column_a_wave);
    let fits = remap_elements(kernel, matrix, width) * bytes <= kernel.context.max_lds;
    if fits && is_power_of_two(rows) && remap_obstacle(kernel, matrix).is_none() {
        width
    } else {
        0
    }
}

pub(crate) fn check_remap_width(kernel: &Derivation<'_>, matrix: Matrix, bytes: i64) -> Stage {
    let rows = kernel.tile.macro_tile[0];
    let width = kernel.settled.remap_width;
    let stored_by_a_wave = width * kernel.tile.wavefront_size;
    let held_by_a_wave = div_floor(rows * matrix.n, matrix.wave_group[0]);
    let fault = if !is_power_of_two(rows) {
        "they are no power of two"
    } else if width * kernel.problem.dest_bytes < REGISTER_BYTES {
        "a store has less than 4 bytes"
    } else if width * bytes > WIDEST_ACCESS_BYTES {
        "a store has more than 16 bytes"
    } else if stored_by_a_wave < rows {
        "a wave stores less than one column"
    } else if held_by_a_wave < stored_by_a_wave {
        "a wave stores more than it holds"
    } else {
        return Ok(());
    };
    reject!(kernel, RemapWidth, "StoreRemapVectorWidth {width} does not suit {rows} rows: {fault}")
}
