//! The stages that were confirmed by reading the 2026 TensileLite: `SolutionStructs/Solution.py` of
//! ROCm/rocm-libraries 000f79fe5b2d. None was checked against a run.

use super::lite;
use super::solution::{Halt, Solution, Stage, TENSORS, unsure_if};

pub(super) fn screen(solution: &mut Solution<'_>) -> Stage {
    solution.ensure_rules_apply()?;
    let matrix = solution.tile.matrix.ok_or(Halt::Unsure)?;
    solution.whole_waves()?;
    solution.matrix_cores()?;
    // Transposing loads, which come with DirectToVgpr, override the widths.
    unsure_if(solution.knobs.direct_to_vgpr != [false; 2] || solution.knobs.converts_after_read)?;
    lite::settle_layout(solution);
    lite::vector_widths(solution, matrix)?;
    solution.vector_bytes()?;
    lite::configured_local_read_suits_layout(solution, matrix)?;
    lite::store_width(solution, matrix)?;
    solution.results_per_thread()?;
    lite::local_split(solution)?;

    // Upstream searches for an automatic depth.
    unsure_if(solution.knobs.depth < 1)?;
    solution.wave_separate_reads()?;
    for tensor in
        TENSORS.into_iter().filter(|(tensor, _)| solution.knobs.global_read_width[*tensor] > 0)
    {
        lite::loads_divide(solution, tensor)?;
        solution.read_fits_depth(tensor)?;
    }
    least_lds(solution)?;
    solution.local_split_divides_depth()?;
    // ScheduleIterAlg 2 sets InnerUnroll itself.
    unsure_if(solution.knobs.schedule == 2)?;
    solution.at_least_one_iteration()
}

/// Padding and alignment, which have changed, can only add to this.
fn least_lds(solution: &Solution<'_>) -> Stage {
    let knobs = &solution.knobs;
    let is_double = knobs.global_prefetch > 0 && knobs.one_buffer == 0 && knobs.schedule != 2;
    let buffer = (solution.elements(0) + solution.elements(1)) * solution.problem.bytes;
    let limit = if knobs.max_lds > 0 { knobs.max_lds } else { solution.context.max_lds };
    solution.lds_fits(if is_double { 2 * buffer } else { buffer }, limit)
}
