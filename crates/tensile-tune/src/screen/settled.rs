//! What the stages work out for a candidate. Only they write it.

use super::inputs::{Algorithm, Input, InputSet};

/// A field means nothing until its stage has run. Pairs are for A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Settled {
    /// `DepthU`. Once classic Tensile's loads are settled, the part of it that the LDS holds at once.
    pub(super) depth_u: i64,

    // Widths, in elements.
    pub(super) vector_width: [i64; 2],
    pub(super) global_read_width: [i64; 2],
    pub(super) local_read_width: i64,
    pub(super) store_width: i64,
    /// Zero without a store remap.
    pub(super) remap_width: i64,

    pub(super) loads: [Loads; 2],

    pub(super) transpose_lds: i64,
    /// Whether K is contiguous in the LDS. Upstream calls this "unroll major".
    pub(super) is_unroll_major: [bool; 2],
    pub(super) direct_to_lds: [bool; 2],
    pub(super) padding: [Padding; 2],
    pub(super) lds_bytes: i64,

    /// `None` if the work-groups write straight into D.
    pub(super) accumulation: Option<Accumulation>,

    /// Whether a tensor is transposed as it is read from the LDS: `LDSTrInst`, where that can be had.
    pub(super) transposes_local_reads: [bool; 2],
    /// Whether it is transposed as it is loaded straight into registers, as gfx12 can.
    pub(super) transposes_global_reads: [bool; 2],
    /// Whether its direct loads into the LDS are packed: each wave's follow the last without a gap.
    pub(super) has_packed_loads: [bool; 2],
    /// Whether a loop of one iteration is cut into halves, so that there is something to overlap.
    pub(super) has_sub_iterations: bool,

    /// Whether a stage was reached in which the releases of one edition differ.
    pub(super) depends_on_release: bool,

    pub(super) replaced: Replaced,
}

/// The values that upstream has put in the place of configured ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Replaced {
    inputs: InputSet,
    numbers: [i32; Input::COUNT],
}

impl Default for Replaced {
    fn default() -> Self {
        Self { inputs: InputSet::default(), numbers: [0; Input::COUNT] }
    }
}

impl Replaced {
    #[inline]
    pub(super) fn get(&self, input: Input) -> Option<i64> {
        if self.inputs.contains(input) { Some(self.numbers[input as usize].into()) } else { None }
    }

    /// A number past 32 bits belongs to a kernel that a later rule rejects, so it may be clamped.
    #[inline]
    pub(super) fn set(&mut self, input: Input, number: i64) {
        self.inputs.insert(input);
        self.numbers[input as usize] = number.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    }

    /// Takes an input back to what it was in `earlier`.
    pub(super) fn restore(&mut self, input: Input, earlier: &Self) {
        self.numbers[input as usize] = earlier.numbers[input as usize];
        if !earlier.inputs.contains(input) {
            self.inputs.remove(input);
        }
    }
}

/// How one thread's loads of a tensor lie over the tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Loads {
    /// How many lie along the direction in which memory is contiguous.
    pub(super) coalesced: i64,
    /// How many lie across it.
    pub(super) perpendicular: i64,
    /// The elements from one load to the next, along memory. Upstream's `LSC`.
    pub(super) coalesced_stride: i64,
    /// The same across it. Upstream's `LSP`.
    pub(super) perpendicular_stride: i64,
}

/// Unused room in the LDS, which keeps the lanes of a wave out of each other's banks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Padding {
    pub(super) elements: i64,
    /// The bytes from one pad to the next. Zero for a pad after each row.
    pub(super) block: i64,
}

/// Where partial sums wait, when several work-groups share one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Accumulation {
    /// In Stream-K's own workspace.
    Partials,
    GlobalSplit(Algorithm),
}
