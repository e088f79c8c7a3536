//! The layout of the LDS, and its buffers. Classic Tensile counts them in elements, not bytes.

use super::padding::configured_pad;
use crate::screen::arithmetic::{div_floor, next_power_of_two};
use crate::screen::common::lds as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Choice, Input};
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

pub(super) fn settle_layout(kernel: &mut Derivation<'_>) -> Stage {
    // Upstream only asks whether it is zero, so -1 transposes too.
    let transpose = kernel.inputs.transpose_lds().or(-1);
    kernel.settled.transpose_lds = transpose;
    for tensor in Tensor::BOTH {
        let is_transposed = transpose != 0 && !kernel.problem.is_tile_major[tensor];
        kernel.settled.is_unroll_major[tensor] =
            is_transposed || kernel.inputs.unroll_major_lds(tensor);
    }
    if kernel.inputs.is_assembly() {
        return Ok(());
    }

    let pad_a = configured_pad(kernel, Tensor::A).or(0);
    let pad_b = configured_pad(kernel, Tensor::B).or(0);
    if pad_a != pad_b {
        return reject!(
            kernel,
            SourceOption,
            "a source kernel needs LdsPadA {pad_a} to equal LdsPadB {pad_b}"
        );
    }
    if kernel.inner_unroll() != 1 || kernel.inputs.prefetch_global_read() == 2 {
        return reject!(
            kernel,
            SourceOption,
            "InnerUnroll and PrefetchGlobalRead 2 need an assembly kernel"
        );
    }
    Ok(())
}

pub(super) fn check_transpose(kernel: &Derivation<'_>) -> Stage {
    if kernel.tile.matrix.is_none() && kernel.settled.transpose_lds == 1 {
        return reject!(kernel, TransposeLds, "TransposeLDS needs a matrix instruction");
    }
    common::check_something_is_transposed(kernel)
}

/// Settles the LDS that the main loop and a local split need.
pub(super) fn settle_buffers(kernel: &mut Derivation<'_>) -> Stage {
    let problem = kernel.problem;
    let mut elements = one_buffer(kernel);
    let mut with_second = elements;
    if kernel.inputs.prefetch_global_read() != 0 {
        // The second buffer starts at a power of two, so that one XOR swaps the two.
        let a = kernel.aligned(size(kernel, Tensor::A));
        let b = kernel.aligned(size(kernel, Tensor::B));
        with_second += next_power_of_two(a + b);
    }
    let has_one_buffer = match kernel.one_lds_buffer() {
        Choice::Auto => with_second * problem.bytes > kernel.context.max_lds,
        Choice::Given(value) => value == 1,
    };
    kernel.replace(Input::OneLdsBuffer, has_one_buffer);
    if has_one_buffer {
        common::check_one_buffer(kernel)?;
    } else {
        elements = with_second;
    }

    // Upstream holds the occupancy down by claiming LDS that the kernel does not use.
    let claimed_bytes = div_floor(kernel.context.device_lds, kernel.inputs.max_occupancy());
    elements = elements.max(div_floor(claimed_bytes, problem.dest_bytes));
    if kernel.tile.local_split > 1 {
        let partial_sums = kernel.tile.local_split * kernel.tile.area();
        elements = elements.max(partial_sums * div_floor(problem.compute_bytes, problem.bytes));
    }
    kernel.settled.lds_bytes = elements * problem.bytes;
    Ok(())
}

pub(super) fn drop_padding_that_does_not_fit(kernel: &mut Derivation<'_>) {
    // A tensor that is not unroll major suffers less without padding, so it goes first.
    let mut order = Tensor::BOTH;
    if kernel.settled.is_unroll_major == [true, false] {
        order.reverse();
    }
    let buffers = if kernel.one_lds_buffer() == Choice::Given(1) { 1 } else { 2 };
    for tensor in order {
        let bytes = buffers * one_buffer(kernel) * kernel.problem.bytes;
        if bytes > kernel.context.max_lds && configured_pad(kernel, tensor) == Choice::Auto {
            kernel.settled.padding[tensor] = Padding::default();
        }
    }
}

fn one_buffer(kernel: &Derivation<'_>) -> i64 {
    kernel.aligned(size(kernel, Tensor::A)) + size(kernel, Tensor::B)
}

/// Of one tensor, with its padding.
fn size(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    if kernel.inputs.direct_to_vgpr(tensor) {
        return 0;
    }
    let padding = kernel.settled.padding[tensor];
    let between_pads = if padding.block == 0 {
        kernel.lds_row(tensor)
    } else {
        div_floor(padding.block, kernel.problem.bytes)
    };
    let elements = kernel.elements(tensor);
    elements + div_floor(elements, between_pads) * padding.elements
}
