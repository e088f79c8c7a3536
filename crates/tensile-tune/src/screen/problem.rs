//! A problem type, as far as the rules read it.

use tensile_config::{DataType, ProblemType};

/// An element type, as far as the rules tell types apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Single,
    Double,
    Complex,
    DoubleComplex,
    Half,
    BFloat,
    Int32,
    Int8,
    Float8,
    Other,
}

/// Pairs are for A and B.
pub(super) struct Problem {
    pub(super) data: Element,
    pub(super) dest: Element,
    pub(super) compute: Element,
    /// Of one element of `DataType`.
    pub(super) bytes: i64,
    pub(super) dest_bytes: i64,
    pub(super) compute_bytes: i64,
    /// Of A and B in memory.
    pub(super) stored_bytes: [i64; 2],
    /// Whether A and B are stored in another type than they are multiplied in.
    pub(super) is_converted: [bool; 2],
    /// Whether their tile side, and not K, is contiguous in memory. Upstream's `TLUA` and `TLUB`.
    pub(super) is_tile_major: [bool; 2],
    pub(super) is_high_precision: bool,
    pub(super) is_sparse: bool,
    pub(super) is_strided: bool,
    pub(super) is_grouped: bool,
    pub(super) scales_c_and_d: bool,
}

impl Element {
    pub(super) fn of(data_type: &DataType) -> Self {
        match data_type.letters() {
            "S" => Self::Single,
            "D" => Self::Double,
            "C" => Self::Complex,
            "Z" => Self::DoubleComplex,
            "H" => Self::Half,
            "B" => Self::BFloat,
            "I" => Self::Int32,
            "I8" => Self::Int8,
            "F8" | "B8" | "F8N" | "B8N" => Self::Float8,
            _ => Self::Other,
        }
    }
}

impl Problem {
    pub(super) fn of(problem: &ProblemType) -> Self {
        let data_type = problem.data_type();
        let data = Element::of(data_type);
        let is_high_precision = problem.flag("HighPrecisionAccumulate");
        // A narrow compute type beside `HighPrecisionAccumulate` is the old way to ask for 32 bits.
        let is_widened = is_high_precision && problem.compute_type() == data_type;
        let (compute, compute_bytes) = match data {
            Element::Half | Element::BFloat if is_widened => (Element::Single, 4),
            Element::Int8 if is_widened => (Element::Int32, 4),
            _ => (Element::of(problem.compute_type()), bytes(problem.compute_type())),
        };
        Self {
            data,
            dest: Element::of(problem.dest_type()),
            compute,
            bytes: bytes(data_type),
            dest_bytes: bytes(problem.dest_type()),
            compute_bytes,
            stored_bytes: [bytes(problem.a_type()), bytes(problem.b_type())],
            is_converted: [problem.a_type() != data_type, problem.b_type() != data_type],
            is_tile_major: [!problem.flag("TransposeA"), problem.flag("TransposeB")],
            is_high_precision,
            is_sparse: problem.flag("Sparse"),
            is_strided: problem.flag("StridedBatched"),
            is_grouped: problem.flag("GroupedGemm"),
            scales_c_and_d: problem.flag("UseScaleCD"),
        }
    }

    /// In an NT problem, K is contiguous in neither tensor.
    pub(super) fn is_nt(&self) -> bool {
        self.is_tile_major == [true, true]
    }
}

/// Zero for a type that is smaller than a byte.
fn bytes(data_type: &DataType) -> i64 {
    data_type.bytes().map_or(0, i64::from)
}
