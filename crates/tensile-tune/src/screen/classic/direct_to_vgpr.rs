//! `DirectToVgpr`: a tensor goes from memory straight into the registers that the instruction reads.

use super::{direct_to_lds, fractional, packing, prefetch, widths};
use crate::screen::arithmetic::div_ceil;
use crate::screen::common::coverage;
use crate::screen::common::direct_to_vgpr as common;
use crate::screen::common::loads::depth_per_load;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// The width that an automatic `VectorWidthB` takes from a read, where upstream ties the two.
pub(super) fn tied_vector_width_of_b(kernel: &Derivation<'_>, matrix: Matrix) -> Choice {
    if !can_widen_b(kernel, matrix) {
        return Choice::Auto;
    }
    if kernel.inputs.direct_to_vgpr(Tensor::B) {
        let global_read = widths::configured_global_read(kernel, Tensor::B);
        if global_read != Choice::Auto {
            return global_read;
        }
    }
    if kernel.problem.is_nt() && kernel.inputs.direct_to_vgpr(Tensor::A) {
        return kernel.inputs.local_read_vector_width();
    }
    Choice::Auto
}

/// Beside a direct A, a wide local read may run along B's side of the tile, and not along K.
pub(super) fn allows_wide_local_read(kernel: &Derivation<'_>, matrix: Matrix) -> bool {
    kernel.problem.is_nt()
        && kernel.inputs.direct_to_vgpr(Tensor::A)
        && can_widen_b(kernel, matrix)
        && kernel.settled.vector_width[Tensor::B] == kernel.settled.local_read_width
}

fn can_widen_b(kernel: &Derivation<'_>, matrix: Matrix) -> bool {
    kernel.problem.is_tile_major[Tensor::B]
        && matrix.inputs_per_lane == 1
        && kernel.inputs.source_swap()
        && !kernel.inputs.unroll_major_lds(Tensor::B)
}

/// Where the search of a `NumLoadsCoalesced` of 1 starts: at the number that a direct tensor needs.
pub(super) fn fewest_coalesced_loads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage<i64> {
    if !kernel.inputs.direct_to_vgpr(tensor)
        || kernel.number(Input::NUM_LOADS_COALESCED[tensor]) != 1
    {
        return Ok(1);
    }
    // Without a matrix instruction upstream crashes here.
    let matrix = coverage::matrix(kernel)?;
    if kernel.problem.is_tile_major[tensor] {
        return Ok(div_ceil(matrix.wave_tile[tensor], kernel.settled.global_read_width[tensor]));
    }
    Ok(div_ceil(kernel.settled.depth_u, depth_per_load(kernel, matrix, tensor)))
}

pub(super) fn check(kernel: &mut Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        if kernel.inputs.direct_to_vgpr(tensor) {
            check_tensor(kernel, tensor)?;
        }
    }
    Ok(())
}

fn check_tensor(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.inputs.direct_to_vgpr(tensor.other()) && kernel.prefetch_global_read() == 2 {
        return reject!(
            kernel,
            DtvBoth,
            "DirectToVgprA and DirectToVgprB together do not go with PrefetchGlobalRead 2"
        );
    }
    let Some(matrix) = kernel.tile.matrix else {
        return reject!(kernel, ValuOption, "DirectToVgpr{tensor} needs a matrix instruction");
    };
    let is_tile_major = kernel.problem.is_tile_major[tensor];
    if is_tile_major {
        settle_packing(kernel, tensor)?;
    } else {
        common::check_prefetch_along_k(kernel, tensor)?;
        check_type_along_k(kernel, tensor)?;
    }

    let sharers = matrix.wave_group[tensor.other()] * matrix.blocks[tensor.other()];
    common::check_unshared(kernel, tensor, sharers)?;
    check_options(kernel, tensor)?;
    // Upstream has narrowed the read for `DirectToLdsA`, and only later lets `DirectToVgprA` win.
    if direct_to_lds::loads_per_element(kernel, tensor) > 1 {
        return reject!(
            kernel,
            DtvWidth,
            "DirectToVgpr{tensor} needs whole elements, and DirectToLds{tensor} narrows its read to 4 bytes"
        );
    }
    if is_tile_major {
        check_loads_along_the_tile(kernel, matrix, tensor)?;
    } else {
        check_loads_along_k(kernel, matrix, tensor)?;
    }
    check_layout(kernel, matrix, tensor)
}

/// Along the tile, narrow elements arrive in different registers, and must be packed into one.
fn settle_packing(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.problem.bytes >= REGISTER_BYTES {
        return Ok(());
    }
    if kernel.settled.vector_width[tensor] * kernel.problem.bytes < REGISTER_BYTES {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} packs this type, which needs vectors of 4 bytes or more"
        );
    }
    if let Some(need) = packing::unmet_need(kernel) {
        return reject!(
            kernel,
            DtvType,
            "DirectToVgpr{tensor} packs this type, which needs {need}"
        );
    }
    kernel.replace(Input::VgprForLocalReadPacking, true);
    kernel.replace(Input::ClusterLocalRead, true);
    Ok(())
}

fn check_type_along_k(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if matches!(kernel.problem.data, Element::Single | Element::Complex) {
        return reject!(kernel, DtvType, "DirectToVgpr{tensor} along K does not go with S or C");
    }
    Ok(())
}

fn check_options(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let inputs = kernel.inputs;
    let obstacle = if inputs.wave_separate_global_read(tensor) != 0 {
        "WaveSeparateGlobalRead"
    } else if inputs.thread_separate_global_read(tensor) != 0 {
        "ThreadSeparateGlobalRead"
    } else if !prefetch::expands_pointer_swap(kernel) {
        "ExpandPointerSwap off, as it is with PrefetchGlobalRead 0 or DepthULdsDivisor"
    } else if kernel.prefetch_global_read() == 2 && inputs.schedule_iter_alg() < 3 {
        "PrefetchGlobalRead 2 and ScheduleIterAlg below 3"
    } else if kernel.inner_unroll() > 1 {
        "InnerUnroll"
    } else if !kernel.problem.is_tile_major[tensor] && fractional::is_on(kernel) {
        "FractionalLoad along K"
    } else {
        return Ok(());
    };
    reject!(kernel, DtvOption, "DirectToVgpr{tensor} does not go with {obstacle}")
}

/// A thread's loads in one row are its inputs for the wave's instructions along that side.
fn check_loads_along_the_tile(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let coalesced = kernel.settled.loads[tensor].coalesced;
    let repeats = matrix.wave_tile[tensor];
    if coalesced * width != repeats && !fractional::is_on(kernel) {
        return reject!(
            kernel,
            DtvLoads,
            "DirectToVgpr{tensor} needs {coalesced} coalesced loads of {width} to make the wave tile's {repeats}"
        );
    }
    common::check_read_is_one_vector(kernel, tensor)
}

fn check_loads_along_k(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    common::check_loads_along_k(kernel, matrix, tensor, kernel.settled.local_read_width)?;
    let vector = kernel.settled.vector_width[tensor];
    if vector > 1 && kernel.prefetch_local_read() == 1 {
        return reject!(
            kernel,
            DtvPlr,
            "DirectToVgpr{tensor} along K does not go with PrefetchLocalRead 1 and vectors of {vector}"
        );
    }
    Ok(())
}

fn check_layout(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    match tensor {
        Tensor::A => {
            let is_wide = kernel.settled.local_read_width > matrix.inputs_per_lane;
            if is_wide && kernel.settled.is_unroll_major == [true, false] {
                return reject!(
                    kernel,
                    DtvLayout,
                    "DirectToVgprA takes no wide local read where K is contiguous in A alone"
                );
            }
        }
        Tensor::B => {
            if kernel.is_transposed_in_lds(Tensor::A) || kernel.is_transposed_in_lds(Tensor::B) {
                return common::reject_layout(kernel, tensor);
            }
        }
    }
    Ok(())
}
