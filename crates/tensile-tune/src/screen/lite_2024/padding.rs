//! The padding of A and B in the LDS.

use crate::screen::common::padding::{self as common, BANK_ROW_BYTES, DOUBLE_READ_BYTES, Widths};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

fn is_unpadded(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    kernel.settled.direct_to_lds[tensor] || kernel.inputs.direct_to_vgpr(tensor)
}

/// The elements of one pad, beside global reads of width `global`.
pub(super) fn pad(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor, global: i64) -> i64 {
    if is_unpadded(kernel, tensor) {
        return 0;
    }
    let widths = Widths { global, local: kernel.settled.local_read_width };
    kernel.inputs.lds_pad(tensor).or(common::automatic_pad(kernel, matrix, tensor, widths))
}

/// The bytes from one pad to the next. Zero for a pad after each row.
pub(super) fn block(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    if is_unpadded(kernel, tensor) {
        return 0;
    }
    let automatic =
        common::automatic_block(kernel, matrix, tensor, kernel.settled.local_read_width);
    kernel.inputs.lds_block_size_per_pad(tensor).or(automatic)
}

pub(super) fn settle_blocks(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let block = block(kernel, matrix, tensor);
        if block == 0 {
            continue;
        }
        if kernel.settled.is_unroll_major[tensor] {
            // Upstream counts A's row in bytes and B's in elements.
            let row = match tensor {
                Tensor::A => kernel.settled.depth_u * kernel.problem.stored_bytes[tensor],
                Tensor::B => kernel.settled.depth_u,
            };
            common::check_block_suits_rows(kernel, tensor, block, row)?;
        }
        let is_checked = kernel.inputs.lds_pad(tensor) != Choice::Given(0)
            && !kernel.inputs.has_custom_kernel_name();
        if is_checked && common::writes_straddle(kernel, tensor, block) {
            // An automatic block is given up in silence.
            if kernel.inputs.lds_block_size_per_pad(tensor) == Choice::Auto {
                continue;
            }
            return common::reject_straddling(kernel, tensor, block);
        }
        kernel.settled.padding[tensor].block = block;
    }
    Ok(())
}

pub(super) fn settle_pads(kernel: &mut Derivation<'_>, matrix: Matrix) {
    for tensor in Tensor::BOTH {
        let global_width = kernel.settled.global_read_width[tensor];
        let pad = pad(kernel, matrix, tensor, global_width);
        kernel.settled.padding[tensor].elements = pad;
        let is_double_read = global_width * kernel.problem.bytes == DOUBLE_READ_BYTES;
        if is_double_read
            && pad == kernel.widest_vector()
            && kernel.inputs.lds_block_size_per_pad(tensor) == Choice::Auto
        {
            kernel.settled.padding[tensor].block = BANK_ROW_BYTES;
        }
    }
}
