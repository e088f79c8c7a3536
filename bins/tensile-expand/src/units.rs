//! Large quantities, to three digits.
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
}
