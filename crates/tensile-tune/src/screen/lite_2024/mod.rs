//! The TensileLite of 2024: `SolutionStructs.py` of ROCm/hipBLASLt 7d9fb683, checked against a run
//! of it.

mod direct_to_lds;
mod direct_to_vgpr;
mod instruction;
mod lds;
mod loads;
mod padding;
mod prefetch;
mod split;
mod store;
mod widths;

use std::sync::LazyLock;

use tensile_config::{Dialect, Edition};

use super::Rejection::*;
use super::capabilities::GpuTable;
use super::common;
use super::derivation::{Derivation, Stage};
use super::version::{Release, Version};

const RELEASE: Release = Release { dialect: Dialect::Lite, edition: Some(Edition::Y2024) };

static GPUS: LazyLock<GpuTable> =
    LazyLock::new(|| GpuTable::built_in(include_str!("../../../data/lite-2024.json")));

#[rustfmt::skip]
pub(super) static VERSION: Version = Version {
    name: "TensileLite 2024",
    reads: RELEASE,
    derive,
    rules: &[
        MiType, MiArch, ThreadsWave, Wave32, NeedsHpa, TileThreads, StreamkWaves, StreamkOption,
        ValuOption, WaveSeparate, StaggerStride, VwTile, VwBytes, Svw, LsuTile, LsuOption, LsuDepth,
        GsuType, GrvwSkinny, GrvwBytes, GrvwEdge, LoadDivide, LoadSplit, LrvwSmall, LrvwLayout,
        LrvwBytes, LrvwIters, LrvwCluster, DtvLsu, DtvBoth, DtvType, DtvPlr, DtvWidth, DtvWaves,
        DtvLoads, DtvOption, DtvLayout, DtlWidth, DtlOption, DtlLrvw, DtlAsem, DtlLayout, DtlTile,
        PadBlock, PadAddress, OneBuffer, LdsSize, TransposeLds, RemapAuto, RemapOption, RemapWidth,
        LoopIters, ReadPerMfma, SwapOrder, SingleKernel,
    ],
    gpus: &GPUS,
    covers_problem: common::coverage::is_gemm,
    covers_parameters_of: RELEASE,
    takes_short_instructions: false,
    takes_lds_from_globals: true,
};

fn derive(kernel: &mut Derivation<'_>) -> Stage {
    common::coverage::check(kernel)?;
    if let Some(matrix) = kernel.tile.matrix {
        common::instruction::check_shape_is_listed(kernel, matrix)?;
    }
    common::instruction::check_whole_waves(kernel, kernel.tile.threads)?;
    split::settle_stream_k(kernel)?;
    instruction::check_gpu(kernel)?;
    if kernel.problem.is_sparse {
        return stop!(kernel, ProblemType, "the rules do not cover a sparse problem");
    }
    let matrix = common::coverage::matrix(kernel)?;
    common::loads::check_wave_separate_reads(kernel)?;
    common::loads::check_stagger_stride(kernel)?;

    common::coverage::settle_given_depth(kernel)?;
    common::prefetch::apply_schedule_2(kernel, matrix);
    common::lds::settle_layout_by_transpose_lds(kernel);
    common::widths::settle_widest_vectors(kernel, matrix)?;
    direct_to_lds::settle_request(kernel);
    widths::settle_local_read(kernel, matrix)?;
    widths::settle_global_reads(kernel, matrix)?;
    common::store::settle_width_by_vector(kernel, matrix)?;
    common::widths::check_vector_bytes(kernel)?;
    common::widths::check_global_read_bytes(kernel)?;
    common::split::check_results_per_thread(kernel)?;
    common::split::check_local_split_options(kernel)?;
    split::check_global_split(kernel)?;

    loads::settle(kernel, matrix)?;
    direct_to_vgpr::check(kernel, matrix)?;
    padding::settle_blocks(kernel, matrix)?;
    direct_to_lds::settle(kernel, matrix)?;
    common::widths::check_local_read_bytes(kernel)?;
    padding::settle_pads(kernel, matrix);
    lds::settle_buffers(kernel)?;
    common::split::settle_accumulation(kernel);
    store::settle_remap(kernel, matrix)?;
    common::lds::check_size(kernel, kernel.context.max_lds)?;

    common::split::check_local_split_divides_depth(kernel)?;
    common::prefetch::check_one_iteration(kernel)?;
    prefetch::settle_local_reads(kernel, matrix)?;
    common::lds::check_something_is_transposed(kernel)?;
    if !kernel.cluster_local_read() {
        common::prefetch::check_unclustered_wide_read(kernel, matrix)?;
    }
    common::loads::check_edge_of_b(kernel, matrix)?;
    common::prefetch::check_reads_per_instruction(kernel)?;
    prefetch::check_swapped_read_order(kernel)?;
    split::check_single_kernel(kernel)
}
