//! `DirectToVgpr`: a tensor goes from memory straight into the registers that the instruction reads.

use super::widths::{TRANSPOSED_WIDTH, local_width};
use crate::screen::common::direct_to_vgpr as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::tensor::Tensor;

/// Whether nothing goes through the LDS.
fn is_on_for_both(kernel: &Derivation<'_>) -> bool {
    kernel.inputs.direct_to_vgpr(Tensor::A) && kernel.inputs.direct_to_vgpr(Tensor::B)
}

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    if is_on_for_both(kernel) {
        kernel.replace(Input::PrefetchGlobalRead, 1);
        kernel.replace(Input::ExpandPointerSwap, false);
        kernel.replace(Input::OneLdsBuffer, false);
        kernel.replace(Input::PrefetchLocalRead, 0);
    }
    for tensor in Tensor::BOTH {
        if !kernel.inputs.direct_to_vgpr(tensor) {
            continue;
        }
        check_tensor(kernel, matrix, tensor)?;
        if kernel.problem.is_tile_major[tensor] {
            settle_along_the_tile(kernel, matrix, tensor)?;
        } else {
            check_along_k(kernel, matrix, tensor)?;
        }
        common::check_options(kernel, tensor)?;
        common::check_global_prefetch(kernel, tensor)?;
        common::check_own_layout(kernel, tensor)?;
        if kernel.prefetch_global_read() >= 2 {
            kernel.replace(Input::ExpandPointerSwap, false);
        }
    }
    Ok(())
}

fn check_tensor(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let width = local_width(kernel, tensor);
    let inputs = matrix.inputs_per_lane;
    if width < inputs {
        return reject!(
            kernel,
            DtvLrvw,
            "DirectToVgpr{tensor} needs a local read of the instruction's {inputs} inputs, not {width}"
        );
    }
    if is_on_for_both(kernel) && !kernel.settled.transposes_global_reads.contains(&true) {
        return common::reject_both(kernel);
    }
    common::check_type_and_size(kernel, tensor)?;
    common::check_unshared(kernel, tensor, matrix.blocks[tensor.other()])
}

fn settle_along_the_tile(kernel: &mut Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    common::check_gathering(kernel, matrix, tensor)?;
    if kernel.settled.transposes_global_reads[tensor] {
        let width = kernel.settled.global_read_width[tensor];
        if width != TRANSPOSED_WIDTH {
            return reject!(
                kernel,
                DtvWidth,
                "DirectToVgpr{tensor} transposes as it loads, which needs reads of 8, not {width}"
            );
        }
        return Ok(());
    }
    // Narrow elements must be packed into registers before an instruction can take them.
    if kernel.problem.bytes < REGISTER_BYTES {
        let has_no_time_to_pack = kernel.prefetch_local_read() == 0 && !is_on_for_both(kernel);
        if has_no_time_to_pack || !kernel.gpu.ecc_half {
            return common::reject_packing(kernel, tensor);
        }
        kernel.replace(Input::ClusterLocalRead, true);
    }
    common::check_read_is_one_vector(kernel, tensor)
}

fn check_along_k(kernel: &mut Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    common::check_problem_along_k(kernel, tensor)?;
    if !is_on_for_both(kernel) {
        common::check_prefetch_along_k(kernel, tensor)?;
    }
    common::check_loads_along_k(kernel, matrix, tensor, local_width(kernel, tensor))?;

    // In an NN or TT problem the tail loop does not work, so upstream rules out a K that needs it.
    if kernel.problem.is_tile_major[tensor.other()] {
        let multiple = kernel.number(Input::AssertSummationElementMultiple);
        kernel.replace(Input::AssertSummationElementMultiple, multiple.max(kernel.settled.depth_u));
    }
    Ok(())
}
