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

pub(crate) fn resolve(
    text: &str,
    tag: Option<&str>,
    is_plain: bool,
    is_key: bool,
    dialect: Dialect,
) -> Typed {
    match tag {
        None if !is_plain => Ok(Scalar::Str),
        None | Some("!") => match text {
            "<<" if is_key && dialect.has_merges() => Ok(Scalar::MergeKey),
            "=" if is_key => Ok(Scalar::Str),
            _ => plain(text, dialect),
        },
        Some(tag) => match tagged(text, tag, dialect) {
            Err(Unreadable::UnknownTag) if !dialect.is_pyyaml() => Ok(Scalar::Str),
            typed => typed,
        },
    }
}

/// Whether `text` must be quoted to stay a string for every reader.
pub(crate) fn is_typed_in_any_dialect(text: &str) -> bool {
    [Dialect::PyYaml, Dialect::Yq]
        .into_iter()
        .any(|dialect| plain(text, dialect) != Ok(Scalar::Str))
}

/// A JSON word, if it is one. Python also takes `NaN` and `Infinity`.
pub(crate) fn json(word: &str) -> Option<Typed> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let whole = unsigned.bytes().take_while(u8::is_ascii_digit).count();
    let has_bare_dot = unsigned
        .split_once('.')
        .is_some_and(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_digit()));
    match word {
        "null" => Some(Ok(Scalar::Null)),
        "true" | "false" => Some(Ok(Scalar::Bool(word == "true"))),
        "NaN" | "Infinity" | "-Infinity" => word.parse().ok().map(|value| Ok(Scalar::Float(value))),
        _ if whole == 0 || (whole > 1 && unsigned.starts_with('0')) || has_bare_dot => None,
        _ if whole == unsigned.len() => {
            Some(word.parse().map(Scalar::Int).map_err(|_| Unreadable::TooLarge))
        }
        _ => word.parse().ok().map(|value| Ok(Scalar::Float(value))),
    }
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
    let (sign, unsigned) = split_sign(text);
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Scalar::Null),
        "true" | "True" | "TRUE" => Some(Scalar::Bool(true)),
        "false" | "False" | "FALSE" => Some(Scalar::Bool(false)),
        ".nan" | ".NaN" | ".NAN" => Some(Scalar::Float(f64::NAN)),
        _ => matches!(unsigned, ".inf" | ".Inf" | ".INF")
            .then(|| Scalar::Float(f64::INFINITY * f64::from(sign))),
    }
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}
