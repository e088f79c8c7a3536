//! Classic Tensile: `SolutionStructs.py` of ROCm/Tensile a164ed70d, checked against a run of it.

mod instruction;
mod lds;
mod loads;
mod padding;
mod prefetch;
mod split;
mod store;
mod widths;

use std::sync::LazyLock;

use tensile_config::Dialect;

use super::Rejection::*;
use super::capabilities::GpuTable;
use super::common;
use super::derivation::{Derivation, Stage};
use super::version::{Release, Version};

const RELEASE: Release = Release { dialect: Dialect::Classic, edition: None };

static GPUS: LazyLock<GpuTable> =
    LazyLock::new(|| GpuTable::built_in(include_str!("../../../data/classic.json")));

#[rustfmt::skip]
pub(super) static VERSION: Version = Version {
    name: "classic Tensile",
    reads: RELEASE,
    derive,
    rules: &[
        MiType, MiArch, MiThreadTile, ThreadsWave, Wave32, NeedsHpa, TileShape, TileThreads,
        StreamkWaves, StreamkOption, ValuOption, SourceOption, WaveSeparate, StaggerStride, HalfEcc,
        VwTile, VwSmall, VwBytes, Svw, LsuTile, LsuDepth, GsuType, DepthuSquare, Fractional,
        GrvwSmall, GrvwBytes, GrvwEdge, LoadDivide, LoadSplit, LrvwSmall, LrvwLayout, LrvwBytes,
        LrvwIters, LrvwCluster, PadBlock, OneBuffer, LdsSize, TransposeLds, RemapOption, RemapWidth,
        LoopIters, PlrIters, ReadPerMfma,
    ],
    gpus: &GPUS,
    covers_problem: common::coverage::is_gemm,
    covers_parameter: |parameter| RELEASE.has(parameter),
    describes_duplicates: false,
    takes_short_instructions: true,
    takes_lds_from_globals: true,
};

fn derive(kernel: &mut Derivation<'_>) -> Stage {
    common::coverage::check(kernel)?;
    instruction::check_shape(kernel)?;
    instruction::check_work_group(kernel)?;
    split::check_stream_k(kernel)?;
    instruction::check_gpu(kernel)?;
    common::loads::check_wave_separate_reads(kernel)?;
    loads::check_stagger_stride(kernel)?;
    loads::stop_at_special_loads(kernel)?;

    widths::settle_vectors(kernel)?;
    common::store::check_half_precision(kernel)?;
    widths::settle_global_reads(kernel)?;
    store::settle_width(kernel)?;
    common::widths::check_vector_bytes(kernel)?;
    common::split::check_results_per_thread(kernel)?;
    split::settle_global_split(kernel)?;

    prefetch::settle_depth(kernel)?;
    loads::settle(kernel)?;
    lds::settle_layout(kernel)?;
    widths::settle_local_read(kernel)?;
    padding::settle(kernel)?;
    lds::settle_buffers(kernel)?;
    store::settle_remap(kernel)?;
    common::lds::check_size(kernel)?;

    common::split::check_local_split_divides_depth(kernel)?;
    prefetch::check_local_reads(kernel)?;
    common::prefetch::check_reads_per_instruction(kernel)?;
    lds::check_transpose(kernel)?;
    match kernel.tile.matrix {
        Some(matrix) => {
            common::prefetch::check_unclustered_wide_read(
                kernel,
                matrix,
                kernel.settled.local_read_width,
            )?;
            common::loads::check_edge_of_b(kernel, matrix)
        }
        None => loads::check_edges_without_instruction(kernel),
    }
}
