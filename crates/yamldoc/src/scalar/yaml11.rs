//! Plain scalars as PyYAML types them.

use super::{Typed, Unreadable, common_word, date, is_digits, split_sign};
use crate::document::Scalar;

pub(super) fn plain(text: &str) -> Typed {
    match text {
        "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Ok(Scalar::Bool(true)),
        "no" | "No" | "NO" | "off" | "Off" | "OFF" => Ok(Scalar::Bool(false)),
        "=" | "<<" => Err(Unreadable::Reserved),
        _ => match common_word(text) {
            Some(word) => Ok(word),
            None if !text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
                Ok(Scalar::Str)
            }
            None => integer(text)
                .or_else(|| float(text).map(Ok))
                .or_else(|| date::stamp(text))
                .unwrap_or(Ok(Scalar::Str)),
        },
    }
}

fn integer(text: &str) -> Option<Typed> {
    let (sign, unsigned) = split_sign(text);
    let magnitude = if let Some(digits) = unsigned.strip_prefix("0x") {
        in_radix(digits, 16)?
    } else if let Some(digits) = unsigned.strip_prefix("0b") {
        in_radix(digits, 2)?
    } else if unsigned.starts_with('0') {
        in_radix(unsigned, 8)?
    } else {
        let (first, sixtieths) = base_60(unsigned)?;
        let shift = |value: i128, part: &u8| value.checked_mul(60)?.checked_add((*part).into());
        in_radix(first, 10)?
            .and_then(|value| sixtieths.iter().try_fold(value, shift).ok_or(Unreadable::TooLarge))
    };
    Some(magnitude.map(|value| Scalar::Int(value * i128::from(sign))))
}

fn in_radix(digits: &str, radix: u32) -> Option<Result<i128, Unreadable>> {
    if digits.is_empty() || !digits.chars().all(|c| c == '_' || c.is_digit(radix)) {
        return None;
    }
    let mut values = digits.chars().filter_map(|c| c.to_digit(radix)).peekable();
    if values.peek().is_none() {
        return Some(Err(Unreadable::NoDigits));
    }
    let shift =
        |value: i128, digit: u32| value.checked_mul(radix.into())?.checked_add(digit.into());
    Some(values.try_fold(0, shift).ok_or(Unreadable::TooLarge))
}

/// Splits `256:4:30` into its leading digits and its parts below 60. There may be no such parts.
fn base_60(text: &str) -> Option<(&str, Vec<u8>)> {
    let mut parts = text.split(':');
    let first = parts.next().filter(|first| starts_with_digit(first) && is_digit_run(first))?;
    let sixtieth = |part: &str| {
        part.parse().ok().filter(|&value| value < 60 && part.len() <= 2 && is_digits(part, 10))
    };
    Some((first, parts.map(sixtieth).collect::<Option<_>>()?))
}

fn float(text: &str) -> Option<Scalar> {
    let (sign, unsigned) = split_sign(text);
    let (whole, rest) = unsigned.split_once('.')?;
    let (fraction, exponent) =
        rest.split_once(['e', 'E']).map_or((rest, None), |(a, b)| (a, Some(b)));
    let is_signed_number =
        |power: &str| power.strip_prefix(['+', '-']).is_some_and(|digits| is_digits(digits, 10));
    if !is_digit_run(fraction) || !exponent.is_none_or(is_signed_number) {
        return None;
    }
    let parse = |digits: &str| digits.replace('_', "").parse::<f64>().ok();
    if whole.is_empty() {
        return parse(text)
            .filter(|_| text.starts_with('.') && starts_with_digit(fraction))
            .map(Scalar::Float);
    }
    let (first, sixtieths) = base_60(whole)?;
    let magnitude = match sixtieths.as_slice() {
        [] => parse(unsigned)?,
        _ if exponent.is_some() => return None,
        [upper @ .., last] => {
            let upper =
                upper.iter().fold(parse(first)?, |value, &part| value * 60.0 + f64::from(part));
            upper * 60.0 + parse(&format!("{last}.{fraction}"))?
        }
    };
    Some(Scalar::Float(magnitude * f64::from(sign)))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_digit_run(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'_' || byte.is_ascii_digit())
}
