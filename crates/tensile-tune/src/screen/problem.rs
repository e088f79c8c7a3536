//! A problem type, as far as the rules read it.

use tensile_config::{DataType, ProblemType, Value};

use super::tensor::Tensor;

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
    pub(super) is_batched: bool,
    /// Whether it has `ZeroPadA` or `ZeroPadB`.
    pub(super) is_zero_padded: bool,
    /// Whether singles are multiplied as XF32.
    pub(super) is_xf32: bool,
    /// Whether `ConvertAfterDS` has something to convert.
    pub(super) can_convert_after_ds: bool,
    pub(super) epilogue: Epilogue,
}

/// What is done to the product before it is stored.
pub(super) struct Epilogue {
    /// `UseBias`: 1 for a vector along M, 2 for one along N, and 3 for either.
    pub(super) bias: i64,
    /// `UseScaleAlphaVec`, likewise.
    pub(super) scale_alpha: i64,
    /// Whether `UseScaleAB` is set at all.
    pub(super) scales_a_and_b: bool,
    pub(super) has_scale_vectors: bool,
    pub(super) has_activation: bool,
    pub(super) uses_e: bool,
    pub(super) is_gradient: bool,
    /// The input that a gradient's bias is summed from. `None` for D.
    pub(super) bias_source: Option<Tensor>,
    pub(super) widest_bias_bytes: i64,
    /// With `OutputAmaxD`, the bytes of its type.
    pub(super) amax_bytes: Option<i64>,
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
            "F8" | "B8" | "F8N" | "B8N" | "F8B8" | "B8F8" | "F8B8N" | "B8F8N" => Self::Float8,
            _ => Self::Other,
        }
    }
}

impl Problem {
    pub(super) fn of(problem: &ProblemType) -> Self {
        let data_type = problem.data_type();
        let data = Element::of(data_type);
        let [multiplied_a, multiplied_b] = problem.multiplied_types();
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
            is_converted: [problem.a_type() != multiplied_a, problem.b_type() != multiplied_b],
            is_tile_major: [!problem.flag("TransposeA"), problem.flag("TransposeB")],
            is_high_precision,
            is_sparse: problem.flag("Sparse"),
            is_strided: problem.flag("StridedBatched"),
            is_grouped: problem.flag("GroupedGemm"),
            scales_c_and_d: problem.flag("UseScaleCD"),
            is_batched: problem.flag("Batched"),
            is_zero_padded: problem.flag("ZeroPadA") || problem.flag("ZeroPadB"),
            is_xf32: data == Element::Single && problem.reduced_type().is_some(),
            can_convert_after_ds: can_convert_after_ds(problem),
            epilogue: Epilogue::of(problem),
        }
    }

    /// In an NT problem, K is contiguous in neither tensor.
    pub(super) fn is_nt(&self) -> bool {
        self.is_tile_major == [true, true]
    }
}

impl Epilogue {
    fn of(problem: &ProblemType) -> Self {
        let extras = problem.extras();
        let mut amax_bytes = None;
        if problem.flag("OutputAmaxD") {
            amax_bytes = Some(extras.amax_type.as_ref().map_or(4, bytes));
        }
        Self {
            bias: number(problem, "UseBias"),
            scale_alpha: number(problem, "UseScaleAlphaVec"),
            scales_a_and_b: problem.flag("UseScaleAB"),
            has_scale_vectors: problem.get("UseScaleAB").and_then(Value::as_str) == Some("Vector"),
            has_activation: extras.has_activation,
            uses_e: extras.uses_e,
            is_gradient: problem.flag("Gradient"),
            bias_source: match extras.bias_source.as_deref() {
                Some("A") => Some(Tensor::A),
                Some("B") => Some(Tensor::B),
                _ => None,
            },
            widest_bias_bytes: extras.bias_types.iter().map(bytes).max().unwrap_or(0),
            amax_bytes,
        }
    }
}

fn can_convert_after_ds(problem: &ProblemType) -> bool {
    let stored = [problem.a_type().letters(), problem.b_type().letters()];
    let has_float8 = stored.contains(&"F8") || stored.contains(&"F8N");
    match Element::of(problem.data_type()) {
        Element::Half => has_float8 || stored == ["S", "S"],
        Element::BFloat => has_float8,
        _ => false,
    }
}

fn number(problem: &ProblemType, key: &str) -> i64 {
    let number = problem.get(key).and_then(Value::python_int).unwrap_or(0);
    number.try_into().unwrap_or(0)
}

/// Zero for a type that is smaller than a byte.
fn bytes(data_type: &DataType) -> i64 {
    data_type.bytes().map_or(0, i64::from)
}
