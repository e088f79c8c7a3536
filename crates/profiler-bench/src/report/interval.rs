//! An overhead, or a change of one, with its 95% interval.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::metric::Statistics;

/// A figure in percent, and what makes it uncertain.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Estimate {
    pub(super) percent: f64,
    /// One for each mean that it rests on. `None` if one of those has a single sample.
    errors: Option<Vec<ErrorOfMean>>,
}

/// The two ends of a range of percentages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ErrorOfMean {
    /// What it adds to the variance of the figure.
    variance: f64,
    freedom: f64,
}

impl Estimate {
    /// By how much `profiled` is above `baseline`. `None` if that is 0.
    ///
    /// The errors of the two means are carried into their ratio to first order.
    pub(super) fn overhead(profiled: Statistics, baseline: Statistics) -> Option<Self> {
        if baseline.mean == 0.0 {
            return None;
        }
        let ratio = profiled.mean / baseline.mean;
        let to_percent = 100.0 / baseline.mean;
        let of_profiled = ErrorOfMean::of(profiled, to_percent);
        let of_baseline = ErrorOfMean::of(baseline, to_percent * ratio);
        let errors = match (of_profiled, of_baseline) {
            (Some(first), Some(second)) => Some(vec![first, second]),
            _ => None,
        };
        Some(Self { percent: (profiled.mean - baseline.mean) / baseline.mean * 100.0, errors })
    }

    /// A figure that is known for certain.
    pub(super) fn exactly(percent: f64) -> Self {
        Self { percent, errors: Some(Vec::new()) }
    }

    /// The change from a figure that rests on other samples.
    pub(super) fn minus(&self, earlier: &Self) -> Self {
        let errors = match (&self.errors, &earlier.errors) {
            (Some(own), Some(other)) => Some([own.as_slice(), other].concat()),
            _ => None,
        };
        Self { percent: self.percent - earlier.percent, errors }
    }

    /// The 95% interval. Welch's degrees of freedom are used, since the means rarely scatter alike.
    pub(super) fn interval(&self) -> Option<Interval> {
        let errors = self.errors.as_ref()?;
        let variance: f64 = errors.iter().map(|error| error.variance).sum();
        if variance == 0.0 {
            return Some(Interval { low: self.percent, high: self.percent });
        }
        let spread: f64 = errors.iter().map(|error| error.variance.powi(2) / error.freedom).sum();
        let freedom = variance.powi(2) / spread;
        // This leaves 2.5% on either side.
        let t = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975);
        let margin = t * variance.sqrt();
        Some(Interval { low: self.percent - margin, high: self.percent + margin })
    }
}

impl ErrorOfMean {
    /// `weight` is how much the figure moves when the mean moves by one.
    fn of(side: Statistics, weight: f64) -> Option<Self> {
        let count = side.count as f64;
        let variance = (side.std_dev? * weight).powi(2) / count;
        Some(Self { variance, freedom: count - 1.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn side(count: i64) -> Statistics {
        Statistics { count, mean: 10.0, std_dev: if count > 1 { Some(0.3) } else { None } }
    }

    fn assert_margin(estimate: &Estimate, expected: f64) {
        let high = estimate.interval().unwrap().high;
        assert!((high - expected).abs() < 0.002, "{high}");
    }

    #[test]
    fn equal_sides_give_the_two_sample_interval() {
        // t for 4 and for 120 degrees of freedom, from published tables.
        assert_margin(
            &Estimate::overhead(side(3), side(3)).unwrap(),
            2.776 * 3.0 * (2.0_f64 / 3.0).sqrt(),
        );
        assert_margin(
            &Estimate::overhead(side(61), side(61)).unwrap(),
            1.980 * 3.0 * (2.0_f64 / 61.0).sqrt(),
        );
    }

    #[test]
    fn a_change_has_the_errors_of_all_four_means() {
        let overhead = Estimate::overhead(side(3), side(3)).unwrap();
        assert_margin(&overhead.minus(&overhead), 2.306 * 3.0 * (4.0_f64 / 3.0).sqrt());
    }

    #[test]
    fn one_sample_gives_no_interval() {
        assert_eq!(Estimate::overhead(side(3), side(1)).unwrap().interval(), None);
    }
}
