//! The TensileLite of 2026: `SolutionStructs/Solution.py` of ROCm/rocm-libraries 7ee72c515fd9.
//!
//! That was read, and not run. Its count of kernels agrees with the logs of real runs on gfx950,
//! which meet only a few of its rules.
//!
//! These stages replace every value that upstream replaces, since two candidates are one kernel
//! when all their parameters end up equal.

mod coverage;
mod depth;
mod direct_to_lds;
mod direct_to_vgpr;
mod epilogue;
mod final_values;
mod instruction;
mod layout;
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
use super::geometry::Matrix;
use super::version::{Release, Version};
use depth::Notes;

static GPUS: LazyLock<GpuTable> =
    LazyLock::new(|| GpuTable::built_in(include_str!("../../../data/lite-2026.json")));

#[rustfmt::skip]
pub(super) static VERSION: Version = Version {
    name: "TensileLite 2026",
    reads: Release { dialect: Dialect::Lite, edition: Some(Edition::Y2026) },
    derive,
    rules: &[
        MiType, MiArch, Wave32, NeedsHpa, TileThreads, StreamkOption, WaveSeparate, HalfEcc, VwTile,
        VwBytes, Svw, LsuTile, LsuOption, LsuDepth, GsuType, GrvwSkinny, GrvwBytes, GrvwEdge,
        LoadDivide, LoadSplit, LrvwSmall, LrvwLayout, LrvwBytes, LrvwIters, LrvwCluster, DtvLsu,
        DtvBoth, DtvType, DtvPlr, DtvWidth, DtvWaves, DtvLoads, DtvOption, DtvLayout, DtlWidth,
        DtlOption, DtlLrvw, DtlTile, PadBlock, PadAddress, OneBuffer, LdsSize, TransposeLds,
        RemapAuto, RemapOption, RemapWidth, LoopIters, ReadPerMfma, SwapOrder, SingleKernel, Amax,
        GeneralBatch, MiOption, MiWaves, AtomicDest, GsuOrStreamk, BufferStore, BufferLoad,
        Xf32Emulation, XccAuto, ConvertAfterDs, DtvLrvw, DtvEdge, DtlArch, DtlType, DtlOneBuffer,
        DeepPrefetch, LdstrSwap, Epilogue,
    ],
    gpus: &GPUS,
    covers_problem: coverage::covers_problem,
    covers_parameter: |parameter| GPUS.covered_parameters.contains(parameter.name()),
    describes_duplicates: true,
    takes_short_instructions: false,
    takes_lds_from_globals: false,
};

fn derive(kernel: &mut Derivation<'_>) -> Stage {
    let matrix = coverage::check(kernel)?;
    split::settle_strategy(kernel)?;
    common::instruction::check_shape_is_listed(kernel, matrix)?;
    split::check_problem(kernel)?;
    instruction::check_wave_split(kernel)?;
    split::settle_accumulation(kernel)?;
    split::settle_persistence(kernel)?;
    instruction::check(kernel, matrix)?;
    split::check_automatic_xcc_mapping(kernel)?;

    loads::settle_kind(kernel)?;
    layout::settle(kernel, matrix);
    prefetch::settle_pointer_swap(kernel);
    prefetch::settle_sub_iterations(kernel, matrix);
    layout::check(kernel, matrix)?;

    depth::search(kernel, matrix)?;
    coverage::stop_at_hand_written_schedules(kernel)?;
    final_values::settle(kernel, matrix);
    Ok(())
}

/// The first stages for one depth. After a rejection here, a search goes on to the next depth.
fn derive_widths(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    common::loads::check_wave_separate_reads(kernel)?;
    loads::settle_stagger(kernel);
    widths::settle_local_reads(kernel, matrix)?;
    widths::settle_global_reads(kernel, matrix)?;
    direct_to_lds::settle_packing(kernel, matrix);
    loads::share_among_threads(kernel, matrix)
}

/// The other stages for one depth. Here a search goes on only if the LDS is too small.
fn derive_lds_and_loop(kernel: &mut Derivation<'_>, matrix: Matrix, notes: &mut Notes) -> Stage {
    common::prefetch::apply_schedule_2(kernel, matrix);
    store::settle_width(kernel, matrix)?;
    common::split::check_results_per_thread(kernel)?;
    split::check_sums(kernel)?;
    loads::lay_over_the_tile(kernel, matrix)?;
    prefetch::settle_tail_loop(kernel);
    direct_to_vgpr::settle(kernel, matrix)?;
    direct_to_lds::settle(kernel, matrix, notes)?;
    padding::settle(kernel, matrix, notes)?;
    lds::settle_buffers(kernel, notes)?;
    store::settle_batches(kernel);
    let remap_bytes = store::settle_remap(kernel, matrix)?;
    epilogue::add_lds(kernel, matrix, remap_bytes);
    common::lds::check_size(kernel)?;

    common::split::check_local_split_divides_depth(kernel)?;
    common::prefetch::check_one_iteration(kernel)?;
    prefetch::settle_local_reads(kernel, matrix)?;
    prefetch::check_deep_prefetch(kernel)?;
    common::lds::check_something_is_transposed(kernel)?;
    prefetch::check_schedule(kernel, matrix)?;
    common::loads::check_edge_of_b(kernel, matrix)?;
    epilogue::check(kernel)?;
    epilogue::check_single_kernel(kernel)
}
