//! Whole-number arithmetic that cannot panic. Where a divisor is zero upstream crashes, so no
//! answer can contradict it.

/// Python's `//`.
pub(super) fn div_floor(number: i64, divisor: i64) -> i64 {
    // Nearly every divisor is such, and dividing is where screening would spend its time.
    if is_power_of_two(divisor) {
        return number >> divisor.trailing_zeros();
    }
    if divisor < 0 {
        return (-number).div_euclid(-divisor);
    }
    number.checked_div_euclid(divisor).unwrap_or(0)
}

pub(super) fn div_ceil(number: i64, divisor: i64) -> i64 {
    -div_floor(-number, divisor)
}

/// Python's `%`, which is never negative.
pub(super) fn modulo(number: i64, divisor: i64) -> i64 {
    if is_power_of_two(divisor) {
        return number & (divisor - 1);
    }
    number.checked_rem_euclid(divisor).unwrap_or(0)
}

pub(super) fn divides(divisor: i64, number: i64) -> bool {
    modulo(number, divisor) == 0
}

pub(super) fn round_up(number: i64, multiple: i64) -> i64 {
    div_ceil(number, multiple) * multiple
}

pub(super) fn is_power_of_two(number: i64) -> bool {
    number > 0 && number & (number - 1) == 0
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_as_in_python_and_takes_zero() {
        assert_eq!([div_floor(-1, 4), modulo(-1, 4)], [-1, 3]);
        assert_eq!([div_ceil(8, 4), div_ceil(9, 4), round_up(9, 4)], [2, 3, 12]);
        assert_eq!([div_floor(9, -4), div_ceil(9, -4)], [-3, -2]);
        assert_eq!([div_floor(-7, 3), modulo(-7, 3), div_floor(7, 1)], [-3, 2, 7]);
        assert_eq!([div_floor(8, 0), modulo(8, 0)], [0, 0]);
    }

    #[test]
    fn zero_is_no_power_of_two() {
        assert_eq!([0, 1, 6, 8].map(is_power_of_two), [false, true, false, true]);
        assert_eq!([0, 1, 6, 8].map(next_power_of_two), [0, 1, 8, 8]);
    }

    #[test]
    fn halving_ends_at_one() {
        assert_eq!([16, 12, 3].map(|number| halved_to_divide(8, number)), [8, 4, 1]);
    }
}
