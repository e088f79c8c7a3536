//! Sharing K among work-groups, and within one.

use crate::screen::arithmetic::div_floor;
use crate::screen::common::split as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Algorithm, Choice, Input};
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
    if !kernel.context.isa_starts_with(&[9, 4, 2]) && kernel.is_on(Input::StreamKXccMapping) {
        return common::reject_stream_k(kernel, "StreamKXCCMapping, but on gfx942");
    }
    Ok(())
}

pub(super) fn check_local_split_type(kernel: &Derivation<'_>) -> Stage {
    if kernel.tile.local_split > 1 && kernel.tile.matrix.is_none() && kernel.problem.bytes == 1 {
        return reject!(kernel, LsuOption, "a local split of bytes needs a matrix instruction");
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
        // Halves are added in pairs. Upstream asks for pairs even where the sums are singles.
        if kernel.problem.compute_bytes != 2 {
            return reject!(
                kernel,
                GsuType,
                "GlobalSplitU {split} cannot add up halves as singles in place"
            );
        }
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

/// `GlobalSplitUAtomicAdd` takes an atomic addition in the place of a compare-and-swap loop.
pub(super) fn check_atomic_add(kernel: &Derivation<'_>) -> Stage {
    if !kernel.is_on(Input::GlobalSplitUAtomicAdd) {
        return Ok(());
    }
    let need = if !adds_atomically(kernel) {
        "GlobalSplitU into a SingleBuffer"
    } else if !kernel.gpu.atomic_add {
        "a GPU that has the instruction"
    } else if kernel.problem.compute != Element::Single {
        "the compute type S"
    } else if !kernel.inputs.buffer_store() {
        "BufferStore"
    } else if kernel.number(Input::VectorAtomicWidth) != 1 {
        // Its -1 is settled only later, so that will not do.
        "VectorAtomicWidth 1"
    } else {
        return Ok(());
    };
    reject!(kernel, AtomicOption, "GlobalSplitUAtomicAdd needs {need}")
}

/// Each type has just one width, which upstream holds a kernel to even if it has no atomics.
pub(super) fn check_atomic_width(kernel: &Derivation<'_>) -> Stage {
    let width = if kernel.problem.compute_bytes == 2 { 2 } else { 1 };
    if let Choice::Given(given) = kernel.choice(Input::VectorAtomicWidth)
        && given != width
    {
        return reject!(
            kernel,
            AtomicOption,
            "this compute type needs VectorAtomicWidth {width}, not {given}"
        );
    }
    let results_per_thread = div_floor(kernel.tile.area(), kernel.tile.threads);
    let written = kernel.settled.vector_width[Tensor::A].min(results_per_thread);
    if written < width && adds_atomically(kernel) {
        return reject!(
            kernel,
            AtomicOption,
            "an atomic adds {width} results, and a thread writes {written} at a time"
        );
    }
    Ok(())
}

fn adds_atomically(kernel: &Derivation<'_>) -> bool {
    kernel.global_split_u() > 1
        && kernel.inputs.global_split_u_algorithm() == Algorithm::SingleBuffer
}
