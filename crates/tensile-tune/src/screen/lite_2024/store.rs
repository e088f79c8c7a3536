//! Storing the result.

use crate::screen::common::store as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;

pub(super) fn settle_width(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let automatic = common::automatic_width(kernel, matrix);
    kernel.settled.store_width = kernel.inputs.store_vector_width().or(automatic);
    common::check_width_divides(kernel, common::results_in_a_row(kernel, matrix))
}

/// Raises the size of the LDS to what a store remap needs.
pub(super) fn settle_remap(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let bytes = kernel.problem.compute_bytes.max(kernel.problem.dest_bytes);
    let width = match kernel.inputs.store_remap_vector_width() {
        Choice::Auto => common::demanded_remap_width(kernel, matrix, bytes)?,
        Choice::Given(width) => width,
    };
    if width != 0 {
        let needed = common::settle_narrowed_remap(kernel, matrix, width)?;
        kernel.settled.lds_bytes = kernel.settled.lds_bytes.max(needed);
    }
    Ok(())
}
