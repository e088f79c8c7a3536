//! One line of a log.

use std::collections::HashMap;

use super::kind::{Epilogue, Kind, Operation, is_float8, multiplied_by_default};

/// A GEMM, without what makes no difference to its kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) kind: Kind,
    /// M, N, batch and K; then ldd, ldc, lda and ldb, if any is padded.
    pub(super) size: Vec<i64>,
}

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
struct Fields<'a>(HashMap<&'a str, &'a str>);

impl Call {
    /// The call with its count. `None` if the line logs none.
    pub(super) fn read(line: &str) -> Option<Result<(Self, u64), String>> {
        let command =
            ["hipblaslt-bench ", "rocblas-bench "].iter().find_map(|name| line.split_once(name));
        let fields = match command {
            Some((_, flags)) if flags.contains("-bench ") => {
                return Some(Err("two calls run into each other".to_owned()));
            }
            Some((_, flags)) => Fields::of_flags(flags),
            None => Fields::of_mapping(
                line.split_once('{').filter(|(_, rest)| rest.contains("function:"))?.1,
            ),
        };
        Some(fields.call())
    }

    pub(super) fn volume(&self) -> f64 {
        self.size.iter().take(4).map(|&extent| extent as f64).product()
    }
}

impl<'a> Fields<'a> {
    fn of_flags(flags: &'a str) -> Self {
        let is_flag = |word: &&str| word.starts_with('-') && word.parse::<f64>().is_err();
        let (mut words, mut fields) = (flags.split_whitespace().peekable(), HashMap::new());
        while let Some(flag) = words.find(is_flag) {
            fields.insert(
                flag.trim_start_matches('-'),
                words.next_if(|word| !is_flag(word)).unwrap_or("true"),
            );
        }
        Self(fields)
    }

    /// The logged mappings are flat, and no value holds a comma.
    fn of_mapping(text: &'a str) -> Self {
        let bare =
            |text: &'a str| text.trim_matches(|c: char| c.is_whitespace() || "\"'}".contains(c));
        Self(
            text.split(',')
                .filter_map(|entry| entry.split_once(':'))
                .map(|(key, value)| (bare(key), bare(value)))
                .collect(),
        )
    }

    fn get(&self, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|name| self.0.get(name).copied())
    }

    fn is_on(&self, name: &str) -> bool {
        self.get(&[name]).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    fn required(&self, names: &[&str]) -> Result<&'a str, String> {
        self.get(names).ok_or_else(|| format!("it has no `{}`", names[0]))
    }

    fn number(&self, names: &[&str], default: Option<i64>) -> Result<i64, String> {
        if let (None, Some(default)) = (self.get(names), default) {
            return Ok(default);
        }
        let text = self.required(names)?;
        text.parse()
            .ok()
            .filter(|&number| number > 0)
            .ok_or_else(|| format!("`{}` is {text}, not a positive number", names[0]))
    }

    /// rocBLAS gives all types at once, as `-r`.
    fn data_type(&self, name: &str) -> Result<&'static str, String> {
        let text = self.required(&[name, "r"])?;
        letters_of(text).ok_or_else(|| format!("Tensile has no type for `{text}`"))
    }

    fn operation(&self, names: &[&str]) -> Result<Operation, String> {
        let is_complex = matches!(self.data_type("a_type")?, "C" | "Z");
        match self.required(names)? {
            "N" => Ok(Operation::None),
            "C" if is_complex => Ok(Operation::ConjugateTranspose),
            "T" | "C" => Ok(Operation::Transpose),
            other => Err(format!("a transpose is {other}, not N, T or C")),
        }
    }

    fn call(&self) -> Result<(Call, u64), String> {
        if let Some(function) = self.get(&["function", "f"]).filter(|name| !GEMMS.contains(name)) {
            return Err(format!("`{function}` is no GEMM that can be tuned"));
        }
        if let Some(switch) = UNTRANSLATED.into_iter().find(|switch| self.is_on(switch)) {
            return Err(format!("the problem type for `{switch}` must be written by hand"));
        }
        let kind = self.kind()?;
        let (m, n, k) = (
            self.number(&["m", "M"], None)?,
            self.number(&["n", "N"], None)?,
            self.number(&["k", "K"], None)?,
        );
        let mut size = vec![m, n, self.number(&["batch_count"], Some(1))?, k];
        let rows_of_a = if kind.operations[0].transposes() { k } else { m };
        let rows_of_b = if kind.operations[1].transposes() { n } else { k };
        let tight = [m, m, rows_of_a, rows_of_b];
        let names: [&[&str]; 4] = [&["ldd", "ldc"], &["ldc"], &["lda"], &["ldb"]];
        let leading =
            names.into_iter().zip(tight).map(|(names, tight)| self.number(names, Some(tight)));
        let leading = leading.collect::<Result<Vec<_>, _>>()?;
        if leading.iter().zip(tight).any(|(&given, least)| given < least) {
            return Err("a leading dimension is shorter than its matrix".to_owned());
        }
        if leading != tight {
            size.extend(leading);
        }
        Ok((Call { kind, size }, self.number(&["call_count"], Some(1))?.unsigned_abs()))
    }

    fn kind(&self) -> Result<Kind, String> {
        let dest = self.data_type("c_type")?;
        if self.get(&["d_type"]).is_some() && self.data_type("d_type")? != dest {
            return Err("C and D differ in type, and Tensile has one for both".to_owned());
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
    ) -> Result<([&'static str; 2], &'static str), String> {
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

    fn epilogue(&self) -> Result<Epilogue, String> {
        let mut bias = None;
        if self.get(&["bias_vector"]) == Some("true") {
            let source = self.get(&["bias_source"]).unwrap_or("d").to_uppercase();
            bias = Some((source, self.data_type("bias_type")?));
        }
        let scale = match (self.get(&["scaleA"]), self.get(&["scaleB"])) {
            (Some("1" | "s" | "true"), Some("1" | "s" | "true")) => Some("Scalar"),
            (Some("2" | "v"), Some("2" | "v")) => Some("Vector"),
            _ if self.is_on("scaleA") || self.is_on("scaleB") => {
                return Err(
                    "A and B are not both scaled by a scalar, or both by a vector".to_owned()
                );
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

/// Mask 64 writes `c_` before a compute type.
fn letters_of(word: &str) -> Option<&'static str> {
    let known = TYPES.iter().find(|(known, _)| *known == word.trim_start_matches("c_"));
    known.map(|(_, letters)| *letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(more: &str) -> Result<Call, String> {
        let line = format!(
            "./rocblas-bench -f gemm -r f32_r --transposeA C --transposeB N -m 8 -n 4 -k 2 --beta -1.0 {more}"
        );
        Call::read(&line).unwrap().map(|(call, _)| call)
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
