//! `ThreadSeparateGlobalRead`: a row is cut into fragments, which lanes far apart in the wave load.

use super::{split_lds, widths};
use crate::screen::arithmetic::{div_ceil, div_floor};
use crate::screen::common::coverage;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::inputs::Input;
use crate::screen::tensor::Tensor;

/// Zero where it is off.
fn fragments(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    2 * kernel.inputs.thread_separate_global_read(tensor)
}

/// Along K, each fragment of the depth must hold whole global and local reads.
pub(super) fn check_depth(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    if kernel.problem.is_tile_major[tensor] {
        return Ok(());
    }
    let fragments = fragments(kernel, tensor);
    if fragments == 0 {
        return Ok(());
    }
    let width = kernel.settled.global_read_width[tensor];
    let depth = kernel.settled.depth_u;
    let depth_in_lds = split_lds::depth_in_lds(kernel);
    if tensor == Tensor::B {
        // Without a matrix instruction upstream crashes here.
        let columns = coverage::matrix(kernel)?.n;
        let loaded = div_floor(kernel.tile.wavefront_size * width, depth_in_lds);
        if loaded > columns {
            return reject!(
                kernel,
                ThreadSeparate,
                "a wave loads {loaded} columns of B at once, and ThreadSeparateGlobalReadB allows the instruction's {columns}"
            );
        }
    }
    let fewest_lanes = div_floor(REGISTER_BYTES, kernel.problem.bytes).max(1);
    let local_read = widths::local_read_width(kernel);
    if depth < fragments * fewest_lanes * width || depth_in_lds < fragments * local_read {
        return reject!(
            kernel,
            ThreadSeparate,
            "DepthU {depth} is too small for the {fragments} fragments of ThreadSeparateGlobalRead{tensor}"
        );
    }
    Ok(())
}

pub(super) fn check_lanes(kernel: &Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        if fragments(kernel, tensor) == 0 {
            continue;
        }
        if kernel.settled.direct_to_lds[tensor] {
            check_direct_loads(kernel, tensor)?;
        } else {
            check_ordinary_loads(kernel, tensor)?;
        }
    }
    Ok(())
}

fn check_direct_loads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let loaded_by_a_wave = kernel.tile.wavefront_size * kernel.settled.global_read_width[tensor];
    let vector_of_rows = kernel.settled.depth_u * kernel.settled.vector_width[tensor];
    let need = if kernel.problem.bytes > REGISTER_BYTES {
        "a type of 4 bytes or fewer"
    } else if kernel.problem.is_tile_major[tensor] {
        "K to be contiguous in memory"
    } else if loaded_by_a_wave < vector_of_rows {
        "a wave to load DepthU times the vector width at once"
    } else {
        return Ok(());
    };
    reject!(
        kernel,
        ThreadSeparate,
        "ThreadSeparateGlobalRead{tensor} with DirectToLds{tensor} needs {need}"
    )
}

fn check_ordinary_loads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let loads = kernel.settled.loads[tensor];
    // Neighbouring lanes lie along a row, or without `GlobalReadCoalesceGroup` across the rows.
    let lanes = if kernel.is_on(Input::GLOBAL_READ_COALESCE_GROUP[tensor]) {
        div_ceil(loads.coalesced_stride, kernel.settled.global_read_width[tensor])
    } else {
        loads.perpendicular_stride
    };
    let fragments = fragments(kernel, tensor);
    let wave = kernel.tile.wavefront_size;
    if lanes <= fragments || lanes > wave {
        return reject!(
            kernel,
            ThreadSeparate,
            "ThreadSeparateGlobalRead{tensor} needs more than {fragments} and at most {wave} lanes side by side, not {lanes}"
        );
    }
    Ok(())
}
