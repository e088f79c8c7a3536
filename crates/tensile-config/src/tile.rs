//! The part of the result that one work-group computes.

use serde::Serialize;
use yamldoc::Value;

use crate::Candidate;

/// Up to this bound no product here overflows. Real values are far smaller.
const LARGEST_NUMBER: u64 = 4096;

/// A candidate's tile, worked out from `MatrixInstruction`, `WorkGroup` and `ThreadTile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// The elements of one work-group, along M and N.
    pub macro_tile: [u64; 2],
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
    pub(crate) fn of(candidate: &Candidate<'_>, automatic_wavefront: u64) -> Option<Self> {
        let work_group: [u64; 3] = numbers(candidate, "WorkGroup")?;
        let [threads_m, threads_n, threads_k] = work_group;
        let wavefront =
            candidate.get("WavefrontSize").and_then(number).unwrap_or(automatic_wavefront);

        let layout = match candidate.get("MatrixInstruction")?.as_list()?.len() {
            // Both `[]` and `[-1]` mean that there is no instruction.
            0 | 1 => return Some(Self::plain(work_group, numbers(candidate, "ThreadTile")?)),
            4 => {
                let [m, n, _k, blocks] = numbers(candidate, "MatrixInstruction")?;
                // Here `ThreadTile` counts instructions along M, but elements along N.
                let [tile_m, columns] = numbers(candidate, "ThreadTile")?;
                let waves = (threads_m * threads_n / wavefront).max(1);
                Layout { m, n, blocks, wave_tile: [tile_m, columns / n], waves, work_group }
            }
            _ => {
                let [m, n, _k, blocks, blocks_m, tile_m, tile_n, waves_m, waves_n] =
                    numbers(candidate, "MatrixInstruction")?;
                // Nine numbers replace `ThreadTile`, and `WorkGroup` but for its split of K.
                let waves = waves_m * waves_n;
                let threads_m = m * blocks_m * waves_m;
                let work_group = [threads_m, waves * wavefront / threads_m, threads_k];
                Layout { m, n, blocks, wave_tile: [tile_m, tile_n], waves, work_group }
            }
        };
        Self::with_instruction(&layout, wavefront)
    }

    fn plain(work_group: [u64; 3], thread_tile: [u64; 2]) -> Self {
        Self {
            macro_tile: [work_group[0] * thread_tile[0], work_group[1] * thread_tile[1]],
            wave_tile: None,
            wave_group: None,
            work_group,
            threads: work_group.iter().product(),
        }
    }

    /// The threads along M go first to the instruction's blocks, and then to further waves.
    fn with_instruction(layout: &Layout, wavefront: u64) -> Option<Self> {
        let &Layout { m, n, blocks, wave_tile, waves, work_group } = layout;
        let instructions_m = (work_group[0] / m).max(1);
        let blocks_m = instructions_m.min(blocks);
        let blocks_n = blocks / blocks_m;
        let waves_m = (instructions_m / blocks_m).min(waves);
        let waves_n = waves / waves_m;
        let macro_m = m * blocks_m * wave_tile[0] * waves_m;
        let macro_n = n * blocks_n * wave_tile[1] * waves_n;
        if macro_n == 0 {
            return None;
        }
        Some(Self {
            macro_tile: [macro_m, macro_n],
            wave_tile: Some(wave_tile),
            wave_group: Some([waves_m, waves_n]),
            work_group,
            threads: waves * wavefront * work_group[2],
        })
    }
}

/// A parameter's value, if it is a list of `COUNT` numbers that a tile can be made of.
fn numbers<const COUNT: usize>(candidate: &Candidate<'_>, name: &str) -> Option<[u64; COUNT]> {
    let items = candidate.get(name)?.as_list()?;
    if items.len() != COUNT {
        return None;
    }
    let mut numbers = [0; COUNT];
    for (position, item) in items.iter().enumerate() {
        numbers[position] = number(item)?;
    }
    Some(numbers)
}

fn number(value: &Value) -> Option<u64> {
    let number = u64::try_from(value.python_int()?).ok()?;
    if (1..=LARGEST_NUMBER).contains(&number) { Some(number) } else { None }
}
