//! The tile as the rules see it. `tensile_config::Tile` works it out. Pairs are along M and N.

use tensile_config::{InstructionShape, Tile};

use super::arithmetic::div_floor;
use super::capabilities::Capabilities;
use super::context::Context;
use super::inputs::{Choice, Inputs};
use super::problem::Element;

/// The length of a `MatrixInstruction` that also says how the instruction is repeated.
const LONG_INSTRUCTION: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) matrix: Option<Matrix>,
    pub(super) macro_tile: [i64; 2],
    /// The threads along M, N and K.
    pub(super) work_group: [i64; 3],
    pub(super) threads: i64,
    pub(super) wavefront_size: i64,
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
    /// How many products of that shape one instruction makes.
    pub(super) block_count: i64,
    /// How those lie side by side.
    pub(super) blocks: [i64; 2],
    /// The instructions of one wave.
    pub(super) wave_tile: [i64; 2],
    /// The waves of the work-group.
    pub(super) wave_group: [i64; 2],
    /// What one lane holds of the result, in a row.
    pub(super) outputs_per_lane: i64,
    /// What one lane holds of A, or of B.
    pub(super) inputs_per_lane: i64,
}

impl Geometry {
    /// `None` where upstream crashes before it has a tile.
    pub(super) fn of(inputs: &Inputs<'_>, context: &Context, gpu: Capabilities) -> Option<Self> {
        let instruction = inputs.matrix_instruction();
        if instruction.len() == 4 && !context.version.takes_short_instructions {
            return None;
        }
        let wavefront_size = match inputs.wavefront_size() {
            Choice::Given(size) => size,
            Choice::Auto if inputs.is_assembly() => context.default_wavefront_size(),
            Choice::Auto => 64,
        };
        let thread_tile =
            if instruction.len() == LONG_INSTRUCTION { &[] } else { inputs.thread_tile() };
        let tile =
            Tile::from_values(instruction, inputs.work_group(), thread_tile, wavefront_size)?;
        let threads = tile.threads.cast_signed();
        Some(Self {
            matrix: Matrix::of(instruction, &tile, wavefront_size, context.problem.data, gpu),
            macro_tile: signed(tile.macro_tile),
            work_group: tile.work_group.map(u64::cast_signed),
            threads,
            wavefront_size,
            waves: div_floor(threads, wavefront_size),
            local_split: tile.work_group[2].cast_signed(),
        })
    }

    pub(super) fn area(&self) -> i64 {
        self.macro_tile[0] * self.macro_tile[1]
    }
}

impl Matrix {
    fn of(
        instruction: &[i64],
        tile: &Tile,
        wavefront_size: i64,
        data: Element,
        gpu: Capabilities,
    ) -> Option<Self> {
        let &[m, n, k, block_count] = instruction.first_chunk()?;
        let is_double = matches!(data, Element::Double | Element::DoubleComplex);
        let outputs_per_lane = if gpu.wmma_v2 {
            8
        } else if gpu.wmma || (gpu.mfma && is_double) {
            1
        } else {
            4
        };
        // The first WMMA gives every lane all of K. Elsewhere the lanes share the input.
        let inputs_per_lane = if gpu.wmma && !gpu.wmma_v2 {
            k
        } else {
            div_floor(m * k * block_count, wavefront_size)
        };
        Some(Self {
            m,
            n,
            k,
            block_count,
            blocks: signed(tile.blocks?),
            wave_tile: signed(tile.wave_tile?),
            wave_group: signed(tile.wave_group?),
            outputs_per_lane,
            inputs_per_lane,
        })
    }

    /// With such an instruction only 16 lanes read side by side, and the next 16 may hit their banks.
    pub(super) fn is_one_block_of_16(&self) -> bool {
        self.m == 16 && self.block_count == 1
    }

    /// M and N, where the blocks of a 4x4 instruction act as one larger instruction.
    pub(super) fn joined_sides(&self) -> [i64; 2] {
        let m = if self.m == 4 { self.m * self.blocks[0] } else { self.m };
        let n = if self.n == 4 { self.n * self.blocks[1] } else { self.n };
        [m, n]
    }

    pub(super) fn shape(&self) -> InstructionShape {
        [self.m, self.n, self.k, self.block_count]
    }
}

fn signed(pair: [u64; 2]) -> [i64; 2] {
    pair.map(u64::cast_signed)
}
