//! The 95% interval of a ratio of two means.

/// Student's t at 97.5%, for 1 to 10 degrees of freedom.
const T_TABLE: [f64; 10] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

#[derive(Clone, Copy)]
pub(super) struct Statistics {
    pub(super) count: i64,
    pub(super) mean: f64,
    pub(super) std_dev: Option<f64>,
}

/// Half the width of the interval of `profiled / baseline`, in percent.
///
/// The two errors are combined to first order, with Welch's degrees of freedom, since the two
/// sides rarely scatter alike.
pub(super) fn margin_percent(profiled: Statistics, baseline: Statistics) -> Option<f64> {
    let variance_of_mean = |side: Statistics| Some(side.std_dev?.powi(2) / side.count as f64);
    let parts = [
        variance_of_mean(profiled)?,
        variance_of_mean(baseline)? * (profiled.mean / baseline.mean).powi(2),
    ];
    let variance = parts[0] + parts[1];
    if variance == 0.0 {
        return Some(0.0);
    }
    let freedom = variance.powi(2)
        / (parts[0].powi(2) / (profiled.count - 1) as f64
            + parts[1].powi(2) / (baseline.count - 1) as f64);
    Some(t_quantile(freedom) * variance.sqrt() / baseline.mean.abs() * 100.0)
}

/// Within the table, the degrees are rounded down, which errs towards a wider interval.
fn t_quantile(freedom: f64) -> f64 {
    let whole = (freedom + 1e-9).max(1.0) as usize;
    T_TABLE
        .get(whole - 1)
        .copied()
        .unwrap_or(1.96 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_agree_with_published_tables() {
        for (freedom, expected) in [(2.0, 4.303), (11.0, 2.201), (30.0, 2.042), (120.0, 1.980)] {
            assert!((t_quantile(freedom) - expected).abs() < 0.001, "{freedom}");
        }
    }

    #[test]
    fn equal_sides_give_the_two_sample_interval() {
        let side = Statistics { count: 3, mean: 10.0, std_dev: Some(0.3) };
        // 2.776 * 0.3 * sqrt(2 / 3), of a mean of 10.
        assert!((margin_percent(side, side).unwrap() - 6.7998).abs() < 0.001);
        assert_eq!(margin_percent(side, Statistics { count: 1, std_dev: None, ..side }), None);
    }
}
