//! The matrix instruction and the work-group.

use crate::screen::arithmetic::{div_floor, divides};
use crate::screen::common::instruction as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Input;

pub(super) fn check_shape(kernel: &Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else { return Ok(()) };
    if !kernel.inputs.is_assembly() {
        return Ok(());
    }
    common::check_shape_is_listed(kernel, matrix)?;
    let shape = matrix.shape();
    if kernel.context.absent_shapes.contains(&shape) {
        let gpu = kernel.context.processor;
        return reject!(kernel, MiArch, "{gpu} has no instruction {shape:?} for this type");
    }
    // Beside four numbers, `ThreadTile` gives the columns of a wave. Upstream compares them with
    // M and not N, which is the same in every shape.
    if kernel.inputs.matrix_instruction().len() == 4
        && let &[_, columns] = kernel.inputs.thread_tile()
        && !divides(matrix.m, columns)
    {
        let m = matrix.m;
        return reject!(
            kernel,
            MiThreadTile,
            "ThreadTile's {columns} is no multiple of the instruction's {m}"
        );
    }
    Ok(())
}

pub(super) fn check_work_group(kernel: &Derivation<'_>) -> Stage {
    let split = kernel.tile.local_split;
    if kernel.tile.matrix.is_some() {
        // An instruction takes a whole wave, so each part of a local split has waves of its own.
        common::check_whole_waves(kernel, div_floor(kernel.tile.threads, split))?;
        if split > 4 {
            return reject!(
                kernel,
                LsuTile,
                "WorkGroup splits K {split} ways; with a matrix instruction the most is 4"
            );
        }
    } else {
        common::check_whole_waves(kernel, kernel.tile.threads)?;
    }

    let [rows, columns] = kernel.tile.macro_tile;
    let ratio = div_floor(rows.max(columns), rows.min(columns));
    let least = kernel.inputs.macro_tile_shape_min();
    let most = kernel.inputs.macro_tile_shape_max();
    if ratio < least || ratio > most {
        return reject!(
            kernel,
            TileShape,
            "the sides of {rows}x{columns} differ {ratio}-fold; MacroTileShape allows {least} to {most}"
        );
    }
    Ok(())
}

pub(super) fn check_gpu(kernel: &Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else { return common::check_vector_alu(kernel) };
    common::check_matrix_cores(kernel)?;
    common::check_wmma_type(kernel, matrix)?;
    if kernel.gpu.wmma && kernel.tile.wavefront_size == 64 {
        return common::reject_on_gpu(kernel, matrix, "waves of 64");
    }
    if kernel.is_on(Input::InterleaveAlpha) {
        return reject!(kernel, MiOption, "InterleaveAlpha does not go with a matrix instruction");
    }
    Ok(())
}

/// `MIArchVgpr` has the instruction sum into the ordinary registers, as WMMA always does.
pub(super) fn check_result_registers(kernel: &Derivation<'_>) -> Stage {
    let Some(matrix) = kernel.tile.matrix else {
        if kernel.is_on(Input::MiArchVgpr) {
            return reject!(kernel, ValuOption, "MIArchVgpr needs a matrix instruction");
        }
        return Ok(());
    };
    if kernel.gpu.mfma && !kernel.gpu.mfma_vgpr && kernel.is_on(Input::MiArchVgpr) {
        return common::reject_on_gpu(kernel, matrix, "MIArchVgpr");
    }
    Ok(())
}
