//! How the threads share the reads of A and B from global memory.

use crate::screen::arithmetic::{div_ceil, div_floor, divides, is_power_of_two};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::settled::Loads;
use crate::screen::tensor::Tensor;

/// With `WaveSeparateGlobalRead`, each wave loads rows of its own.
pub(crate) fn check_wave_separate_reads(kernel: &Derivation<'_>) -> Stage {
    let waves = kernel.tile.waves;
    for tensor in Tensor::BOTH {
        let rows = if kernel.problem.is_tile_major[tensor] {
            kernel.choice(Input::DepthU).or(0)
        } else {
            kernel.tile.macro_tile[tensor]
        };
        let is_uneven = rows > 0 && !divides(waves, rows);
        if is_uneven && kernel.inputs.wave_separate_global_read(tensor) != 0 {
            return reject!(
                kernel,
                WaveSeparate,
                "{waves} waves cannot share {tensor}'s {rows} rows"
            );
        }
    }
    Ok(())
}

pub(crate) fn check_stagger_stride(kernel: &Derivation<'_>) -> Stage {
    let Choice::Given(depth) = kernel.inputs.depth_u() else { return Ok(()) };
    let bytes = depth * kernel.problem.bytes;
    let stride = kernel.inputs.stagger_u_stride();
    // Upstream rounds a logarithm up, which lets a stride of more than half the bytes pass.
    let is_short = stride >= 0 && 2 * stride <= bytes;
    if is_short && kernel.inputs.stagger_u() != 0 {
        return reject!(
            kernel,
            StaggerStride,
            "StaggerUStride {stride} must be more than half of the {bytes} bytes of DepthU {depth}"
        );
    }
    Ok(())
}

/// Every thread makes the same number of whole reads, of `side` times the depth.
pub(crate) fn check_whole_reads(kernel: &Derivation<'_>, tensor: Tensor, side: i64) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let reads = div_floor(side * kernel.settled.depth_u, width);
    if !is_power_of_two(width) || !divides(kernel.tile.threads, reads) {
        return reject_uneven_reads(kernel, tensor, side);
    }
    Ok(())
}

/// A tensor that goes straight into registers is loaded anew by each wave along the other side.
pub(crate) fn side_loaded_by_each_wave(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
) -> i64 {
    let copies =
        if kernel.inputs.direct_to_vgpr(tensor) { matrix.wave_group[tensor.other()] } else { 1 };
    kernel.tile.macro_tile[tensor] * copies
}

/// Whether no read can cross the matrix's edge.
pub(crate) fn is_whole(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    let width = kernel.settled.global_read_width[tensor];
    !kernel.problem.is_tile_major[tensor]
        || divides(width, kernel.inputs.assert_free_element_multiple(tensor))
}

/// The widest read that the edge code can shift back. Versions differ in `of_b`, which holds for B
/// without `SourceSwap`.
pub(crate) fn widest_shift(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    of_b: i64,
) -> i64 {
    let [m, n] = matrix.joined_sides();
    let wave = kernel.tile.wavefront_size;
    let is_swapped = kernel.inputs.source_swap();
    let limit = match tensor {
        Tensor::A if is_swapped => m * kernel.settled.vector_width[Tensor::A],
        Tensor::A => matrix.outputs_per_lane * div_floor(wave, n),
        Tensor::B if is_swapped => matrix.outputs_per_lane * div_floor(wave, m),
        Tensor::B => of_b,
    };
    // Bytes are read a register at a time.
    if kernel.problem.bytes == 1 { limit.max(4) } else { limit }
}

/// The part of K that one direct load covers, of a tensor in which K is contiguous.
pub(crate) fn depth_per_load(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    let width = kernel.settled.global_read_width[tensor];
    div_floor(matrix.k * width * kernel.tile.local_split, matrix.inputs_per_lane)
}

pub(crate) fn reject_uneven_reads(kernel: &Derivation<'_>, tensor: Tensor, side: i64) -> Stage {
    let threads = kernel.tile.threads;
    let depth = kernel.settled.depth_u;
    let width = kernel.settled.global_read_width[tensor];
    reject!(
        kernel,
        LoadDivide,
        "{threads} threads cannot share {tensor}'s {side}x{depth} elements in reads of {width}"
    )
}

pub(crate) fn check_read_fits_depth(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let depth = kernel.settled.depth_u;
    let width = kernel.settled.global_read_width[tensor];
    if !kernel.problem.is_tile_major[tensor] && depth < width {
        return reject!(
            kernel,
            LoadDivide,
            "a read of {width} elements of {tensor} is longer than DepthU {depth}"
        );
    }
    Ok(())
}

/// A tensor's part of the tile, as it lies in memory, and how many loads a thread makes of it.
pub(crate) struct Grid {
    pub(crate) loads: i64,
    pub(crate) rows: i64,
    pub(crate) vectors_per_row: i64,
}

impl Grid {
    pub(crate) fn of(kernel: &Derivation<'_>, tensor: Tensor, side: i64) -> Self {
        let width = kernel.settled.global_read_width[tensor];
        let depth = kernel.settled.depth_u;
        let is_tile_major = kernel.problem.is_tile_major[tensor];
        let row_length = if is_tile_major { side } else { depth };
        let mut rows = if is_tile_major { depth } else { side };
        if kernel.inputs.wave_separate_global_read(tensor) != 0 {
            rows = div_ceil(rows, kernel.tile.waves);
        }
        let reads = div_floor(side * depth, width);
        Self {
            loads: div_floor(reads, kernel.tile.threads),
            rows,
            vectors_per_row: div_floor(row_length, width),
        }
    }

    /// Whether so many of a thread's loads can lie in one row.
    fn takes(&self, coalesced: i64) -> bool {
        coalesced != 0
            && divides(coalesced, self.loads)
            && divides(coalesced, self.vectors_per_row)
            && divides(div_floor(self.loads, coalesced), self.rows)
    }
}

/// Lays a thread's loads over the tile. A search for the fewest in a row starts at `fewest`.
pub(crate) fn settle(kernel: &mut Derivation<'_>, tensor: Tensor, side: i64, fewest: i64) -> Stage {
    let grid = Grid::of(kernel, tensor, side);
    let coalesced = find_coalesced(kernel, tensor, &grid, fewest)?;
    let perpendicular = div_floor(grid.loads, coalesced);
    kernel.settled.loads[tensor] = with_strides(kernel, tensor, coalesced, perpendicular);
    Ok(())
}

/// How many of a thread's loads lie in one row.
pub(crate) fn find_coalesced(
    kernel: &Derivation<'_>,
    tensor: Tensor,
    grid: &Grid,
    fewest: i64,
) -> Stage<i64> {
    let wanted = kernel.choice(Input::NUM_LOADS_COALESCED[tensor]);
    let found = match wanted {
        // To upstream, 1 means "as few as will do", and -1 "as many".
        Choice::Given(1) => (fewest.max(1)..=grid.loads).find(|&count| grid.takes(count)),
        Choice::Auto => (1..=grid.loads).rfind(|&count| grid.takes(count)),
        Choice::Given(count) if grid.takes(count) => Some(count),
        Choice::Given(_) => None,
    };
    let Some(coalesced) = found else {
        let Grid { loads, rows, vectors_per_row } = grid;
        return reject!(
            kernel,
            LoadSplit,
            "a thread's {loads} loads of {tensor} cannot be laid over {rows} rows of {vectors_per_row} vectors, with NumLoadsCoalesced{tensor} {}",
            wanted.or(-1)
        );
    };
    Ok(coalesced)
}

pub(crate) fn with_strides(
    kernel: &Derivation<'_>,
    tensor: Tensor,
    coalesced: i64,
    perpendicular: i64,
) -> Loads {
    let side = kernel.tile.macro_tile[tensor];
    let depth = kernel.settled.depth_u;
    let mut loads = Loads { coalesced, perpendicular, ..Loads::default() };
    if kernel.problem.is_tile_major[tensor] {
        loads.coalesced_stride = div_floor(side, coalesced);
        loads.perpendicular_stride = div_ceil(depth, perpendicular);
    } else {
        loads.coalesced_stride = div_ceil(depth, coalesced);
        loads.perpendicular_stride = div_floor(side, perpendicular);
    }
    // With 1 each wave has a block of rows. With 2 the waves take the rows in turn.
    match kernel.inputs.wave_separate_global_read(tensor) {
        1 => loads.perpendicular_stride = div_ceil(loads.perpendicular_stride, kernel.tile.waves),
        2 => loads.perpendicular_stride = kernel.tile.waves,
        _ => {}
    }
    loads
}

/// A read of B that crosses the matrix's edge is shifted back, within one instruction's columns.
pub(crate) fn check_edge_of_b(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    let width = kernel.settled.global_read_width[Tensor::B];
    let columns = matrix.n;
    if !kernel.problem.is_tile_major[Tensor::B] || divides(width, columns) {
        return Ok(());
    }
    let multiple = kernel.inputs.assert_free_element_multiple(Tensor::B);
    if !divides(width, multiple) {
        return reject!(
            kernel,
            GrvwEdge,
            "B's read of {width} divides neither AssertFree1ElementMultiple {multiple} nor the instruction's {columns}"
        );
    }
    Ok(())
}
