//! Two ways to fill a register with several narrow elements: `VgprForLocalReadPacking` for a matrix
//! instruction, and `LocalDotLayout` for a dot product on the vector ALU.

use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::inputs::Input;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// What `VgprForLocalReadPacking` needs and this kernel lacks, if anything.
pub(super) fn unmet_need(kernel: &Derivation<'_>) -> Option<&'static str> {
    if kernel.tile.matrix.is_none() || !kernel.gpu.ecc_half {
        Some("MFMA")
    } else if kernel.problem.bytes >= REGISTER_BYTES {
        Some("a type of fewer than 4 bytes")
    } else if kernel.settled.is_unroll_major == [true, true] {
        Some("a tensor in which K is not contiguous in the LDS")
    } else if kernel.inputs.schedule_iter_alg() != 3 || kernel.prefetch_local_read() < 1 {
        Some("ScheduleIterAlg 3 and PrefetchLocalRead")
    } else {
        None
    }
}

pub(super) fn check_local_reads(kernel: &Derivation<'_>) -> Stage {
    let packs = kernel.is_on(Input::VgprForLocalReadPacking);
    if packs && let Some(need) = unmet_need(kernel) {
        return reject!(kernel, ReadPacking, "VgprForLocalReadPacking needs {need}");
    }
    if !kernel.cluster_local_read() {
        return Ok(());
    }
    if !packs {
        return reject!(kernel, ReadPacking, "ClusterLocalRead needs VgprForLocalReadPacking");
    }
    let Some(matrix) = kernel.tile.matrix else { return Ok(()) };
    let inputs = matrix.inputs_per_lane;
    for tensor in Tensor::BOTH {
        let vector = kernel.settled.vector_width[tensor];
        if vector > inputs && !kernel.settled.is_unroll_major[tensor] {
            return reject!(
                kernel,
                ReadPacking,
                "{tensor}'s vector of {vector} is wider than the instruction's {inputs} inputs, so it cannot be packed"
            );
        }
    }
    Ok(())
}

pub(super) fn check_dot_layout(kernel: &Derivation<'_>) -> Stage {
    let layout = kernel.number(Input::LocalDotLayout);
    if layout <= 1 {
        return Ok(());
    }
    if let Some(need) = unmet_need_of_dot_layout(kernel, layout) {
        return reject!(kernel, LocalDot, "LocalDotLayout {layout} needs {need}");
    }
    Ok(())
}

fn unmet_need_of_dot_layout(kernel: &Derivation<'_>, layout: i64) -> Option<&'static str> {
    for tensor in Tensor::BOTH {
        if kernel.inputs.wave_separate_global_read(tensor) != 0 {
            return Some("WaveSeparateGlobalRead off");
        }
    }
    if !kernel.inputs.is_assembly() {
        return None;
    }
    let problem = kernel.problem;
    let has_dot_product = matches!(problem.data, Element::Half | Element::Int8 | Element::Float8);
    if kernel.tile.matrix.is_some() {
        return Some("a kernel without a matrix instruction");
    }
    if !has_dot_product || !problem.is_high_precision {
        return Some("halves or bytes, and HighPrecisionAccumulate");
    }
    if layout != div_floor(REGISTER_BYTES, problem.bytes) {
        return Some("a type of which so many fill a register");
    }
    if layout != kernel.inner_unroll() {
        return Some("an equal InnerUnroll");
    }
    for tensor in Tensor::BOTH {
        if !divides(layout, kernel.settled.loads[tensor].perpendicular_stride) {
            return Some("each load to cover a multiple of so many rows");
        }
    }
    None
}
