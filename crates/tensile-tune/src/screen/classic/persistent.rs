//! A persistent kernel takes tile after tile, and can overlap one tile's work with the next one's.

use super::{prefetch, summation};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Input;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// Whether `PrefetchAcrossPersistentMode` 1 may take effect. Where it cannot, upstream sets it to 0.
///
/// Upstream also does so for a `WorkGroupMapping` below -1, which no rule reads.
fn may_have_mode_1(kernel: &Derivation<'_>) -> bool {
    kernel.is_on(Input::PrefetchAcrossPersistent)
        && kernel.is_on(Input::PrefetchAcrossPersistentMode)
        && kernel.inputs.is_assembly()
        && kernel.inputs.persistent_kernel()
        && kernel.global_split_u() == 1
        && kernel.prefetch_global_read() != 0
        && !kernel.is_on(Input::SuppressNoLoadLoop)
}

pub(super) fn check_prefetch(kernel: &Derivation<'_>) -> Stage {
    if !kernel.is_on(Input::PrefetchAcrossPersistent) {
        if kernel.is_on(Input::PrefetchAcrossPersistentMode) {
            return reject!(
                kernel,
                PapOption,
                "PrefetchAcrossPersistentMode needs PrefetchAcrossPersistent"
            );
        }
        return Ok(());
    }
    // Upstream refuses this even where it has just switched the prefetch off.
    if kernel.prefetch_global_read() == 2 && !may_have_mode_1(kernel) {
        return reject!(
            kernel,
            PapOption,
            "PrefetchAcrossPersistent with PrefetchGlobalRead 2 needs a persistent kernel in mode 1"
        );
    }
    Ok(())
}

pub(super) fn check_store_in_unroll(kernel: &Derivation<'_>) -> Stage {
    if !kernel.is_on(Input::StoreCInUnroll) {
        return Ok(());
    }
    let is_double = kernel.problem.data == Element::Double;
    let [vector_a, vector_b] = kernel.settled.vector_width;
    let waves_along_n = kernel.tile.matrix.map_or(0, |matrix| matrix.wave_group[Tensor::B]);
    let need = if !is_double && kernel.problem.data != Element::DoubleComplex {
        "the type D or Z"
    } else if !may_have_mode_1(kernel) {
        "a persistent kernel with PrefetchAcrossPersistentMode 1"
    } else if kernel.tile.local_split > 1 || !matches!(waves_along_n, 1 | 4) {
        "1 or 4 waves along N, and no local split"
    } else if (is_double && vector_a != 2) || vector_b > 1 {
        "VectorWidthB 1, and for doubles VectorWidth 2"
    } else if kernel.inputs.schedule_iter_alg() != 3 || !kernel.is_on(Input::ScheduleGlobalRead) {
        "ScheduleIterAlg 3 and ScheduleGlobalRead"
    } else if !kernel.inputs.source_swap() || !kernel.inputs.buffer_store() {
        "SourceSwap and BufferStore"
    } else if !prefetch::expands_pointer_swap(kernel) {
        "ExpandPointerSwap"
    } else if kernel.is_on(Input::MiArchVgpr) {
        "MIArchVgpr off"
    } else if is_double && kernel.number(Input::NumElementsPerBatchStore) == 1 {
        "a NumElementsPerBatchStore other than 1"
    } else {
        return Ok(());
    };
    reject!(kernel, StoreInUnroll, "StoreCInUnroll needs {need}")
}

/// Mode 1 has no tail loop. This stage comes last, so that it stops only what no rule rejects.
pub(super) fn check_summation(kernel: &Derivation<'_>) -> Stage {
    if !may_have_mode_1(kernel) {
        return Ok(());
    }
    // With direct loads, a tile must end in the LDS buffer in which the next one starts.
    let trips = if kernel.settled.direct_to_lds.contains(&true) { 2 } else { 1 };
    let multiple = trips * kernel.inputs.depth_u().or(0);
    let is_promised = summation::is_multiple_of(kernel, multiple);
    // These two are refused without mode 1 as well, so `WorkGroupMapping` cannot save them.
    let needs_mode_1 = kernel.prefetch_global_read() == 2 || kernel.is_on(Input::StoreCInUnroll);
    if needs_mode_1 && !is_promised {
        return reject!(
            kernel,
            PapOption,
            "PrefetchAcrossPersistentMode 1 needs K to be a multiple of {multiple}"
        );
    }
    if needs_mode_1 || !is_promised {
        return stop!(
            kernel,
            Parameter,
            "the rules do not cover what PrefetchAcrossPersistentMode 1 asks of WorkGroupMapping and the sizes"
        );
    }
    Ok(())
}
