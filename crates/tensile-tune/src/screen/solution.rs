//! A candidate while its derived values are being settled.

use std::fmt;

use super::Rejection;
use super::arithmetic::{over, round_up};
use super::context::{Capabilities, Context, Problem};
use super::geometry::Geometry;
use super::knobs::{Accumulation, Knobs, Language};

/// Ends the derivation if the condition holds. The text is formatted only for an explanation.
macro_rules! reject_if {
    ($solution:expr, $condition:expr, $rule:ident, $($why:tt)+) => {
        if $condition {
            return Err($solution.rejected($crate::screen::Rejection::$rule, format_args!($($why)+)));
        }
    };
}

/// The two operands, each with its index into pairs.
pub(super) const TENSORS: [(usize, char); 2] = [(0, 'A'), (1, 'B')];

pub(super) enum Halt {
    Rejected(Rejection, String),
    /// The rules do not describe what upstream does from here on.
    Unsure,
}

pub(super) type Stage<T = ()> = Result<T, Halt>;

pub(super) fn unsure_if(condition: bool) -> Stage {
    if condition { Err(Halt::Unsure) } else { Ok(()) }
}

pub(super) struct Solution<'a> {
    pub(super) context: &'a Context,
    pub(super) problem: &'a Problem,
    /// A source kernel has none of them, whatever the GPU.
    pub(super) gpu: Capabilities,
    pub(super) knobs: Knobs,
    pub(super) tile: Geometry,
    pub(super) accumulation: Option<Accumulation>,
    is_explaining: bool,
}

impl<'a> Solution<'a> {
    /// `None` if it has no tile.
    pub(super) fn new(context: &'a Context, mut knobs: Knobs, is_explaining: bool) -> Option<Self> {
        let is_assembly = knobs.language == Language::Assembly;
        let gpu = if is_assembly { context.gpu } else { Capabilities::default() };
        if knobs.wavefront == -1 {
            knobs.wavefront = if gpu.wave32 { 32 } else { 64 };
        }
        knobs.buffer_load &= is_assembly;
        let tile = Geometry::of(&knobs, context, gpu)?;
        Some(Self {
            context,
            problem: &context.problem,
            gpu,
            knobs,
            tile,
            accumulation: None,
            is_explaining,
        })
    }

    #[cold]
    pub(super) fn rejected(&self, rule: Rejection, why: fmt::Arguments<'_>) -> Halt {
        Halt::Rejected(rule, if self.is_explaining { why.to_string() } else { String::new() })
    }

    pub(super) fn is_assembly(&self) -> bool {
        self.knobs.language == Language::Assembly
    }

    /// The elements of one tensor that the work-group loads in one trip round the loop.
    pub(super) fn elements(&self, tensor: usize) -> i64 {
        self.tile.macro_tile[tensor] * self.knobs.depth
    }

    /// The length of a tensor's rows in the LDS.
    pub(super) fn lds_row(&self, tensor: usize) -> i64 {
        if self.knobs.is_depth_major[tensor] {
            self.knobs.depth
        } else {
            self.tile.macro_tile[tensor]
        }
    }

    /// The elements in 16 bytes, the widest that one instruction moves.
    pub(super) fn widest_vector(&self) -> i64 {
        over(16, self.problem.bytes)
    }

    /// Rounded up to where the next tensor starts in the LDS.
    pub(super) fn aligned(&self, size: i64) -> i64 {
        round_up(size, over(256, self.problem.bytes))
    }

    /// The iterations of the unrolled loop.
    pub(super) fn iterations(&self) -> i64 {
        let per_instruction = self.tile.matrix.map_or(1, |matrix| matrix.k);
        over(
            over(over(self.knobs.depth, self.tile.local_split), self.knobs.inner_unroll),
            per_instruction,
        )
    }
}
