//! `DirectToLds`: a load writes straight into the LDS. The hardware puts the lanes' four bytes side
//! by side there, so the tile can be neither padded nor transposed.

use crate::screen::arithmetic::{divides, is_power_of_two};
use crate::screen::common::direct_to_vgpr::check_unshared;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::tensor::Tensor;

/// The widths and the padding blocks go by what is asked for, before upstream knows if it can be had.
pub(super) fn settle_request(kernel: &mut Derivation<'_>) {
    for tensor in Tensor::BOTH {
        kernel.settled.direct_to_lds[tensor] =
            kernel.inputs.direct_to_lds(tensor) && kernel.inputs.buffer_load();
    }
}

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let mut has_direct_tensor = false;
    for tensor in Tensor::BOTH {
        if is_direct(kernel, tensor) {
            check_options(kernel, matrix, tensor)?;
            check_layout(kernel, tensor)?;
            has_direct_tensor = true;
        }
    }
    // The release that lets waves share a `DirectToVgpr` tensor does not beside this.
    for tensor in Tensor::BOTH {
        if has_direct_tensor && kernel.inputs.direct_to_vgpr(tensor) {
            check_unshared(kernel, tensor, matrix.wave_group[tensor.other()])?;
        }
    }
    // While one tensor is direct the switch stays on, and leaves the other unpadded too.
    if has_direct_tensor {
        kernel.replace(Input::OneLdsBuffer, false);
    } else {
        kernel.settled.direct_to_lds = [false, false];
    }
    Ok(())
}

/// Any other tensor is loaded the ordinary way, without a rejection.
fn is_direct(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    let problem = kernel.problem;
    let needs_packing =
        problem.is_tile_major[tensor] && problem.stored_bytes[tensor] < REGISTER_BYTES;
    kernel.settled.direct_to_lds[tensor] && !needs_packing && !kernel.inputs.direct_to_vgpr(tensor)
}

fn check_options(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let bytes = width * kernel.problem.stored_bytes[tensor];
    if bytes != REGISTER_BYTES {
        return reject!(
            kernel,
            DtlWidth,
            "DirectToLds needs reads of 4 bytes, and {tensor}'s have {bytes}"
        );
    }
    if let Some(obstacle) = obstacle(kernel) {
        return reject!(kernel, DtlOption, "DirectToLds does not go with {obstacle}");
    }
    let local = kernel.settled.local_read_width;
    if local > matrix.inputs_per_lane || local == 2 {
        return reject!(kernel, DtlLrvw, "DirectToLds does not go with a local read of {local}");
    }
    if !divides(width, kernel.inputs.assert_summation_element_multiple()) {
        return reject!(
            kernel,
            DtlAsem,
            "DirectToLds needs AssertSummationElementMultiple to be a multiple of {width}"
        );
    }
    Ok(())
}

fn obstacle(kernel: &Derivation<'_>) -> Option<&'static str> {
    if kernel.inputs.stream_k() {
        Some("StreamK")
    } else if kernel.inputs.prefetch_global_read() == 2 {
        Some("PrefetchGlobalRead 2")
    } else if kernel.one_lds_buffer() == Choice::Given(1) {
        Some("1LDSBuffer")
    } else {
        None
    }
}

fn check_layout(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.is_transposed_in_lds(tensor) {
        return reject!(kernel, DtlLayout, "DirectToLds cannot transpose {tensor}");
    }
    let is_by_wave = kernel.inputs.wave_separate_global_read(tensor) != 0;
    let lanes = if is_by_wave { kernel.tile.wavefront_size } else { kernel.tile.threads };
    let loaded = lanes * kernel.settled.global_read_width[tensor];
    let loads = kernel.settled.loads[tensor];
    let covered = loads.coalesced_stride * loads.perpendicular_stride;
    let side = kernel.tile.macro_tile[tensor];
    if !is_power_of_two(side) || covered != loaded {
        return reject!(
            kernel,
            DtlTile,
            "DirectToLds needs {tensor}'s side of {side} to be a power of two, which {lanes} lanes load without gaps"
        );
    }
    Ok(())
}
