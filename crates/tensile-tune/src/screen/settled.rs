//! What the stages work out for a candidate. Only they write it.

use super::inputs::Algorithm;

/// A field means nothing until its stage has run. Pairs are for A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Settled {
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

    // Values that upstream sometimes puts in the place of the configured ones.
    // `Derivation` has a getter for each, which gives the value that holds.
    pub(super) global_split_u: Option<i64>,
    pub(super) inner_unroll: Option<i64>,
    pub(super) prefetch_local_read: Option<i64>,
    pub(super) cluster_local_read: Option<bool>,
    pub(super) has_one_lds_buffer: Option<bool>,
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
