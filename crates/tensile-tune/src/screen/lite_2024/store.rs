//! The store remap.

use crate::screen::common::store as common;
use crate::screen::derivation::{Derivation, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// Raises the size of the LDS to what a store remap needs.
pub(super) fn settle_remap(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let bytes = kernel.problem.compute_bytes.max(kernel.problem.dest_bytes);
    let mut width = match kernel.inputs.store_remap_vector_width() {
        Choice::Auto => automatic_width(kernel, matrix, bytes)?,
        Choice::Given(width) => width,
    };
    if width == 0 {
        return Ok(());
    }
    let [vector_a, vector_b] = kernel.settled.vector_width;
    if vector_a > 1 || vector_b > 1 {
        return common::reject_remap(kernel, "a VectorWidth above 1");
    }
    if let Some(obstacle) = common::remap_obstacle(kernel, matrix) {
        return common::reject_remap(kernel, obstacle);
    }
    // Upstream narrows even a width that was given.
    while width * bytes > WIDEST_ACCESS_BYTES {
        width /= 2;
    }
    kernel.settled.remap_width = width;
    common::check_remap_width(kernel, matrix, bytes)?;

    let needed = common::remap_elements(kernel, matrix, width) * bytes.max(kernel.problem.bytes);
    kernel.settled.lds_bytes = kernel.settled.lds_bytes.max(needed);
    Ok(())
}

/// Without `SourceSwap`, upstream takes -1 to demand a remap.
fn automatic_width(kernel: &Derivation<'_>, matrix: Matrix, bytes: i64) -> Stage<i64> {
    let width = common::automatic_remap_width(kernel, matrix, bytes);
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
