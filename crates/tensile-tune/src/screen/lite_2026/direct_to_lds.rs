//! `DirectToLds`: a load writes straight into the LDS, where the lanes' bytes land side by side.
//!
//! A tensor for which that cannot be had may *fall back*: it is loaded the ordinary way, and its
//! kernel is the same as if that had been asked for.

use super::depth::Notes;
use super::instruction::has_long_float8_inputs;
use super::widths::local_width;
use crate::screen::arithmetic::{div_floor, is_power_of_two};
use crate::screen::common::direct_to_vgpr::check_unshared;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// There are direct loads of 4 and of 16 bytes, but none of this size.
const MISSING_LOAD_BYTES: i64 = 8;

#[derive(PartialEq, Eq)]
enum Way {
    Direct,
    Ordinary,
}

pub(super) fn settle_packing(kernel: &mut Derivation<'_>, matrix: Matrix) {
    let [bytes_a, bytes_b] = kernel.problem.stored_bytes;
    let is_plain = kernel.tile.local_split == 1 && bytes_a == bytes_b && matrix.block_count == 1;
    for tensor in Tensor::BOTH {
        kernel.settled.has_packed_loads[tensor] = kernel.settled.direct_to_lds[tensor]
            && is_plain
            && kernel.global_read_bytes(tensor) != MISSING_LOAD_BYTES
            && !kernel.is_transposed_in_lds(tensor)
            && kernel.number(Input::UseSgprForGro) != 1
            && kernel.inputs.wave_separate_global_read(tensor) == 0
            && !kernel.inputs.direct_to_vgpr(tensor);
    }
}

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix, notes: &mut Notes) -> Stage {
    for tensor in Tensor::BOTH {
        if !kernel.settled.direct_to_lds[tensor] {
            continue;
        }
        let mut is_direct = false;
        match way_of(kernel, matrix, tensor) {
            Ok(way) => is_direct = way == Way::Direct && !kernel.inputs.direct_to_vgpr(tensor),
            Err(halt) => notes.keep(Err(halt))?,
        }
        kernel.settled.direct_to_lds[tensor] = is_direct;
    }

    let [is_a_direct, is_b_direct] = kernel.settled.direct_to_lds;
    if !is_a_direct && !is_b_direct {
        return Ok(());
    }
    if kernel.one_lds_buffer() == Choice::Auto {
        kernel.replace(Input::OneLdsBuffer, false);
    }
    if is_a_direct != is_b_direct && kernel.inputs.unroll_loop_swap_global_read_order() {
        return reject!(
            kernel,
            DtlOption,
            "DirectToLds for one tensor does not go with UnrollLoopSwapGlobalReadOrder"
        );
    }
    for tensor in Tensor::BOTH {
        if kernel.inputs.direct_to_vgpr(tensor) {
            check_unshared(kernel, tensor, matrix.wave_group[tensor.other()])?;
        }
    }
    Ok(())
}

/// The order matters, since a tensor that has fallen back is asked nothing more.
fn way_of(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage<Way> {
    let gpu = kernel.context.processor;
    if !kernel.gpu.direct_to_lds {
        return reject!(kernel, DtlArch, "{gpu} has no loads that go straight into the LDS");
    }
    let bytes = kernel.global_read_bytes(tensor);
    if bytes == MISSING_LOAD_BYTES {
        return Ok(Way::Ordinary);
    }
    if bytes < REGISTER_BYTES || (bytes == 16 && !kernel.gpu.direct_to_lds_x4) {
        return reject!(kernel, DtlWidth, "{gpu} has no direct load of {tensor}'s {bytes} bytes");
    }
    let has_gaps = kernel.problem.is_tile_major[tensor]
        && kernel.problem.stored_bytes[tensor] <= REGISTER_BYTES
        && !kernel.settled.has_packed_loads[tensor]
        && !is_power_of_two(kernel.tile.macro_tile[tensor]);
    if has_gaps {
        return Ok(Way::Ordinary);
    }
    let local = local_width(kernel, tensor);
    if local > matrix.inputs_per_lane && !has_long_float8_inputs(kernel, matrix) {
        return reject!(kernel, DtlLrvw, "DirectToLds does not go with a local read of {local}");
    }
    if kernel.is_transposed_in_lds(tensor) {
        return Ok(Way::Ordinary);
    }
    check_lanes_cover_tile(kernel, tensor)?;
    if local == 2 {
        return reject!(kernel, DtlLrvw, "DirectToLds does not go with a local read of {local}");
    }
    check_type(kernel, tensor)?;
    Ok(Way::Direct)
}

fn check_lanes_cover_tile(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let separation = kernel.inputs.wave_separate_global_read(tensor);
    if separation == 2 {
        return reject!(
            kernel,
            DtlTile,
            "DirectToLds does not go with WaveSeparateGlobalRead{tensor} 2"
        );
    }
    let lanes = if separation != 0 { kernel.tile.wavefront_size } else { kernel.tile.threads };
    let loaded = lanes * kernel.settled.global_read_width[tensor];
    let loads = kernel.settled.loads[tensor];
    let covered = loads.coalesced_stride * loads.perpendicular_stride;
    if covered != loaded && !kernel.settled.has_packed_loads[tensor] {
        return reject!(
            kernel,
            DtlTile,
            "{lanes} lanes load {loaded} elements of {tensor} at once, from a patch of {covered}"
        );
    }
    Ok(())
}

fn check_type(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let problem = kernel.problem;
    let coalesced = kernel.settled.loads[tensor].coalesced;
    let needs_whole_rows = problem.data == Element::DoubleComplex
        || (problem.data == Element::Double && kernel.is_on(Input::UseInstOffsetForGro));
    let has_short_pieces = problem.bytes > REGISTER_BYTES
        && !problem.is_tile_major[tensor]
        && div_floor(kernel.settled.depth_u, coalesced) < 8;
    let is_converted = problem.stored_bytes[tensor] != problem.bytes
        || (problem.is_converted[tensor] && !kernel.inputs.convert_after_ds());
    let obstacle = if needs_whole_rows && coalesced > 1 {
        "several coalesced loads of this type"
    } else if has_short_pieces {
        "fewer than 8 wide elements along K for each load"
    } else if is_converted {
        "a type that is converted as it is loaded"
    } else {
        return Ok(());
    };
    reject!(kernel, DtlType, "DirectToLds for {tensor} does not go with {obstacle}")
}
