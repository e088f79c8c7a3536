//! What is done to the product before it is stored: bias, scales, activation and further outputs.

use super::split::is_persistent;
use super::store::accumulates_by;
use crate::screen::arithmetic::{div_ceil, div_floor};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Algorithm, Input};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// The epilogue's vectors lie in the LDS after a store remap, where the main loop's buffers were.
pub(super) fn add_lds(kernel: &mut Derivation<'_>, matrix: Matrix, remap_bytes: i64) {
    let epilogue = &kernel.problem.epilogue;
    let mut bytes = remap_bytes + bias_bytes(kernel, matrix);
    bytes += vector_bytes_by_code(kernel, epilogue.scale_alpha);
    if epilogue.has_scale_vectors {
        bytes += vector_bytes(kernel, Tensor::A) + vector_bytes(kernel, Tensor::B);
    }
    kernel.settled.lds_bytes = kernel.settled.lds_bytes.max(bytes);
    if let Some(amax_bytes) = epilogue.amax_bytes {
        let half_waves = div_floor(2 * kernel.tile.threads, kernel.tile.wavefront_size);
        kernel.settled.lds_bytes += 4 * half_waves * amax_bytes;
    }
}

fn bias_bytes(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let epilogue = &kernel.problem.epilogue;
    if !epilogue.is_gradient {
        return vector_bytes_by_code(kernel, epilogue.bias);
    }
    // A gradient's bias is a sum along K, of which each group of lanes holds a part.
    let Some(source) = epilogue.bias_source else { return 0 };
    let parts = div_floor(kernel.tile.wavefront_size, matrix.m * matrix.block_count);
    kernel.tile.macro_tile[source] * parts * epilogue.widest_bias_bytes
}

/// `code` is 1 for a vector along M, 2 for one along N, and 3 for either.
fn vector_bytes_by_code(kernel: &Derivation<'_>, code: i64) -> i64 {
    match code {
        1 => vector_bytes(kernel, Tensor::A),
        2 => vector_bytes(kernel, Tensor::B),
        3 => vector_bytes(kernel, Tensor::A).max(vector_bytes(kernel, Tensor::B)),
        _ => 0,
    }
}

/// Each thread loads one element a turn, until the side is covered.
fn vector_bytes(kernel: &Derivation<'_>, side: Tensor) -> i64 {
    let tile = &kernel.tile;
    let turns = div_ceil(tile.macro_tile[side], div_floor(tile.threads, tile.local_split));
    tile.threads * kernel.problem.compute_bytes * turns
}

pub(super) fn check(kernel: &Derivation<'_>) -> Stage {
    let problem = kernel.problem;
    let epilogue = &problem.epilogue;
    if kernel.is_on(Input::ActivationAlt) {
        return reject!(kernel, Epilogue, "ActivationAlt is not supported");
    }
    if epilogue.bias != 0 && epilogue.scale_alpha != 0 && epilogue.bias != epilogue.scale_alpha {
        return reject!(
            kernel,
            Epilogue,
            "UseBias and UseScaleAlphaVec must be along the same side"
        );
    }
    if epilogue.has_scale_vectors && problem.is_converted == [true, true] {
        return reject!(kernel, Epilogue, "vectors cannot scale A and B if both are converted");
    }

    let has_bias_gradient = epilogue.bias != 0 && epilogue.is_gradient;
    if !epilogue.uses_e && !has_bias_gradient {
        return Ok(());
    }
    // These kernels store the finished result themselves.
    let stores_result =
        matches!(kernel.global_split_u(), 1 | -1) || (epilogue.uses_e && is_persistent(kernel));
    let obstacle = if kernel.has_global_split() && accumulates_by(kernel, Algorithm::SingleBuffer) {
        "GlobalSplitU by SingleBuffer"
    } else if kernel.is_on(Input::GroupLoadStore) {
        "GroupLoadStore"
    } else if kernel.is_on(Input::StoreRemapVectorWidth) && stores_result {
        "a store remap"
    } else {
        return Ok(());
    };
    reject!(kernel, Epilogue, "E and the gradient of a bias do not go with {obstacle}")
}

pub(super) fn check_single_kernel(kernel: &Derivation<'_>) -> Stage {
    if !accumulates_by(kernel, Algorithm::MultipleBufferSingleKernel) {
        return Ok(());
    }
    let problem = kernel.problem;
    let obstacle = if kernel.number(Input::NumElementsPerBatchStore) == 1 {
        "NumElementsPerBatchStore 1"
    } else if problem.data == Element::Double {
        "double precision"
    } else if problem.scales_c_and_d {
        "UseScaleCD"
    } else if problem.epilogue.uses_e {
        "UseE"
    } else if problem.epilogue.bias_source.is_some() {
        "a BiasSrc other than D"
    } else {
        return Ok(());
    };
    reject!(kernel, SingleKernel, "MultipleBufferSingleKernel does not go with {obstacle}")
}
