//! Sharing K among work-groups.

use crate::screen::common::split as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

pub(super) fn check_stream_k(kernel: &Derivation<'_>) -> Stage {
    if !kernel.inputs.stream_k() {
        return Ok(());
    }
    common::check_stream_k(kernel)?;
    if kernel.global_split_u() > 1 {
        return common::reject_stream_k(kernel, "GlobalSplitU");
    }
    if kernel.inputs.persistent_kernel() {
        return common::reject_stream_k(kernel, "PersistentKernel");
    }
    Ok(())
}

pub(super) fn settle_global_split(kernel: &mut Derivation<'_>) -> Stage {
    let split = kernel.global_split_u();
    let has_partials = kernel.inputs.stream_k() && !kernel.inputs.stream_k_atomic();
    if split > 1 || has_partials {
        common::settle_accumulation(kernel);
    }
    if split <= 1 || kernel.settled.accumulation.is_some() {
        return Ok(());
    }

    // The work-groups add into D itself, which takes atomic instructions for its type.
    if !has_atomics(kernel) {
        return reject!(kernel, GsuType, "GlobalSplitU {split} cannot add up this type in place");
    }
    if kernel.inputs.is_assembly() && kernel.problem.data == Element::Half {
        // Halves are added in pairs.
        let is_paired = kernel.inputs.assert_free_element_multiple(Tensor::A) >= 2;
        let is_wmma = kernel.tile.matrix.is_some() && kernel.gpu.wmma;
        if !is_paired || is_wmma {
            return reject!(
                kernel,
                GsuType,
                "GlobalSplitU in half precision needs AssertFree0ElementMultiple 2, and no WMMA"
            );
        }
    }
    Ok(())
}

fn has_atomics(kernel: &Derivation<'_>) -> bool {
    let problem = kernel.problem;
    kernel.tile.matrix.is_some()
        || problem.data == Element::Single
        || problem.bytes == 1
        || problem.dest == Element::Int32
        || (problem.data == Element::Double && kernel.inputs.buffer_store())
        || (problem.compute == Element::Half && kernel.inputs.is_assembly())
}
