//! `DirectToVgpr`: a tensor goes from memory straight into the registers that the instruction reads.

use super::releases::Behaviour;
use crate::screen::common::direct_to_vgpr as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::tensor::Tensor;

/// Whether loaded elements must be packed into registers before an instruction can take them.
pub(super) fn needs_packing(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    kernel.problem.bytes < REGISTER_BYTES
        && kernel.problem.is_tile_major[tensor]
        && kernel.inputs.direct_to_vgpr(tensor)
}

pub(super) fn check(kernel: &mut Derivation<'_>, matrix: Matrix, release: &Behaviour) -> Stage {
    for tensor in Tensor::BOTH {
        if !kernel.inputs.direct_to_vgpr(tensor) {
            continue;
        }
        if kernel.inputs.direct_to_vgpr(tensor.other()) {
            return common::reject_both(kernel);
        }
        common::check_type_and_size(kernel, tensor)?;
        let mut sharers = matrix.blocks[tensor.other()];
        if !release.loads_copies_into_registers {
            sharers *= matrix.wave_group[tensor.other()];
        }
        common::check_unshared(kernel, tensor, sharers)?;
        common::check_options(kernel, tensor)?;
        check_layout(kernel, tensor, release)?;

        if kernel.problem.is_tile_major[tensor] {
            check_along_the_tile(kernel, matrix, tensor)?;
        } else {
            common::check_problem_along_k(kernel, tensor)?;
            common::check_prefetch_along_k(kernel, tensor)?;
            common::check_loads_along_k(kernel, matrix, tensor, kernel.settled.local_read_width)?;
        }
    }
    Ok(())
}

fn check_layout(kernel: &Derivation<'_>, tensor: Tensor, release: &Behaviour) -> Stage {
    if release.checks_each_direct_tensor {
        common::check_global_prefetch(kernel, tensor)?;
        return common::check_own_layout(kernel, tensor);
    }
    if tensor == Tensor::B && Tensor::BOTH.into_iter().any(|one| kernel.is_transposed_in_lds(one)) {
        return common::reject_layout(kernel, tensor);
    }
    Ok(())
}

fn check_along_the_tile(kernel: &mut Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    common::check_gathering(kernel, matrix, tensor)?;
    if needs_packing(kernel, tensor) {
        if kernel.prefetch_local_read() == 0 || !kernel.gpu.ecc_half {
            return common::reject_packing(kernel, tensor);
        }
        kernel.replace(Input::ClusterLocalRead, true);
    }
    common::check_read_is_one_vector(kernel, tensor)
}
