//! The layout and the size of the LDS.

use gfxspec_words::grouped;

use crate::screen::arithmetic::div_floor;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::tensor::Tensor;

/// Up to this size, two work-groups fit into an LDS of 64 KiB.
pub(crate) const HALF_OF_THE_LDS: i64 = 32 * 1024;

/// `TransposeLDS` 1 makes K contiguous in the LDS where it is so in memory, and 2 does everywhere.
pub(crate) fn settle_layout_by_transpose_lds(kernel: &mut Derivation<'_>) {
    let automatic = if kernel.problem.is_nt() { 0 } else { 1 };
    let transpose = kernel.inputs.transpose_lds().or(automatic);
    kernel.settled.transpose_lds = transpose;
    for tensor in Tensor::BOTH {
        let is_so_in_memory = !kernel.problem.is_tile_major[tensor];
        kernel.settled.is_unroll_major[tensor] =
            transpose == 2 || (transpose == 1 && is_so_in_memory);
    }
}

pub(crate) fn check_something_is_transposed(kernel: &Derivation<'_>) -> Stage {
    if kernel.settled.transpose_lds == 1 && kernel.problem.is_nt() {
        return reject!(
            kernel,
            TransposeLds,
            "TransposeLDS 1 has nothing to transpose in an NT problem"
        );
    }
    Ok(())
}

/// With one buffer, the next tile waits in registers, and is written only after the last read.
pub(crate) fn check_one_buffer(kernel: &Derivation<'_>) -> Stage {
    if kernel.prefetch_global_read() == 0 {
        return reject!(kernel, OneBuffer, "1LDSBuffer needs PrefetchGlobalRead");
    }
    if kernel.inputs.schedule_iter_alg() < 2 && kernel.inputs.schedule_local_write() {
        return reject!(
            kernel,
            OneBuffer,
            "1LDSBuffer needs ScheduleIterAlg 2 or 3, or no ScheduleLocalWrite"
        );
    }
    Ok(())
}

/// Whether an automatic `1LDSBuffer` is on: where a second buffer would cost occupancy, or not fit.
pub(crate) fn prefers_one_buffer(kernel: &Derivation<'_>, bytes_with_two: i64) -> bool {
    let is_large = bytes_with_two > claimed_bytes(kernel).max(HALF_OF_THE_LDS);
    is_large && (!has_large_results(kernel) || bytes_with_two > kernel.context.device_lds)
}

/// Upstream holds the occupancy down by claiming LDS that the kernel does not use.
pub(crate) fn claimed_bytes(kernel: &Derivation<'_>) -> i64 {
    div_floor(kernel.context.device_lds, kernel.inputs.max_occupancy())
}

pub(crate) fn result_bytes(kernel: &Derivation<'_>) -> i64 {
    kernel.problem.compute_bytes * kernel.tile.area()
}

/// Whether the results take so many registers that only one work-group fits a compute unit.
pub(crate) fn has_large_results(kernel: &Derivation<'_>) -> bool {
    result_bytes(kernel) > 128 * 1024
}

pub(crate) fn check_size(kernel: &Derivation<'_>) -> Stage {
    let limit = kernel.max_lds();
    let bytes = kernel.settled.lds_bytes;
    if bytes > limit {
        return reject!(
            kernel,
            LdsSize,
            "needs {} bytes of LDS, the limit is {}",
            grouped(bytes),
            grouped(limit)
        );
    }
    Ok(())
}
