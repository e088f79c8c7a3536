//! How threads and matrix instructions cover the macro tile. Pairs are along M and N.

use super::arithmetic::over;
use super::context::{Capabilities, Context, Element, Shape};
use super::knobs::Knobs;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) matrix: Option<Matrix>,
    pub(super) thread_tile: [i64; 2],
    pub(super) macro_tile: [i64; 2],
    pub(super) threads: i64,
    pub(super) waves: i64,
    /// The parts into which the work-group splits K.
    pub(super) local_split: i64,
}

/// A matrix instruction, and how it is repeated.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    pub(super) m: i64,
    pub(super) n: i64,
    pub(super) k: i64,
    pub(super) blocks: [i64; 2],
    pub(super) shape: Shape,
    pub(super) wave_tile: [i64; 2],
    pub(super) wave_group: [i64; 2],
    /// What one lane holds of the result, in a row.
    pub(super) outputs: i64,
    /// What one lane holds of A, or of B.
    pub(super) inputs: i64,
}

impl Geometry {
    /// `None` where upstream crashes before it has a tile.
    pub(super) fn of(knobs: &Knobs, context: &Context, gpu: Capabilities) -> Option<Self> {
        let &[threads_m, threads_n, local_split] = knobs.work_group.as_slice() else { return None };
        let configured_tile = || <[i64; 2]>::try_from(knobs.thread_tile.as_slice()).ok();
        let wavefront = knobs.wavefront;
        let (shape, group, wave_tile, waves) = match *knobs.instruction.as_slice() {
            [] | [_] => {
                return Some(Self::new(
                    None,
                    configured_tile()?,
                    [threads_m, threads_n],
                    local_split,
                    wavefront,
                ));
            }
            [m, n, k, blocks, blocks_m, tile_m, tile_n, waves_m, waves_n] => {
                let (along_m, waves) = (blocks_m * m * waves_m, waves_m * waves_n);
                (
                    [m, n, k, blocks],
                    [along_m, over(waves * wavefront, along_m)],
                    [tile_m, tile_n],
                    waves,
                )
            }
            [m, n, k, blocks] if context.is_classic() => {
                let [rows, columns] = configured_tile()?;
                ([m, n, k, blocks], [threads_m, threads_n], [rows, over(columns, n)], 0)
            }
            _ => return None,
        };
        let (along_m, waves) = match context.is_classic() {
            true => (group[0].max(shape[0]), over(group[0] * group[1], wavefront).max(1)),
            false => (group[0], waves),
        };

        let [m, n, k, all_blocks] = shape;
        let blocks_m = over(along_m, m).min(all_blocks);
        let waves_m = over(over(along_m, m), blocks_m).min(waves);
        let (blocks, wave_group) =
            ([blocks_m, over(all_blocks, blocks_m)], [waves_m, over(waves, waves_m)]);
        let is_double = matches!(context.problem.data, Element::Double | Element::DoubleComplex);
        let outputs = match gpu {
            _ if gpu.mfma && is_double => 1,
            _ if gpu.wmma_v2 => 8,
            _ if gpu.wmma => 1,
            _ => 4,
        };
        let holds_all_of_k = gpu.wmma && (context.is_classic() || context.isa_starts_with(&[11]));
        let inputs = if holds_all_of_k { k } else { over(m * k * all_blocks, wavefront) };
        let (thread_tile, sub_group) = match m {
            4 => (
                [wave_tile[0] * outputs, wave_tile[1]],
                [over(wave_group[0] * m * blocks[0], outputs), wave_group[1] * n * blocks[1]],
            ),
            _ => (
                [blocks[0] * wave_tile[0] * over(m * n, wavefront), blocks[1] * wave_tile[1]],
                [wave_group[0] * over(wavefront, n), wave_group[1] * n],
            ),
        };
        let matrix = Matrix { m, n, k, blocks, shape, wave_tile, wave_group, outputs, inputs };
        Some(Self::new(Some(matrix), thread_tile, sub_group, local_split, wavefront))
    }

    fn new(
        matrix: Option<Matrix>,
        thread_tile: [i64; 2],
        sub_group: [i64; 2],
        local_split: i64,
        wavefront: i64,
    ) -> Self {
        let macro_tile = [0, 1].map(|side| sub_group[side].saturating_mul(thread_tile[side]));
        let threads = sub_group[0].saturating_mul(sub_group[1]).saturating_mul(local_split);
        Self {
            matrix,
            thread_tile,
            macro_tile,
            threads,
            waves: over(threads, wavefront),
            local_split,
        }
    }

    pub(super) fn area(&self) -> i64 {
        self.macro_tile[0] * self.macro_tile[1]
    }
}
