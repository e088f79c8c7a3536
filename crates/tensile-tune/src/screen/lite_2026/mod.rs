//! The TensileLite of 2026: the stages that were confirmed by reading `SolutionStructs/Solution.py`
//! of ROCm/rocm-libraries 000f79fe5b2d. None was checked against a run.

mod coverage;
mod lds;
mod loads;

use std::sync::LazyLock;

use tensile_config::{Dialect, Edition};

use super::Rejection::*;
use super::capabilities::GpuTable;
use super::common;
use super::derivation::{Derivation, Stage};
use super::inputs::Choice;
use super::version::{Release, Version};

static GPUS: LazyLock<GpuTable> =
    LazyLock::new(|| GpuTable::built_in(include_str!("../../../data/lite-2026.json")));

#[rustfmt::skip]
pub(super) static VERSION: Version = Version {
    name: "TensileLite 2026",
    reads: Release { dialect: Dialect::Lite, edition: Some(Edition::Y2026) },
    derive,
    rules: &[
        MiArch, Wave32, NeedsHpa, TileThreads, WaveSeparate, VwTile, VwBytes, Svw, LsuTile,
        LsuOption, LsuDepth, LoadDivide, LrvwLayout, LdsSize, LoopIters,
    ],
    gpus: &GPUS,
    covers_problem: coverage::is_plain_gemm,
    covers_parameters_of: Release { dialect: Dialect::Lite, edition: Some(Edition::Y2024) },
    takes_short_instructions: false,
    takes_lds_from_globals: false,
};

fn derive(kernel: &mut Derivation<'_>) -> Stage {
    common::coverage::check(kernel)?;
    let matrix = common::coverage::matrix(kernel)?;
    common::instruction::check_wavefront_size(kernel)?;
    common::instruction::check_matrix_cores(kernel)?;
    coverage::stop_at_special_loads(kernel)?;

    common::lds::settle_layout_by_transpose_lds(kernel);
    common::widths::settle_widest_vectors(kernel, matrix)?;
    common::widths::check_vector_bytes(kernel)?;
    if let Choice::Given(width) = kernel.inputs.local_read_vector_width() {
        common::widths::check_wide_local_read_has_transpose_lds(kernel, matrix, width)?;
    }
    common::store::settle_width_by_vector(kernel, matrix)?;
    common::split::check_results_per_thread(kernel)?;
    common::split::check_local_split_options(kernel)?;

    common::coverage::settle_given_depth(kernel)?;
    common::loads::check_wave_separate_reads(kernel)?;
    loads::check_given_widths(kernel)?;
    lds::check_least_size(kernel)?;
    common::split::check_local_split_divides_depth(kernel)?;
    if kernel.inputs.schedule_iter_alg() == 2 {
        return stop!(kernel, Parameter, "the rules do not cover ScheduleIterAlg: 2");
    }
    common::prefetch::check_one_iteration(kernel)
}
