//! The checks that come before any width is settled: the instruction, the waves and Stream-K.

use super::arithmetic::{divides, over};
use super::common::first_of;
use super::context::Element;
use super::geometry::Matrix;
use super::knobs::Accumulation;
use super::solution::{Halt, Solution, Stage, TENSORS, unsure_if};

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
}
