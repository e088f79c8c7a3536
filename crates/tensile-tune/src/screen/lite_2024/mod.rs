//! The TensileLite of 2024: `SolutionStructs.py` of ROCm/hipBLASLt 7d9fb683 and of ROCm 6.4, checked
//! against runs of both. A candidate is rejected only if both reject it.

mod direct_to_lds;
mod direct_to_vgpr;
mod instruction;
mod lds;
mod loads;
mod padding;
mod prefetch;
mod releases;
mod split;
mod store;
mod widths;

use std::sync::LazyLock;

use tensile_config::{Dialect, Edition, ProblemType};

use super::Rejection::*;
use super::capabilities::GpuTable;
use super::derivation::{Derivation, Stage};
use super::problem::Element;
use super::settled::Settled;
use super::version::{Release, Version};
use super::{Verdict, common};
use releases::{Behaviour, OCTOBER_2024, ROCM_6_4};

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
        GrvwSkinny, GrvwBytes, GrvwEdge, LoadDivide, LoadSplit, LrvwSmall, LrvwLayout,
        LrvwBytes, LrvwIters, LrvwCluster, DtvLsu, DtvBoth, DtvType, DtvPlr, DtvWidth, DtvWaves,
        DtvLoads, DtvOption, DtvLayout, DtlWidth, DtlOption, DtlLrvw, DtlAsem, DtlLayout, DtlTile,
        PadBlock, PadAddress, OneBuffer, LdsSize, TransposeLds, RemapAuto, RemapOption, RemapWidth,
        LoopIters, ReadPerMfma, SwapOrder, SingleKernel,
    ],
    gpus: &GPUS,
    covers_problem: is_unswizzled_gemm,
    covers_parameter: |parameter| RELEASE.has(parameter),
    describes_duplicates: false,
    takes_short_instructions: false,
    takes_lds_from_globals: true,
};

fn is_unswizzled_gemm(problem: &ProblemType) -> bool {
    let is_swizzled = problem.flag("SwizzleTensorA") || problem.flag("SwizzleTensorB");
    common::coverage::is_gemm(problem) && !is_swizzled
}

fn derive(kernel: &mut Derivation<'_>) -> Stage {
    let Err(halt) = derive_as(kernel, &OCTOBER_2024) else { return Ok(()) };
    let Verdict::Rejected(rule) = halt.verdict else { return Err(halt) };
    if !kernel.settled.depends_on_release {
        return Err(halt);
    }
    kernel.settled = Settled::default();
    derive_as(kernel, &ROCM_6_4)?;
    stop!(kernel, Release, "ROCm 6.4 may build it, though October 2024's code rejects it by {rule}")
}

fn derive_as(kernel: &mut Derivation<'_>, release: &Behaviour) -> Stage {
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
    widths::settle_vectors(kernel, matrix)?;
    direct_to_lds::settle_request(kernel);
    widths::settle_local_read(kernel, matrix)?;
    widths::settle_global_reads(kernel, matrix)?;
    store::settle_width(kernel, matrix)?;
    common::widths::check_vector_bytes(kernel)?;
    common::widths::check_global_read_bytes(kernel)?;
    common::split::check_results_per_thread(kernel)?;
    common::split::check_local_split_options(kernel, &[Element::Single, Element::Int32])?;
    split::check_global_split(kernel, release)?;

    loads::settle(kernel, matrix, release)?;
    direct_to_vgpr::check(kernel, matrix, release)?;
    padding::settle_blocks(kernel, matrix)?;
    direct_to_lds::settle(kernel, matrix)?;
    common::widths::check_local_read_bytes(kernel)?;
    padding::settle_pads(kernel, matrix);
    lds::settle_buffers(kernel, release)?;
    common::split::settle_accumulation(kernel);
    store::settle_remap(kernel, matrix)?;
    common::lds::check_size(kernel)?;

    common::split::check_local_split_divides_depth(kernel)?;
    common::prefetch::check_one_iteration(kernel)?;
    prefetch::settle_local_reads(kernel, matrix)?;
    common::lds::check_something_is_transposed(kernel)?;
    if !kernel.cluster_local_read() {
        common::prefetch::check_unclustered_wide_read(
            kernel,
            matrix,
            kernel.settled.local_read_width,
        )?;
    }
    common::loads::check_edge_of_b(kernel, matrix)?;
    common::prefetch::check_reads_per_instruction(kernel)?;
    prefetch::check_swapped_read_order(kernel)?;
    split::check_single_kernel(kernel)
}
