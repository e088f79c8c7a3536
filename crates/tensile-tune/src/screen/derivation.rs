//! A candidate while its derived values are being settled, and the two ways to end that early.

use super::arithmetic::{div_floor, round_up};
use super::capabilities::Capabilities;
use super::context::Context;
use super::geometry::Geometry;
use super::inputs::{Choice, Input, Inputs};
use super::problem::Problem;
use super::settled::Settled;
use super::tensor::Tensor;
use super::{Gap, Rejection, Verdict};

/// What a stage returns when upstream rejects: `return reject!(kernel, LdsSize, "why {number}")`.
///
/// The text is formatted only for an explanation.
macro_rules! reject {
    ($kernel:expr, $rule:ident, $($why:tt)+) => {
        Err($kernel.rejected($crate::screen::Rejection::$rule, || format!($($why)+)))
    };
}

/// What a stage returns when the rules do not say what upstream does from there on.
macro_rules! stop {
    ($kernel:expr, $gap:ident, $($why:tt)+) => {
        Err($kernel.stopped($crate::screen::Gap::$gap, || format!($($why)+)))
    };
}

/// The widest that one instruction moves.
pub(super) const WIDEST_ACCESS_BYTES: i64 = 16;
pub(super) const REGISTER_BYTES: i64 = 4;

/// `?` on this ends the derivation, if the stage did.
pub(super) type Stage<T = ()> = Result<T, Halt>;

pub(super) struct Halt {
    pub(super) verdict: Verdict,
    /// Empty unless an explanation is asked for.
    pub(super) why: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Judging,
    Explaining,
}

pub(super) struct Derivation<'a> {
    pub(super) context: &'a Context,
    pub(super) problem: &'a Problem,
    /// A source kernel has none of them, whatever the GPU.
    pub(super) gpu: Capabilities,
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) tile: Geometry,
    pub(super) settled: Settled,
    purpose: Purpose,
}

impl<'a> Derivation<'a> {
    /// `None` if the values give no tile.
    #[inline]
    pub(super) fn new(
        context: &'a Context,
        inputs: &'a Inputs<'a>,
        purpose: Purpose,
    ) -> Option<Self> {
        let gpu = if inputs.is_assembly() { context.gpu } else { Capabilities::default() };
        Some(Self {
            context,
            problem: &context.problem,
            gpu,
            inputs,
            tile: Geometry::of(inputs, context, gpu)?,
            settled: Settled::default(),
            purpose,
        })
    }

    pub(super) fn rejected(&self, rule: Rejection, why: impl FnOnce() -> String) -> Halt {
        self.halt(Verdict::Rejected(rule), why)
    }

    pub(super) fn stopped(&self, gap: Gap, why: impl FnOnce() -> String) -> Halt {
        self.halt(Verdict::Unjudged(gap), why)
    }

    fn halt(&self, verdict: Verdict, why: impl FnOnce() -> String) -> Halt {
        let why = if self.purpose == Purpose::Explaining { why() } else { String::new() };
        Halt { verdict, why }
    }
}

/// Parameters as they now stand: as configured, unless a stage has replaced them.
impl Derivation<'_> {
    #[inline]
    pub(super) fn number(&self, input: Input) -> i64 {
        match self.settled.replaced.get(input) {
            Some(number) => number,
            None => self.inputs.number(input),
        }
    }

    #[inline]
    pub(super) fn is_on(&self, input: Input) -> bool {
        self.number(input) != 0
    }

    #[inline]
    pub(super) fn choice(&self, input: Input) -> Choice {
        Choice::of(self.number(input))
    }

    /// Gives a parameter a value for all later stages, and for telling kernels apart.
    #[inline]
    pub(super) fn replace(&mut self, input: Input, value: impl Into<i64>) {
        self.settled.replaced.set(input, value.into());
    }

    pub(super) fn global_split_u(&self) -> i64 {
        self.number(Input::GlobalSplitU)
    }

    /// Whether work-groups share K. With -1 the library picks the split at run time.
    pub(super) fn has_global_split(&self) -> bool {
        matches!(self.global_split_u(), -1 | 2..)
    }

    pub(super) fn inner_unroll(&self) -> i64 {
        self.number(Input::InnerUnroll)
    }

    pub(super) fn prefetch_global_read(&self) -> i64 {
        self.number(Input::PrefetchGlobalRead)
    }

    pub(super) fn prefetch_local_read(&self) -> i64 {
        self.number(Input::PrefetchLocalRead)
    }

    pub(super) fn cluster_local_read(&self) -> bool {
        self.is_on(Input::ClusterLocalRead)
    }

    pub(super) fn one_lds_buffer(&self) -> Choice {
        self.choice(Input::OneLdsBuffer)
    }
}

/// Quantities that many stages use.
impl Derivation<'_> {
    /// The elements of one tensor that the work-group loads in one trip round the loop.
    pub(super) fn elements(&self, tensor: Tensor) -> i64 {
        self.tile.macro_tile[tensor] * self.settled.depth_u
    }

    /// The length of a tensor's rows in the LDS.
    pub(super) fn lds_row(&self, tensor: Tensor) -> i64 {
        if self.settled.is_unroll_major[tensor] {
            self.settled.depth_u
        } else {
            self.tile.macro_tile[tensor]
        }
    }

    /// The bytes that one lane reads of a tensor at once, from memory.
    pub(super) fn global_read_bytes(&self, tensor: Tensor) -> i64 {
        self.settled.global_read_width[tensor] * self.problem.stored_bytes[tensor]
    }

    /// Whether a tensor lies in the LDS otherwise than in memory.
    pub(super) fn is_transposed_in_lds(&self, tensor: Tensor) -> bool {
        self.problem.is_tile_major[tensor] == self.settled.is_unroll_major[tensor]
    }

    /// The most elements that one instruction moves.
    pub(super) fn widest_vector(&self) -> i64 {
        div_floor(WIDEST_ACCESS_BYTES, self.problem.bytes)
    }

    /// Rounded up to where the next tensor starts in the LDS.
    ///
    /// The multiple is a count of elements. TensileLite applies it to a size in bytes all the same.
    pub(super) fn aligned(&self, size: i64) -> i64 {
        round_up(size, div_floor(256, self.problem.bytes))
    }

    /// The bytes of LDS that the kernel may use. `MaxLDS` is a parameter only in some versions.
    pub(super) fn max_lds(&self) -> i64 {
        match self.number(Input::MaxLds) {
            bytes @ 1.. => bytes,
            _ => self.context.max_lds,
        }
    }

    /// The iterations of the unrolled loop.
    pub(super) fn iterations(&self) -> i64 {
        let depth_per_split = div_floor(self.settled.depth_u, self.tile.local_split);
        let depth = div_floor(depth_per_split, self.inner_unroll());
        match self.tile.matrix {
            Some(matrix) => div_floor(depth, matrix.k),
            None => depth,
        }
    }
}
