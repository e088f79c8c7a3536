//! `FractionalLoad`: a load covers whole rows of the tile, and the threads left over load nothing.

use crate::screen::arithmetic::{div_ceil, div_floor, divides, is_power_of_two};
use crate::screen::common::coverage;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::problem::Element;
use crate::screen::settled::Loads;
use crate::screen::tensor::Tensor;

/// Without buffer loads, upstream switches it off and keeps the kernel.
pub(super) fn is_on(kernel: &Derivation<'_>) -> bool {
    kernel.inputs.fractional_load() && kernel.inputs.buffer_load()
}

/// Upstream checks this before it switches `FractionalLoad` off, so it holds for flat loads too.
pub(super) fn check_wave_separate_reads(kernel: &Derivation<'_>) -> Stage {
    if !kernel.inputs.fractional_load() {
        return Ok(());
    }
    for tensor in Tensor::BOTH {
        if kernel.inputs.wave_separate_global_read(tensor) != 0 {
            return reject!(
                kernel,
                WaveSeparate,
                "WaveSeparateGlobalRead{tensor} does not go with FractionalLoad"
            );
        }
    }
    Ok(())
}

pub(super) fn check_depth(kernel: &Derivation<'_>) -> Stage {
    let depth = kernel.settled.depth_u;
    if depth > 0 && !is_power_of_two(depth) && is_on(kernel) {
        return reject!(
            kernel,
            Fractional,
            "FractionalLoad needs DepthU {depth} to be a power of two"
        );
    }
    Ok(())
}

/// Settles the width of a tensor's reads, and how they lie over the tile.
pub(super) fn settle_loads(kernel: &mut Derivation<'_>, tensor: Tensor) -> Stage {
    let layout = Layout::of(kernel, tensor)?;
    let reads_pairs = kernel.problem.data == Element::Half && kernel.gpu.ecc_half;
    let narrowest = if reads_pairs { 2 } else { 1 };
    let configured = kernel.settled.global_read_width[tensor];

    // A read may not wrap round into the next row.
    let mut width = configured;
    while width >= narrowest && !divides(width, layout.loads(width).coalesced_stride) {
        width /= 2;
    }
    if width < narrowest {
        let row_length = layout.row_length;
        return reject!(
            kernel,
            LoadDivide,
            "FractionalLoad finds no read of {narrowest} to {configured} elements for {tensor}'s rows of {row_length}"
        );
    }
    let loads = layout.loads(width);

    // A narrower read is taken if it covers as much, since it leaves fewer threads idle.
    let covered = loads.coalesced_stride * loads.perpendicular_stride;
    let mut narrower = width / 2;
    while narrower >= narrowest && layout.reach(narrower) >= covered {
        if divides(narrower, loads.coalesced_stride) {
            width = narrower;
        }
        narrower /= 2;
    }
    kernel.settled.global_read_width[tensor] = width;
    kernel.settled.loads[tensor] = loads;
    Ok(())
}

/// A tensor's part of the tile, as it lies in memory, and the threads that load it.
struct Layout {
    row_length: i64,
    rows: i64,
    threads: i64,
    /// The rows that the threads must load at once: 1, but for `DirectToVgpr`.
    rows_at_once: i64,
}

impl Layout {
    fn of(kernel: &Derivation<'_>, tensor: Tensor) -> Stage<Self> {
        let side = kernel.tile.macro_tile[tensor];
        let depth = kernel.settled.depth_u;
        let threads = kernel.tile.threads;
        if !kernel.problem.is_tile_major[tensor] {
            return Ok(Self { row_length: depth, rows: side, threads, rows_at_once: 1 });
        }
        let mut rows_at_once = 1;
        if kernel.inputs.direct_to_vgpr(tensor) {
            // Without a matrix instruction upstream crashes here.
            let matrix = coverage::matrix(kernel)?;
            rows_at_once = div_floor(matrix.k * kernel.tile.local_split, matrix.inputs_per_lane);
        }
        Ok(Self { row_length: side, rows: depth, threads, rows_at_once })
    }

    /// The elements that upstream takes one load of all threads to cover.
    fn reach(&self, width: i64) -> i64 {
        div_floor(self.threads * width, self.rows_at_once)
    }

    fn loads(&self, width: i64) -> Loads {
        let reach = self.reach(width);
        let coalesced_stride = reach.min(self.row_length);
        let perpendicular_stride = if reach <= self.row_length {
            self.rows_at_once
        } else {
            div_floor(reach, self.row_length).min(self.rows)
        };
        Loads {
            coalesced: div_ceil(self.row_length, coalesced_stride),
            perpendicular: div_ceil(self.rows, perpendicular_stride),
            coalesced_stride,
            perpendicular_stride,
        }
    }
}
