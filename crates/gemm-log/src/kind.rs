//! What decides a call's problem type. A kernel serves a call only if all of it agrees.

/// All that a GEMM asks of a kernel but its size. Types are Tensile's letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Kind {
    /// For A and for B.
    pub operations: [Operation; 2],
    /// A and B in memory.
    pub stored: [&'static str; 2],
    /// A and B as they are multiplied. They differ only as two 8-bit floats.
    pub multiplied: [&'static str; 2],
    /// C and D.
    pub dest: &'static str,
    /// The sums. `X` is single precision with inputs cut down to xf32.
    pub compute: &'static str,
    /// Whether a batch is an array of pointers, and not matrices at a fixed stride.
    pub has_pointer_batch: bool,
    /// rocBLAS's other way to multiply halves, which keeps tiny numbers on gfx90a.
    pub is_fp16_alt: bool,
    /// What follows the product.
    pub epilogue: Epilogue,
}

/// What is done to A or B first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// `N`.
    None,
    /// `T`, or `C` for a real type.
    Transpose,
    /// `C`.
    ConjugateTranspose,
}

/// What only TensileLite can add to a GEMM.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Epilogue {
    /// Its source and its type.
    pub bias: Option<(String, &'static str)>,
    /// By TensileLite's name.
    pub activation: Option<String>,
    /// How A and B are scaled, as `UseScaleAB` says it.
    pub scale: Option<&'static str>,
    /// Whether alpha is a vector.
    pub scales_alpha: bool,
    /// Whether C or D is scaled.
    pub scales_c_and_d: bool,
}

impl Operation {
    /// Whether it is `T` or `C`.
    pub fn transposes(self) -> bool {
        self != Self::None
    }
}

impl Kind {
    /// `DataType`. Two different 8-bit floats join, as in `F8B8`.
    pub fn data_type(&self) -> String {
        match self.multiplied {
            [a, b] if a == b => a.to_owned(),
            [a, b] => format!("{}{b}", a.trim_end_matches('N')),
        }
    }

    /// The same with each type of A, B and the result as `respell` gives it.
    pub fn respelt(&self, respell: impl Fn(&'static str) -> &'static str) -> Self {
        Self {
            stored: self.stored.map(&respell),
            multiplied: self.multiplied.map(&respell),
            dest: respell(self.dest),
            ..self.clone()
        }
    }
}

/// A type's names in a log, with the short one that the bench programs take, and Tensile's letters.
const TYPES: [(&[&str], &str); 13] = [
    (&["f32_r", "s"], "S"),
    (&["xf32_r", "x"], "X"),
    (&["f64_r", "d"], "D"),
    (&["f32_c", "c"], "C"),
    (&["f64_c", "z"], "Z"),
    (&["f16_r", "h"], "H"),
    (&["bf16_r"], "B"),
    (&["f8_r"], "F8"),
    (&["bf8_r"], "B8"),
    (&["f8_fnuz_r"], "F8N"),
    (&["bf8_fnuz_r"], "B8N"),
    (&["i8_r", "i8"], "I8"),
    (&["i32_r", "i"], "I"),
];

pub(super) fn letters_of(word: &str) -> Option<&'static str> {
    // Mask 64 writes `c_` before a compute type.
    let word = word.strip_prefix("c_").unwrap_or(word);
    for (names, letters) in TYPES {
        if names.iter().any(|name| name.eq_ignore_ascii_case(word)) {
            return Some(letters);
        }
    }
    None
}

pub(super) fn is_float8(letters: &str) -> bool {
    letters.starts_with("F8") || letters.starts_with("B8")
}

/// The types in which hipBLASLt multiplies A and B, if the call asks for none: the narrower.
pub(super) fn multiplied_by_default([a, b]: [&'static str; 2]) -> [&'static str; 2] {
    if is_float8(a) && is_float8(b) {
        [a, b]
    } else if bytes_of(b) < bytes_of(a) {
        [b, b]
    } else {
        [a, a]
    }
}

/// The size of an element of the type that these letters name.
pub fn bytes_of(letters: &str) -> u32 {
    match letters {
        "Z" => 16,
        "D" | "C" => 8,
        "S" | "X" | "I" => 4,
        "H" | "B" => 2,
        _ => 1,
    }
}
