//! Whole-number arithmetic that cannot panic. Where a divisor is zero upstream crashes, so no
//! answer can contradict it.

/// Rounded down.
pub(super) fn over(number: i64, divisor: i64) -> i64 {
    number.checked_div_euclid(divisor).unwrap_or(0)
}

/// Rounded up.
pub(super) fn over_up(number: i64, divisor: i64) -> i64 {
    over(number + divisor - 1, divisor)
}

/// Never negative.
pub(super) fn modulo(number: i64, divisor: i64) -> i64 {
    number.checked_rem_euclid(divisor).unwrap_or(0)
}

pub(super) fn divides(divisor: i64, number: i64) -> bool {
    modulo(number, divisor) == 0
}

pub(super) fn round_up(number: i64, multiple: i64) -> i64 {
    over_up(number, multiple) * multiple
}

pub(super) fn is_power_of_two(number: i64) -> bool {
    number > 0 && number.count_ones() == 1
}

/// Zero stays zero.
pub(super) fn next_power_of_two(number: i64) -> i64 {
    if number > 0 { number.unsigned_abs().next_power_of_two().cast_signed() } else { 0 }
}

/// `start`, halved until it divides `number`.
pub(super) fn halved_to_divide(mut start: i64, number: i64) -> i64 {
    while start > 1 && !divides(start, number) {
        start /= 2;
    }
    start
}
