//! The buffers of the LDS, in bytes.

use super::padding;
use crate::screen::arithmetic::{div_floor, next_power_of_two};
use crate::screen::common::lds as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

/// Up to this size, two work-groups fit into a compute unit's LDS.
const HALF_OF_THE_LDS: i64 = 32 * 1024;
/// Results of more bytes take so many registers that only one work-group fits anyway.
const LARGE_RESULTS: i64 = 128 * 1024;

/// The bytes of one buffer, as upstream estimates them while automatic global reads have no width.
pub(super) fn first_estimate(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let mut bytes = 0;
    for tensor in Tensor::BOTH {
        let global_width = kernel.inputs.global_read_vector_width(tensor).or(0);
        let padding = Padding {
            elements: padding::pad(kernel, matrix, tensor, global_width),
            block: padding::block(kernel, matrix, tensor),
        };
        bytes += kernel.aligned(size(kernel, tensor, padding));
    }
    bytes
}

/// Settles the LDS that the main loop and a local split need.
pub(super) fn settle_buffers(kernel: &mut Derivation<'_>) -> Stage {
    let a = size(kernel, Tensor::A, kernel.settled.padding[Tensor::A]);
    let b = size(kernel, Tensor::B, kernel.settled.padding[Tensor::B]);
    let single = kernel.aligned(a) + kernel.aligned(b);
    let mut double = kernel.aligned(a) + b;
    if kernel.inputs.prefetch_global_read() != 0 {
        // The second buffer starts at a power of two, so that one XOR swaps the two.
        double += next_power_of_two(single);
    }

    // Upstream holds the occupancy down by claiming LDS that the kernel does not use.
    let device_lds = kernel.context.device_lds;
    let claimed = div_floor(device_lds, kernel.inputs.max_occupancy());
    let results = kernel.problem.compute_bytes * kernel.tile.area();
    let has_one_buffer = match kernel.one_lds_buffer() {
        Choice::Given(value) => value == 1,
        // One buffer, where the second would cost occupancy or not fit.
        Choice::Auto => {
            let is_large = double > claimed.max(HALF_OF_THE_LDS);
            is_large && (results <= LARGE_RESULTS || double > device_lds)
        }
    };
    kernel.settled.has_one_lds_buffer = Some(has_one_buffer);
    if has_one_buffer {
        common::check_one_buffer(kernel)?;
    }

    let mut bytes = if has_one_buffer { single } else { double };
    bytes = bytes.max(claimed);
    if kernel.tile.local_split > 1 {
        bytes = bytes.max(kernel.tile.local_split * results);
    }
    kernel.settled.lds_bytes = bytes;
    Ok(())
}

/// Of one tensor, with its padding.
fn size(kernel: &Derivation<'_>, tensor: Tensor, padding: Padding) -> i64 {
    if kernel.inputs.direct_to_vgpr(tensor) {
        return 0;
    }
    let elements = kernel.elements(tensor);
    let element_bytes = padding::element_bytes(kernel, tensor);
    if padding.block == 0 {
        let rows = div_floor(elements, kernel.lds_row(tensor));
        return (elements + rows * padding.elements) * element_bytes;
    }
    let padded_block = padding.block + padding.elements * element_bytes;
    div_floor(elements * element_bytes * padded_block, padding.block)
}
