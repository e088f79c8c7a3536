//! Plain scalars as PyYAML types them.

use super::{Typed, Unreadable, common_word, date, is_digits, split_sign, starts_with_digit};
use crate::document::Scalar;

/// A number without its sign, or why it cannot be held.
type Magnitude = Result<i128, Unreadable>;

/// A number such as `256:4:30`, which YAML 1.1 reads as a clock does: in base 60.
struct Base60<'a> {
    leading_digits: &'a str,
    /// The parts after the colons. An ordinary number has none.
    sixtieths: Vec<u8>,
}

pub(super) fn plain(text: &str) -> Typed {
    // Most of a Tensile config is such numbers. With a `0` in front, one would be octal.
    if text.starts_with(|first| matches!(first, '1'..='9'))
        && let Ok(number) = text.parse::<u64>()
    {
        return Ok(Scalar::Int(number.into()));
    }
    match text {
        "yes" | "Yes" | "YES" | "on" | "On" | "ON" => return Ok(Scalar::Bool(true)),
        "no" | "No" | "NO" | "off" | "Off" | "OFF" => return Ok(Scalar::Bool(false)),
        // YAML 1.1 gives these types of their own, which PyYAML then cannot build.
        "=" | "<<" => return Err(Unreadable::Reserved),
        _ => {}
    }
    if let Some(word) = common_word(text) {
        return Ok(word);
    }
    // Most scalars are names, which this spares the tries below.
    if !starts_with_digit(text) && !text.starts_with(['+', '-', '.']) {
        return Ok(Scalar::Str);
    }
    if let Some(typed) = integer(text) {
        return typed;
    }
    if let Some(value) = float(text) {
        return Ok(Scalar::Float(value));
    }
    date::stamp(text).unwrap_or(Ok(Scalar::Str))
}

/// `None` if `text` does not have the form of an integer.
fn integer(text: &str) -> Option<Typed> {
    let (sign, unsigned) = split_sign(text);
    let magnitude = if let Some(digits) = unsigned.strip_prefix("0x") {
        in_radix(digits, 16)?
    } else if let Some(digits) = unsigned.strip_prefix("0b") {
        in_radix(digits, 2)?
    } else if unsigned.starts_with('0') {
        in_radix(unsigned, 8)?
    } else {
        Base60::of(unsigned)?.to_integer()
    };
    Some(magnitude.map(|value| Scalar::Int(value * i128::from(sign))))
}

/// `None` if there is anything but digits of that base, and `_`.
fn in_radix(digits: &str, radix: u32) -> Option<Magnitude> {
    if digits.is_empty() || !digits.chars().all(|c| c == '_' || c.is_digit(radix)) {
        return None;
    }
    if digits.chars().all(|c| c == '_') {
        return Some(Err(Unreadable::NoDigits));
    }
    Some(value_of(digits, radix))
}

fn value_of(digits: &str, radix: u32) -> Magnitude {
    let mut value = 0;
    for digit in digits.chars().filter_map(|c| c.to_digit(radix)) {
        value = with_digit(value, radix, digit)?;
    }
    Ok(value)
}

fn with_digit(value: i128, radix: u32, digit: u32) -> Magnitude {
    let shifted = value.checked_mul(radix.into()).ok_or(Unreadable::TooLarge)?;
    shifted.checked_add(digit.into()).ok_or(Unreadable::TooLarge)
}

/// PyYAML wants a dot, and a sign on any exponent: `1e3` and `1.0e3` are text.
fn float(text: &str) -> Option<f64> {
    let (sign, unsigned) = split_sign(text);
    let (whole, mut fraction) = unsigned.split_once('.')?;
    let mut has_exponent = false;
    if let Some((before, exponent)) = fraction.split_once(['e', 'E']) {
        let power = exponent.strip_prefix(['+', '-'])?;
        if !is_digits(power, 10) {
            return None;
        }
        fraction = before;
        has_exponent = true;
    }
    if !is_digit_run(fraction) {
        return None;
    }
    // It takes `.5`, but not `-.5`.
    if whole.is_empty() {
        let is_number = text.starts_with('.') && starts_with_digit(fraction);
        return if is_number { parse_float(text) } else { None };
    }
    let number = Base60::of(whole)?;
    let magnitude = if number.sixtieths.is_empty() {
        parse_float(unsigned)?
    } else if has_exponent {
        return None;
    } else {
        number.to_float(fraction)?
    };
    Some(magnitude * f64::from(sign))
}

fn parse_float(digits: &str) -> Option<f64> {
    digits.replace('_', "").parse().ok()
}

fn is_digit_run(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'_' || byte.is_ascii_digit())
}

impl<'a> Base60<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut parts = text.split(':');
        let leading_digits = parts.next()?;
        if !starts_with_digit(leading_digits) || !is_digit_run(leading_digits) {
            return None;
        }
        let mut sixtieths = Vec::new();
        for part in parts {
            let value = part.parse().ok()?;
            if value >= 60 || part.len() > 2 || !is_digits(part, 10) {
                return None;
            }
            sixtieths.push(value);
        }
        Some(Self { leading_digits, sixtieths })
    }

    fn to_integer(&self) -> Magnitude {
        let mut value = value_of(self.leading_digits, 10)?;
        for &part in &self.sixtieths {
            value = with_digit(value, 60, part.into())?;
        }
        Ok(value)
    }

    /// `fraction` holds the digits after the last part's dot.
    fn to_float(&self, fraction: &str) -> Option<f64> {
        let (last, upper) = self.sixtieths.split_last()?;
        let mut value = parse_float(self.leading_digits)?;
        for &part in upper {
            value = value * 60.0 + f64::from(part);
        }
        Some(value * 60.0 + parse_float(&format!("{last}.{fraction}"))?)
    }
}
