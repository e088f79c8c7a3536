//! The ways to share K: among work-groups (`GlobalSplitU`, Stream-K), and within one (a local split).

use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::common::coverage;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Algorithm, Input};
use crate::screen::problem::Element;
use crate::screen::settled::Accumulation;
use crate::screen::tensor::Tensor;

/// For a kernel that has Stream-K on.
pub(crate) fn check_stream_k(kernel: &Derivation<'_>) -> Stage {
    // Without a matrix instruction upstream crashes here.
    let [waves_m, waves_n] = coverage::matrix(kernel)?.wave_group;
    if waves_m * waves_n != 4 {
        return reject!(kernel, StreamkWaves, "StreamK needs 4 waves, not {waves_m}x{waves_n}");
    }
    if kernel.gpu.wmma {
        return reject_stream_k(kernel, "WMMA");
    }
    if !kernel.problem.is_strided {
        return reject_stream_k(kernel, "StridedBatched off");
    }
    if !kernel.inputs.stream_k_atomic() {
        return Ok(());
    }
    if kernel.problem.data != Element::Single {
        return reject_stream_k(kernel, "atomics on another type than S");
    }
    if !kernel.inputs.buffer_store() {
        return reject_stream_k(kernel, "atomics without BufferStore");
    }
    if kernel.tile.local_split > 1 {
        return reject_stream_k(kernel, "atomics and a local split");
    }
    Ok(())
}

pub(crate) fn reject_stream_k(kernel: &Derivation<'_>, obstacle: &str) -> Stage {
    reject!(kernel, StreamkOption, "StreamK does not go with {obstacle}")
}

/// For a kernel whose K may be split among work-groups.
pub(crate) fn settle_accumulation(kernel: &mut Derivation<'_>) {
    if kernel.inputs.stream_k() && !kernel.inputs.stream_k_atomic() {
        kernel.settled.accumulation = Some(Accumulation::Partials);
        return;
    }
    let algorithm = kernel.inputs.global_split_u_algorithm();
    // A single buffer of the result's own type is just D.
    if algorithm != Algorithm::SingleBuffer || kernel.problem.compute != kernel.problem.dest {
        kernel.settled.accumulation = Some(Accumulation::GlobalSplit(algorithm));
    }
}

/// Each thread stores a whole number of vectors.
pub(crate) fn check_results_per_thread(kernel: &Derivation<'_>) -> Stage {
    let [rows, columns] = kernel.tile.macro_tile;
    let threads = kernel.tile.threads;
    let each = div_floor(kernel.tile.area(), threads);
    let vector = kernel.settled.vector_width[Tensor::A];
    if each == 0 || !divides(vector.min(each), each) {
        return reject!(
            kernel,
            TileThreads,
            "{rows}x{columns} gives each of {threads} threads {each} results, in vectors of {vector}"
        );
    }
    let is_even = divides(rows, threads) && divides(threads, kernel.tile.area());
    if kernel.tile.local_split > 1 && !is_even {
        return reject!(
            kernel,
            LsuTile,
            "with a local split, {threads} threads must be a multiple of {rows} and divide {rows}x{columns}"
        );
    }
    Ok(())
}

/// The parts of a local split are added up through the LDS, by code that does few things.
pub(crate) fn check_local_split_options(
    kernel: &Derivation<'_>,
    summed_types: &[Element],
) -> Stage {
    if kernel.tile.local_split <= 1 {
        return Ok(());
    }
    let is_wide_store = kernel.settled.store_width > kernel.settled.vector_width[Tensor::A];
    let obstacle = if is_wide_store && !kernel.inputs.source_swap() {
        "a store wider than VectorWidthA, without SourceSwap"
    } else if !summed_types.contains(&kernel.problem.compute) {
        "this compute type"
    } else if kernel.number(Input::StoreRemapVectorWidth) > 0 {
        "StoreRemapVectorWidth"
    } else {
        return Ok(());
    };
    reject!(kernel, LsuOption, "a local split does not go with {obstacle}")
}

pub(crate) fn check_local_split_divides_depth(kernel: &Derivation<'_>) -> Stage {
    let depth = kernel.settled.depth_u;
    let split = kernel.tile.local_split;
    if !divides(split, depth) {
        return reject!(kernel, LsuDepth, "DepthU {depth} cannot be split {split} ways");
    }
    Ok(())
}
