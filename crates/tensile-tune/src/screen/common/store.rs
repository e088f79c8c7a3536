//! Storing the result. A store remap sends it through the LDS first, so that a wave writes whole
//! columns.

use crate::screen::arithmetic::{div_floor, divides, is_power_of_two};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Algorithm;
use crate::screen::problem::Element;
use crate::screen::settled::Accumulation;
use crate::screen::tensor::Tensor;

/// Where a half cannot be loaded by itself, C is read and written in pairs.
pub(crate) fn check_half_precision(kernel: &Derivation<'_>) -> Stage {
    let sums_halves = kernel.problem.data == Element::Half && !kernel.problem.is_high_precision;
    if sums_halves
        && kernel.gpu.ecc_half
        && !divides(2, kernel.inputs.assert_free_element_multiple(Tensor::A))
    {
        return reject!(
            kernel,
            HalfEcc,
            "half precision needs HighPrecisionAccumulate, or an even AssertFree0ElementMultiple"
        );
    }
    Ok(())
}

/// The results that a lane has in a row, where `VectorWidthA` lines those of several instructions up.
pub(crate) fn results_in_a_row(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let vector = kernel.settled.vector_width[Tensor::A];
    // `SourceSwap` lays the outputs of one instruction across the rows, and not along them.
    if kernel.inputs.source_swap() { vector } else { vector * matrix.outputs_per_lane }
}

pub(crate) fn automatic_width(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    if kernel.inputs.source_swap() || kernel.tile.local_split > 1 {
        return kernel.settled.vector_width[Tensor::A];
    }
    let in_a_row = results_in_a_row(kernel, matrix);
    let fits = in_a_row * kernel.problem.dest_bytes <= WIDEST_ACCESS_BYTES;
    if fits { in_a_row } else { matrix.outputs_per_lane }
}

/// Without `SourceSwap`, TensileLite takes a width of -1 to demand a remap.
pub(crate) fn demanded_remap_width(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    bytes: i64,
) -> Stage<i64> {
    let width = automatic_remap_width(kernel, matrix, bytes);
    let vector = kernel.settled.vector_width[Tensor::A];
    if (width == 0 || vector > 1) && !kernel.inputs.source_swap() {
        let rows = kernel.tile.macro_tile[0];
        return reject!(
            kernel,
            RemapAuto,
            "StoreRemapVectorWidth -1 finds no width for {rows} rows in vectors of {vector}"
        );
    }
    Ok(width)
}

/// Settles a remap of at most this width, and gives its bytes of LDS.
pub(crate) fn settle_narrowed_remap(
    kernel: &mut Derivation<'_>,
    matrix: Matrix,
    mut width: i64,
) -> Stage<i64> {
    let [vector_a, vector_b] = kernel.settled.vector_width;
    if vector_a > 1 || vector_b > 1 {
        reject_remap(kernel, "a VectorWidth above 1")?;
    }
    if let Some(obstacle) = remap_obstacle(kernel, matrix) {
        reject_remap(kernel, obstacle)?;
    }
    // Upstream narrows even a width that was given.
    let bytes = kernel.problem.compute_bytes.max(kernel.problem.dest_bytes);
    while width * bytes > WIDEST_ACCESS_BYTES {
        width /= 2;
    }
    kernel.settled.remap_width = width;
    check_remap_width(kernel, matrix, bytes)?;
    Ok(remap_elements(kernel, matrix, width) * bytes.max(kernel.problem.bytes))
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
    } else if kernel.settled.accumulation != Some(own_buffers) && kernel.has_global_split() {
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
    let fits = remap_elements(kernel, matrix, width) * bytes <= kernel.max_lds();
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
