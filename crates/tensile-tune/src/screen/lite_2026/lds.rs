//! The size of the LDS.

use crate::screen::common::lds as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// Padding and alignment can only add to this.
pub(super) fn check_least_size(kernel: &mut Derivation<'_>) -> Stage {
    let inputs = kernel.inputs;
    let elements = kernel.elements(Tensor::A) + kernel.elements(Tensor::B);
    let has_two_buffers = inputs.prefetch_global_read() > 0
        && inputs.one_lds_buffer() == Choice::Given(0)
        && inputs.schedule_iter_alg() != 2;
    let buffers = if has_two_buffers { 2 } else { 1 };
    kernel.settled.lds_bytes = buffers * elements * kernel.problem.bytes;
    let limit = match inputs.max_lds() {
        Choice::Given(bytes @ 1..) => bytes,
        _ => kernel.context.max_lds,
    };
    common::check_size(kernel, limit)
}
