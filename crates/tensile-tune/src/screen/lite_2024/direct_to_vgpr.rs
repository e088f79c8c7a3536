//! `DirectToVgpr`: a tensor goes from memory straight into the registers that the instruction
//! reads. Without the LDS to rearrange it, each lane must load exactly what it multiplies.

use crate::screen::arithmetic::{div_ceil, div_floor};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::tensor::Tensor;

pub(super) fn fewest_coalesced_loads(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
) -> i64 {
    if !kernel.inputs.direct_to_vgpr(tensor) {
        1
    } else if kernel.problem.is_tile_major[tensor] {
        div_ceil(matrix.wave_tile[tensor], kernel.settled.global_read_width[tensor])
    } else {
        div_ceil(kernel.settled.depth_u, depth_per_load(kernel, matrix, tensor))
    }
}

/// The part of K that one load covers, of a tensor in which K is contiguous.
fn depth_per_load(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    let width = kernel.settled.global_read_width[tensor];
    div_floor(matrix.k * width * kernel.tile.local_split, matrix.inputs_per_lane)
}

/// Whether loaded elements must be packed into registers before an instruction can take them.
pub(super) fn needs_packing(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    kernel.problem.bytes < REGISTER_BYTES
        && kernel.problem.is_tile_major[tensor]
        && kernel.inputs.direct_to_vgpr(tensor)
}

pub(super) fn check(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        if !kernel.inputs.direct_to_vgpr(tensor) {
            continue;
        }
        check_tensor(kernel, matrix, tensor)?;
        check_options(kernel, tensor)?;
        if kernel.problem.is_tile_major[tensor] {
            check_along_the_tile(kernel, matrix, tensor)?;
        } else {
            check_along_k(kernel, matrix, tensor)?;
        }
        if needs_packing(kernel, tensor) {
            kernel.settled.cluster_local_read = Some(true);
        }
    }
    Ok(())
}

fn check_tensor(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    if kernel.inputs.direct_to_vgpr(tensor.other()) {
        return reject!(kernel, DtvBoth, "DirectToVgprA and DirectToVgprB are both on");
    }
    if kernel.problem.is_converted[tensor] && !kernel.inputs.convert_after_ds() {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} converts types only with ConvertAfterDS"
        );
    }
    let bytes = kernel.settled.global_read_width[tensor] * kernel.problem.stored_bytes[tensor];
    if bytes < REGISTER_BYTES {
        return reject!(kernel, DtvWidth, "DirectToVgpr{tensor} needs reads of 4 bytes or more");
    }
    let shares = matrix.wave_group[tensor.other()] * matrix.blocks[tensor.other()];
    if shares > 1 {
        return reject!(
            kernel,
            DtvWaves,
            "DirectToVgpr{tensor} cannot share {tensor} among the {shares} waves and blocks of the other side"
        );
    }
    Ok(())
}

fn check_options(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if let Some(obstacle) = obstacle(kernel, tensor) {
        return reject!(kernel, DtvOption, "DirectToVgpr{tensor} does not go with {obstacle}");
    }
    // Upstream asks this of B alone, but about both tensors.
    if tensor == Tensor::B {
        for either in Tensor::BOTH {
            if kernel.problem.is_tile_major[either] == kernel.settled.is_unroll_major[either] {
                return reject!(
                    kernel,
                    DtvLayout,
                    "DirectToVgprB needs the LDS laid out as memory is"
                );
            }
        }
    }
    Ok(())
}

fn obstacle(kernel: &Derivation<'_>, tensor: Tensor) -> Option<&'static str> {
    if kernel.inputs.wave_separate_global_read(tensor) != 0 {
        Some("WaveSeparateGlobalRead")
    } else if kernel.inputs.schedule_iter_alg() < 3 {
        Some("ScheduleIterAlg below 3")
    } else if kernel.inner_unroll() > 1 {
        Some("InnerUnroll")
    } else if kernel.inputs.unroll_loop_swap_global_read_order() {
        Some("UnrollLoopSwapGlobalReadOrder")
    } else {
        None
    }
}

fn check_along_the_tile(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let inputs = matrix.inputs_per_lane;
    if needs_packing(kernel, tensor) {
        if kernel.prefetch_local_read() == 0 || !kernel.gpu.ecc_half {
            return reject!(
                kernel,
                DtvPlr,
                "DirectToVgpr{tensor} packs narrow types only with PrefetchLocalRead, on gfx9"
            );
        }
    } else if inputs > 1 {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} cannot gather {inputs} inputs of this type"
        );
    }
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

fn check_along_k(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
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
    if kernel.prefetch_local_read() == 0 {
        return reject!(kernel, DtvPlr, "DirectToVgpr{tensor} along K needs PrefetchLocalRead");
    }
    let width = kernel.settled.global_read_width[tensor];
    let local_width = kernel.settled.local_read_width;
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
