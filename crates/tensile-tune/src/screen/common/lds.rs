//! The layout and the size of the LDS.

use gfxspec_words::grouped;

use crate::screen::derivation::{Derivation, Stage};
use crate::screen::tensor::Tensor;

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
    if kernel.inputs.prefetch_global_read() == 0 {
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

pub(crate) fn check_size(kernel: &Derivation<'_>, limit: i64) -> Stage {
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
