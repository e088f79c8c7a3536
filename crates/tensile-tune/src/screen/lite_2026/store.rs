//! Storing the result.

use super::split::adds_into_dest;
use crate::screen::arithmetic::div_floor;
use crate::screen::common::lds::{HALF_OF_THE_LDS, has_large_results};
use crate::screen::common::loads::is_whole;
use crate::screen::common::store as common;
use crate::screen::derivation::{Derivation, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Algorithm, Choice, Input};
use crate::screen::problem::Element;
use crate::screen::settled::Accumulation;
use crate::screen::tensor::Tensor;

pub(super) fn accumulates_by(kernel: &Derivation<'_>, algorithm: Algorithm) -> bool {
    kernel.settled.accumulation == Some(Accumulation::GlobalSplit(algorithm))
}

pub(super) fn settle_width(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let follows_vector = kernel.inputs.source_swap() || kernel.tile.local_split > 1;
    let mut width = match kernel.choice(Input::StoreVectorWidth) {
        Choice::Given(width) => width,
        Choice::Auto if kernel.problem.dest == Element::Complex && !follows_vector => 2,
        Choice::Auto => common::automatic_width(kernel, matrix),
    };
    // The atomic addition takes a pair.
    if adds_into_dest(kernel) {
        width = width.max(2);
    }
    kernel.settled.store_width = width;
    kernel.replace(Input::StoreVectorWidth, width);
    common::check_width_divides(kernel, common::results_in_a_row(kernel, matrix))
}

/// How many elements are stored at a time. Zero is as many as the registers hold.
pub(super) fn settle_batches(kernel: &mut Derivation<'_>) {
    if kernel.choice(Input::NumElementsPerBatchStore) == Choice::Auto {
        // Small batches let another work-group's loop overlap the stores, if one fits beside this.
        if kernel.settled.lds_bytes > HALF_OF_THE_LDS || has_large_results(kernel) {
            kernel.replace(Input::NumElementsPerBatchStore, 0);
            kernel.replace(Input::StorePriorityOpt, false);
            kernel.replace(Input::StoreSyncOpt, 0);
            kernel.replace(Input::GroupLoadStore, false);
        } else {
            let batch = if kernel.problem.bytes == 8 { 1 } else { 16 };
            kernel.replace(Input::NumElementsPerBatchStore, batch);
        }
    }

    if !accumulates_by(kernel, Algorithm::MultipleBufferSingleKernel) {
        kernel.replace(Input::MbskPrefetchMethod, 0);
        return;
    }
    let results_per_thread = div_floor(kernel.tile.area(), kernel.tile.threads);
    let stores_per_thread = div_floor(results_per_thread, kernel.settled.store_width);
    let method = kernel.choice(Input::MbskPrefetchMethod).or((stores_per_thread >= 4).into());
    kernel.replace(Input::MbskPrefetchMethod, method);
    if method == 1 {
        let store_bytes = kernel.settled.store_width * kernel.problem.compute_bytes;
        let most = 16 / (store_bytes / WIDEST_ACCESS_BYTES).max(1);
        let batch = kernel.number(Input::NumElementsPerBatchStore);
        if batch == 0 || batch > most {
            kernel.replace(Input::NumElementsPerBatchStore, most);
        }
    }
}

/// Gives the bytes of LDS that a store remap needs.
pub(super) fn settle_remap(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage<i64> {
    let bytes = kernel.problem.compute_bytes.max(kernel.problem.dest_bytes);
    let width = match kernel.choice(Input::StoreRemapVectorWidth) {
        Choice::Auto => common::demanded_remap_width(kernel, matrix, bytes)?,
        Choice::Given(width) => width,
    };
    check_transposed_edges(kernel)?;
    if width == 0 {
        kernel.replace(Input::StoreRemapVectorWidth, 0);
        return Ok(0);
    }

    if kernel.global_split_u() == 1 && accumulates_by(kernel, Algorithm::SingleBuffer) {
        common::reject_remap(kernel, "SingleBuffer of another type than the result")?;
    }
    let needed = common::settle_narrowed_remap(kernel, matrix, width)?;
    kernel.replace(Input::StoreRemapVectorWidth, kernel.settled.remap_width);
    if kernel.problem.data == Element::Int8
        && kernel.settled.lds_bytes < needed
        && kernel.one_lds_buffer() == Choice::Given(1)
        && kernel.inputs.schedule_iter_alg() == 3
    {
        common::reject_remap(kernel, "1LDSBuffer for I8, if it needs more LDS than the loop")?;
    }
    Ok(needed)
}

/// Upstream has code for a transposing read only where that may cross the matrix's edge.
fn check_transposed_edges(kernel: &Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        if kernel.settled.transposes_global_reads[tensor] && is_whole(kernel, tensor) {
            let multiple = kernel.inputs.assert_free_element_multiple(tensor);
            return reject!(
                kernel,
                DtvEdge,
                "DirectToVgpr{tensor} transposes as it loads, which does not go with a side that is a multiple of {multiple}"
            );
        }
    }
    Ok(())
}
