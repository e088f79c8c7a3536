//! The buffers of the LDS, in bytes.

use super::padding;
use super::releases::Behaviour;
use crate::screen::arithmetic::next_power_of_two;
use crate::screen::common::lds as common;
use crate::screen::common::padding::padded_bytes;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

/// The bytes of one buffer, as upstream estimates them while automatic global reads have no width.
pub(super) fn first_estimate(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let mut bytes = 0;
    for tensor in Tensor::BOTH {
        let global_width = kernel.inputs.global_read_vector_width(tensor).or(0);
        let padding = Padding {
            elements: padding::pad(kernel, matrix, tensor, global_width),
            block: padding::block(kernel, matrix, tensor),
        };
        bytes += kernel.aligned(padded_bytes(kernel, tensor, padding));
    }
    bytes
}

/// Settles the LDS that the main loop and a local split need.
pub(super) fn settle_buffers(kernel: &mut Derivation<'_>, release: &Behaviour) -> Stage {
    let a = padded_bytes(kernel, Tensor::A, kernel.settled.padding[Tensor::A]);
    let b = padded_bytes(kernel, Tensor::B, kernel.settled.padding[Tensor::B]);
    let single = kernel.aligned(a) + kernel.aligned(b);
    let mut double = kernel.aligned(a) + b;
    if kernel.prefetch_global_read() != 0 {
        // The second buffer starts at a power of two, so that one XOR swaps the two.
        double += next_power_of_two(single);
    }
    let has_one_buffer = match kernel.one_lds_buffer() {
        Choice::Given(value) => value == 1,
        Choice::Auto => common::prefers_one_buffer(kernel, double),
    };
    kernel.replace(Input::OneLdsBuffer, has_one_buffer);
    if has_one_buffer {
        common::check_one_buffer(kernel)?;
    }

    let mut bytes = if has_one_buffer { single } else { double };
    bytes = bytes.max(common::claimed_bytes(kernel));
    if kernel.tile.local_split > 1 {
        kernel.settled.depends_on_release = true;
        let mut partial_sums = kernel.tile.local_split * common::result_bytes(kernel);
        if release.caps_local_split {
            partial_sums = partial_sums.min(kernel.max_lds());
        }
        bytes = bytes.max(partial_sums);
    }
    kernel.settled.lds_bytes = bytes;
    Ok(())
}
