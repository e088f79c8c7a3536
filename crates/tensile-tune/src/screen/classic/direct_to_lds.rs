//! `DirectToLds`: a load writes into the LDS by itself, 4 bytes for each lane, side by side.

use super::{fractional, summation};
use crate::screen::arithmetic::{div_floor, divides, is_power_of_two};
use crate::screen::common::coverage;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::inputs::{Choice, Input};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// Settles which tensors are direct, and narrows their reads to 4 bytes.
pub(super) fn settle(kernel: &mut Derivation<'_>) {
    for tensor in Tensor::BOTH {
        kernel.settled.direct_to_lds[tensor] =
            is_asked_for(kernel, tensor) && !kernel.inputs.direct_to_vgpr(tensor);
        if narrows_read(kernel, tensor) {
            let most = div_floor(REGISTER_BYTES, kernel.problem.bytes).max(1);
            let width = kernel.settled.global_read_width[tensor];
            kernel.settled.global_read_width[tensor] = width.min(most);
        }
    }
}

/// Without buffer loads, upstream switches it off and keeps the kernel.
fn is_asked_for(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    kernel.inputs.direct_to_lds(tensor) && kernel.inputs.buffer_load()
}

fn narrows_read(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    if !is_asked_for(kernel, tensor) || fractional::is_on(kernel) {
        return false;
    }
    // `DirectToVgpr` wins over `DirectToLds`, but upstream remembers that here only for B.
    tensor == Tensor::A || !kernel.inputs.direct_to_vgpr(tensor)
}

/// An element of more than 4 bytes takes several direct loads. Upstream then has a read width of
/// 0.5 or 0.25, where the settled width is 1.
pub(super) fn loads_per_element(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    if kernel.problem.bytes > REGISTER_BYTES && narrows_read(kernel, tensor) {
        return kernel.problem.bytes / REGISTER_BYTES;
    }
    1
}

pub(super) fn check(kernel: &mut Derivation<'_>) -> Stage {
    if kernel.settled.direct_to_lds == [false, false] {
        return Ok(());
    }
    for tensor in Tensor::BOTH {
        if kernel.settled.direct_to_lds[tensor] {
            check_width(kernel, tensor)?;
            check_edge(kernel, tensor)?;
            check_layout(kernel, tensor)?;
            check_coalesced_loads(kernel, tensor)?;
            check_double_prefetch(kernel, tensor)?;
            check_options(kernel, tensor)?;
        }
    }
    check_tail_loop(kernel)?;
    settle_two_buffers(kernel)
}

fn check_width(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let read_bytes = kernel.settled.global_read_width[tensor] * kernel.problem.bytes;
    let bytes = div_floor(read_bytes, loads_per_element(kernel, tensor));
    if bytes != REGISTER_BYTES {
        return reject!(
            kernel,
            DtlWidth,
            "DirectToLds{tensor} needs loads of 4 bytes, not {bytes}"
        );
    }
    Ok(())
}

/// A load of several elements cannot be cut short at the matrix's edge.
fn check_edge(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    if width == 1 {
        return Ok(());
    }
    if kernel.problem.is_tile_major[tensor] {
        let multiple = kernel.inputs.assert_free_element_multiple(tensor);
        if !divides(width, multiple) {
            return reject!(
                kernel,
                DtlAsem,
                "DirectToLds{tensor} needs {tensor}'s free size to be a multiple of {width}, not of {multiple}"
            );
        }
    } else if !summation::is_multiple_of(kernel, width) {
        return reject!(
            kernel,
            DtlAsem,
            "DirectToLds{tensor} needs each work-group's part of K to be a multiple of {width}"
        );
    }
    Ok(())
}

fn check_layout(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.is_transposed_in_lds(tensor) {
        return reject!(
            kernel,
            DtlLayout,
            "DirectToLds{tensor} needs the LDS laid out as memory is"
        );
    }
    let loads = kernel.settled.loads[tensor];
    let covered = loads.coalesced_stride * loads.perpendicular_stride * kernel.problem.bytes;
    let mut lanes = kernel.tile.threads;
    if kernel.inputs.wave_separate_global_read(tensor) != 0 {
        lanes = kernel.tile.wavefront_size;
    }
    if covered != lanes * REGISTER_BYTES {
        return reject!(
            kernel,
            DtlTile,
            "DirectToLds{tensor} needs a load to cover 4 bytes for each of {lanes} lanes, not {covered} in all"
        );
    }
    Ok(())
}

fn check_coalesced_loads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let coalesced = kernel.settled.loads[tensor].coalesced;
    if coalesced <= 1 {
        return Ok(());
    }
    let obstacle = if !kernel.problem.is_tile_major[tensor] {
        "along K"
    } else if !is_power_of_two(kernel.tile.macro_tile[tensor]) {
        "along a side that is no power of two"
    } else if kernel.problem.data == Element::Double && kernel.is_on(Input::UseInstOffsetForGro) {
        // Its -1 is settled only later, so that counts as on.
        "of doubles with UseInstOffsetForGRO"
    } else {
        return Ok(());
    };
    reject!(kernel, DtlTile, "DirectToLds{tensor} takes no {coalesced} coalesced loads {obstacle}")
}

/// With `PrefetchGlobalRead` 2, a load must be scheduled after the last read of what it overwrites.
fn check_double_prefetch(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.prefetch_global_read() != 2 {
        return Ok(());
    }
    let bytes = kernel.problem.bytes;
    let obstacle = if bytes >= 8 && !kernel.inputs.direct_to_vgpr(tensor.other()) {
        "a type of 8 bytes or more, unless the other tensor has DirectToVgpr"
    } else if kernel.prefetch_local_read() == 1 {
        "PrefetchLocalRead 1"
    } else if bytes < REGISTER_BYTES && kernel.problem.is_tile_major[tensor] {
        "a type of fewer than 4 bytes along the tile"
    } else {
        // Without a matrix instruction upstream crashes here.
        let matrix = coverage::matrix(kernel)?;
        if matrix.block_count == 1 {
            return Ok(());
        }
        "an instruction of several blocks"
    };
    reject!(
        kernel,
        DtlOption,
        "DirectToLds{tensor} with PrefetchGlobalRead 2 does not go with {obstacle}"
    )
}

fn check_options(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    // Upstream drops the pad by itself only beside a matrix instruction.
    let obstacle = if kernel.settled.padding[tensor].elements != 0 {
        "LdsPad, without a matrix instruction"
    } else if kernel.tile.local_split > 1 {
        "a local split"
    } else {
        return Ok(());
    };
    reject!(kernel, DtlOption, "DirectToLds{tensor} does not go with {obstacle}")
}

/// The tail loop, which takes what is left of K, cannot read every layout that direct loads leave.
fn check_tail_loop(kernel: &Derivation<'_>) -> Stage {
    let mut obstacle = None;
    // Upstream also looks at a tensor that is not direct.
    for tensor in Tensor::BOTH {
        if kernel.problem.is_tile_major[tensor] && kernel.settled.loads[tensor].coalesced > 1 {
            obstacle = Some("several coalesced loads");
        }
    }
    if let Some(matrix) = kernel.tile.matrix
        && kernel.settled.local_read_width > matrix.inputs_per_lane
    {
        obstacle = Some("a wide local read");
    }
    if let Some(obstacle) = obstacle
        && summation::has_tail_loop(kernel)
    {
        let depth = kernel.settled.depth_u;
        return reject!(
            kernel,
            DtlAsem,
            "DirectToLds with {obstacle} needs each work-group's part of K to be a multiple of DepthU {depth}"
        );
    }
    Ok(())
}

/// Upstream refuses a single buffer only beside a matrix instruction.
fn settle_two_buffers(kernel: &mut Derivation<'_>) -> Stage {
    match kernel.one_lds_buffer() {
        Choice::Auto => kernel.replace(Input::OneLdsBuffer, false),
        Choice::Given(1) if kernel.tile.matrix.is_some() => {
            return reject!(kernel, DtlOption, "DirectToLds does not go with 1LDSBuffer");
        }
        Choice::Given(_) => {}
    }
    Ok(())
}
