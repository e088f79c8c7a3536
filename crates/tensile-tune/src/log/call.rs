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

/// A line's values by name. A switch has the value `true`.
struct Fields<'a>(HashMap<&'a str, &'a str>);

impl Call {
    /// The call with its count. `None` if the line logs none.
    pub(super) fn read(line: &str) -> Option<Result<(Self, u64), String>> {
        let command =
            ["hipblaslt-bench ", "rocblas-bench "].iter().find_map(|name| line.split_once(name));
        let fields = match command {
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
            other => Err(format!("`{}` is {other}, not N or T", names[0])),
        }
    }

    fn call(&self) -> Result<(Call, u64), String> {
        if let Some(function) = self
            .get(&["function", "f"])
            .filter(|name| *name != "matmul" && !name.starts_with("gemm"))
        {
            return Err(format!("`{function}` is no GEMM"));
        }
        if self.get(&["grouped_gemm"]) == Some("true") {
            return Err("a grouped GEMM has no single size".to_owned());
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
            scale: match (self.get(&["scaleA"]), self.get(&["scaleB"])) {
                (Some("1" | "s"), Some("1" | "s")) => Some("Scalar"),
                (Some("2" | "v"), Some("2" | "v")) => Some("Vector"),
                _ => None,
            },
        })
    }
}
