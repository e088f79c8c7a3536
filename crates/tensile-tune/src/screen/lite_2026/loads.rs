//! Reads from global memory.

use crate::screen::common::loads as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

pub(super) fn check_given_widths(kernel: &mut Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        let Choice::Given(width @ 1..) = kernel.inputs.global_read_vector_width(tensor) else {
            continue;
        };
        kernel.settled.global_read_width[tensor] = width;
        common::check_whole_reads(kernel, tensor)?;
        common::check_read_fits_depth(kernel, tensor)?;
    }
    Ok(())
}
