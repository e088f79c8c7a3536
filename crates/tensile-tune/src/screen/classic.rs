//! The stages of classic Tensile. Those about the LDS are in `classic_lds`.

use super::arithmetic::{divides, halved_to_divide, is_power_of_two, modulo, over, over_up};
use super::classic_lds;
use super::context::Element;
use super::geometry::Matrix;
use super::solution::{Solution, Stage, TENSORS, unsure_if};

pub(super) fn screen(solution: &mut Solution<'_>) -> Stage {
    solution.first_checks()?;
    let knobs = &solution.knobs;
    let is_special =
        [knobs.direct_to_vgpr, knobs.direct_to_lds, knobs.thread_separate] != [[false; 2]; 3];
    unsure_if(is_special || knobs.depth_divisor > 1)?;
    match solution.tile.matrix {
        Some(matrix) => matrix_vector_widths(solution, matrix)?,
        None => plain_vector_width(solution)?,
    }
    half_precision(solution)?;
    settle_global_read_widths(solution);
    solution.global_read_bytes()?;
    store_width(solution)?;
    solution.vector_bytes()?;
    solution.results_per_thread()?;
    global_split(solution)?;
    depth(solution)?;
    for tensor in TENSORS {
        share_loads(solution, tensor)?;
        solution.split_loads(tensor, 1)?;
    }
    layout(solution)?;
    solution.local_read_bytes()?;
    classic_lds::screen(solution)?;
    solution.local_split_divides_depth()?;
    local_prefetch(solution)?;
    solution.reads_per_instruction()?;
    match solution.tile.matrix {
        Some(matrix) => solution.instruction_scheduling(matrix, false),
        None => plain_reads(solution),
    }
}

fn matrix_vector_widths(solution: &mut Solution<'_>, matrix: Matrix) -> Stage {
    for (tensor, _) in TENSORS {
        let (knobs, repeats) = (&solution.knobs, matrix.wave_tile[tensor]);
        let width = if knobs.vector_width[tensor] < 1 {
            over(4, solution.problem.bytes).max(1)
        } else {
            knobs.vector_width[tensor]
        };
        let suits = divides(width, repeats);
        reject_if!(
            solution,
            !suits && tensor == 0 && knobs.source_swap,
            VwTile,
            "VectorWidth {width} does not divide the wave tile's {repeats}"
        );
        solution.knobs.vector_width[tensor] =
            if suits && knobs.remap_width == 0 { width } else { 1 };
    }
    Ok(())
}

fn plain_vector_width(solution: &mut Solution<'_>) -> Stage {
    let ([rows, columns], problem) = (solution.tile.thread_tile, solution.problem);
    let width = match solution.knobs.vector_width[0] {
        ..1 => halved_to_divide(halved_to_divide(solution.widest_vector(), rows), columns),
        configured => configured,
    };
    solution.knobs.vector_width = [width; 2];
    reject_if!(
        solution,
        !divides(width, rows) || !divides(width, columns),
        VwTile,
        "VectorWidth {width} does not divide ThreadTile {rows}x{columns}"
    );
    let is_packed = solution.is_assembly() && (problem.data == Element::Half || problem.bytes == 1);
    reject_if!(
        solution,
        is_packed && width * problem.bytes < 4,
        VwSmall,
        "VectorWidth {width} of this type is less than one register"
    );
    Ok(())
}

fn half_precision(solution: &Solution<'_>) -> Stage {
    let is_half = solution.problem.data == Element::Half && !solution.problem.is_high_precision;
    let is_odd = solution.knobs.free_multiple[0] % 2 != 0;
    reject_if!(
        solution,
        is_half && solution.gpu.ecc_half && is_odd,
        HalfEcc,
        "half precision needs HighPrecisionAccumulate, or an even AssertFree0ElementMultiple"
    );
    Ok(())
}

fn settle_global_read_widths(solution: &mut Solution<'_>) {
    let least = if solution.is_assembly() { over_up(4, solution.problem.bytes) } else { 1 };
    let knobs = &mut solution.knobs;
    knobs.global_read_width =
        knobs.global_read_width.map(|own| match (knobs.shared_global_read_width, own) {
            (-1, -1) => knobs.vector_width[0].max(least),
            (-1, own) => own,
            (shared, _) => shared,
        });
}

fn store_width(solution: &Solution<'_>) -> Stage {
    let (knobs, Some(matrix)) = (&solution.knobs, solution.tile.matrix) else { return Ok(()) };
    let in_a_row = if knobs.source_swap { knobs.vector_width[0] } else { matrix.outputs };
    let width = match knobs.store_width {
        -1 if knobs.source_swap => in_a_row,
        -1 => solution.widest_vector().min(4),
        configured => configured,
    };
    solution.store_divides(width, in_a_row)
}

fn global_split(solution: &Solution<'_>) -> Stage {
    let (knobs, problem, has_matrix) =
        (&solution.knobs, solution.problem, solution.tile.matrix.is_some());
    if knobs.global_split <= 1 || solution.accumulation.is_some() {
        return Ok(());
    }
    let has_atomics = has_matrix
        || problem.data == Element::Single
        || problem.bytes == 1
        || problem.dest == Element::Int32
        || (problem.data == Element::Double && knobs.buffer_store)
        || (solution.is_assembly() && problem.compute == Element::Half);
    reject_if!(
        solution,
        !has_atomics,
        GsuType,
        "GlobalSplitU {} cannot add up this type in place",
        knobs.global_split
    );
    let is_half = solution.is_assembly() && problem.data == Element::Half;
    reject_if!(
        solution,
        is_half && (knobs.free_multiple[0] < 2 || (has_matrix && solution.gpu.wmma)),
        GsuType,
        "GlobalSplitU in half precision needs AssertFree0ElementMultiple 2, and no WMMA"
    );
    Ok(())
}

fn depth(solution: &mut Solution<'_>) -> Stage {
    let (knobs, [rows, columns], depth) =
        (&solution.knobs, solution.tile.macro_tile, solution.knobs.depth);
    reject_if!(
        solution,
        depth == -1 && rows != columns,
        DepthuSquare,
        "DepthU -1 needs a square tile, not {rows}x{columns}"
    );
    let is_fractional = knobs.buffer_load && knobs.fractional_load;
    reject_if!(
        solution,
        is_fractional && depth > 0 && !is_power_of_two(depth),
        Fractional,
        "FractionalLoad needs DepthU {depth} to be a power of two"
    );
    // Upstream searches for an automatic depth.
    unsure_if(is_fractional || depth < 0)?;
    solution.at_least_one_iteration()?;
    let buffers = modulo(knobs.local_prefetch, solution.iterations()) + 1;
    reject_if!(
        solution,
        !divides(buffers, depth),
        LoadDivide,
        "DepthU {depth} is no multiple of the {buffers} buffers of PrefetchLocalRead {}",
        knobs.local_prefetch
    );
    if knobs.local_read_width == -1 {
        solution.knobs.local_read_width =
            solution.tile.matrix.map_or(knobs.vector_width[0], |matrix| matrix.inputs);
    }
    Ok(())
}

/// Where there is less to load than one read for each thread, the read is narrowed.
fn share_loads(solution: &mut Solution<'_>, (tensor, name): (usize, char)) -> Stage {
    let (mut width, threads) = (solution.knobs.global_read_width[tensor], solution.tile.threads);
    let (elements, one_round) = (solution.elements(tensor), threads * width);
    let is_even = match elements >= one_round {
        true => divides(one_round, elements),
        false => divides(elements, one_round) && divides(over(one_round, elements), width),
    };
    reject_if!(
        solution,
        !is_even,
        LoadDivide,
        "{threads} threads cannot share {name}'s {}x{} elements in reads of {width}",
        solution.tile.macro_tile[tensor],
        solution.knobs.depth
    );
    if elements < one_round {
        width = over(width, over(one_round, elements));
    }
    solution.knobs.global_read_width[tensor] = width;
    let bytes = solution.problem.bytes;
    let needs_whole_register =
        solution.is_assembly() && (bytes == 1 || (bytes == 2 && solution.gpu.ecc_half));
    reject_if!(
        solution,
        needs_whole_register && width * bytes < 4,
        GrvwSmall,
        "a read of {width} elements of {name} is less than one register"
    );
    solution.read_fits_depth((tensor, name))
}

fn layout(solution: &mut Solution<'_>) -> Stage {
    for (tensor, _) in TENSORS {
        solution.knobs.is_depth_major[tensor] |=
            solution.knobs.transpose_lds != 0 && !solution.problem.is_tile_major[tensor];
    }
    if !solution.is_assembly() {
        let knobs = &mut solution.knobs;
        (knobs.pad, knobs.pad_block) =
            (knobs.pad.map(|pad| pad.max(0)), knobs.pad_block.map(|block| block.max(0)));
        let (knobs, [pad_a, pad_b]) = (&solution.knobs, solution.knobs.pad);
        reject_if!(
            solution,
            pad_a != pad_b,
            SourceOption,
            "a source kernel needs LdsPadA {pad_a} to equal LdsPadB {pad_b}"
        );
        reject_if!(
            solution,
            knobs.inner_unroll != 1 || knobs.global_prefetch == 2,
            SourceOption,
            "InnerUnroll and PrefetchGlobalRead 2 need an assembly kernel"
        );
    }
    let (knobs, width) = (&solution.knobs, solution.knobs.local_read_width);
    match solution.tile.matrix {
        Some(Matrix { inputs, .. }) => {
            reject_if!(
                solution,
                width < inputs,
                LrvwSmall,
                "LocalReadVectorWidth {width} is less than the instruction's {inputs} inputs"
            );
            reject_if!(
                solution,
                width > inputs && knobs.is_depth_major == [false; 2],
                LrvwLayout,
                "LocalReadVectorWidth {width} is wider than the instruction's {inputs} inputs, which needs a transposed LDS"
            );
        }
        None => reject_if!(
            solution,
            width != knobs.vector_width[0],
            LrvwLayout,
            "LocalReadVectorWidth {width} must equal VectorWidth {}",
            knobs.vector_width[0]
        ),
    }
    Ok(())
}

fn local_prefetch(solution: &Solution<'_>) -> Stage {
    let (prefetch, iterations) = (solution.knobs.local_prefetch, solution.iterations());
    let ahead = modulo(prefetch, iterations);
    let is_idle = solution.tile.matrix.is_some() && prefetch > 1 && ahead == 0;
    reject_if!(
        solution,
        prefetch >= 2 * iterations || ahead > 1 || is_idle,
        PlrIters,
        "PrefetchLocalRead {prefetch} does not suit a loop of {iterations} iterations"
    );
    if let Some(matrix) = solution.tile.matrix.filter(|_| prefetch > 0) {
        let fed = over(solution.knobs.local_read_width, matrix.inputs);
        reject_if!(
            solution,
            !divides(fed, iterations) || (ahead != 0 && iterations <= ahead * fed),
            LrvwIters,
            "{iterations} iterations do not suit PrefetchLocalRead {prefetch} of reads that each feed {fed}"
        );
    }
    Ok(())
}

fn plain_reads(solution: &Solution<'_>) -> Stage {
    let knobs = &solution.knobs;
    reject_if!(
        solution,
        knobs.transpose_lds == 1,
        TransposeLds,
        "TransposeLDS needs a matrix instruction"
    );
    for (tensor, name) in TENSORS {
        let (width, vector) = (knobs.global_read_width[tensor], knobs.vector_width[0]);
        let may_cross_edge = !knobs.buffer_load
            || (solution.problem.is_tile_major[tensor]
                && !divides(width, knobs.free_multiple[tensor]));
        reject_if!(
            solution,
            may_cross_edge && width != 1 && width != vector,
            GrvwEdge,
            "a read of {name} may cross the edge, so its width of {width} must be 1 or VectorWidth {vector}"
        );
    }
    Ok(())
}
