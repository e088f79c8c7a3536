//! How classic Tensile lays out the LDS. It counts in elements, not bytes.

use super::arithmetic::{is_power_of_two, modulo, next_power_of_two, over, round_up};
use super::common::first_of;
use super::geometry::Matrix;
use super::solution::{Solution, Stage, TENSORS};

/// `elements` of padding after every `block` bytes, or after each row if that is zero.
#[derive(Clone, Copy, Default)]
struct Padding {
    elements: i64,
    block: i64,
}

pub(super) fn screen(solution: &mut Solution<'_>) -> Stage {
    let elements = buffers(solution)?.max(store_remap(solution)?);
    solution.lds_fits(elements * solution.problem.bytes, solution.context.max_lds)
}

fn padding(solution: &Solution<'_>, (tensor, name): (usize, char)) -> Stage<Padding> {
    let (knobs, bytes, row) = (&solution.knobs, solution.problem.bytes, solution.lds_row(tensor));
    let (vector, is_depth_major) = (knobs.vector_width[tensor], knobs.is_depth_major[tensor]);
    let mut elements = match knobs.pad[tensor] {
        -1 if solution.problem.is_tile_major[tensor] && !is_depth_major => 0,
        -1 => vector,
        configured => configured,
    };
    let Some(matrix) = solution.tile.matrix else {
        reject_if!(
            solution,
            is_depth_major || knobs.pad_block[tensor] > 0,
            ValuOption,
            "a transposed or block-padded LDS needs a matrix instruction"
        );
        return Ok(Padding { elements, block: 0 });
    };

    let stride = match is_depth_major {
        _ if !is_power_of_two(row) => 0,
        true => row * vector,
        false if matrix.inputs > 1 => row * knobs.local_read_width,
        false => 0,
    };
    let block = match knobs.pad_block[tensor] {
        -1 if stride > 0 => next_power_of_two(stride * bytes).max(128),
        configured if is_power_of_two(row) => configured.max(0),
        _ => 0,
    };
    reject_if!(
        solution,
        0 < block && block < row,
        PadBlock,
        "{name}'s padding block of {block} is shorter than a row of {row}"
    );
    if knobs.pad[tensor] == -1 {
        elements = pad_against_bank_conflicts(solution, matrix, tensor, stride).unwrap_or(elements);
    }
    Ok(Padding { elements, block: if elements == 0 { 0 } else { block } })
}

fn pad_against_bank_conflicts(
    solution: &Solution<'_>,
    matrix: Matrix,
    tensor: usize,
    stride: i64,
) -> Option<i64> {
    let (knobs, bytes) = (&solution.knobs, solution.problem.bytes);
    let (banks, vector, local) =
        (over(128, bytes), knobs.vector_width[tensor], knobs.local_read_width);
    let lanes = match tensor {
        0 => matrix.m * matrix.blocks[0],
        _ if matrix.blocks[0] > 1 => matrix.n,
        _ => matrix.n * matrix.blocks[1],
    };
    if !knobs.is_depth_major[tensor] {
        return (lanes < 32 && lanes * vector < banks)
            .then(|| modulo(lanes * vector - stride, banks));
    }
    let spread = if lanes < 32 && matches!(local * bytes / 4, 1 | 4) { over(32, lanes) } else { 1 };
    let wanted = knobs.global_read_width[tensor].max(local * spread);
    let drift = modulo(round_up(banks, knobs.depth), banks);
    Some(if is_power_of_two(knobs.depth) {
        wanted
    } else {
        modulo(drift + wanted, banks).min(modulo(drift - wanted, banks))
    })
}

/// The elements that the main loop and a local split need.
fn buffers(solution: &Solution<'_>) -> Stage<i64> {
    let (knobs, problem, max_lds) = (&solution.knobs, solution.problem, solution.context.max_lds);
    let size = |tensor: usize, padding: Padding| {
        let interval = if padding.block == 0 {
            solution.lds_row(tensor)
        } else {
            over(padding.block, problem.bytes)
        };
        solution.elements(tensor) + over(solution.elements(tensor), interval) * padding.elements
    };
    let mut sizes =
        [size(0, padding(solution, TENSORS[0])?), size(1, padding(solution, TENSORS[1])?)];
    let single = |[a, b]: [i64; 2]| solution.aligned(a) + b;

    // Automatic padding is given up when it does not fit, first where it matters less.
    let order = if knobs.is_depth_major == [true, false] { [1, 0] } else { [0, 1] };
    let copies = if knobs.one_buffer == 1 { 1 } else { 2 };
    for tensor in order {
        if knobs.pad[tensor] == -1 && single(sizes) * problem.bytes * copies > max_lds {
            sizes[tensor] = size(tensor, Padding::default());
        }
    }

    let second_start = if knobs.global_prefetch == 0 {
        0
    } else {
        next_power_of_two(solution.aligned(sizes[0]) + solution.aligned(sizes[1]))
    };
    let double = second_start + single(sizes);
    let is_single =
        knobs.one_buffer == 1 || (knobs.one_buffer == -1 && double * problem.bytes > max_lds);
    if is_single {
        solution.single_buffer()?;
    }
    let occupancy =
        over(over(solution.context.device_lds, knobs.max_occupancy), problem.dest_bytes);
    let split = if solution.tile.local_split > 1 { solution.tile.local_split } else { 0 };
    let reduction = over(problem.compute_bytes, problem.bytes) * split * solution.tile.area();
    Ok(if is_single { single(sizes) } else { double }.max(occupancy).max(reduction))
}

/// The elements that the store remap needs.
fn store_remap(solution: &mut Solution<'_>) -> Stage<i64> {
    let problem = solution.problem;
    let Some(matrix) = solution.tile.matrix else {
        reject_if!(
            solution,
            solution.knobs.source_swap || solution.knobs.remap_width > 0,
            ValuOption,
            "SourceSwap and StoreRemapVectorWidth need a matrix instruction"
        );
        return Ok(0);
    };
    let bytes =
        if solution.accumulation.is_some() { problem.compute_bytes } else { problem.dest_bytes };
    if solution.knobs.remap_width == -1 {
        solution.knobs.remap_width = solution.automatic_remap(matrix, bytes);
    }
    if solution.knobs.remap_width == 0 {
        return Ok(0);
    }
    let obstacle = first_of([
        (!solution.knobs.buffer_store, "BufferStore off"),
        (true, solution.remap_obstacle(matrix)),
    ]);
    reject_if!(
        solution,
        !obstacle.is_empty(),
        RemapOption,
        "a store remap does not go with {obstacle}"
    );
    solution.remap_fits(matrix, bytes)?;
    Ok(solution.remap_elements(matrix, solution.knobs.remap_width)
        * over(bytes, problem.bytes).max(1))
}
