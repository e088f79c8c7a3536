//! One distinct GEMM, and why a call may give none.

use super::kind::Kind;

/// A GEMM, without what makes no difference to its kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gemm {
    pub(super) kind: Kind,
    /// M, N, batch and K; then ldd, ldc, lda and ldb, if any is padded.
    pub(super) size: Vec<i64>,
}

impl Gemm {
    /// Its size as a config's `Exact` gives it: M, N, batch and K; then ldd, ldc, lda and ldb, if
    /// any is padded.
    pub fn size(&self) -> &[i64] {
        &self.size
    }

    /// The same GEMM, whatever its leading dimensions were.
    pub fn unpadded(&self) -> Self {
        Self { kind: self.kind.clone(), size: self.size.iter().take(4).copied().collect() }
    }

    /// All but its size.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Whether A and B are transposed.
    pub fn transposes(&self) -> [bool; 2] {
        self.kind.operations.map(|operation| operation.transposes())
    }

    /// The type in which A and B are multiplied, in Tensile's letters: its `DataType`.
    pub fn data_type(&self) -> String {
        self.kind.data_type()
    }

    /// The type of C and D: its `DestDataType`.
    pub fn dest_type(&self) -> &str {
        self.kind.dest
    }

    /// The multiplications of one call.
    pub fn volume(&self) -> f64 {
        self.size.iter().take(4).map(|&extent| extent as f64).product()
    }
}

/// A GEMM as one entry of a log has it.
#[derive(Debug)]
pub(super) struct Call {
    pub(super) gemm: Gemm,
    /// How many calls the entry stands for.
    pub(super) count: u64,
    /// Whether a command leaves M, N or K to its program.
    pub(super) has_default_size: bool,
}

/// A plain GEMM, for a log that is built and not read. Types are named as in a log: `f16_r`.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    /// M, N, batch and K, in Tensile's order.
    pub size: [u64; 4],
    /// Whether A and B are transposed.
    pub transposes: [bool; 2],
    /// The type of A and B.
    pub input_type: &'a str,
    /// The type of C and D.
    pub output_type: &'a str,
    /// The type in which the products are summed.
    pub compute_type: &'a str,
}

/// Why a call cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CallError {
    /// Two processes wrote to the line at once.
    #[error("two calls run into each other")]
    Interleaved,
    /// The entry ends before all that its logger writes.
    #[error("it is cut off")]
    CutOff,
    /// A word that the bench programs refuse, such as `--transA=T`.
    #[error("`{0}` is no option; write it in full, and a blank before its value")]
    MisspeltOption(String),
    /// A field that every GEMM has is missing.
    #[error("it has no {0}")]
    Missing(&'static str),
    /// A field, and its value.
    #[error("{0} is `{1}`, not a positive number")]
    NotPositive(&'static str, String),
    /// The name of the type.
    #[error("Tensile has no type for `{0}`")]
    UnknownType(String),
    /// The letter.
    #[error("a transpose is {0}, not N, T or C")]
    UnknownTranspose(String),
    /// The function that was called.
    #[error("`{0}` is no GEMM that can be tuned")]
    NoGemm(String),
    /// A switch that makes another problem type, which is not derived here.
    #[error("the problem type for `{0}` must be written by hand")]
    Untranslated(&'static str),
    /// `c_type` is not `d_type`.
    #[error("C and D differ in type, and Tensile has one for both")]
    MixedOutputTypes,
    /// A and B are scaled in different ways, or by blocks.
    #[error("A and B are not both scaled by a scalar, or both by a vector")]
    MixedScales,
}
