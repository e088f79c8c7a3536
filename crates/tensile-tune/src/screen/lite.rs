//! The stages of the 2024 TensileLite. Those about the LDS are in `lite_lds`.

use super::arithmetic::{divides, halved_to_divide, is_power_of_two, over, over_up};
use super::common::{Loads, first_of};
use super::context::Element;
use super::geometry::Matrix;
use super::knobs::Accumulation;
use super::lite_lds;
use super::solution::{Halt, Solution, Stage, TENSORS, unsure_if};

pub(super) fn screen(solution: &mut Solution<'_>) -> Stage {
    solution.first_checks()?;
    let matrix = solution.tile.matrix.ok_or(Halt::Unsure)?;
    unsure_if(solution.knobs.depth < 1)?;
    settle_layout(solution);
    vector_widths(solution, matrix)?;
    local_read_width(solution, matrix)?;
    global_read_widths(solution, matrix)?;
    store_width(solution, matrix)?;
    solution.vector_bytes()?;
    solution.global_read_bytes()?;
    solution.results_per_thread()?;
    local_split(solution)?;
    global_split(solution)?;

    let mut loads = [Loads::default(); 2];
    for tensor in TENSORS {
        share_loads(solution, matrix, tensor)?;
        loads[tensor.0] =
            solution.split_loads(tensor, least_loads_along(solution, matrix, tensor.0))?;
    }
    for tensor in TENSORS {
        direct_to_vgpr(solution, matrix, tensor, loads[tensor.0])?;
    }
    lite_lds::screen(solution, matrix, loads)?;
    solution.local_split_divides_depth()?;
    solution.at_least_one_iteration()?;
    local_prefetch(solution, matrix)?;
    solution.instruction_scheduling(matrix, solution.knobs.clusters_local_read)?;
    solution.reads_per_instruction()?;
    read_order(solution)?;
    single_kernel(solution)
}

pub(super) fn settle_layout(solution: &mut Solution<'_>) {
    let (knobs, is_tile_major) = (&mut solution.knobs, solution.problem.is_tile_major);
    knobs.direct_to_lds = knobs.direct_to_lds.map(|is_on| is_on && knobs.buffer_load);
    if knobs.transpose_lds == -1 {
        knobs.transpose_lds = i64::from(is_tile_major != [true; 2]);
    }
    knobs.is_depth_major = is_tile_major.map(|is_tile_major| {
        knobs.transpose_lds == 2 || (knobs.transpose_lds == 1 && !is_tile_major)
    });
}

pub(super) fn vector_widths(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    for (tensor, name) in TENSORS {
        let repeats = matrix.wave_tile[tensor];
        if solution.knobs.vector_width[tensor] == -1 {
            solution.knobs.vector_width[tensor] =
                halved_to_divide(solution.widest_vector(), repeats);
        }
        let width = solution.knobs.vector_width[tensor];
        reject_if!(
            solution,
            !divides(width, repeats),
            VwTile,
            "VectorWidth{name} {width} does not divide the wave tile's {repeats}"
        );
    }
    Ok(())
}

pub(super) fn configured_local_read_suits_layout(solution: &Solution<'_>, matrix: Matrix) -> Stage {
    let (width, inputs) = (solution.knobs.local_read_width, matrix.inputs);
    reject_if!(
        solution,
        width > inputs && solution.knobs.transpose_lds == 0,
        LrvwLayout,
        "LocalReadVectorWidth {width} is wider than the instruction's {inputs} inputs, which needs TransposeLDS"
    );
    Ok(())
}

fn local_read_width(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    let (knobs, inputs) = (&solution.knobs, matrix.inputs);
    if knobs.local_read_width != -1 {
        reject_if!(
            solution,
            knobs.local_read_width < inputs,
            LrvwSmall,
            "LocalReadVectorWidth {} is less than the instruction's {inputs} inputs",
            knobs.local_read_width
        );
        return configured_local_read_suits_layout(solution, matrix);
    }
    let is_wide = knobs.transpose_lds != 0 && !knobs.direct_to_lds[0];
    let mut width = if is_wide { solution.widest_vector() } else { inputs };
    if over(width, inputs) > 1 && over(knobs.depth, matrix.k) <= over(width, inputs) {
        width /= 2;
    }
    solution.knobs.local_read_width = width;
    if over(width, inputs) > 1
        && lite_lds::first_estimate(solution, matrix) > solution.context.max_lds
    {
        solution.knobs.local_read_width /= 2;
    }
    Ok(())
}

fn global_read_widths(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    let configured = solution.knobs.global_read_width;
    for (tensor, name) in TENSORS {
        solution.knobs.global_read_width[tensor] = match configured[tensor] {
            -1 => {
                let mut most = over(16, solution.problem.stored_bytes[tensor]);
                if solution.knobs.is_depth_major[tensor] {
                    most = most.min(solution.knobs.local_read_width);
                }
                halved_to_divide(
                    1 << most.max(1).ilog2(),
                    over(solution.elements(tensor), solution.tile.threads),
                )
            }
            -2 => {
                let repeats =
                    matrix.wave_tile[tensor] * matrix.wave_group[tensor] * matrix.blocks[tensor];
                let is_skinny = solution.problem.is_tile_major[tensor] && repeats == 1;
                reject_if!(
                    solution,
                    !is_skinny,
                    GrvwSkinny,
                    "GlobalReadVectorWidth{name} -2 needs one instruction along a side that is contiguous in memory"
                );
                1
            }
            width => width,
        };
    }
    let [a, b] = solution.knobs.global_read_width;
    for tensor in (0..2).filter(|&tensor| solution.knobs.swaps_read_order && configured[tensor] < 0)
    {
        solution.knobs.global_read_width[tensor] = a.min(b);
    }
    Ok(())
}

pub(super) fn store_width(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    let (is_split, vector) = (solution.tile.local_split > 1, solution.knobs.vector_width[0]);
    let knobs = &mut solution.knobs;
    let in_a_row = if knobs.source_swap { vector } else { vector * matrix.outputs };
    if knobs.store_width == -1 {
        knobs.store_width = match in_a_row * solution.problem.dest_bytes {
            _ if knobs.source_swap || is_split => vector,
            ..=16 => in_a_row,
            _ => matrix.outputs,
        };
    }
    let width = knobs.store_width;
    solution.store_divides(width, in_a_row)
}

pub(super) fn local_split(solution: &Solution<'_>) -> Stage {
    let knobs = &solution.knobs;
    let obstacle = first_of([
        (
            !knobs.source_swap && knobs.store_width > knobs.vector_width[0],
            "a store wider than VectorWidthA, without SourceSwap",
        ),
        (
            !matches!(solution.problem.compute, Element::Single | Element::Int32),
            "a compute type other than S and I",
        ),
        (knobs.remap_width > 0, "StoreRemapVectorWidth"),
    ]);
    reject_if!(
        solution,
        solution.tile.local_split > 1 && !obstacle.is_empty(),
        LsuOption,
        "a local split does not go with {obstacle}"
    );
    Ok(())
}

fn global_split(solution: &Solution<'_>) -> Stage {
    let split = solution.knobs.global_split;
    reject_if!(
        solution,
        split > 1 && solution.problem.dest == Element::Float8,
        GsuType,
        "GlobalSplitU {split} does not go with 8-bit results"
    );
    Ok(())
}

pub(super) fn loads_divide(solution: &Solution<'_>, (tensor, name): (usize, char)) -> Stage {
    let (width, threads) = (solution.knobs.global_read_width[tensor], solution.tile.threads);
    let is_even =
        is_power_of_two(width) && divides(threads, over(solution.elements(tensor), width));
    reject_if!(
        solution,
        !is_even,
        LoadDivide,
        "{threads} threads cannot share {name}'s {}x{} elements in reads of {width}",
        solution.tile.macro_tile[tensor],
        solution.knobs.depth
    );
    Ok(())
}

/// A read that may cross the matrix's edge is narrowed to what the edge code can shift.
fn share_loads(solution: &mut Solution<'_>, matrix: Matrix, named: (usize, char)) -> Stage {
    loads_divide(solution, named)?;
    let (knobs, tensor) = (&solution.knobs, named.0);
    let width = knobs.global_read_width[tensor];
    if solution.problem.is_tile_major[tensor] && !divides(width, knobs.free_multiple[tensor]) {
        let side = |size: i64, blocks: i64| if size == 4 { size * blocks } else { size };
        let (m, n) = (side(matrix.m, matrix.blocks[0]), side(matrix.n, matrix.blocks[1]));
        let limit = match (tensor, knobs.source_swap) {
            (0, true) => m * knobs.vector_width[0],
            (0, false) => matrix.outputs * over(knobs.wavefront, n),
            (_, true) => matrix.outputs * over(knobs.wavefront, m),
            (_, false) => solution.widest_vector(),
        };
        let limit = if solution.problem.bytes == 1 { limit.max(4) } else { limit };
        if width > limit {
            solution.knobs.global_read_width[tensor] = limit;
            loads_divide(solution, named)?;
        }
    }
    solution.read_fits_depth(named)
}

/// The part of K that one direct load of a depth-major tensor covers.
fn depth_per_load(solution: &Solution<'_>, matrix: Matrix, tensor: usize) -> i64 {
    over(
        matrix.k * solution.knobs.global_read_width[tensor] * solution.tile.local_split,
        matrix.inputs,
    )
}

fn least_loads_along(solution: &Solution<'_>, matrix: Matrix, tensor: usize) -> i64 {
    match (solution.knobs.direct_to_vgpr[tensor], solution.problem.is_tile_major[tensor]) {
        (false, _) => 1,
        (true, true) => over_up(matrix.wave_tile[tensor], solution.knobs.global_read_width[tensor]),
        (true, false) => over_up(solution.knobs.depth, depth_per_load(solution, matrix, tensor)),
    }
}

fn direct_to_vgpr(
    solution: &mut Solution<'_>,
    matrix: Matrix,
    (tensor, name): (usize, char),
    loads: Loads,
) -> Stage {
    let (knobs, problem, other) = (&solution.knobs, solution.problem, 1 - tensor);
    if !knobs.direct_to_vgpr[tensor] {
        return Ok(());
    }
    let width = knobs.global_read_width[tensor];
    reject_if!(
        solution,
        knobs.direct_to_vgpr[other],
        DtvBoth,
        "DirectToVgprA and DirectToVgprB are both on"
    );
    reject_if!(
        solution,
        problem.is_converted[tensor] && !knobs.converts_after_read,
        DtvType,
        "DirectToVgpr{name} converts types only with ConvertAfterDS"
    );
    reject_if!(
        solution,
        width * problem.stored_bytes[tensor] < 4,
        DtvWidth,
        "DirectToVgpr{name} needs reads of 4 bytes or more"
    );
    let shares = matrix.wave_group[other] * matrix.blocks[other];
    reject_if!(
        solution,
        shares > 1,
        DtvWaves,
        "DirectToVgpr{name} cannot share {name} among the {shares} waves and blocks of the other side"
    );
    let obstacle = first_of([
        (knobs.wave_separate[tensor] != 0, "WaveSeparateGlobalRead"),
        (knobs.schedule < 3, "ScheduleIterAlg below 3"),
        (knobs.inner_unroll > 1, "InnerUnroll"),
        (knobs.swaps_read_order, "UnrollLoopSwapGlobalReadOrder"),
    ]);
    reject_if!(
        solution,
        !obstacle.is_empty(),
        DtvOption,
        "DirectToVgpr{name} does not go with {obstacle}"
    );
    let transposes =
        (0..2).any(|either| problem.is_tile_major[either] == knobs.is_depth_major[either]);
    reject_if!(
        solution,
        tensor == 1 && transposes,
        DtvLayout,
        "DirectToVgprB needs the LDS laid out as memory is"
    );

    if problem.is_tile_major[tensor] {
        let needs_packing = problem.bytes < 4;
        reject_if!(
            solution,
            !needs_packing && matrix.inputs > 1,
            DtvType,
            "DirectToVgpr{name} cannot gather {} inputs of this type",
            matrix.inputs
        );
        reject_if!(
            solution,
            needs_packing && (knobs.local_prefetch == 0 || !solution.gpu.ecc_half),
            DtvPlr,
            "DirectToVgpr{name} packs narrow types only with PrefetchLocalRead, on gfx9"
        );
        reject_if!(
            solution,
            width != knobs.vector_width[tensor],
            DtvWidth,
            "DirectToVgpr{name} needs the global read of {width} to equal VectorWidth{name} {}",
            knobs.vector_width[tensor]
        );
        solution.knobs.clusters_local_read |= needs_packing;
    } else {
        reject_if!(
            solution,
            solution.tile.local_split > 1,
            DtvLsu,
            "DirectToVgpr{name} along K does not go with a local split"
        );
        reject_if!(
            solution,
            problem.bytes >= 8,
            DtvType,
            "DirectToVgpr{name} along K does not go with D, C or Z"
        );
        reject_if!(
            solution,
            knobs.local_prefetch == 0,
            DtvPlr,
            "DirectToVgpr{name} along K needs PrefetchLocalRead"
        );
        reject_if!(
            solution,
            width != knobs.local_read_width,
            DtvWidth,
            "DirectToVgpr{name} needs the global read of {width} to equal the local read of {}",
            knobs.local_read_width
        );
        let needed = over(knobs.depth, depth_per_load(solution, matrix, tensor));
        reject_if!(
            solution,
            loads.along != needed,
            DtvLoads,
            "DirectToVgpr{name} needs {needed} coalesced loads, not {}",
            loads.along
        );
    }
    Ok(())
}

fn local_prefetch(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    let (knobs, problem, iterations) = (&solution.knobs, solution.problem, solution.iterations());
    if knobs.clusters_local_read && knobs.local_prefetch >= iterations && knobs.schedule != 2 {
        let packs = problem.bytes < 4
            && (0..2).any(|tensor| knobs.direct_to_vgpr[tensor] && problem.is_tile_major[tensor]);
        reject_if!(
            solution,
            packs,
            DtvPlr,
            "DirectToVgpr needs PrefetchLocalRead below the loop's {iterations} iterations"
        );
        (solution.knobs.clusters_local_read, solution.knobs.local_prefetch) = (false, 0);
    }
    let (prefetch, width) = (solution.knobs.local_prefetch, solution.knobs.local_read_width);
    let fed = over(width, matrix.inputs);
    if prefetch > 0 {
        reject_if!(
            solution,
            fed == 0,
            LrvwSmall,
            "the local read of {width} is less than the instruction's {} inputs",
            matrix.inputs
        );
        reject_if!(
            solution,
            !divides(fed, iterations) || iterations < prefetch * fed,
            LrvwIters,
            "{iterations} iterations do not suit PrefetchLocalRead {prefetch} of reads that each feed {fed}"
        );
    }
    Ok(())
}

fn read_order(solution: &Solution<'_>) -> Stage {
    let (knobs, problem) = (&solution.knobs, solution.problem);
    let swaps_pointers = knobs.buffer_load && (knobs.expands_pointer_swap || knobs.schedule == 2);
    let obstacle = first_of([
        (knobs.global_prefetch != 2, "PrefetchGlobalRead other than 2"),
        (problem.stored_bytes[0] != problem.stored_bytes[1], "A and B of different widths"),
        (
            matches!(problem.data, Element::Double | Element::DoubleComplex) && swaps_pointers,
            "ExpandPointerSwap",
        ),
    ]);
    reject_if!(
        solution,
        knobs.swaps_read_order && !obstacle.is_empty(),
        SwapOrder,
        "UnrollLoopSwapGlobalReadOrder does not go with {obstacle}"
    );
    Ok(())
}

fn single_kernel(solution: &Solution<'_>) -> Stage {
    let obstacle = first_of([
        (solution.knobs.batch_store == 1, "NumElementsPerBatchStore 1"),
        (solution.problem.data == Element::Double, "double precision"),
        (solution.problem.scales_c_and_d, "UseScaleCD"),
    ]);
    let applies =
        solution.accumulation == Some(Accumulation::SingleKernel) && !solution.context.splits_gsu;
    reject_if!(
        solution,
        applies && !obstacle.is_empty(),
        SingleKernel,
        "MultipleBufferSingleKernel does not go with {obstacle}"
    );
    Ok(())
}
