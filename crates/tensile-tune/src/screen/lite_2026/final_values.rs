//! Values that upstream replaces without ever rejecting. They matter only for telling kernels apart.

use super::instruction::is_emulated;
use crate::screen::arithmetic::div_floor;
use crate::screen::derivation::Derivation;
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::tensor::Tensor;

/// What `NonTemporal` overwrites.
const SHARED_NON_TEMPORAL: [Input; 5] = [
    Input::NonTemporalA,
    Input::NonTemporalB,
    Input::NonTemporalC,
    Input::NonTemporalD,
    Input::NonTemporalMetadata,
];

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix) {
    record_settled_values(kernel);
    settle_non_temporal(kernel);
    settle_scheduling(kernel, matrix);
    switch_off_idle_options(kernel);

    if kernel.choice(Input::UseInstOffsetForGro) == Choice::Auto {
        kernel.replace(Input::UseInstOffsetForGro, kernel.settled.direct_to_lds.contains(&true));
    }
    if kernel.gpu.wmma {
        kernel.replace(Input::MiArchVgpr, true);
    }
    let has_direct_registers =
        Tensor::BOTH.into_iter().any(|one| kernel.inputs.direct_to_vgpr(one));
    if !has_direct_registers {
        kernel.replace(Input::ExtraLatencyForLr, kernel.number(Input::ExtraLatencyForLr).max(0));
    }
}

/// What the earlier stages keep in fields of their own.
fn record_settled_values(kernel: &mut Derivation<'_>) {
    kernel.replace(Input::WavefrontSize, kernel.tile.wavefront_size);
    kernel.replace(Input::MaxLds, kernel.max_lds());
    kernel.replace(Input::TransposeLds, kernel.settled.transpose_lds);
    for tensor in Tensor::BOTH {
        kernel.replace(Input::VECTOR_WIDTH[tensor], kernel.settled.vector_width[tensor]);
    }
    let direct_to_lds = match kernel.settled.direct_to_lds {
        [false, false] => 0,
        [true, true] => 1,
        [true, false] => 2,
        [false, true] => 3,
    };
    kernel.replace(Input::DirectToLds, direct_to_lds);
}

fn settle_non_temporal(kernel: &mut Derivation<'_>) {
    // The value is three bits, of which older GPUs lack the highest.
    if !kernel.gpu.non_temporal_modifier {
        let others = [Input::NonTemporal, Input::NonTemporalE, Input::NonTemporalWs];
        for input in SHARED_NON_TEMPORAL.into_iter().chain(others) {
            let bits = kernel.number(input);
            if bits >= 4 {
                kernel.replace(input, bits - 4);
            }
        }
    }
    if let Choice::Given(bits) = kernel.choice(Input::NonTemporal) {
        for input in SHARED_NON_TEMPORAL {
            kernel.replace(input, bits);
        }
    }
}

fn settle_scheduling(kernel: &mut Derivation<'_>, matrix: Matrix) {
    let steps = div_floor(kernel.settled.depth_u, matrix.k * kernel.tile.local_split);
    let instructions = matrix.wave_tile[0] * matrix.wave_tile[1] * steps;
    // An instruction of 32x32 takes twice as long.
    let duration = if matrix.m == 32 { 2 * instructions } else { instructions };
    let prefetch = kernel.prefetch_global_read();
    let is_direct = kernel.settled.direct_to_lds == [true, true];

    let by_default = prefetch >= 3 && duration >= 16;
    let crosses_barrier = is_direct
        && prefetch >= 2
        && duration >= 8
        && kernel.choice(Input::ScheduleGrOverBarrier).or(by_default.into()) != 0;
    kernel.replace(Input::ScheduleGrOverBarrier, crosses_barrier);

    if kernel.choice(Input::MinGrIncPerMfma) == Choice::Auto {
        let is_tuned = kernel.context.isa_starts_with(&[9, 5, 0]) && matrix.is_one_block_of_16();
        let increments = match instructions {
            ..=16 if is_tuned => 3,
            ..=32 if is_tuned => 2,
            _ => 1,
        };
        kernel.replace(Input::MinGrIncPerMfma, increments);
    }
    // Where -1 stays, it equals 0 for a tile without a hand-written schedule. Both are counted.
    if !kernel.gpu.custom_schedules {
        kernel.replace(Input::UseCustomMainLoopSchedule, 0);
    }
}

/// Options that upstream switches off where they would do nothing.
fn switch_off_idle_options(kernel: &mut Derivation<'_>) {
    let inputs = kernel.inputs;
    let epilogue = &kernel.problem.epilogue;
    let [is_a_direct, is_b_direct] = kernel.settled.direct_to_lds;

    let can_suppress_loop = inputs.buffer_load()
        && inputs.prefetch_global_read() == 1
        && matches!(kernel.global_split_u(), 1 | -1);
    let can_pack_early = is_emulated(kernel)
        && kernel.settled.has_sub_iterations
        && inputs.schedule_iter_alg() == 3
        && is_a_direct
        && is_b_direct
        && kernel.prefetch_local_read() != 0;
    let can_swap_reads = inputs.number(Input::UseCustomMainLoopSchedule) == 0
        && !inputs.unroll_loop_swap_global_read_order()
        && is_a_direct == is_b_direct
        && inputs.direct_to_vgpr(Tensor::A) == inputs.direct_to_vgpr(Tensor::B);
    let options = [
        (Input::SuppressNoLoadLoop, can_suppress_loop),
        (Input::UsePlrPack, can_pack_early),
        (Input::SwapGlobalReadOrder, can_swap_reads),
        (Input::PreloadKernArgs, kernel.gpu.preloads_arguments),
        (Input::ActivationFuncCall, epilogue.has_activation),
        (Input::OptNoLoadLoop, !epilogue.scales_a_and_b),
        // These two are for sparse problems.
        (Input::DirectToVgprSparseMetadata, false),
        (Input::LdsBlockSizePerPadMetadata, false),
    ];
    for (option, has_effect) in options {
        if !has_effect {
            kernel.replace(option, 0);
        }
    }
}
