//! Large quantities, to two or three digits.
//!
//! The unit-prefix crate picks a prefix before rounding, and so would give "1000 kFLOP".

pub(crate) fn flop(count: f64) -> String {
    scaled(
        count,
        1000.0,
        &["FLOP", "kFLOP", "MFLOP", "GFLOP", "TFLOP", "PFLOP", "EFLOP", "ZFLOP", "YFLOP"],
    )
}

pub(crate) fn bytes(count: u128) -> String {
    scaled(count as f64, 1024.0, &["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"])
}

/// An estimate has two digits at best.
pub(crate) fn time(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..99.5 => return format!("{seconds:.0} s"),
        ..5970.0 => (seconds / 60.0, "min"),
        ..358_200.0 => (seconds / 3600.0, "h"),
        ..6e7 => (seconds / 86_400.0, "days"),
        _ => (seconds / 31_557_600.0, "years"),
    };
    match value {
        ..9.95 => format!("{value:.1} {unit}"),
        ..1e6 => format!("{} {unit}", gfxspec_words::grouped(value.round())),
        _ => format!("{value:.1e} {unit}"),
    }
}

/// Seconds, for a program.
pub(crate) fn whole(seconds: f64) -> u128 {
    seconds.round() as u128
}

fn scaled(count: f64, base: f64, units: &[&str]) -> String {
    let mut value = count;
    for (power, unit) in units.iter().enumerate() {
        if value.round() < base {
            let decimals = if power == 0 || value >= 99.95 {
                0
            } else if value >= 9.995 {
                1
            } else {
                2
            };
            return format!("{value:.decimals$} {unit}");
        }
        value /= base;
    }
    format!("{count:.2e} {}", units[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_spills_into_a_fourth_digit() {
        assert_eq!(
            [0.0, 999.6, 12_345.0, 99_960.0, 1e30].map(flop),
            ["0 FLOP", "1.00 kFLOP", "12.3 kFLOP", "100 kFLOP", "1.00e30 FLOP"]
        );
        assert_eq!(bytes(3 << 29), "1.50 GiB");
    }

    #[test]
    fn a_time_takes_the_next_unit_at_a_hundred() {
        assert_eq!(
            [0.2, 99.4, 99.6, 1252.0, 6000.0, 4e5, 1e20].map(time),
            ["0 s", "99 s", "1.7 min", "21 min", "1.7 h", "4.6 days", "3.2e12 years"]
        );
    }
}
