//! What decides a call's problem type. A kernel serves a call only if all of it agrees.

/// Types are Tensile's letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) operations: [Operation; 2],
    /// A and B in memory.
    pub(super) stored: [&'static str; 2],
    /// A and B as they are multiplied. They differ only as two 8-bit floats.
    pub(super) multiplied: [&'static str; 2],
    pub(super) dest: &'static str,
    pub(super) compute: &'static str,
    /// Whether a batch is an array of pointers, and not matrices at a fixed stride.
    pub(super) has_pointer_batch: bool,
    /// rocBLAS's other way to multiply halves, which keeps tiny numbers on gfx90a.
    pub(super) is_fp16_alt: bool,
    pub(super) epilogue: Epilogue,
}

/// What is done to A or B first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    None,
    Transpose,
    ConjugateTranspose,
}

/// What only TensileLite can add to a GEMM.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Epilogue {
    /// Its source and its type.
    pub(super) bias: Option<(String, &'static str)>,
    pub(super) activation: Option<String>,
    pub(super) scale: Option<&'static str>,
    pub(super) scales_alpha: bool,
    pub(super) scales_c_and_d: bool,
}

impl Operation {
    pub(super) fn transposes(self) -> bool {
        self != Self::None
    }
}

impl Kind {
    /// `DataType`. Two different 8-bit floats join, as in `F8B8`.
    pub(super) fn data_type(&self) -> String {
        match self.multiplied {
            [a, b] if a == b => a.to_owned(),
            [a, b] => format!("{}{b}", a.trim_end_matches('N')),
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
    } else if bytes(b) < bytes(a) {
        [b, b]
    } else {
        [a, a]
    }
}

pub(super) fn bytes(letters: &str) -> u32 {
    match letters {
        "Z" => 16,
        "D" | "C" => 8,
        "S" | "X" | "I" => 4,
        "H" | "B" => 2,
        _ => 1,
    }
}
