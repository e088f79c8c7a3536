//! The stages that are the same in every version that calls them. None asks which version it is in:
//! where two differ, each has its own.

pub(super) mod coverage;
pub(super) mod direct_to_vgpr;
pub(super) mod instruction;
pub(super) mod lds;
pub(super) mod loads;
pub(super) mod padding;
pub(super) mod prefetch;
pub(super) mod split;
pub(super) mod store;
pub(super) mod widths;
