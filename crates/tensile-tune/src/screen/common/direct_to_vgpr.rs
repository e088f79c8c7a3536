//! `DirectToVgpr`: a tensor goes from memory straight into the registers that the instruction
//! reads. Without the LDS to rearrange it, each lane must load exactly what it multiplies.

use crate::screen::arithmetic::div_floor;
use crate::screen::common::loads::depth_per_load;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::tensor::Tensor;

pub(crate) fn reject_both(kernel: &Derivation<'_>) -> Stage {
    reject!(kernel, DtvBoth, "DirectToVgprA and DirectToVgprB are both on")
}

pub(crate) fn check_type_and_size(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.problem.is_converted[tensor] && !kernel.inputs.convert_after_ds() {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} converts types only with ConvertAfterDS"
        );
    }
    let bytes = kernel.global_read_bytes(tensor);
    if bytes < REGISTER_BYTES {
        return reject!(kernel, DtvWidth, "DirectToVgpr{tensor} needs reads of 4 bytes or more");
    }
    Ok(())
}

/// `sharers` are the waves or blocks along the other side that would need the same registers.
pub(crate) fn check_unshared(kernel: &Derivation<'_>, tensor: Tensor, sharers: i64) -> Stage {
    if sharers > 1 {
        return reject!(
            kernel,
            DtvWaves,
            "DirectToVgpr{tensor} cannot share {tensor} among {sharers} waves or blocks along the other side"
        );
    }
    Ok(())
}

pub(crate) fn check_options(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let obstacle = if kernel.inputs.wave_separate_global_read(tensor) != 0 {
        "WaveSeparateGlobalRead"
    } else if kernel.inputs.schedule_iter_alg() < 3 {
        "ScheduleIterAlg below 3"
    } else if kernel.inner_unroll() > 1 {
        "InnerUnroll"
    } else if kernel.inputs.unroll_loop_swap_global_read_order() {
        "UnrollLoopSwapGlobalReadOrder"
    } else {
        return Ok(());
    };
    reject!(kernel, DtvOption, "DirectToVgpr{tensor} does not go with {obstacle}")
}

pub(crate) fn check_global_prefetch(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.prefetch_global_read() == 0 {
        return reject!(kernel, DtvOption, "DirectToVgpr{tensor} needs PrefetchGlobalRead");
    }
    Ok(())
}

pub(crate) fn check_own_layout(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    // In an NN problem upstream also refuses A beside a B that is transposed.
    let is_nn = kernel.problem.is_tile_major == [true, false];
    let is_beside_transposed_b = tensor == Tensor::A && is_nn && kernel.settled.transpose_lds == 0;
    if kernel.is_transposed_in_lds(tensor) || is_beside_transposed_b {
        return reject_layout(kernel, tensor);
    }
    Ok(())
}

pub(crate) fn reject_layout(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    reject!(kernel, DtvLayout, "DirectToVgpr{tensor} needs the LDS laid out as memory is")
}

/// Along the tile, a lane's inputs come from different rows, and only narrow types are packed.
pub(crate) fn check_gathering(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let inputs = matrix.inputs_per_lane;
    if kernel.problem.bytes >= REGISTER_BYTES && inputs > 1 {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} cannot gather {inputs} inputs of this type"
        );
    }
    Ok(())
}

pub(crate) fn reject_packing(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    reject!(
        kernel,
        DtvPlr,
        "DirectToVgpr{tensor} packs narrow types only with PrefetchLocalRead, on gfx9"
    )
}

pub(crate) fn check_read_is_one_vector(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let vector = kernel.settled.vector_width[tensor];
    if width != vector {
        return reject!(
            kernel,
            DtvWidth,
            "DirectToVgpr{tensor} needs the global read of {width} to equal VectorWidth{tensor} {vector}"
        );
    }
    Ok(())
}

pub(crate) fn check_problem_along_k(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.tile.local_split > 1 {
        return reject!(
            kernel,
            DtvLsu,
            "DirectToVgpr{tensor} along K does not go with a local split"
        );
    }
    if kernel.problem.bytes >= 8 {
        return reject!(kernel, DtvType, "DirectToVgpr{tensor} along K does not go with D, C or Z");
    }
    Ok(())
}

pub(crate) fn check_prefetch_along_k(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.prefetch_local_read() == 0 {
        return reject!(kernel, DtvPlr, "DirectToVgpr{tensor} along K needs PrefetchLocalRead");
    }
    Ok(())
}

/// A global read takes the place of a local one, and a thread's loads cover the whole depth.
pub(crate) fn check_loads_along_k(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    local_width: i64,
) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    if width != local_width {
        return reject!(
            kernel,
            DtvWidth,
            "DirectToVgpr{tensor} needs the global read of {width} to equal the local read of {local_width}"
        );
    }
    let needed = div_floor(kernel.settled.depth_u, depth_per_load(kernel, matrix, tensor));
    let coalesced = kernel.settled.loads[tensor].coalesced;
    if coalesced != needed {
        return reject!(
            kernel,
            DtvLoads,
            "DirectToVgpr{tensor} needs {needed} coalesced loads, not {coalesced}"
        );
    }
    Ok(())
}
