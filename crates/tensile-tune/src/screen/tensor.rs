//! The two operands of a GEMM.

use std::fmt;
use std::ops::{Index, IndexMut};

/// It indexes any pair: of values for A and B, or of lengths along M and N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tensor {
    /// Its side of the tile runs along M.
    A,
    /// Its side runs along N.
    B,
}

impl Tensor {
    pub(super) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(super) fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

// This is what lets `pair[tensor]` stand for `pair[0]` or `pair[1]`.
impl<T> Index<Tensor> for [T; 2] {
    type Output = T;

    fn index(&self, tensor: Tensor) -> &T {
        &self[tensor as usize]
    }
}

impl<T> IndexMut<Tensor> for [T; 2] {
    fn index_mut(&mut self, tensor: Tensor) -> &mut T {
        &mut self[tensor as usize]
    }
}

impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::A => "A",
            Self::B => "B",
        })
    }
}
