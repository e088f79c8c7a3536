//! The stages that the dialects share.

use diagnostics::words::grouped;

use super::arithmetic::{divides, is_power_of_two, over, over_up};
use super::context::Element;
use super::geometry::Matrix;
use super::knobs::Accumulation;
use super::solution::{Halt, Solution, Stage, TENSORS, unsure_if};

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
    pub(super) fn ensure_rules_apply(&self) -> Stage {
        let (knobs, tile) = (&self.knobs, &self.tile);
        let is_vast = [tile.macro_tile[0], tile.macro_tile[1], tile.threads, knobs.depth]
            .iter()
            .any(|size| size.abs() > 1 << 13);
        unsure_if(
            knobs.skips_rules || knobs.is_beyond_rules || !self.problem.is_understood || is_vast,
        )
    }

    /// All that classic Tensile and the 2024 TensileLite check before they part.
    pub(super) fn first_checks(&mut self) -> Stage {
        self.ensure_rules_apply()?;
        self.instruction_shape()?;
        self.whole_waves()?;
        self.settle_accumulation();
        self.stream_k()?;
        if let Some(matrix) = self.tile.matrix.filter(|_| self.knobs.schedule == 2) {
            self.knobs.inner_unroll = over(self.knobs.depth, matrix.k);
            (self.knobs.local_prefetch, self.knobs.one_buffer) = (1, 1);
        }
        match self.tile.matrix {
            Some(matrix) => {
                self.matrix_cores()?;
                self.instruction_on_gpu(matrix)?;
            }
            None => self.vector_alu()?,
        }
        unsure_if(
            !self.context.is_classic() && (self.problem.is_sparse || self.tile.matrix.is_none()),
        )?;
        self.wave_separate_reads()?;
        self.stagger()
    }

    fn instruction_shape(&self) -> Stage {
        let Some(Matrix { shape, m, .. }) = self.tile.matrix.filter(|_| self.is_assembly()) else {
            return Ok(());
        };
        let is_unlisted =
            self.context.listed_shapes.as_ref().is_some_and(|listed| !listed.contains(&shape));
        reject_if!(self, is_unlisted, MiType, "the data type has no instruction {shape:?}");
        if self.context.is_classic() {
            reject_if!(
                self,
                self.context.absent_shapes.contains(&shape),
                MiArch,
                "{} has no instruction {shape:?} for this type",
                self.context.processor
            );
            if let ([_, _, _, _], &[_, columns]) =
                (self.knobs.instruction.as_slice(), self.knobs.thread_tile.as_slice())
            {
                reject_if!(
                    self,
                    !divides(m, columns),
                    MiThreadTile,
                    "ThreadTile's {columns} is no multiple of the instruction's {m}"
                );
            }
        }
        Ok(())
    }

    pub(super) fn whole_waves(&self) -> Stage {
        let (tile, wavefront) = (&self.tile, self.knobs.wavefront);
        let is_classic_matrix = self.context.is_classic() && tile.matrix.is_some();
        let threads =
            if is_classic_matrix { over(tile.threads, tile.local_split) } else { tile.threads };
        reject_if!(
            self,
            !divides(wavefront, threads),
            ThreadsWave,
            "{threads} threads are no multiple of the wave's {wavefront}"
        );
        reject_if!(
            self,
            wavefront == 32 && !self.gpu.wave32,
            Wave32,
            "this kernel cannot have waves of 32 on {}",
            self.context.processor
        );
        if self.context.is_classic() {
            reject_if!(
                self,
                is_classic_matrix && tile.local_split > 4,
                LsuTile,
                "WorkGroup splits K {} ways; with a matrix instruction the most is 4",
                tile.local_split
            );
            let ([rows, columns], [least, most]) = (tile.macro_tile, self.knobs.tile_ratio);
            let ratio = over(rows.max(columns), rows.min(columns));
            reject_if!(
                self,
                ratio < least || ratio > most,
                TileShape,
                "the sides of {rows}x{columns} differ {ratio}-fold; MacroTileShape allows {least} to {most}"
            );
        }
        Ok(())
    }

    fn settle_accumulation(&mut self) {
        let (knobs, problem) = (&self.knobs, self.problem);
        self.accumulation = match knobs.global_split_algorithm {
            _ if knobs.stream_k && !knobs.stream_k_atomic => Some(Accumulation::Partials),
            _ if self.context.is_classic() && knobs.global_split <= 1 => None,
            Accumulation::SingleBuffer if problem.compute == problem.dest => None,
            algorithm => Some(algorithm),
        };
    }

    fn stream_k(&mut self) -> Stage {
        let (knobs, problem, is_classic) = (&self.knobs, self.problem, self.context.is_classic());
        if !knobs.stream_k {
            return Ok(());
        }
        let [waves_m, waves_n] = self.tile.matrix.ok_or(Halt::Unsure)?.wave_group;
        reject_if!(
            self,
            waves_m * waves_n != 4,
            StreamkWaves,
            "StreamK needs 4 waves, not {waves_m}x{waves_n}"
        );
        let is_atomic = knobs.stream_k_atomic;
        let obstacle = first_of([
            (self.gpu.wmma, "WMMA"),
            (!problem.is_strided, "StridedBatched off"),
            (is_atomic && problem.data != Element::Single, "atomics on another type than S"),
            (is_atomic && !knobs.buffer_store, "atomics without BufferStore"),
            (is_atomic && self.tile.local_split > 1, "atomics and a local split"),
            (!is_classic && problem.is_grouped, "GroupedGemm"),
            (is_classic && knobs.global_split > 1, "GlobalSplitU"),
            (is_classic && knobs.is_persistent, "PersistentKernel"),
        ]);
        reject_if!(
            self,
            !obstacle.is_empty(),
            StreamkOption,
            "StreamK does not go with {obstacle}"
        );
        if !is_classic {
            self.knobs.global_split = 0;
        }
        Ok(())
    }

    pub(super) fn matrix_cores(&self) -> Stage {
        reject_if!(
            self,
            !self.gpu.mfma && !self.gpu.wmma,
            MiArch,
            "this kernel has no matrix instructions on {}",
            self.context.processor
        );
        let is_narrow = self.gpu.mfma && self.problem.bytes < 4;
        reject_if!(
            self,
            is_narrow && !self.problem.is_high_precision,
            NeedsHpa,
            "MFMA sums {}-byte types in 32 bits, so it needs HighPrecisionAccumulate",
            self.problem.bytes
        );
        Ok(())
    }

    fn instruction_on_gpu(&self, Matrix { shape, m, n, k, .. }: Matrix) -> Stage {
        let (context, problem, is_lite) = (self.context, self.problem, !self.context.is_classic());
        let is_retired_int8 = || {
            problem.data == Element::Int8
                && context.isa_starts_with(&[9, 4])
                && matches!((m, n, k), (32, 32, 8) | (16, 16, 16))
        };
        let is_small_double = || {
            problem.compute == Element::Double
                && shape == [4; 4]
                && self.knobs.schedule == 3
                && !context.isa_starts_with(&[9, 0, 10])
        };
        let obstacle = first_of([
            (self.gpu.wmma && problem.bytes >= 4, "a type of 4 bytes or more"),
            (self.gpu.wmma && !is_lite && self.knobs.wavefront == 64, "waves of 64"),
            (is_lite && is_retired_int8(), "I8"),
            (is_lite && is_small_double(), "ScheduleIterAlg 3"),
        ]);
        reject_if!(
            self,
            !obstacle.is_empty(),
            MiArch,
            "on {}, {shape:?} does not go with {obstacle}",
            context.processor
        );
        Ok(())
    }

    fn vector_alu(&self) -> Stage {
        let (problem, [rows, columns]) = (self.problem, self.tile.thread_tile);
        reject_if!(
            self,
            problem.compute_bytes > problem.bytes && !problem.is_high_precision,
            NeedsHpa,
            "a wider compute type needs HighPrecisionAccumulate"
        );
        reject_if!(
            self,
            rows.max(columns) > 16,
            ValuOption,
            "without a matrix instruction, ThreadTile {rows}x{columns} may have no side above 16"
        );
        reject_if!(
            self,
            self.knobs.schedule >= 2,
            ValuOption,
            "ScheduleIterAlg {} needs a matrix instruction",
            self.knobs.schedule
        );
        Ok(())
    }

    pub(super) fn wave_separate_reads(&self) -> Stage {
        for (tensor, name) in TENSORS {
            let rows = if self.problem.is_tile_major[tensor] {
                self.knobs.depth
            } else {
                self.tile.macro_tile[tensor]
            };
            let is_uneven = self.knobs.wave_separate[tensor] != 0
                && rows > 0
                && !divides(self.tile.waves, rows);
            reject_if!(
                self,
                is_uneven,
                WaveSeparate,
                "{} waves cannot share {name}'s {rows} rows",
                self.tile.waves
            );
        }
        Ok(())
    }

    fn stagger(&self) -> Stage {
        let (knobs, bytes) = (&self.knobs, self.knobs.depth * self.problem.bytes);
        let is_off = knobs.stagger == 0
            || (self.context.is_classic() && self.is_assembly() && !knobs.buffer_load);
        // Upstream rounds a logarithm up, which lets a stride of more than half the bytes pass.
        let is_short = (0..=bytes).contains(&(2 * knobs.stagger_stride));
        reject_if!(
            self,
            !is_off && is_short,
            StaggerStride,
            "StaggerUStride {} must be more than half of the {bytes} bytes of DepthU {}",
            knobs.stagger_stride,
            knobs.depth
        );
        Ok(())
    }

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
