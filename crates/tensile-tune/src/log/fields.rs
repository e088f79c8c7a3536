//! One line of a log: its fields, and the GEMM that they describe.

use std::collections::HashMap;

use super::gemm::{CallError, Gemm, Shape};
use super::kind::{Epilogue, Kind, Operation, is_float8, multiplied_by_default};

const TYPES: [(&str, &str); 13] = [
    ("f32_r", "S"),
    ("xf32_r", "X"),
    ("f64_r", "D"),
    ("f32_c", "C"),
    ("f64_c", "Z"),
    ("f16_r", "H"),
    ("bf16_r", "B"),
    ("f8_r", "F8"),
    ("bf8_r", "B8"),
    ("f8_fnuz_r", "F8N"),
    ("bf8_fnuz_r", "B8N"),
    ("i8_r", "I8"),
    ("i32_r", "I"),
];

/// Switches that make another problem type, which is not derived here.
const UNTRANSLATED: [&str; 6] =
    ["grouped_gemm", "swizzleA", "swizzleB", "use_e", "gradient", "amaxD"];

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

/// A line's values by name. A switch has the value `true`.
struct Fields<'a> {
    values: HashMap<&'a str, &'a str>,
}

/// A logged GEMM, with the number of calls that the line stands for.
pub(super) struct Call {
    pub(super) gemm: Gemm,
    pub(super) count: u64,
}

/// `None` if the line logs no call.
pub(super) fn read_line(line: &str) -> Option<Result<Call, CallError>> {
    for program in ["hipblaslt-bench ", "rocblas-bench "] {
        let Some((_, flags)) = line.split_once(program) else { continue };
        if flags.contains("-bench ") {
            return Some(Err(CallError::Interleaved));
        }
        return Some(Fields::of_flags(flags).call());
    }
    let (_, mapping) = line.split_once('{')?;
    if !mapping.contains("function:") {
        return None;
    }
    Some(Fields::of_mapping(mapping).call())
}

/// A shape is read as the fields that a log would have, so that the same rules hold for both.
pub(super) fn read_shape(shape: Shape<'_>) -> Result<Gemm, CallError> {
    let [m, n, batch, k] = shape.size.map(|extent| extent.to_string());
    let [transpose_a, transpose_b] = shape.transposes.map(|is_on| if is_on { "T" } else { "N" });
    let values = HashMap::from([
        ("m", m.as_str()),
        ("n", n.as_str()),
        ("k", k.as_str()),
        ("batch_count", batch.as_str()),
        ("transA", transpose_a),
        ("transB", transpose_b),
        ("a_type", shape.input_type),
        ("b_type", shape.input_type),
        ("c_type", shape.output_type),
        ("compute_type", shape.compute_type),
    ]);
    Ok(Fields { values }.call()?.gemm)
}

impl<'a> Fields<'a> {
    fn of_flags(flags: &'a str) -> Self {
        let mut values = HashMap::new();
        let mut words = flags.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if is_flag(word) {
                let value = words.next_if(|next| !is_flag(next)).unwrap_or("true");
                values.insert(word.trim_start_matches('-'), value);
            }
        }
        Self { values }
    }

    /// The logged mappings are flat, and no value holds a comma.
    fn of_mapping(text: &'a str) -> Self {
        let mut values = HashMap::new();
        for entry in text.split(',') {
            if let Some((key, value)) = entry.split_once(':') {
                values.insert(bare(key), bare(value));
            }
        }
        Self { values }
    }

    fn get(&self, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|name| self.values.get(name).copied())
    }

    fn is_on(&self, name: &str) -> bool {
        self.get(&[name]).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    fn required(&self, names: &[&'static str]) -> Result<&'a str, CallError> {
        self.get(names).ok_or(CallError::Missing(names[0]))
    }

    fn number(&self, names: &[&'static str]) -> Result<i64, CallError> {
        let text = self.required(names)?;
        match text.parse() {
            Ok(number @ 1..) => Ok(number),
            _ => Err(CallError::NotPositive(names[0], text.to_owned())),
        }
    }

    fn number_or(&self, names: &[&'static str], default: i64) -> Result<i64, CallError> {
        if self.get(names).is_some() { self.number(names) } else { Ok(default) }
    }

    /// rocBLAS gives all types at once, as `-r`.
    fn data_type(&self, name: &'static str) -> Result<&'static str, CallError> {
        let text = self.required(&[name, "r"])?;
        letters_of(text).ok_or_else(|| CallError::UnknownType(text.to_owned()))
    }

    fn operation(&self, names: &[&'static str]) -> Result<Operation, CallError> {
        let is_complex = matches!(self.data_type("a_type")?, "C" | "Z");
        match self.required(names)? {
            "N" => Ok(Operation::None),
            "C" if is_complex => Ok(Operation::ConjugateTranspose),
            "T" | "C" => Ok(Operation::Transpose),
            other => Err(CallError::UnknownTranspose(other.to_owned())),
        }
    }

    fn call(&self) -> Result<Call, CallError> {
        if let Some(function) = self.get(&["function", "f"])
            && !GEMMS.contains(&function)
        {
            return Err(CallError::NoGemm(function.to_owned()));
        }
        if let Some(switch) = UNTRANSLATED.into_iter().find(|switch| self.is_on(switch)) {
            return Err(CallError::Untranslated(switch));
        }
        let kind = self.kind()?;
        let size = self.size(&kind)?;
        let count = self.number_or(&["call_count"], 1)?.unsigned_abs();
        Ok(Call { gemm: Gemm { kind, size }, count })
    }

    fn size(&self, kind: &Kind) -> Result<Vec<i64>, CallError> {
        let m = self.number(&["m", "M"])?;
        let n = self.number(&["n", "N"])?;
        let k = self.number(&["k", "K"])?;
        let mut size = vec![m, n, self.number_or(&["batch_count"], 1)?, k];

        let rows_of_a = if kind.operations[0].transposes() { k } else { m };
        let rows_of_b = if kind.operations[1].transposes() { n } else { k };
        let tight = [m, m, rows_of_a, rows_of_b];
        let leading = [
            // A call that works in place logs no `ldd`.
            self.number_or(&["ldd", "ldc"], m)?,
            self.number_or(&["ldc"], m)?,
            self.number_or(&["lda"], rows_of_a)?,
            self.number_or(&["ldb"], rows_of_b)?,
        ];
        if leading.iter().zip(tight).any(|(&given, least)| given < least) {
            return Err(CallError::ShortLeadingDimension);
        }
        if leading != tight {
            size.extend(leading);
        }
        Ok(size)
    }

    fn kind(&self) -> Result<Kind, CallError> {
        let dest = self.data_type("c_type")?;
        if self.get(&["d_type"]).is_some() && self.data_type("d_type")? != dest {
            return Err(CallError::MixedOutputTypes);
        }
        let stored = [self.data_type("a_type")?, self.data_type("b_type")?];
        let (multiplied, compute) = self.arithmetic(stored)?;
        let function = self.get(&["function", "f", "rocblas_function"]).unwrap_or_default();
        let flags: u32 = self.get(&["flags"]).and_then(|flags| flags.parse().ok()).unwrap_or(0);
        Ok(Kind {
            operations: [
                self.operation(&["transA", "transposeA"])?,
                self.operation(&["transB", "transposeB"])?,
            ],
            stored,
            multiplied,
            dest,
            compute,
            has_pointer_batch: function.contains("gemm_batched")
                || self.get(&["batch_mode"]) == Some("1"),
            is_fp16_alt: flags & FP16_ALT_FLAG != 0 && stored == ["H", "H"] && compute == "S",
            epilogue: self.epilogue()?,
        })
    }

    /// The types in which A and B are multiplied, and the one in which the products are summed.
    fn arithmetic(
        &self,
        stored: [&'static str; 2],
    ) -> Result<([&'static str; 2], &'static str), CallError> {
        match self.get(&["compute_type"]) {
            Some("f32_f16_r" | "c_f32_fast_f16_r") => return Ok((["H", "H"], "S")),
            Some("f32_bf16_r" | "c_f32_fast_bf16_r") => return Ok((["B", "B"], "S")),
            _ => {}
        }
        let compute = self.data_type("compute_type")?;
        if compute == "S" && stored == ["S", "S"] && self.get(&["math_mode"]) == Some("1") {
            return Ok((stored, "X"));
        }
        // hipBLASLt passes over any pair but these.
        if compute == "S"
            && let Some(a) = self.get(&["compute_input_typeA"]).and_then(letters_of)
            && let Some(b) = self.get(&["compute_input_typeB"]).and_then(letters_of)
            && (matches!([a, b], ["H", "H"] | ["B", "B"]) || (is_float8(a) && is_float8(b)))
        {
            return Ok(([a, b], compute));
        }
        Ok((multiplied_by_default(stored), compute))
    }

    fn epilogue(&self) -> Result<Epilogue, CallError> {
        let mut bias = None;
        if self.get(&["bias_vector"]) == Some("true") {
            let source = self.get(&["bias_source"]).unwrap_or("d").to_uppercase();
            bias = Some((source, self.data_type("bias_type")?));
        }
        let scale = match (self.get(&["scaleA"]), self.get(&["scaleB"])) {
            (Some("1" | "s" | "true"), Some("1" | "s" | "true")) => Some("Scalar"),
            (Some("2" | "v"), Some("2" | "v")) => Some("Vector"),
            _ if self.is_on("scaleA") || self.is_on("scaleB") => {
                return Err(CallError::MixedScales);
            }
            _ => None,
        };
        let activation = match self.get(&["activation_type"]) {
            None | Some("none") => None,
            // hipBLASLt runs its swish as TensileLite's `silu`. TensileLite's `swish` is another function.
            Some("swish") => Some("silu".to_owned()),
            Some(name) => Some(name.to_owned()),
        };
        Ok(Epilogue {
            bias,
            activation,
            scale,
            scales_alpha: scale.is_some() || self.is_on("scaleAlpha_vector"),
            scales_c_and_d: self.is_on("scaleC") || self.is_on("scaleD"),
        })
    }
}

/// A negative number is a value.
fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.parse::<f64>().is_err()
}

/// Without blanks, quotes and the mapping's closing brace.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'}".contains(c))
}

/// Mask 64 writes `c_` before a compute type.
fn letters_of(word: &str) -> Option<&'static str> {
    let known = TYPES.iter().find(|(known, _)| *known == word.trim_start_matches("c_"));
    known.map(|(_, letters)| *letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(more: &str) -> Result<Gemm, CallError> {
        let line = format!(
            "./rocblas-bench -f gemm -r f32_r --transposeA C --transposeB N -m 8 -n 4 -k 2 --beta -1.0 {more}"
        );
        read_line(&line).unwrap().map(|call| call.gemm)
    }

    #[test]
    fn what_changes_the_problem_is_kept() {
        assert_eq!(read("").unwrap().kind.operations, [Operation::Transpose, Operation::None]);
        assert_eq!(read("--lda 2").unwrap().size, [8, 4, 1, 2]);
        assert_eq!(read("--lda 3").unwrap().size, [8, 4, 1, 2, 8, 8, 3, 2]);
        assert!(read("--scaleAlpha_vector").unwrap().kind.epilogue.scales_alpha);
        assert!(read("--scaleC --scaleD").unwrap().kind.epilogue.scales_c_and_d);
    }

    #[test]
    fn or_else_the_call_is_refused() {
        for more in [
            "--scaleA 3 --scaleB 3",
            "--swizzleA",
            "-f gemmt",
            "--d_type f16_r",
            "--lda 1",
            "./rocblas-bench -m 9",
        ] {
            assert!(read(more).is_err(), "{more}");
        }
    }
}
