//! The profiler's overhead against the baseline, and how sure that figure is.

mod html;
mod interval;

use std::path::Path;

use rusqlite::{OpenFlags, Row};
use serde::Serialize;

use crate::database::{connect, schema};
use crate::{Error, Metric};
pub use html::html_page;
use interval::Statistics;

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
    /// The overhead in an earlier database, once [`compare`] has found one.
    pub previous_percent: Option<f64>,
    /// The ids of the application, the configuration and the SDK, which rise with time.
    #[serde(skip)]
    ids: [i64; 3],
}

/// The overheads in a database, the largest first. The file is only read.
pub fn overheads(path: impl AsRef<Path>, metric: Metric) -> Result<Vec<Overhead>, Error> {
    let path = path.as_ref();
    std::fs::metadata(path).map_err(Error::io(path))?;
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let read = || {
        let own_columns =
            match connection.column_exists(None, "benchmark_config", "set_arguments")? {
                true => "config.job_name, config.set_label, config.set_arguments",
                false => "NULL, NULL, NULL",
            };
        let query = format!(
            "SELECT profiled.count, profiled.mean, profiled.std_dev, plain.count, plain.mean, plain.std_dev,
                    profiled.app_id, profiled.cfg_id, profiled.sdk_id, app.command, config.benchmark_mode,
                    coalesce(config.label, ''), CAST(sdk.git_revision AS TEXT), {own_columns} {}",
            schema::pairs_with_baselines(metric)
        );
        connection
            .prepare(&query)?
            .query_map([], Overhead::from_row)?
            .collect::<rusqlite::Result<Vec<_>>>()
    };
    let mut rows = read().map_err(|error| Error::database(path, error))?;
    let size = |row: &Overhead| row.overhead_percent.unwrap_or(f64::NEG_INFINITY);
    rows.sort_by(|a, b| size(b).total_cmp(&size(a)).then(a.ids.cmp(&b.ids)));
    Ok(rows)
}

/// Gives each of `rows` the overhead of the same command, mode and set in `earlier`: the latest,
/// if there are several. Rows that upstream wrote have no set, and are matched by their label.
pub fn compare(rows: &mut [Overhead], earlier: &[Overhead]) {
    for row in rows {
        let is_same = |old: &&Overhead| {
            let has_same_set = match old.set.is_some() && row.set.is_some() {
                true => (&old.job, &old.set) == (&row.job, &row.set),
                false => old.label == row.label,
            };
            has_same_set && (&old.command, &old.mode) == (&row.command, &row.mode)
        };
        row.previous_percent = earlier
            .iter()
            .filter(is_same)
            .max_by_key(|old| old.ids)
            .and_then(|old| old.overhead_percent);
    }
}

impl Overhead {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let statistics = |first| {
            Ok::<_, rusqlite::Error>(Statistics {
                count: row.get(first)?,
                mean: row.get(first + 1)?,
                std_dev: row.get(first + 2)?,
            })
        };
        let words = |json: String| {
            serde_json::from_str::<Vec<yamldoc::Value>>(&json)
                .map_or(vec![json], |words| words.iter().map(yamldoc::Value::python_str).collect())
        };
        let (profiled, baseline) = (statistics(0)?, statistics(3)?);
        let overhead_percent =
            (baseline.mean != 0.0).then(|| (profiled.mean - baseline.mean) / baseline.mean * 100.0);
        let ends = overhead_percent
            .zip(interval::margin_percent(profiled, baseline))
            .map(|(middle, margin)| (middle - margin, middle + margin));
        Ok(Self {
            job: row.get(13)?,
            command: words(row.get(9)?),
            set: row
                .get::<_, Option<String>>(14)?
                .or(row.get::<_, Option<String>>(15)?.map(|flags| words(flags).join(" "))),
            mode: row.get(10)?,
            label: row.get(11)?,
            sdk_revision: row.get(12)?,
            count: profiled.count,
            mean: profiled.mean,
            std_dev: profiled.std_dev,
            baseline_mean: baseline.mean,
            overhead_percent,
            low_percent: ends.map(|(low, _)| low),
            high_percent: ends.map(|(_, high)| high),
            within_noise: ends.map(|(low, high)| low <= 0.0 && 0.0 <= high),
            previous_percent: None,
            ids: [row.get(6)?, row.get(7)?, row.get(8)?],
        })
    }

    /// The job's name, or else its command line.
    pub fn title(&self) -> String {
        self.job.clone().unwrap_or_else(|| self.command.join(" "))
    }

    /// The set, or else upstream's label.
    pub fn set_name(&self) -> &str {
        self.set.as_deref().unwrap_or(&self.label)
    }

    /// By how many percentage points the overhead is above the previous one.
    pub fn rise(&self) -> Option<f64> {
        Some(self.overhead_percent? - self.previous_percent?)
    }

    /// The names of the [`Overhead::cells`].
    pub const COLUMNS: [&str; 7] =
        ["set", "mode", "runs", "mean", "baseline", "overhead", "95% interval"];

    /// The row as people read it.
    pub fn cells(&self) -> [String; 7] {
        let interval = match (self.low_percent, self.high_percent) {
            (Some(low), Some(high)) => format!(
                "{low:+.1}% to {high:+.1}%{}",
                if self.within_noise == Some(true) { ", within noise" } else { "" }
            ),
            _ if self.overhead_percent.is_none() => String::new(),
            _ => "too few runs".to_owned(),
        };
        let overhead = self
            .overhead_percent
            .map_or("baseline is 0".to_owned(), |percent| format!("{percent:+.1}%"));
        [
            self.set_name().to_owned(),
            self.mode.clone(),
            self.count.to_string(),
            figure(self.mean),
            figure(self.baseline_mean),
            overhead,
            interval,
        ]
    }
}

/// The rows of each job, in the order of each job's first row.
pub fn by_job(rows: &[Overhead]) -> Vec<Vec<&Overhead>> {
    let mut jobs: Vec<Vec<&Overhead>> = Vec::new();
    for row in rows {
        match jobs.iter_mut().find(|job| {
            (&job[0].job, job[0].ids[0], job[0].ids[2]) == (&row.job, row.ids[0], row.ids[2])
        }) {
            Some(job) => job.push(row),
            None => jobs.push(vec![row]),
        }
    }
    jobs
}

/// Four significant digits, or all that stand before the point.
fn figure(value: f64) -> String {
    let decimals = if value == 0.0 {
        0
    } else {
        (3 - value.abs().log10().floor() as i32).clamp(0, 9) as usize
    };
    format!("{value:.decimals$}")
}
