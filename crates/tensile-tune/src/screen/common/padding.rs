//! Padding in the LDS, where it is counted in bytes.

use crate::screen::arithmetic::{div_ceil, div_floor, divides, modulo, round_up};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

/// The LDS has 32 banks of one register each.
pub(crate) const BANK_ROW_BYTES: i64 = 32 * REGISTER_BYTES;
/// A global read of this size is written to the LDS in two halves.
pub(crate) const DOUBLE_READ_BYTES: i64 = 32;

/// A tensor's read widths at the moment when a pad is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Widths {
    /// It may still be negative.
    pub(crate) global: i64,
    pub(crate) local: i64,
}

/// The bytes of one element in the LDS.
pub(crate) fn element_bytes(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    if kernel.problem.is_converted[tensor] && kernel.inputs.convert_after_ds() {
        kernel.problem.stored_bytes[tensor]
    } else {
        kernel.problem.bytes
    }
}

/// The elements of an automatic pad, for a tensor that is written to the LDS the ordinary way.
pub(crate) fn automatic_pad(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    widths: Widths,
) -> i64 {
    let bytes = kernel.problem.bytes;
    if kernel.settled.is_unroll_major[tensor] {
        let registers = widths.local * bytes / REGISTER_BYTES;
        let has_conflicts = matrix.is_one_block_of_16() && matches!(registers, 1 | 4);
        return widths.global.max(if has_conflicts { 2 * widths.local } else { widths.local });
    }
    let mut pad = 0;
    if matrix.is_one_block_of_16() {
        let read_by_16_lanes = 16 * kernel.settled.vector_width[tensor];
        let to_next_lanes = kernel.tile.macro_tile[tensor] * widths.local;
        pad = div_floor(modulo((read_by_16_lanes + to_next_lanes) * bytes, BANK_ROW_BYTES), bytes);
    }
    if pad == 0 && widths.global * bytes == DOUBLE_READ_BYTES {
        return kernel.widest_vector();
    }
    pad
}

/// The bytes from one automatic pad to the next. Zero for a pad after each row.
pub(crate) fn automatic_block(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    local_width: i64,
) -> i64 {
    let row_bytes = kernel.lds_row(tensor) * element_bytes(kernel, tensor);
    if kernel.settled.is_unroll_major[tensor] {
        round_up(row_bytes * kernel.settled.vector_width[tensor], BANK_ROW_BYTES)
    } else if matrix.is_one_block_of_16() {
        row_bytes * local_width
    } else {
        0
    }
}

/// The bytes of one tensor in the LDS.
pub(crate) fn padded_bytes(kernel: &Derivation<'_>, tensor: Tensor, padding: Padding) -> i64 {
    if kernel.inputs.direct_to_vgpr(tensor) {
        return 0;
    }
    let elements = kernel.elements(tensor);
    let element_bytes = element_bytes(kernel, tensor);
    if padding.block == 0 {
        let rows = div_floor(elements, kernel.lds_row(tensor));
        return (elements + rows * padding.elements) * element_bytes;
    }
    let padded_block = padding.block + padding.elements * element_bytes;
    div_floor(elements * element_bytes * padded_block, padding.block)
}

/// For a tensor that is unroll major. A block is to hold whole rows, of length `row`.
pub(crate) fn check_block_suits_rows(
    kernel: &Derivation<'_>,
    tensor: Tensor,
    block: i64,
    row: i64,
) -> Stage {
    let depth = kernel.settled.depth_u;
    let rows_per_block = div_floor(block, depth * kernel.problem.bytes);
    let stride = kernel.settled.loads[tensor].perpendicular_stride;
    let is_in_step = divides(stride, rows_per_block) || divides(rows_per_block, stride);
    if !divides(row, block) || !is_in_step {
        return reject!(
            kernel,
            PadBlock,
            "{tensor}'s padding block of {block} bytes does not suit rows of {depth} loaded {stride} at a time"
        );
    }
    Ok(())
}

pub(crate) fn reject_straddling(kernel: &Derivation<'_>, tensor: Tensor, block: i64) -> Stage {
    reject!(
        kernel,
        PadAddress,
        "a thread's writes of {tensor} would straddle the padding after {block} bytes"
    )
}

/// Where a tensor's elements land in the LDS, counted from the last pad.
struct Placement {
    /// Whether the LDS is laid out as memory is.
    is_straight: bool,
    row: i64,
    element_bytes: i64,
    block: i64,
}

impl Placement {
    /// Of the element at this position in memory.
    fn byte_in_block(&self, perpendicular: i64, coalesced: i64) -> i64 {
        let element = if self.is_straight {
            perpendicular * self.row + coalesced
        } else {
            coalesced * self.row + perpendicular
        };
        modulo(element * self.element_bytes, self.block)
    }
}

/// A write goes to its thread's address plus a fixed offset. The two are padded apart, which is
/// wrong if their sum passes one more pad.
pub(crate) fn writes_straddle(kernel: &Derivation<'_>, tensor: Tensor, block: i64) -> bool {
    let placement = Placement {
        is_straight: kernel.problem.is_tile_major[tensor] != kernel.settled.is_unroll_major[tensor],
        row: kernel.lds_row(tensor),
        element_bytes: kernel.problem.bytes,
        block,
    };
    let loads = kernel.settled.loads[tensor];
    // The usual case, which spares the search: every offset is a whole number of blocks.
    if placement.is_straight
        && placement.byte_in_block(loads.perpendicular_stride, 0) == 0
        && (loads.coalesced == 1 || placement.byte_in_block(0, loads.coalesced_stride) == 0)
    {
        return false;
    }
    let room = block - highest_address(kernel, tensor, &placement);
    // A read that is transposed is written one element at a time.
    let writes = if placement.is_straight { 1 } else { kernel.settled.global_read_width[tensor] };
    for across in 0..loads.perpendicular {
        for along in 0..loads.coalesced {
            for write in 0..writes {
                let perpendicular = across * loads.perpendicular_stride;
                let coalesced = along * loads.coalesced_stride + write;
                if placement.byte_in_block(perpendicular, coalesced) >= room {
                    return true;
                }
            }
        }
    }
    false
}

/// Upstream looks only at the threads that write into the first row of the LDS.
fn highest_address(kernel: &Derivation<'_>, tensor: Tensor, placement: &Placement) -> i64 {
    let loads = kernel.settled.loads[tensor];
    let width = kernel.settled.global_read_width[tensor];
    let threads_per_row = div_ceil(loads.coalesced_stride, width);
    let mut count = threads_per_row;
    let mut step = 1;
    if !placement.is_straight {
        count = div_floor(kernel.tile.threads, threads_per_row).max(1);
        step = threads_per_row;
    }
    let separation = kernel.inputs.wave_separate_global_read(tensor);
    let row_spacing = if separation == 2 { loads.perpendicular * kernel.tile.waves } else { 1 };

    let mut highest = 0;
    for index in 0..count {
        let mut thread = index * step;
        if separation != 0 {
            thread = modulo(thread, kernel.tile.wavefront_size);
        }
        let perpendicular = div_floor(thread, threads_per_row) * row_spacing;
        let coalesced = modulo(thread, threads_per_row) * width;
        highest = highest.max(placement.byte_in_block(perpendicular, coalesced));
    }
    highest
}
