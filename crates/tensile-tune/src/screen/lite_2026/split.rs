//! How the tiles and K are shared among work-groups.

use crate::screen::arithmetic::divides;
use crate::screen::common::split as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Algorithm, Choice, Input, Strategy, WorkAssignment};
use crate::screen::problem::Element;
use crate::screen::settled::Accumulation;
use crate::screen::tensor::Tensor;

/// Whether the config says `StreamK`, where newer ones say `TileProcessingStrategy`.
pub(super) fn uses_old_spelling(kernel: &Derivation<'_>) -> bool {
    kernel.inputs.is_written(Input::StreamK) || kernel.inputs.is_written(Input::StreamKForceDpOnly)
}

fn strategy(kernel: &Derivation<'_>) -> Strategy {
    Strategy::ALL[kernel.number(Input::TileProcessingStrategy) as usize]
}

fn has_static_grid(kernel: &Derivation<'_>) -> bool {
    WorkAssignment::ALL[kernel.number(Input::WorkAssignment) as usize] == WorkAssignment::StaticGrid
}

/// Whether a work-group stays, and takes tile after tile.
pub(super) fn is_persistent(kernel: &Derivation<'_>) -> bool {
    strategy(kernel) != Strategy::None
}

/// Whether the parts of a split K are added straight into D, as bfloat16.
pub(super) fn adds_into_dest(kernel: &Derivation<'_>) -> bool {
    kernel.inputs.global_split_u_algorithm() == Algorithm::AtomicDest
}

pub(super) fn settle_strategy(kernel: &mut Derivation<'_>) -> Stage {
    if uses_old_spelling(kernel) {
        translate_old_spelling(kernel)?;
    }
    let strategy = strategy(kernel);
    if strategy == Strategy::DataParallel && !has_static_grid(kernel) {
        return reject!(kernel, StreamkOption, "DataParallel needs the WorkAssignment StaticGrid");
    }
    if strategy != Strategy::StreamK {
        for option in [Input::StreamKAtomic, Input::StreamKFixupTreeReduction, Input::DebugStreamK]
        {
            kernel.replace(option, 0);
        }
    }
    if strategy == Strategy::None {
        kernel.replace(Input::PersistentXccMapping, 0);
        kernel.replace(Input::WorkAssignment, WorkAssignment::StaticGrid as i64);
    } else if kernel.inputs.is_written(Input::StreamKXccMapping) {
        kernel.replace(Input::PersistentXccMapping, kernel.number(Input::StreamKXccMapping));
    }
    kernel.replace(Input::StreamKXccMapping, 0);
    Ok(())
}

fn translate_old_spelling(kernel: &mut Derivation<'_>) -> Stage {
    let kind = kernel.number(Input::StreamK);
    let mut strategy = if kind == 0 { Strategy::None } else { Strategy::StreamK };
    if kernel.is_on(Input::StreamKForceDpOnly) {
        if kind != 3 || kernel.is_on(Input::StreamKAtomic) {
            return reject!(
                kernel,
                StreamkOption,
                "StreamKForceDPOnly needs StreamK 3, without StreamKAtomic"
            );
        }
        strategy = Strategy::DataParallel;
    }
    let assignment = match kind {
        4 => WorkAssignment::DynamicWorkQueue,
        5 => WorkAssignment::Hybrid,
        _ => WorkAssignment::StaticGrid,
    };
    kernel.replace(Input::TileProcessingStrategy, strategy as i64);
    kernel.replace(Input::WorkAssignment, assignment as i64);
    kernel.replace(Input::StreamK, 0);
    kernel.replace(Input::StreamKForceDpOnly, 0);
    Ok(())
}

pub(super) fn check_problem(kernel: &Derivation<'_>) -> Stage {
    let problem = kernel.problem;
    // The greatest result is known only to a work-group that has the whole sum.
    if problem.epilogue.amax_bytes.is_some()
        && (is_persistent(kernel) || kernel.global_split_u() != 1)
    {
        return reject!(kernel, Amax, "OutputAmaxD needs GlobalSplitU 1, and no Stream-K");
    }
    if !problem.is_strided && !problem.is_batched {
        return reject!(kernel, GeneralBatch, "StridedBatched may be off only if Batched is on");
    }
    Ok(())
}

pub(super) fn settle_accumulation(kernel: &mut Derivation<'_>) -> Stage {
    let algorithm = kernel.inputs.global_split_u_algorithm();
    let strategy = strategy(kernel);
    // A single buffer of the result's own type is just D.
    let is_in_place = algorithm == Algorithm::AtomicDest
        || (algorithm == Algorithm::SingleBuffer && kernel.problem.compute == kernel.problem.dest);
    if strategy == Strategy::StreamK && !kernel.is_on(Input::StreamKAtomic) {
        kernel.settled.accumulation = Some(Accumulation::Partials);
    } else if strategy != Strategy::DataParallel && !is_in_place {
        kernel.settled.accumulation = Some(Accumulation::GlobalSplit(algorithm));
    }
    if algorithm == Algorithm::AtomicDest { check_atomic_dest(kernel) } else { Ok(()) }
}

/// Pairs of bfloat16 are added into D, so nothing may come after the sum.
fn check_atomic_dest(kernel: &Derivation<'_>) -> Stage {
    let problem = kernel.problem;
    let obstacle = if is_persistent(kernel) {
        "Stream-K"
    } else if problem.dest != Element::BFloat || problem.compute != Element::Single {
        "results other than bfloat16 that is summed as single"
    } else if !kernel.gpu.bf16_atomics || !kernel.gpu.bf16_conversion {
        "this GPU"
    } else if !divides(2, kernel.inputs.assert_free_element_multiple(Tensor::A)) {
        "an odd AssertFree0ElementMultiple"
    } else if problem.epilogue.has_activation || problem.epilogue.bias != 0 {
        "an activation or a bias"
    } else {
        return Ok(());
    };
    reject!(kernel, AtomicDest, "AtomicDest does not go with {obstacle}")
}

pub(super) fn settle_persistence(kernel: &mut Derivation<'_>) -> Stage {
    let algorithm = match strategy(kernel) {
        Strategy::None => return check_one_tile_each(kernel),
        Strategy::StreamK => Algorithm::MultipleBuffer,
        Strategy::DataParallel => Algorithm::SingleBuffer,
    };
    kernel.replace(Input::GlobalSplitU, 0);
    kernel.replace(Input::GlobalSplitUAlgorithm, algorithm as i64);

    let is_atomic = kernel.is_on(Input::StreamKAtomic);
    let obstacle = if !kernel.problem.is_strided {
        "StridedBatched off"
    } else if kernel.problem.is_grouped {
        "GroupedGemm"
    } else if !kernel.is_on(Input::ScheduleGlobalRead) || !kernel.inputs.schedule_local_write() {
        "ScheduleGlobalRead or ScheduleLocalWrite off"
    } else if !kernel.inputs.buffer_store() {
        "BufferStore off"
    } else if is_atomic && kernel.problem.data != Element::Single {
        "atomics on another type than S"
    } else if is_atomic && kernel.tile.local_split > 1 {
        "atomics and a local split"
    } else if is_atomic && !has_static_grid(kernel) {
        "atomics and a work queue"
    } else {
        return Ok(());
    };
    common::reject_stream_k(kernel, obstacle)
}

fn check_one_tile_each(kernel: &Derivation<'_>) -> Stage {
    if kernel.global_split_u() == 0 {
        return reject!(kernel, GsuOrStreamk, "GlobalSplitU 0 is only for Stream-K, which is off");
    }
    if !kernel.inputs.buffer_store() {
        return reject!(kernel, BufferStore, "BufferStore is off");
    }
    Ok(())
}

pub(super) fn check_automatic_xcc_mapping(kernel: &Derivation<'_>) -> Stage {
    if kernel.choice(Input::WorkGroupMappingXcc) == Choice::Auto
        && (!is_persistent(kernel) || kernel.is_on(Input::PersistentXccMapping))
    {
        return reject!(
            kernel,
            XccAuto,
            "WorkGroupMappingXCC -1 needs Stream-K, without an XCC mapping of its own"
        );
    }
    Ok(())
}

/// Whether the parts of a local and of a global split can be added up.
pub(super) fn check_sums(kernel: &Derivation<'_>) -> Stage {
    let summed_types = [Element::Single, Element::Int32, Element::Complex, Element::DoubleComplex];
    common::check_local_split_options(kernel, &summed_types)?;

    if kernel.settled.accumulation.is_some() || adds_into_dest(kernel) || !kernel.has_global_split()
    {
        return Ok(());
    }
    // The work-groups add into D itself, which takes atomic instructions for its type.
    let problem = kernel.problem;
    let has_atomics = match problem.data {
        Element::Single | Element::Double => true,
        Element::Half if !problem.is_high_precision && !kernel.gpu.wmma => {
            kernel.inputs.assert_free_element_multiple(Tensor::A) >= 2
        }
        _ => false,
    };
    if !has_atomics && problem.dest != Element::Int32 {
        let split = kernel.global_split_u();
        return reject!(kernel, GsuType, "GlobalSplitU {split} cannot add up this type in place");
    }
    Ok(())
}
