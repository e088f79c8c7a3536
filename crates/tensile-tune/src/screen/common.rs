//! The later stages that the dialects share.

use diagnostics::words::grouped;

use super::arithmetic::{divides, is_power_of_two, over, over_up};
use super::geometry::Matrix;
use super::knobs::Accumulation;
use super::solution::{Solution, Stage, TENSORS};

/// How one thread's loads of a tensor lie over the tile: along memory, and across it.
#[derive(Clone, Copy, Default)]
pub(super) struct Loads {
    pub(super) along: i64,
    pub(super) across: i64,
    /// The elements from one load to the next.
    pub(super) stride_along: i64,
    pub(super) stride_across: i64,
}

impl Solution<'_> {
    pub(super) fn vector_bytes(&self) -> Stage {
        for (tensor, name) in TENSORS {
            let bytes = self.knobs.vector_width[tensor] * self.problem.bytes;
            reject_if!(
                self,
                bytes > 16,
                VwBytes,
                "{name}'s vector has {bytes} bytes; the most is 16"
            );
        }
        Ok(())
    }

    pub(super) fn global_read_bytes(&self) -> Stage {
        for (tensor, name) in TENSORS {
            let bytes = self.knobs.global_read_width[tensor] * self.problem.stored_bytes[tensor];
            reject_if!(
                self,
                bytes > 16,
                GrvwBytes,
                "a global read of {name} has {bytes} bytes; the most is 16"
            );
        }
        Ok(())
    }

    pub(super) fn local_read_bytes(&self) -> Stage {
        let bytes = self.knobs.local_read_width * self.problem.bytes;
        reject_if!(
            self,
            !self.gpu.wmma && bytes / 4 > 4,
            LrvwBytes,
            "a local read has {bytes} bytes; the most is 16"
        );
        Ok(())
    }

    pub(super) fn store_divides(&self, width: i64, in_a_row: i64) -> Stage {
        reject_if!(
            self,
            !divides(width, in_a_row),
            Svw,
            "StoreVectorWidth {width} does not divide the {in_a_row} results that a lane has in a row"
        );
        Ok(())
    }

    pub(super) fn results_per_thread(&self) -> Stage {
        let (tile, vector) = (&self.tile, self.knobs.vector_width[0]);
        let ([rows, columns], threads, each) =
            (tile.macro_tile, tile.threads, over(tile.area(), tile.threads));
        reject_if!(
            self,
            each == 0 || !divides(vector.min(each), each),
            TileThreads,
            "{rows}x{columns} gives each of {threads} threads {each} results, in vectors of {vector}"
        );
        let is_uneven =
            tile.local_split > 1 && !(divides(rows, threads) && divides(threads, tile.area()));
        reject_if!(
            self,
            is_uneven,
            LsuTile,
            "with a local split, {threads} threads must be a multiple of {rows} and divide {rows}x{columns}"
        );
        Ok(())
    }

    /// Lays a tensor's loads over the tile, with at least `least_along` along memory.
    pub(super) fn split_loads(
        &self,
        (tensor, name): (usize, char),
        least_along: i64,
    ) -> Stage<Loads> {
        let (knobs, side, waves) = (&self.knobs, self.tile.macro_tile[tensor], self.tile.waves);
        let (width, is_tile_major) =
            (knobs.global_read_width[tensor], self.problem.is_tile_major[tensor]);
        let count = over(over(self.elements(tensor), width), self.tile.threads);
        let (length, mut rows) =
            if is_tile_major { (side, knobs.depth) } else { (knobs.depth, side) };
        if knobs.wave_separate[tensor] != 0 {
            rows = over_up(rows, waves);
        }
        let vectors = over(length, width);
        let fits = |&along: &i64| {
            divides(along, count) && divides(along, vectors) && divides(over(count, along), rows)
        };
        let found = match knobs.coalesced_loads[tensor] {
            1 => (least_along.max(1)..=count).find(fits),
            -1 => (1..=count).rev().find(fits),
            given => Some(given).filter(fits),
        };
        let along = found.unwrap_or(0);
        reject_if!(
            self,
            along == 0,
            LoadSplit,
            "a thread's {count} loads of {name} cannot be laid over {rows} rows of {vectors} vectors, with NumLoadsCoalesced{name} {}",
            knobs.coalesced_loads[tensor]
        );

        let across = over(count, along);
        let (stride_along, stride_across) = match is_tile_major {
            true => (over(side, along), over_up(knobs.depth, across)),
            false => (over_up(knobs.depth, along), over(side, across)),
        };
        let stride_across = match knobs.wave_separate[tensor] {
            1 => over_up(stride_across, waves),
            2 => waves,
            _ => stride_across,
        };
        Ok(Loads { along, across, stride_along, stride_across })
    }

    pub(super) fn read_fits_depth(&self, (tensor, name): (usize, char)) -> Stage {
        let (depth, width) = (self.knobs.depth, self.knobs.global_read_width[tensor]);
        reject_if!(
            self,
            !self.problem.is_tile_major[tensor] && depth < width,
            LoadDivide,
            "a read of {width} elements of {name} is longer than DepthU {depth}"
        );
        Ok(())
    }

    pub(super) fn single_buffer(&self) -> Stage {
        let knobs = &self.knobs;
        reject_if!(
            self,
            knobs.global_prefetch == 0,
            OneBuffer,
            "1LDSBuffer needs PrefetchGlobalRead"
        );
        reject_if!(
            self,
            knobs.schedule < 2 && knobs.schedules_local_write,
            OneBuffer,
            "1LDSBuffer needs ScheduleIterAlg 2 or 3, or no ScheduleLocalWrite"
        );
        Ok(())
    }

    /// The elements of LDS through which a store remap of that width goes.
    pub(super) fn remap_elements(&self, matrix: Matrix, width: i64) -> i64 {
        (self.tile.macro_tile[0] + width.max(matrix.outputs)) * matrix.n * matrix.wave_group[1]
    }

    /// What rules a store remap out, if anything.
    pub(super) fn remap_obstacle(&self, matrix: Matrix) -> &'static str {
        first_of([
            (self.knobs.source_swap, "SourceSwap"),
            (
                self.knobs.global_split > 1
                    && self.accumulation != Some(Accumulation::MultipleBuffer),
                "GlobalSplitU, but for MultipleBuffer",
            ),
            (matrix.n == 4 && matrix.blocks[1] > 1, "4x4 blocks along N"),
        ])
    }

    /// `bytes` is the size of an element on its way through the LDS.
    pub(super) fn automatic_remap(&self, matrix: Matrix, bytes: i64) -> i64 {
        let rows = self.tile.macro_tile[0];
        let width = over(8, self.problem.dest_bytes).max(over(rows, self.knobs.wavefront));
        let fits = self.remap_elements(matrix, width) * bytes <= self.context.max_lds;
        if fits && is_power_of_two(rows) && self.remap_obstacle(matrix).is_empty() {
            width
        } else {
            0
        }
    }

    pub(super) fn remap_fits(&self, matrix: Matrix, bytes: i64) -> Stage {
        let (rows, width) = (self.tile.macro_tile[0], self.knobs.remap_width);
        let per_wave = width * self.knobs.wavefront;
        let obstacle = first_of([
            (!is_power_of_two(rows), "they are no power of two"),
            (width * self.problem.dest_bytes < 4, "a store has less than 4 bytes"),
            (width * bytes > 16, "a store has more than 16 bytes"),
            (per_wave < rows, "a wave stores less than one column"),
            (
                over(rows * matrix.n, matrix.wave_group[0]) < per_wave,
                "a wave stores more than it holds",
            ),
        ]);
        reject_if!(
            self,
            !obstacle.is_empty(),
            RemapWidth,
            "StoreRemapVectorWidth {width} does not suit {rows} rows: {obstacle}"
        );
        Ok(())
    }

    pub(super) fn lds_fits(&self, bytes: i64, limit: i64) -> Stage {
        reject_if!(
            self,
            bytes > limit,
            LdsSize,
            "needs {} bytes of LDS, the limit is {}",
            grouped(bytes),
            grouped(limit)
        );
        Ok(())
    }

    pub(super) fn local_split_divides_depth(&self) -> Stage {
        let (depth, split) = (self.knobs.depth, self.tile.local_split);
        reject_if!(
            self,
            !divides(split, depth),
            LsuDepth,
            "DepthU {depth} cannot be split {split} ways"
        );
        Ok(())
    }

    pub(super) fn at_least_one_iteration(&self) -> Stage {
        reject_if!(
            self,
            self.iterations() < 1,
            LoopIters,
            "DepthU {} is less than one iteration takes",
            self.knobs.depth
        );
        Ok(())
    }

    /// The last checks of a kernel with a matrix instruction.
    pub(super) fn instruction_scheduling(&self, matrix: Matrix, is_clustered: bool) -> Stage {
        let (knobs, [a_is_tile_major, b_is_tile_major]) = (&self.knobs, self.problem.is_tile_major);
        reject_if!(
            self,
            knobs.transpose_lds == 1 && a_is_tile_major && b_is_tile_major,
            TransposeLds,
            "TransposeLDS 1 has nothing to transpose in an NT problem"
        );
        let fed = over(knobs.local_read_width, matrix.inputs);
        let is_all_prefetched =
            knobs.local_prefetch >= self.iterations() && knobs.inner_unroll == 1;
        let is_unsupported = knobs.local_read_width > matrix.inputs
            && knobs.inner_unroll < fed
            && !is_all_prefetched;
        reject_if!(
            self,
            is_unsupported && !is_clustered,
            LrvwCluster,
            "a local read feeds {fed} instructions, but InnerUnroll is {}",
            knobs.inner_unroll
        );
        let width = knobs.global_read_width[1];
        let is_unsafe =
            b_is_tile_major && !divides(width, knobs.free_multiple[1]) && !divides(width, matrix.n);
        reject_if!(
            self,
            is_unsafe,
            GrvwEdge,
            "B's read of {width} divides neither AssertFree1ElementMultiple {} nor the instruction's {}",
            knobs.free_multiple[1],
            matrix.n
        );
        Ok(())
    }

    pub(super) fn reads_per_instruction(&self) -> Stage {
        let reads = self.knobs.reads_per_instruction;
        reject_if!(
            self,
            reads > 1.0 && self.knobs.global_prefetch == 2,
            ReadPerMfma,
            "GlobalReadPerMfma {reads} does not go with PrefetchGlobalRead 2"
        );
        Ok(())
    }
}

/// The text of the first condition that holds, or none.
pub(super) fn first_of<const N: usize>(conditions: [(bool, &'static str); N]) -> &'static str {
    conditions.into_iter().find(|(holds, _)| *holds).map_or("", |(_, text)| text)
}
