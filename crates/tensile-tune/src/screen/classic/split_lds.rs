//! `DepthULdsDivisor`: the whole depth is loaded at once, and passes through the LDS in parts.

use super::prefetch;
use crate::screen::arithmetic::div_floor;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::tensor::Tensor;

pub(super) fn is_on(kernel: &Derivation<'_>) -> bool {
    kernel.inputs.depth_u_lds_divisor() > 1
}

/// For the stages before [`settle`].
pub(super) fn depth_in_lds(kernel: &Derivation<'_>) -> i64 {
    div_floor(kernel.settled.depth_u, kernel.inputs.depth_u_lds_divisor())
}

/// The later stages are about the LDS and the loop that reads it, so their depth is one part.
pub(super) fn settle(kernel: &mut Derivation<'_>) -> Stage {
    if !is_on(kernel) {
        return Ok(());
    }
    check_options(kernel)?;
    check_read_widths(kernel)?;
    kernel.settled.depth_u = depth_in_lds(kernel);
    prefetch::check_iterations(kernel)
}

fn check_options(kernel: &Derivation<'_>) -> Stage {
    let is_tn = kernel.problem.is_tile_major == [false, false];
    let need = if !is_tn || kernel.settled.is_unroll_major != [true, true] {
        "a TN problem and TransposeLDS"
    } else if kernel.inputs.schedule_iter_alg() != 3 {
        "ScheduleIterAlg 3"
    } else if kernel.prefetch_global_read() == 2 {
        "PrefetchGlobalRead below 2"
    } else if kernel.prefetch_global_read() == 1 && kernel.prefetch_local_read() == 0 {
        "PrefetchLocalRead beside PrefetchGlobalRead"
    } else if kernel.settled.direct_to_lds.contains(&true) {
        "DirectToLds off"
    } else {
        return Ok(());
    };
    reject!(kernel, SplitLds, "DepthULdsDivisor needs {need}")
}

/// Each part takes at least one register of every read.
fn check_read_widths(kernel: &Derivation<'_>) -> Stage {
    let parts = kernel.inputs.depth_u_lds_divisor();
    for tensor in Tensor::BOTH {
        let bytes = kernel.global_read_bytes(tensor);
        if bytes < parts * REGISTER_BYTES {
            return reject!(
                kernel,
                SplitLds,
                "DepthULdsDivisor {parts} needs reads of {parts} registers, and {tensor}'s has {bytes} bytes"
            );
        }
    }
    Ok(())
}
