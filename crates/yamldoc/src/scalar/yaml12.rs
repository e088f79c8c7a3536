//! Plain scalars under YAML 1.2's core schema, as GitHub and yq type them.

use super::{common_word, is_digits, split_sign};
use crate::document::Scalar;

pub(super) fn plain(text: &str) -> Scalar {
    common_word(text).or_else(|| number(text)).unwrap_or(Scalar::Str)
}

/// yq also reads `1_000` as a number.
pub(super) fn plain_with_underscores(text: &str) -> Scalar {
    if text.contains('_') && !text.starts_with('_') {
        return number(&text.replace('_', "")).unwrap_or(Scalar::Str);
    }
    plain(text)
}

fn number(text: &str) -> Option<Scalar> {
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = text.strip_prefix(prefix)
            && is_digits(digits, radix)
        {
            return i128::from_str_radix(digits, radix).ok().map(Scalar::Int);
        }
    }
    // Rust would also read `inf` and `nan`; otherwise its grammar is the core schema's.
    let (_, unsigned) = split_sign(text);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    if let Ok(value) = text.parse() {
        return Some(Scalar::Int(value));
    }
    text.parse().ok().map(Scalar::Float)
}
