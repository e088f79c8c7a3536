//! Classic Tensile: `SolutionStructs.py` of ROCm/Tensile a164ed70d, checked against a run of it.

mod direct_to_lds;
mod direct_to_vgpr;
mod fractional;
mod instruction;
mod lds;
mod loads;
mod packing;
mod padding;
mod persistent;
mod prefetch;
mod split;
mod split_lds;
mod store;
mod summation;
mod thread_separate;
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
        LoopIters, PlrIters, ReadPerMfma, LsuOption, MiOption, DtvBoth, DtvType, DtvPlr, DtvWidth,
        DtvWaves, DtvLoads, DtvOption, DtvLayout, DtlWidth, DtlOption, DtlAsem, DtlLayout, DtlTile,
        ThreadSeparate, SplitLds, ReadPacking, LocalDot, AsemDepth, PapOption, StoreInUnroll,
        AtomicOption,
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
    fractional::check_wave_separate_reads(kernel)?;
    persistent::check_prefetch(kernel)?;
    loads::check_stagger_stride(kernel)?;

    widths::settle_vectors(kernel)?;
    common::store::check_half_precision(kernel)?;
    widths::settle_global_reads(kernel)?;
    store::settle_width(kernel)?;
    common::widths::check_vector_bytes(kernel)?;
    common::split::check_results_per_thread(kernel)?;
    split::check_local_split_type(kernel)?;
    split::settle_global_split(kernel)?;
    split::check_atomic_add(kernel)?;
    split::check_atomic_width(kernel)?;

    prefetch::settle_depth(kernel)?;
    direct_to_lds::settle(kernel);
    loads::settle(kernel)?;
    summation::settle_multiple(kernel)?;
    lds::settle_layout(kernel)?;
    widths::settle_local_read(kernel)?;
    direct_to_vgpr::check(kernel)?;
    split_lds::settle(kernel)?;

    padding::settle(kernel)?;
    lds::drop_padding_that_does_not_fit(kernel);
    direct_to_lds::check(kernel)?;
    thread_separate::check_lanes(kernel)?;
    lds::settle_buffers(kernel)?;
    instruction::check_result_registers(kernel)?;
    store::settle_remap(kernel)?;
    common::lds::check_size(kernel)?;

    common::split::check_local_split_divides_depth(kernel)?;
    persistent::check_store_in_unroll(kernel)?;
    packing::check_dot_layout(kernel)?;
    prefetch::check_local_reads(kernel)?;
    common::prefetch::check_reads_per_instruction(kernel)?;
    lds::check_transpose(kernel)?;
    if let Some(matrix) = kernel.tile.matrix {
        let local_read = kernel.settled.local_read_width;
        common::prefetch::check_unclustered_wide_read(kernel, matrix, local_read)?;
        loads::check_edge_of_a(kernel, matrix)?;
        common::loads::check_edge_of_b(kernel, matrix)?;
    } else {
        loads::check_edges_without_instruction(kernel)?;
    }
    packing::check_local_reads(kernel)?;
    persistent::check_summation(kernel)
}
