//! The two releases of this edition. Most configs do not show which they are for.

/// How one release behaves, where the two differ.
pub(super) struct Behaviour {
    /// Whether `GlobalSplitU` goes with 8-bit results.
    pub(super) splits_8_bit_results: bool,
    /// Whether a local split adds up its parts in several rounds, where they do not fit at once.
    pub(super) caps_local_split: bool,
    /// Whether `DirectToVgpr` takes several waves along the other side, each loading its own copy.
    pub(super) loads_copies_into_registers: bool,
    /// Whether it asks that only a `DirectToVgpr` tensor lie in the LDS as in memory, and that
    /// global reads be prefetched. Otherwise it asks the first of both tensors, and only for B.
    pub(super) checks_each_direct_tensor: bool,
}

/// ROCm/hipBLASLt 7d9fb683.
pub(super) const OCTOBER_2024: Behaviour = Behaviour {
    splits_8_bit_results: false,
    caps_local_split: false,
    loads_copies_into_registers: false,
    checks_each_direct_tensor: false,
};

/// hipBLASLt 0.12.1. It has a few more rules, which only October's commit would not share.
pub(super) const ROCM_6_4: Behaviour = Behaviour {
    splits_8_bit_results: true,
    caps_local_split: true,
    loads_copies_into_registers: true,
    checks_each_direct_tensor: true,
};
