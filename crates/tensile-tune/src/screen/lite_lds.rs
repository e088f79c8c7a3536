//! How the 2024 TensileLite lays out the LDS: padding, direct loads, buffers and the store remap.

use super::arithmetic::{
    divides, is_power_of_two, modulo, next_power_of_two, over, over_up, round_up,
};
use super::common::{Loads, first_of};
use super::geometry::Matrix;
use super::solution::{Solution, Stage, TENSORS};

pub(super) fn screen(solution: &mut Solution<'_>, matrix: Matrix, loads: [Loads; 2]) -> Stage {
    let mut blocks = [0; 2];
    for tensor in TENSORS {
        blocks[tensor.0] = checked_block(solution, matrix, tensor, loads[tensor.0])?;
    }
    direct_loads(solution, matrix, loads)?;
    solution.local_read_bytes()?;

    let sizes = [0, 1].map(|tensor| {
        let (pad, bytes) = (pad(solution, matrix, tensor), solution.problem.bytes);
        let is_double_read = solution.knobs.global_read_width[tensor] * bytes == 32
            && pad == solution.widest_vector();
        let block = if solution.knobs.pad_block[tensor] == -1 && is_double_read {
            128
        } else {
            blocks[tensor]
        };
        tensor_bytes(solution, tensor, pad, block)
    });
    let bytes = buffers(solution, sizes)?.max(store_remap(solution, matrix)?);
    solution.lds_fits(bytes, solution.context.max_lds)
}

/// The bytes of one buffer, as upstream estimates them while the read widths are still open.
pub(super) fn first_estimate(solution: &Solution<'_>, matrix: Matrix) -> i64 {
    let size = |tensor| {
        tensor_bytes(
            solution,
            tensor,
            pad(solution, matrix, tensor),
            block(solution, matrix, tensor),
        )
    };
    solution.aligned(size(0)) + solution.aligned(size(1))
}

fn element_bytes(solution: &Solution<'_>, tensor: usize) -> i64 {
    if solution.knobs.converts_after_read {
        solution.problem.stored_bytes[tensor]
    } else {
        solution.problem.bytes
    }
}

fn is_unpadded(solution: &Solution<'_>, tensor: usize) -> bool {
    solution.knobs.direct_to_lds[tensor] || solution.knobs.direct_to_vgpr[tensor]
}

fn is_one_16_block(matrix: Matrix) -> bool {
    matrix.m == 16 && matrix.shape[3] == 1
}

/// In elements.
fn pad(solution: &Solution<'_>, matrix: Matrix, tensor: usize) -> i64 {
    let (knobs, bytes) = (&solution.knobs, solution.problem.bytes);
    let (global, local) = (knobs.global_read_width[tensor], knobs.local_read_width);
    match knobs.pad[tensor] {
        _ if is_unpadded(solution, tensor) => 0,
        -1 if knobs.is_depth_major[tensor] => {
            let has_bank_conflicts = is_one_16_block(matrix) && matches!(local * bytes / 4, 1 | 4);
            global.max(if has_bank_conflicts { 2 * local } else { local })
        }
        -1 => {
            let span = 16 * knobs.vector_width[tensor] + solution.tile.macro_tile[tensor] * local;
            let pad =
                if is_one_16_block(matrix) { over(modulo(span * bytes, 128), bytes) } else { 0 };
            if pad == 0 && global * bytes == 32 { solution.widest_vector() } else { pad }
        }
        configured => configured,
    }
}

/// The bytes from one pad to the next; zero for a pad after each row.
fn block(solution: &Solution<'_>, matrix: Matrix, tensor: usize) -> i64 {
    let (knobs, row_bytes) =
        (&solution.knobs, solution.lds_row(tensor) * element_bytes(solution, tensor));
    match knobs.pad_block[tensor] {
        _ if is_unpadded(solution, tensor) => 0,
        -1 if knobs.is_depth_major[tensor] => round_up(row_bytes * knobs.vector_width[tensor], 128),
        -1 if is_one_16_block(matrix) => row_bytes * knobs.local_read_width,
        -1 => 0,
        configured => configured,
    }
}

fn tensor_bytes(solution: &Solution<'_>, tensor: usize, pad: i64, block: i64) -> i64 {
    let (elements, bytes) = (solution.elements(tensor), element_bytes(solution, tensor));
    match block {
        _ if solution.knobs.direct_to_vgpr[tensor] => 0,
        0 => (elements + over(elements, solution.lds_row(tensor)) * pad) * bytes,
        _ => over(elements * bytes * (block + pad * bytes), block),
    }
}

fn checked_block(
    solution: &Solution<'_>,
    matrix: Matrix,
    (tensor, name): (usize, char),
    loads: Loads,
) -> Stage<i64> {
    let (knobs, block) = (&solution.knobs, block(solution, matrix, tensor));
    if block == 0 {
        return Ok(0);
    }
    if knobs.is_depth_major[tensor] {
        // Upstream counts A's row in bytes and B's in elements.
        let row =
            if tensor == 0 { knobs.depth * solution.problem.stored_bytes[0] } else { knobs.depth };
        let (rows, stride) =
            (over(block, knobs.depth * solution.problem.bytes), loads.stride_across);
        let suits = divides(row, block) && (divides(stride, rows) || divides(rows, stride));
        reject_if!(
            solution,
            !suits,
            PadBlock,
            "{name}'s padding block of {block} bytes does not suit rows of {} loaded {stride} at a time",
            knobs.depth
        );
    }
    if knobs.pad[tensor] == 0
        || knobs.is_custom_kernel
        || !writes_straddle(solution, tensor, loads, block)
    {
        return Ok(block);
    }
    reject_if!(
        solution,
        knobs.pad_block[tensor] != -1,
        PadAddress,
        "a thread's writes of {name} would straddle the padding after {block} bytes"
    );
    Ok(0)
}

/// A write's address and its offset are padded apart, which is wrong if their sum passes a pad.
fn writes_straddle(solution: &Solution<'_>, tensor: usize, loads: Loads, block: i64) -> bool {
    let (knobs, row) = (&solution.knobs, solution.lds_row(tensor));
    let (width, separate) = (knobs.global_read_width[tensor], knobs.wave_separate[tensor]);
    let lanes_along = over_up(loads.stride_along, width);
    let is_straight = solution.problem.is_tile_major[tensor] != knobs.is_depth_major[tensor];
    let within_block = |across: i64, along: i64| {
        let element = if is_straight { across * row + along } else { along * row + across };
        modulo(element * solution.problem.bytes, block)
    };

    let (threads, step) = if is_straight {
        (lanes_along, 1)
    } else {
        (over(solution.tile.threads, lanes_along).max(1), lanes_along)
    };
    let address = |thread: i64| {
        let lane =
            if separate == 0 { thread * step } else { modulo(thread * step, knobs.wavefront) };
        let spread = if separate == 2 { loads.across * solution.tile.waves } else { 1 };
        within_block(over(lane, lanes_along) * spread, modulo(lane, lanes_along) * width)
    };
    let room = block - (0..threads).map(address).max().unwrap_or(0);
    let parts = if is_straight { 1 } else { width };
    (0..loads.across).any(|across| {
        (0..loads.along).any(|along| {
            (0..parts).any(|part| {
                within_block(across * loads.stride_across, along * loads.stride_along + part)
                    >= room
            })
        })
    })
}

fn direct_loads(solution: &mut Solution<'_>, matrix: Matrix, loads: [Loads; 2]) -> Stage {
    let (knobs, problem) = (&solution.knobs, solution.problem);
    let is_direct = |tensor: usize| {
        let needs_packing = problem.is_tile_major[tensor] && problem.stored_bytes[tensor] < 4;
        knobs.direct_to_lds[tensor] && !knobs.direct_to_vgpr[tensor] && !needs_packing
    };
    for (tensor, name) in TENSORS.into_iter().filter(|(tensor, _)| is_direct(*tensor)) {
        let (width, local) = (knobs.global_read_width[tensor], knobs.local_read_width);
        let bytes = width * problem.stored_bytes[tensor];
        reject_if!(
            solution,
            bytes != 4,
            DtlWidth,
            "DirectToLds needs reads of 4 bytes, and {name}'s have {bytes}"
        );
        let obstacle = first_of([
            (knobs.stream_k, "StreamK"),
            (knobs.global_prefetch == 2, "PrefetchGlobalRead 2"),
            (knobs.one_buffer == 1, "1LDSBuffer"),
        ]);
        reject_if!(
            solution,
            !obstacle.is_empty(),
            DtlOption,
            "DirectToLds does not go with {obstacle}"
        );
        reject_if!(
            solution,
            local > matrix.inputs || local == 2,
            DtlLrvw,
            "DirectToLds does not go with a local read of {local}"
        );
        reject_if!(
            solution,
            !divides(width, knobs.summation_multiple),
            DtlAsem,
            "DirectToLds needs AssertSummationElementMultiple to be a multiple of {width}"
        );
        reject_if!(
            solution,
            problem.is_tile_major[tensor] == knobs.is_depth_major[tensor],
            DtlLayout,
            "DirectToLds cannot transpose {name}"
        );
        let lanes =
            if knobs.wave_separate[tensor] == 0 { solution.tile.threads } else { knobs.wavefront };
        let (side, covered) = (
            solution.tile.macro_tile[tensor],
            loads[tensor].stride_along * loads[tensor].stride_across,
        );
        reject_if!(
            solution,
            !is_power_of_two(side) || covered != width * lanes,
            DtlTile,
            "DirectToLds needs {name}'s side of {side} to be a power of two, which {lanes} lanes load without gaps"
        );
    }
    if is_direct(0) || is_direct(1) {
        solution.knobs.one_buffer = 0;
    } else {
        solution.knobs.direct_to_lds = [false; 2];
    }
    Ok(())
}

/// The bytes that the main loop and a local split need.
fn buffers(solution: &Solution<'_>, [a, b]: [i64; 2]) -> Stage<i64> {
    let (knobs, device_lds) = (&solution.knobs, solution.context.device_lds);
    let single = solution.aligned(a) + solution.aligned(b);
    // The second buffer starts at a power of two, so that one XOR swaps the two.
    let second_start = if knobs.global_prefetch == 0 { 0 } else { next_power_of_two(single) };
    let double = second_start + solution.aligned(a) + b;
    let (occupancy, results) = (
        over(device_lds, knobs.max_occupancy),
        solution.problem.compute_bytes * solution.tile.area(),
    );
    let is_single = match knobs.one_buffer {
        -1 => double > occupancy.max(32_768) && (results <= 131_072 || double > device_lds),
        configured => configured == 1,
    };
    if is_single {
        solution.single_buffer()?;
    }
    let reduction =
        if solution.tile.local_split > 1 { solution.tile.local_split * results } else { 0 };
    Ok(if is_single { single } else { double }.max(occupancy).max(reduction))
}

/// The bytes that the store remap needs.
fn store_remap(solution: &mut Solution<'_>, matrix: Matrix) -> Stage<i64> {
    let bytes = solution.problem.compute_bytes.max(solution.problem.dest_bytes);
    let (mut width, [vector_a, vector_b]) =
        (solution.knobs.remap_width, solution.knobs.vector_width);
    if width == -1 {
        width = solution.automatic_remap(matrix, bytes);
        reject_if!(
            solution,
            !solution.knobs.source_swap && (width == 0 || vector_a > 1),
            RemapAuto,
            "StoreRemapVectorWidth -1 finds no width for {} rows in vectors of {vector_a}",
            solution.tile.macro_tile[0]
        );
    }
    if width == 0 {
        return Ok(0);
    }
    let obstacle = first_of([
        (vector_a.max(vector_b) > 1, "a VectorWidth above 1"),
        (true, solution.remap_obstacle(matrix)),
    ]);
    reject_if!(
        solution,
        !obstacle.is_empty(),
        RemapOption,
        "a store remap does not go with {obstacle}"
    );
    while width * bytes > 16 {
        width /= 2;
    }
    solution.knobs.remap_width = width;
    solution.remap_fits(matrix, bytes)?;
    Ok(solution.remap_elements(matrix, width) * bytes.max(solution.problem.bytes))
}
