//! What a call says, whichever form it has in the log, and the GEMM that this describes.

use super::gemm::{Call, CallError, Gemm, Shape};
use super::kind::{Epilogue, Kind, Operation, is_float8, letters_of, multiplied_by_default};

/// One thing that a call can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Function,
    M,
    N,
    K,
    Batch,
    BatchMode,
    Lda,
    Ldb,
    Ldc,
    Ldd,
    TransposeA,
    TransposeB,
    Precision,
    AType,
    BType,
    CType,
    DType,
    ComputeType,
    ComputeInputTypeA,
    ComputeInputTypeB,
    MathMode,
    Flags,
    BiasVector,
    BiasSource,
    BiasType,
    Activation,
    ScaleA,
    ScaleB,
    ScaleC,
    ScaleD,
    ScaleAlphaVector,
    GroupedGemm,
    SwizzleA,
    SwizzleB,
    UseE,
    Gradient,
    AmaxD,
    CallCount,
}

/// Switches that make another problem type, which is not derived here.
const UNTRANSLATED: [(Field, &str); 6] = [
    (Field::GroupedGemm, "grouped_gemm"),
    (Field::SwizzleA, "swizzleA"),
    (Field::SwizzleB, "swizzleB"),
    (Field::UseE, "use_e"),
    (Field::Gradient, "gradient"),
    (Field::AmaxD, "amaxD"),
];

/// `gemmt`, which starts like them, computes only a triangle.
const GEMMS: [&str; 7] = [
    "matmul",
    "gemm",
    "gemm_ex",
    "gemm_batched",
    "gemm_batched_ex",
    "gemm_strided_batched",
    "gemm_strided_batched_ex",
];

/// `rocblas_gemm_flags_fp16_alt_impl`, among the bits of `--flags`.
const FP16_ALT_FLAG: u32 = 4;

/// A call's values. A switch has the value `true`.
#[derive(Default)]
pub(super) struct Fields<'a> {
    values: Vec<(Field, &'a str)>,
}

/// A shape is read as the fields that a log would have, so that the same rules hold for both.
pub(super) fn read_shape(shape: Shape<'_>) -> Result<Gemm, CallError> {
    let [m, n, batch, k] = shape.size.map(|extent| extent.to_string());
    let [transpose_a, transpose_b] = shape.transposes.map(|is_on| if is_on { "T" } else { "N" });
    let values = vec![
        (Field::Function, "matmul"),
        (Field::M, m.as_str()),
        (Field::N, n.as_str()),
        (Field::K, k.as_str()),
        (Field::Batch, batch.as_str()),
        (Field::TransposeA, transpose_a),
        (Field::TransposeB, transpose_b),
        (Field::AType, shape.input_type),
        (Field::BType, shape.input_type),
        (Field::CType, shape.output_type),
        (Field::ComputeType, shape.compute_type),
    ];
    Ok(Fields { values }.call()?.gemm)
}

impl<'a> Fields<'a> {
    pub(super) fn get(&self, field: Field) -> Option<&'a str> {
        let (_, value) = self.values.iter().rfind(|(known, _)| *known == field)?;
        Some(value)
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.get(field).is_some()
    }

    pub(super) fn set(&mut self, field: Field, value: &'a str) {
        self.values.push((field, value));
    }

    pub(super) fn set_default(&mut self, field: Field, value: &'a str) {
        if !self.has(field) {
            self.set(field, value);
        }
    }

    pub(super) fn names_a_gemm(&self) -> bool {
        self.get(Field::Function).is_some_and(|function| GEMMS.contains(&function))
    }

    fn is_on(&self, field: Field) -> bool {
        self.get(field).is_some_and(|value| !matches!(value, "false" | "False" | "0"))
    }

    /// `name` is for a message.
    fn required(&self, field: Field, name: &'static str) -> Result<&'a str, CallError> {
        self.get(field).ok_or(CallError::Missing(name))
    }

    fn number(&self, field: Field, name: &'static str) -> Result<i64, CallError> {
        let text = self.required(field, name)?;
        match text.parse() {
            Ok(number @ 1..) => Ok(number),
            _ => Err(CallError::NotPositive(name, text.to_owned())),
        }
    }

    fn number_or_one(&self, field: Field, name: &'static str) -> Result<i64, CallError> {
        if self.has(field) { self.number(field, name) } else { Ok(1) }
    }

    /// Both programs raise one that is too short.
    fn leading_dimension(&self, field: Field, least: i64) -> Result<i64, CallError> {
        let Some(text) = self.get(field) else { return Ok(least) };
        match text.parse::<i64>() {
            Ok(given) => Ok(given.max(least)),
            Err(_) => Err(CallError::NotPositive("a leading dimension", text.to_owned())),
        }
    }

    fn data_type(&self, field: Field, name: &'static str) -> Result<&'static str, CallError> {
        let text = self.required(field, name)?;
        letters_of(text).ok_or_else(|| CallError::UnknownType(text.to_owned()))
    }

    fn operation(&self, field: Field, name: &'static str) -> Result<Operation, CallError> {
        let is_complex = matches!(self.data_type(Field::AType, "type of A")?, "C" | "Z");
        match self.required(field, name)? {
            "N" | "n" => Ok(Operation::None),
            "C" | "c" if is_complex => Ok(Operation::ConjugateTranspose),
            "T" | "t" | "C" | "c" => Ok(Operation::Transpose),
            other => Err(CallError::UnknownTranspose(other.to_owned())),
        }
    }

    pub(super) fn call(&self) -> Result<Call, CallError> {
        let function = self.required(Field::Function, "function")?;
        if !self.names_a_gemm() {
            return Err(CallError::NoGemm(function.to_owned()));
        }
        for (switch, name) in UNTRANSLATED {
            if self.is_on(switch) {
                return Err(CallError::Untranslated(name));
            }
        }
        let kind = self.kind(function)?;
        let size = self.size(function, &kind)?;
        let count = self.number_or_one(Field::CallCount, "call_count")?.unsigned_abs();
        Ok(Call { gemm: Gemm { kind, size }, count, has_default_size: false })
    }

    fn size(&self, function: &str, kind: &Kind) -> Result<Vec<i64>, CallError> {
        let m = self.number(Field::M, "M")?;
        let n = self.number(Field::N, "N")?;
        let k = self.number(Field::K, "K")?;
        let has_batch = !matches!(function, "gemm" | "gemm_ex");
        let batch = if has_batch { self.number_or_one(Field::Batch, "the batch")? } else { 1 };
        let mut size = vec![m, n, batch, k];

        let rows_of_a = if kind.operations[0].transposes() { k } else { m };
        let rows_of_b = if kind.operations[1].transposes() { n } else { k };
        // rocBLAS's plain functions have no D: they write into C.
        let works_in_place = function.starts_with("gemm") && !function.ends_with("_ex");
        let leading = [
            self.leading_dimension(if works_in_place { Field::Ldc } else { Field::Ldd }, m)?,
            self.leading_dimension(Field::Ldc, m)?,
            self.leading_dimension(Field::Lda, rows_of_a)?,
            self.leading_dimension(Field::Ldb, rows_of_b)?,
        ];
        if leading != [m, m, rows_of_a, rows_of_b] {
            size.extend(leading);
        }
        Ok(size)
    }

    fn kind(&self, function: &str) -> Result<Kind, CallError> {
        let dest = self.data_type(Field::CType, "type of C")?;
        if self.has(Field::DType) && self.data_type(Field::DType, "type of D")? != dest {
            return Err(CallError::MixedOutputTypes);
        }
        let stored = [
            self.data_type(Field::AType, "type of A")?,
            self.data_type(Field::BType, "type of B")?,
        ];
        let (multiplied, compute) = self.arithmetic(stored)?;
        Ok(Kind {
            operations: [
                self.operation(Field::TransposeA, "transpose of A")?,
                self.operation(Field::TransposeB, "transpose of B")?,
            ],
            stored,
            multiplied,
            dest,
            compute,
            has_pointer_batch: function.starts_with("gemm_batched")
                || self.get(Field::BatchMode) == Some("1"),
            is_fp16_alt: self.has_fp16_alt_flag() && stored == ["H", "H"] && compute == "S",
            epilogue: self.epilogue(default_bias_type(stored, dest, compute))?,
        })
    }

    /// A command has the flags as a number, and a call list may name one.
    fn has_fp16_alt_flag(&self) -> bool {
        let flags = self.get(Field::Flags).unwrap_or_default();
        flags == "fp16_alt_impl" || flags.parse().is_ok_and(|bits: u32| bits & FP16_ALT_FLAG != 0)
    }

    /// The types in which A and B are multiplied, and the one in which the products are summed.
    fn arithmetic(
        &self,
        stored: [&'static str; 2],
    ) -> Result<([&'static str; 2], &'static str), CallError> {
        match self.get(Field::ComputeType) {
            Some("f32_f16_r" | "c_f32_fast_f16_r") => return Ok((["H", "H"], "S")),
            Some("f32_bf16_r" | "c_f32_fast_bf16_r") => return Ok((["B", "B"], "S")),
            _ => {}
        }
        let compute = self.data_type(Field::ComputeType, "compute type")?;
        if compute == "S" && stored == ["S", "S"] && self.get(Field::MathMode) == Some("1") {
            return Ok((stored, "X"));
        }
        // hipBLASLt passes over any pair but these.
        if compute == "S"
            && let Some(a) = self.get(Field::ComputeInputTypeA).and_then(letters_of)
            && let Some(b) = self.get(Field::ComputeInputTypeB).and_then(letters_of)
            && (matches!([a, b], ["H", "H"] | ["B", "B"]) || (is_float8(a) && is_float8(b)))
        {
            return Ok(([a, b], compute));
        }
        Ok((multiplied_by_default(stored), compute))
    }

    fn epilogue(&self, default_bias_type: &'static str) -> Result<Epilogue, CallError> {
        let mut bias = None;
        if self.is_on(Field::BiasVector) {
            let source = self.get(Field::BiasSource).unwrap_or("d").to_uppercase();
            let bias_type = match self.get(Field::BiasType) {
                None | Some("default") => default_bias_type,
                Some(_) => self.data_type(Field::BiasType, "type of the bias")?,
            };
            bias = Some((source, bias_type));
        }
        let scale = match (self.get(Field::ScaleA), self.get(Field::ScaleB)) {
            (Some("1" | "s" | "true"), Some("1" | "s" | "true")) => Some("Scalar"),
            (Some("2" | "v"), Some("2" | "v")) => Some("Vector"),
            _ if self.is_on(Field::ScaleA) || self.is_on(Field::ScaleB) => {
                return Err(CallError::MixedScales);
            }
            _ => None,
        };
        let activation = match self.get(Field::Activation) {
            None | Some("none") => None,
            // hipBLASLt runs its swish as TensileLite's `silu`. TensileLite's `swish` is another function.
            Some("swish") => Some("silu".to_owned()),
            Some(name) => Some(name.to_owned()),
        };
        Ok(Epilogue {
            bias,
            activation,
            scale,
            scales_alpha: self.is_on(Field::ScaleAlphaVector),
            scales_c_and_d: self.is_on(Field::ScaleC) || self.is_on(Field::ScaleD),
        })
    }
}

/// What `hipblaslt-bench` takes without `--bias_type`.
fn default_bias_type(stored: [&str; 2], dest: &'static str, compute: &str) -> &'static str {
    match compute {
        "I" => "I",
        "X" => "S",
        _ if !stored.into_iter().all(is_float8) => dest,
        _ if matches!(dest, "S" | "B") => "B",
        _ => "H",
    }
}
