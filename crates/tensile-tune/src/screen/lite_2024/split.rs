//! Sharing K among work-groups.

use super::releases::Behaviour;
use crate::screen::common::split as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Algorithm, Choice, Input};
use crate::screen::problem::Element;
use crate::screen::settled::Accumulation;

pub(super) fn settle_stream_k(kernel: &mut Derivation<'_>) -> Stage {
    if !kernel.inputs.stream_k() {
        return Ok(());
    }
    common::check_stream_k(kernel)?;
    if kernel.problem.is_grouped {
        return common::reject_stream_k(kernel, "GroupedGemm");
    }
    // Stream-K takes the place of the split.
    kernel.replace(Input::GlobalSplitU, 0);
    Ok(())
}

pub(super) fn check_global_split(kernel: &mut Derivation<'_>, release: &Behaviour) -> Stage {
    if kernel.problem.dest != Element::Float8 || !kernel.has_global_split() {
        return Ok(());
    }
    kernel.settled.depends_on_release = true;
    if !release.splits_8_bit_results {
        let split = kernel.global_split_u();
        return reject!(kernel, GsuType, "GlobalSplitU {split} does not go with 8-bit results");
    }
    Ok(())
}

pub(super) fn check_single_kernel(kernel: &Derivation<'_>) -> Stage {
    let single_kernel = Accumulation::GlobalSplit(Algorithm::MultipleBufferSingleKernel);
    if kernel.settled.accumulation != Some(single_kernel) || kernel.context.splits_gsu {
        return Ok(());
    }
    let obstacle = if kernel.inputs.num_elements_per_batch_store() == Choice::Given(1) {
        "NumElementsPerBatchStore 1"
    } else if kernel.problem.data == Element::Double {
        "double precision"
    } else if kernel.problem.scales_c_and_d {
        "UseScaleCD"
    } else {
        return Ok(());
    };
    reject!(kernel, SingleKernel, "MultipleBufferSingleKernel does not go with {obstacle}")
}
