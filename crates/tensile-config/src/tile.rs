//! The part of the result that one work-group computes.

use serde::Serialize;

use crate::Candidate;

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

impl Tile {
    pub(crate) fn of(candidate: &Candidate<'_>, automatic_wavefront: u64) -> Option<Self> {
        // Below this bound no product here overflows; real values are far smaller.
        let small = |value: &yamldoc::Value| {
            u64::try_from(value.python_int()?).ok().filter(|number| (1..=4096).contains(number))
        };
        let numbers =
            |name| candidate.get(name)?.as_list()?.iter().map(small).collect::<Option<Vec<u64>>>();
        let wavefront =
            candidate.get("WavefrontSize").and_then(small).unwrap_or(automatic_wavefront);
        let work_group: [u64; 3] = numbers("WorkGroup")?.try_into().ok()?;
        let thread_tile = || <[u64; 2]>::try_from(numbers("ThreadTile")?).ok();

        // Both `[]` and `[-1]` mean that there is no instruction.
        if candidate.get("MatrixInstruction")?.as_list()?.len() <= 1 {
            let [tile_m, tile_n] = thread_tile()?;
            let macro_tile = [work_group[0] * tile_m, work_group[1] * tile_n];
            return Some(Self {
                macro_tile,
                wave_tile: None,
                wave_group: None,
                work_group,
                threads: work_group.iter().product(),
            });
        }
        match *numbers("MatrixInstruction")?.as_slice() {
            [m, n, _, blocks, blocks_m, tile_m, tile_n, waves_m, waves_n] => {
                let (threads_m, waves) = (m * blocks_m * waves_m, waves_m * waves_n);
                let work_group = [threads_m, waves * wavefront / threads_m, work_group[2]];
                Self::with_instruction(
                    [m, n, blocks],
                    [tile_m, tile_n],
                    work_group,
                    waves,
                    wavefront,
                )
            }
            [m, n, _, blocks] => {
                let [tile_m, columns] = thread_tile()?;
                let waves = (work_group[0] * work_group[1] / wavefront).max(1);
                Self::with_instruction(
                    [m, n, blocks],
                    [tile_m, columns / n],
                    work_group,
                    waves,
                    wavefront,
                )
            }
            _ => None,
        }
    }

    /// The threads along M go first to the instruction's blocks, and then to further waves.
    fn with_instruction(
        [m, n, blocks]: [u64; 3],
        wave_tile: [u64; 2],
        work_group: [u64; 3],
        waves: u64,
        wavefront: u64,
    ) -> Option<Self> {
        let instructions_m = (work_group[0] / m).max(1);
        let blocks_m = instructions_m.min(blocks);
        let waves_m = (instructions_m / blocks_m).min(waves);
        let wave_group = [waves_m, waves / waves_m];
        let macro_tile = [
            m * blocks_m * wave_tile[0] * wave_group[0],
            n * (blocks / blocks_m) * wave_tile[1] * wave_group[1],
        ];
        let threads = waves * wavefront * work_group[2];
        (macro_tile[1] > 0).then_some(Self {
            macro_tile,
            wave_tile: Some(wave_tile),
            wave_group: Some(wave_group),
            work_group,
            threads,
        })
    }
}
