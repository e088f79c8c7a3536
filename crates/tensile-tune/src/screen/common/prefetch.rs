//! The unrolled loop, and what is read ahead of it.

use crate::screen::arithmetic::div_floor;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;

/// `ScheduleIterAlg` 2 reads a whole depth at once, and overrides three parameters to do so.
pub(crate) fn apply_schedule_2(kernel: &mut Derivation<'_>, matrix: Matrix) {
    if kernel.inputs.schedule_iter_alg() == 2 {
        kernel.replace(Input::InnerUnroll, div_floor(kernel.settled.depth_u, matrix.k));
        kernel.replace(Input::PrefetchLocalRead, 1);
        kernel.replace(Input::OneLdsBuffer, true);
    }
}

pub(crate) fn check_one_iteration(kernel: &Derivation<'_>) -> Stage {
    if kernel.iterations() < 1 {
        let depth = kernel.settled.depth_u;
        return reject!(kernel, LoopIters, "DepthU {depth} is less than one iteration takes");
    }
    Ok(())
}

/// How many instructions one local read feeds.
pub(crate) fn instructions_per_read(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    div_floor(kernel.settled.local_read_width, matrix.inputs_per_lane)
}

/// `fed` is how many instructions one local read feeds.
pub(crate) fn reject_iterations(kernel: &Derivation<'_>, fed: i64) -> Stage {
    let iterations = kernel.iterations();
    let prefetch = kernel.prefetch_local_read();
    reject!(
        kernel,
        LrvwIters,
        "{iterations} iterations do not suit PrefetchLocalRead {prefetch} of reads that each feed {fed}"
    )
}

/// Unless reads are clustered, what one read brings must be used within one iteration.
pub(crate) fn check_unclustered_wide_read(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    width: i64,
) -> Stage {
    if width <= matrix.inputs_per_lane {
        return Ok(());
    }
    let fed = div_floor(width, matrix.inputs_per_lane);
    let unroll = kernel.inner_unroll();
    let is_all_prefetched = unroll == 1 && kernel.prefetch_local_read() >= kernel.iterations();
    if unroll < fed && !is_all_prefetched {
        return reject!(
            kernel,
            LrvwCluster,
            "a local read feeds {fed} instructions, but InnerUnroll is {unroll}"
        );
    }
    Ok(())
}

pub(crate) fn check_reads_per_instruction(kernel: &Derivation<'_>) -> Stage {
    let prefetch = kernel.prefetch_global_read();
    if prefetch < 2 {
        return Ok(());
    }
    let reads = kernel.inputs.global_read_per_mfma();
    if reads > 1.0 {
        return reject!(
            kernel,
            ReadPerMfma,
            "GlobalReadPerMfma {reads} does not go with PrefetchGlobalRead {prefetch}"
        );
    }
    Ok(())
}
