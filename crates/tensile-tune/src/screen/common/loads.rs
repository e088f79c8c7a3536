//! How the threads share the reads of A and B from global memory.

use crate::screen::arithmetic::{div_ceil, div_floor, divides, is_power_of_two};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::settled::Loads;
use crate::screen::tensor::Tensor;

/// With `WaveSeparateGlobalRead`, each wave loads rows of its own.
pub(crate) fn check_wave_separate_reads(kernel: &Derivation<'_>) -> Stage {
    let waves = kernel.tile.waves;
    for tensor in Tensor::BOTH {
        let rows = if kernel.problem.is_tile_major[tensor] {
            kernel.inputs.depth_u().or(0)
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

/// Every thread makes the same number of whole reads.
pub(crate) fn check_whole_reads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let width = kernel.settled.global_read_width[tensor];
    let reads = div_floor(kernel.elements(tensor), width);
    if !is_power_of_two(width) || !divides(kernel.tile.threads, reads) {
        return reject_uneven_reads(kernel, tensor);
    }
    Ok(())
}

pub(crate) fn reject_uneven_reads(kernel: &Derivation<'_>, tensor: Tensor) -> Stage {
    let threads = kernel.tile.threads;
    let side = kernel.tile.macro_tile[tensor];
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
struct Grid {
    loads: i64,
    rows: i64,
    vectors_per_row: i64,
}

impl Grid {
    fn of(kernel: &Derivation<'_>, tensor: Tensor) -> Self {
        let width = kernel.settled.global_read_width[tensor];
        let side = kernel.tile.macro_tile[tensor];
        let depth = kernel.settled.depth_u;
        let is_tile_major = kernel.problem.is_tile_major[tensor];
        let row_length = if is_tile_major { side } else { depth };
        let mut rows = if is_tile_major { depth } else { side };
        if kernel.inputs.wave_separate_global_read(tensor) != 0 {
            rows = div_ceil(rows, kernel.tile.waves);
        }
        let reads = div_floor(kernel.elements(tensor), width);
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
pub(crate) fn settle(kernel: &mut Derivation<'_>, tensor: Tensor, fewest: i64) -> Stage {
    let grid = Grid::of(kernel, tensor);
    let wanted = kernel.inputs.num_loads_coalesced(tensor);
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
    let perpendicular = div_floor(grid.loads, coalesced);
    kernel.settled.loads[tensor] = with_strides(kernel, tensor, coalesced, perpendicular);
    Ok(())
}

fn with_strides(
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
