//! Which type a scalar has, under each dialect's rules.

mod date;
mod yaml11;
mod yaml12;

use crate::Dialect;
use crate::document::Scalar;

/// What `!!` stands for.
pub(crate) const CORE_TAG: &str = "tag:yaml.org,2002:";

/// Why a scalar cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    UnknownTag,
    TagMismatch,
    /// `=`, or `<<` as a value.
    Reserved,
    NoDigits,
    ImpossibleDate,
    TooLarge,
}

type Typed = Result<Scalar, Unreadable>;

/// A scalar as it is written.
pub(crate) struct Written<'a> {
    pub(crate) text: &'a str,
    pub(crate) tag: Option<&'a str>,
    /// Whether it has no quotes, and is not under `|` or `>`.
    pub(crate) is_plain: bool,
    pub(crate) is_key: bool,
}

pub(crate) fn resolve(written: &Written<'_>, dialect: Dialect) -> Typed {
    match written.tag {
        None if !written.is_plain => Ok(Scalar::Str),
        // PyYAML types a scalar with the bare tag `!` as if it had no quotes.
        None | Some("!") => match written.text {
            "<<" if written.is_key && dialect.has_merges() => Ok(Scalar::MergeKey),
            "=" if written.is_key => Ok(Scalar::Str),
            text => plain(text, dialect),
        },
        Some(tag) => match tagged(written.text, tag, dialect) {
            Err(Unreadable::UnknownTag) if !dialect.is_pyyaml() => Ok(Scalar::Str),
            typed => typed,
        },
    }
}

/// Whether `text` must be quoted to stay a string for every reader.
pub(crate) fn is_typed_in_any_dialect(text: &str) -> bool {
    plain(text, Dialect::PyYaml) != Ok(Scalar::Str) || plain(text, Dialect::Yq) != Ok(Scalar::Str)
}

/// A JSON word, if it is one. Python also takes `NaN` and `Infinity`.
pub(crate) fn json(word: &str) -> Option<Typed> {
    match word {
        "null" => Some(Ok(Scalar::Null)),
        "true" => Some(Ok(Scalar::Bool(true))),
        "false" => Some(Ok(Scalar::Bool(false))),
        "NaN" => Some(Ok(Scalar::Float(f64::NAN))),
        "Infinity" => Some(Ok(Scalar::Float(f64::INFINITY))),
        "-Infinity" => Some(Ok(Scalar::Float(f64::NEG_INFINITY))),
        _ => json_number(word),
    }
}

/// Rust reads more than JSON allows: `+1`, `01`, `.5` and `1.`.
fn json_number(word: &str) -> Option<Typed> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let whole_digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
    let has_leading_zero = whole_digits > 1 && unsigned.starts_with('0');
    let has_bare_dot =
        unsigned.split_once('.').is_some_and(|(_, fraction)| !starts_with_digit(fraction));
    if whole_digits == 0 || has_leading_zero || has_bare_dot {
        return None;
    }
    if whole_digits == unsigned.len() {
        return Some(word.parse().map(Scalar::Int).map_err(|_| Unreadable::TooLarge));
    }
    let value = word.parse().ok()?;
    Some(Ok(Scalar::Float(value)))
}

fn plain(text: &str, dialect: Dialect) -> Typed {
    match dialect {
        Dialect::Libyaml | Dialect::PyYaml => yaml11::plain(text),
        Dialect::Yq => Ok(yaml12::plain_with_underscores(text)),
        Dialect::GitHub => Ok(yaml12::plain(text)),
        Dialect::Json => json(text).unwrap_or(Ok(Scalar::Str)),
    }
}

fn tagged(text: &str, tag: &str, dialect: Dialect) -> Typed {
    let name = tag.strip_prefix(CORE_TAG).ok_or(Unreadable::UnknownTag)?;
    match (name, plain(text, dialect)) {
        ("str" | "binary", _) => Ok(Scalar::Str),
        ("null", _) => Ok(Scalar::Null),
        ("bool", _) => match plain(&text.to_lowercase(), dialect) {
            Ok(boolean @ Scalar::Bool(_)) => Ok(boolean),
            _ => Err(Unreadable::TagMismatch),
        },
        ("int", Ok(fitting @ Scalar::Int(_)))
        | ("float", Ok(fitting @ Scalar::Float(_)))
        | ("timestamp", Ok(fitting @ Scalar::Date)) => Ok(fitting),
        ("float", _) => {
            text.replace('_', "").parse().map(Scalar::Float).map_err(|_| Unreadable::TagMismatch)
        }
        ("int" | "timestamp" | "seq" | "map", _) => Err(Unreadable::TagMismatch),
        _ => Err(Unreadable::UnknownTag),
    }
}

/// Splits off a leading sign, as 1 or -1.
fn split_sign(text: &str) -> (i8, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The spellings that YAML 1.1 and 1.2 share.
fn common_word(text: &str) -> Option<Scalar> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Scalar::Null),
        "true" | "True" | "TRUE" => Some(Scalar::Bool(true)),
        "false" | "False" | "FALSE" => Some(Scalar::Bool(false)),
        ".nan" | ".NaN" | ".NAN" => Some(Scalar::Float(f64::NAN)),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => {
            Some(Scalar::Float(f64::INFINITY))
        }
        "-.inf" | "-.Inf" | "-.INF" => Some(Scalar::Float(f64::NEG_INFINITY)),
        _ => None,
    }
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
