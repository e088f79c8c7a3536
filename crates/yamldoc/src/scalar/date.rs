//! YAML 1.1 time stamps. Only their validity matters: they are kept as written.

use std::ops::RangeInclusive;

use super::{Typed, Unreadable};
use crate::document::Scalar;

const BLANKS: [char; 2] = [' ', '\t'];

/// `None` if `text` does not have the form of a date.
pub(super) fn stamp(text: &str) -> Option<Typed> {
    let mut rest = text;
    let year = number(&mut rest, "", 4..=4)?;
    let month = number(&mut rest, "-", 1..=2)?;
    let day = number(&mut rest, "-", 1..=2)?;
    // The month and the day may have one digit only if a time follows.
    let is_bare_date = rest.is_empty() && text.len() == "2024-01-02".len();
    let has_valid_time = is_bare_date || time(rest)?;
    let is_valid = year > 0 && (1..=days_in(year, month)).contains(&day) && has_valid_time;
    Some(if is_valid { Ok(Scalar::Date) } else { Err(Unreadable::ImpossibleDate) })
}

/// Whether the time after a date is possible, or `None` if it has another form.
fn time(text: &str) -> Option<bool> {
    let mut rest = match text.strip_prefix(['T', 't']) {
        Some(rest) => rest,
        None => text.strip_prefix(BLANKS)?.trim_start_matches(BLANKS),
    };
    let hour = number(&mut rest, "", 1..=2)?;
    let minute = number(&mut rest, ":", 2..=2)?;
    let second = number(&mut rest, ":", 2..=2)?;
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = fraction.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    let zone_hours = zone_hours(rest.trim_start_matches(BLANKS))?;
    Some(hour < 24 && minute < 60 && second < 60 && zone_hours < 24)
}

/// The hours of a zone such as `-05:00`, or `None` if it has another form.
fn zone_hours(zone: &str) -> Option<u32> {
    if zone.is_empty() || zone == "Z" {
        return Some(0);
    }
    let mut rest = zone.strip_prefix(['+', '-'])?;
    let hours = number(&mut rest, "", 1..=2)?;
    if !rest.is_empty() {
        number(&mut rest, ":", 2..=2)?;
    }
    if rest.is_empty() { Some(hours) } else { None }
}

/// Takes `separator` and a number with that many digits off the front of `rest`.
fn number(rest: &mut &str, separator: &str, digits: RangeInclusive<usize>) -> Option<u32> {
    let text = rest.strip_prefix(separator)?;
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    if !digits.contains(&length) {
        return None;
    }
    *rest = &text[length..];
    text[..length].parse().ok()
}

fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 if is_leap => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}
