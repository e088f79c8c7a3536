//! The part of the result that one work-group computes.

use serde::Serialize;
use yamldoc::Value;

use crate::Candidate;

/// Up to this bound no product here overflows. Real values are far smaller.
const LARGEST_NUMBER: i64 = 4096;

/// A candidate's tile, worked out from `MatrixInstruction`, `WorkGroup` and `ThreadTile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// The elements of one work-group, along M and N.
    pub macro_tile: [u64; 2],
    /// The blocks of one matrix instruction, along M and N. `None` without one.
    #[serde(skip)]
    pub blocks: Option<[u64; 2]>,
    /// The matrix instructions of one wave, along M and N. `None` without a matrix instruction.
    pub wave_tile: Option<[u64; 2]>,
    /// The waves along M and N. `None` without a matrix instruction.
    pub wave_group: Option<[u64; 2]>,
    /// The threads along M, N and K.
    pub work_group: [u64; 3],
    /// The threads of one work-group.
    pub threads: u64,
}

/// A matrix instruction, and how a work-group repeats it.
struct Layout {
    /// The instruction's own extent along M and N, for one block.
    m: u64,
    n: u64,
    blocks: u64,
    wave_tile: [u64; 2],
    waves: u64,
    work_group: [u64; 3],
}

impl Tile {
    /// The tile of these values of the parameters. `None` if they give none.
    ///
    /// ```
    /// let instruction = [16, 16, 16, 1, 1, 4, 2, 2, 2];
    /// let tile = tensile_config::Tile::from_values(&instruction, &[16, 16, 1], &[], 64);
    /// assert_eq!(tile.map(|tile| (tile.macro_tile, tile.threads)), Some(([128, 64], 256)));
    /// ```
    pub fn from_values(
        matrix_instruction: &[i64],
        work_group: &[i64],
        thread_tile: &[i64],
        wavefront_size: i64,
    ) -> Option<Self> {
        let work_group: [u64; 3] = sizes(work_group)?;
        let [threads_m, threads_n, threads_k] = work_group;
        let [wavefront] = sizes(&[wavefront_size])?;

        let layout = match matrix_instruction.len() {
            // Both `[]` and `[-1]` mean that there is no instruction.
            0 | 1 => return Some(Self::plain(work_group, sizes(thread_tile)?)),
            4 => {
                let [m, n, _k, blocks] = sizes(matrix_instruction)?;
                // Here `ThreadTile` counts instructions along M, but elements along N.
                let [tile_m, columns] = sizes(thread_tile)?;
                let waves = (threads_m * threads_n / wavefront).max(1);
                Layout { m, n, blocks, wave_tile: [tile_m, columns / n], waves, work_group }
            }
            _ => {
                let [m, n, _k, blocks, blocks_m, tile_m, tile_n, waves_m, waves_n] =
                    sizes(matrix_instruction)?;
                // Nine numbers replace `ThreadTile`, and `WorkGroup` but for its split of K.
                let waves = waves_m * waves_n;
                let threads_m = m * blocks_m * waves_m;
                let work_group = [threads_m, waves * wavefront / threads_m, threads_k];
                Layout { m, n, blocks, wave_tile: [tile_m, tile_n], waves, work_group }
            }
        };
        Some(Self::with_instruction(&layout, wavefront))
    }

    pub(crate) fn of(candidate: &Candidate<'_>, automatic_wavefront: u64) -> Option<Self> {
        let wavefront_size = match candidate.get("WavefrontSize").and_then(number) {
            Some(size @ 1..) => size,
            _ => automatic_wavefront.cast_signed(),
        };
        let tile = Self::from_values(
            &numbers(candidate, "MatrixInstruction")?,
            &numbers(candidate, "WorkGroup")?,
            &numbers(candidate, "ThreadTile").unwrap_or_default(),
            wavefront_size,
        )?;
        // A `ThreadTile` narrower than one instruction leaves no column.
        if tile.macro_tile[1] == 0 { None } else { Some(tile) }
    }

    fn plain(work_group: [u64; 3], thread_tile: [u64; 2]) -> Self {
        Self {
            macro_tile: [work_group[0] * thread_tile[0], work_group[1] * thread_tile[1]],
            blocks: None,
            wave_tile: None,
            wave_group: None,
            work_group,
            threads: work_group.iter().product(),
        }
    }

    /// The threads along M go first to the instruction's blocks, and then to further waves.
    fn with_instruction(layout: &Layout, wavefront: u64) -> Self {
        let &Layout { m, n, blocks, wave_tile, waves, work_group } = layout;
        let instructions_m = (work_group[0] / m).max(1);
        let blocks_m = instructions_m.min(blocks);
        let blocks_n = blocks / blocks_m;
        let waves_m = (instructions_m / blocks_m).min(waves);
        let waves_n = waves / waves_m;
        let macro_m = m * blocks_m * wave_tile[0] * waves_m;
        let macro_n = n * blocks_n * wave_tile[1] * waves_n;
        Self {
            macro_tile: [macro_m, macro_n],
            blocks: Some([blocks_m, blocks_n]),
            wave_tile: Some(wave_tile),
            wave_group: Some([waves_m, waves_n]),
            work_group,
            // Waves that do not fill a row of the wave group are dropped.
            threads: waves_m * waves_n * wavefront * work_group[2],
        }
    }
}

/// The numbers, if there are `COUNT` and a tile can be made of them.
fn sizes<const COUNT: usize>(numbers: &[i64]) -> Option<[u64; COUNT]> {
    let numbers: [i64; COUNT] = numbers.try_into().ok()?;
    if numbers.iter().all(|number| (1..=LARGEST_NUMBER).contains(number)) {
        Some(numbers.map(i64::unsigned_abs))
    } else {
        None
    }
}

fn numbers(candidate: &Candidate<'_>, name: &str) -> Option<Vec<i64>> {
    candidate.get(name)?.as_list()?.iter().map(number).collect()
}

fn number(value: &Value) -> Option<i64> {
    value.python_int()?.try_into().ok()
}
