//! One row of a report.

use serde::Serialize;

use super::Verdict;
use super::interval::{Estimate, Interval};
use crate::Run;
use crate::database::{Pair, Subject};
use crate::metric::Statistics;

/// One mode and set of one application, against that application's baseline.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overhead {
    /// The job's name. Upstream's runner stores none.
    pub job: Option<String>,
    /// The application.
    pub command: Vec<String>,
    /// The set's label, or the flags of a listed set. Upstream's runner stores neither.
    pub set: Option<String>,
    /// The mode.
    pub mode: String,
    /// Upstream's name for the features that were on.
    pub label: String,
    /// The revision of the SDK.
    pub sdk_revision: Option<String>,
    /// How many samples there are.
    pub count: i64,
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, from two samples on.
    pub std_dev: Option<f64>,
    /// The baseline's mean.
    pub baseline_mean: f64,
    /// By how much the mean is above that. `None` if the baseline is 0.
    pub overhead_percent: Option<f64>,
    /// The low end of the overhead's 95% interval, where both sides have two samples or more.
    pub low_percent: Option<f64>,
    /// The high end.
    pub high_percent: Option<f64>,
    /// Whether that interval holds 0.
    pub within_noise: Option<bool>,
    /// The overhead in an earlier run, once [`Report::compare`](super::Report::compare) has found one.
    pub previous_percent: Option<f64>,
    /// By how many percentage points the overhead is above that.
    pub change_points: Option<f64>,
    /// The low end of the change's 95% interval, where all four means have two samples or more.
    pub change_low_points: Option<f64>,
    /// The high end.
    pub change_high_points: Option<f64>,
    /// The revision of the SDK in that earlier run.
    pub previous_sdk_revision: Option<String>,
    /// What [`Report::hold_to`](super::Report::hold_to) made of the row. A new row has none.
    pub verdict: Option<Verdict>,
    /// The number of the run.
    pub run: i64,
    /// When the run began.
    pub started_at: Option<String>,
    /// Where it ran.
    pub host: Option<String>,
    #[serde(skip)]
    pub(super) subject: Subject,
    /// Whether the earlier run has a row for the same thing.
    #[serde(skip)]
    pub(super) has_counterpart: bool,
    #[serde(skip)]
    profiled: Statistics,
    #[serde(skip)]
    baseline: Statistics,
}

impl Overhead {
    pub(super) fn of(pair: Pair, run: &Run) -> Self {
        let Pair { subject, profiled, baseline } = pair;
        let estimate = Estimate::overhead(profiled, baseline);
        let interval = estimate.as_ref().and_then(Estimate::interval);
        Self {
            job: subject.job.clone(),
            command: subject.command.clone(),
            set: subject.set.clone(),
            mode: subject.mode.clone(),
            label: subject.label.clone(),
            sdk_revision: subject.sdk_revision.clone(),
            count: profiled.count,
            mean: profiled.mean,
            std_dev: profiled.std_dev,
            baseline_mean: baseline.mean,
            overhead_percent: estimate.map(|estimate| estimate.percent),
            low_percent: interval.map(|interval| interval.low),
            high_percent: interval.map(|interval| interval.high),
            within_noise: interval.map(|interval| interval.low <= 0.0 && 0.0 <= interval.high),
            previous_percent: None,
            change_points: None,
            change_low_points: None,
            change_high_points: None,
            previous_sdk_revision: None,
            verdict: None,
            run: run.id,
            started_at: run.started_at.clone(),
            host: run.host.clone(),
            subject,
            has_counterpart: false,
            profiled,
            baseline,
        }
    }

    pub(super) fn set_previous(&mut self, previous: &Self) {
        self.has_counterpart = true;
        self.previous_percent = previous.overhead_percent;
        self.previous_sdk_revision.clone_from(&previous.sdk_revision);
        let Some(now) = self.estimate() else { return };
        let Some(before) = previous.estimate() else { return };
        // Samples do not differ from themselves, however widely they scatter.
        let change = if self.has_same_samples(previous) {
            Estimate::exactly(0.0)
        } else {
            now.minus(&before)
        };
        self.change_points = Some(change.percent);
        if let Some(Interval { low, high }) = change.interval() {
            self.change_low_points = Some(low);
            self.change_high_points = Some(high);
        }
    }

    pub(super) fn has_same_samples(&self, other: &Self) -> bool {
        self.started_at == other.started_at
            && self.profiled == other.profiled
            && self.baseline == other.baseline
    }

    fn estimate(&self) -> Option<Estimate> {
        Estimate::overhead(self.profiled, self.baseline)
    }

    pub(super) fn interval(&self) -> Option<Interval> {
        Some(Interval { low: self.low_percent?, high: self.high_percent? })
    }

    pub(super) fn change_interval(&self) -> Option<Interval> {
        Some(Interval { low: self.change_low_points?, high: self.change_high_points? })
    }

    /// The job's name, or else its command line.
    pub fn title(&self) -> String {
        match self.name() {
            Some(name) => name.to_owned(),
            None => self.command.join(" "),
        }
    }

    /// The job, the set and the mode, by which people tell the row from the others.
    pub fn full_name(&self) -> String {
        format!("{}, {}, {}", self.title(), self.set_name(), self.mode)
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.job.as_deref().filter(|name| !name.is_empty())
    }

    /// The set, or else upstream's label.
    pub fn set_name(&self) -> &str {
        self.set.as_deref().unwrap_or(&self.label)
    }

    /// Whether the row is over its limit; or, where none was set, whether it has surely risen.
    pub fn is_regression(&self) -> bool {
        match self.verdict {
            Some(verdict) => verdict == Verdict::Fails,
            None => self.change_low_points.is_some_and(|low| low > 0.0),
        }
    }

    /// The overhead's interval, for people.
    pub fn describe_interval(&self) -> String {
        if self.overhead_percent.is_none() {
            return String::new();
        }
        let Some(Interval { low, high }) = self.interval() else {
            return "too few runs".to_owned();
        };
        let noise = if self.within_noise == Some(true) { ", within noise" } else { "" };
        format!("{low:+.1}% to {high:+.1}%{noise}")
    }

    /// The change's interval, for people.
    pub fn describe_change_interval(&self) -> String {
        if self.change_points.is_none() {
            return String::new();
        }
        match self.change_interval() {
            Some(Interval { low, high }) => format!("{low:+.1} to {high:+.1}"),
            None => "too few runs".to_owned(),
        }
    }
}
