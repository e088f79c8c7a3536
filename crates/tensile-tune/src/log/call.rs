//! One line of a log.

use std::collections::HashMap;

/// A GEMM, without what makes no difference to its kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) kind: Kind,
    /// M, N, batch and K; then ldd, ldc, lda and ldb, if any is padded.
    pub(super) size: Vec<i64>,
}

/// What decides the problem type. Types are Tensile's letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) transposes: [bool; 2],
    pub(super) inputs: [&'static str; 2],
    pub(super) dest: &'static str,
    pub(super) compute: &'static str,
    /// Its source and its type.
    pub(super) bias: Option<(String, &'static str)>,
    pub(super) activation: Option<String>,
    pub(super) scale: Option<&'static str>,
    pub(super) scales_alpha: bool,
    pub(super) scales_c_and_d: bool,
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
        let known = TYPES.iter().find(|(word, _)| *word == text.trim_start_matches("c_"));
        known
            .map(|(_, letters)| *letters)
            .ok_or_else(|| format!("Tensile has no type for `{text}`"))
    }

    fn transpose(&self, names: &[&str]) -> Result<bool, String> {
        match self.required(names)? {
            "T" => Ok(true),
            "N" => Ok(false),
            "C" if !matches!(self.data_type("a_type")?, "C" | "Z") => Ok(true),
            other => Err(format!("a transpose is {other}, not N or T")),
        }
    }

    fn call(&self) -> Result<(Call, u64), String> {
        if let Some(function) = self
            .get(&["function", "f"])
            .filter(|name| *name != "matmul" && !name.starts_with("gemm"))
        {
            return Err(format!("`{function}` is no GEMM"));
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
        let tight =
            [m, m, if kind.transposes[0] { k } else { m }, if kind.transposes[1] { n } else { k }];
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
        let bias = match self.get(&["bias_vector"]) {
            Some("true") => Some((
                self.get(&["bias_source"]).unwrap_or("d").to_uppercase(),
                self.data_type("bias_type")?,
            )),
            _ => None,
        };
        if self.get(&["d_type"]).is_some()
            && self.data_type("d_type")? != self.data_type("c_type")?
        {
            return Err("C and D differ in type, and Tensile has one for both".to_owned());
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
        Ok(Kind {
            transposes: [
                self.transpose(&["transA", "transposeA"])?,
                self.transpose(&["transB", "transposeB"])?,
            ],
            inputs: [self.data_type("a_type")?, self.data_type("b_type")?],
            dest: self.data_type("c_type")?,
            compute: self.data_type("compute_type")?,
            bias,
            activation: self
                .get(&["activation_type"])
                .filter(|name| *name != "none")
                .map(str::to_owned),
            scale,
            scales_alpha: scale.is_some() || self.is_on("scaleAlpha_vector"),
            scales_c_and_d: self.is_on("scaleC") || self.is_on("scaleD"),
        })
    }
}

impl Kind {
    /// The same without what only TensileLite can add to a GEMM.
    pub(super) fn plain(&self) -> Self {
        Self {
            bias: None,
            activation: None,
            scale: None,
            scales_alpha: false,
            scales_c_and_d: false,
            ..*self
        }
    }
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
        assert_eq!(read("").unwrap().kind.transposes, [true, false]);
        assert_eq!(read("--lda 2").unwrap().size, [8, 4, 1, 2]);
        assert_eq!(read("--lda 3").unwrap().size, [8, 4, 1, 2, 8, 8, 3, 2]);
        assert!(read("--scaleAlpha_vector").unwrap().kind.scales_alpha);
        assert!(read("--scaleC --scaleD").unwrap().kind.scales_c_and_d);
    }

    #[test]
    fn or_else_the_call_is_refused() {
        for more in [
            "--scaleA 3 --scaleB 3",
            "--swizzleA",
            "--d_type f16_r",
            "--lda 1",
            "./rocblas-bench -m 9",
        ] {
            assert!(read(more).is_err(), "{more}");
        }
    }
}
