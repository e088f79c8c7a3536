//! Reading each profiled series of a run together with its baseline.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result, Row};

use super::{Run, schema};
use crate::Metric;
use crate::metric::Statistics;

/// One mode and set of one application, and that application's baseline.
pub(crate) struct Pair {
    pub(crate) subject: Subject,
    pub(crate) profiled: Statistics,
    pub(crate) baseline: Statistics,
}

/// What was measured.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub(crate) ids: Ids,
    pub(crate) job: Option<String>,
    pub(crate) command: Vec<String>,
    /// Of the launcher, the command and the job's variables.
    pub(crate) application_hash: Option<String>,
    /// The job's own variables. Upstream stores all of its environment, which is never read.
    pub(crate) environment: BTreeMap<String, String>,
    /// The label, or the flags of a listed set.
    pub(crate) set: Option<String>,
    pub(crate) mode: String,
    pub(crate) label: String,
    pub(crate) sdk_revision: Option<String>,
}

/// The ids of its rows in upstream's tables. They rise with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ids {
    pub(crate) app: i64,
    pub(crate) config: i64,
    pub(crate) sdk: i64,
}

/// The samples of one subject.
struct Series {
    subject: Subject,
    values: Vec<f64>,
}

/// The columns of a [`Subject`] that any database has.
const SUBJECT: &str = "app.id AS app_id, config.id AS cfg_id, sdk.id AS sdk_id, app.command, app.hash_id,
    config.benchmark_mode, coalesce(config.label, '') AS label, CAST(sdk.git_revision AS TEXT) AS git_revision";

pub(crate) fn read_pairs(connection: &Connection, run: &Run, metric: Metric) -> Result<Vec<Pair>> {
    if run.id == Run::UPSTREAM {
        upstream_pairs(connection, metric)
    } else {
        pairs_of_run(connection, run.id, metric)
    }
}

/// A machine is slower on one day than on another, so only samples of the same run are paired.
fn pairs_of_run(connection: &Connection, run: i64, metric: Metric) -> Result<Vec<Pair>> {
    let query = format!(
        "SELECT {SUBJECT}, config.job_name, config.set_label, config.set_arguments, app.environment,
                sample.{metric} AS value
         FROM benchmark_metrics sample
         JOIN benchmarked_app app ON app.id = sample.app_id
         JOIN benchmark_config config ON config.id = sample.cfg_id
         JOIN benchmarked_sdk sdk ON sdk.id = sample.sdk_id
         WHERE sample.run_id = ?1 AND value IS NOT NULL ORDER BY sample.id"
    );
    let mut all: BTreeMap<Ids, Series> = BTreeMap::new();
    let mut statement = connection.prepare(&query)?;
    let mut rows = statement.query([run])?;
    while let Some(row) = rows.next()? {
        let subject = Subject::from_row(row)?;
        let series = all.entry(subject.ids).or_insert(Series { subject, values: Vec::new() });
        series.values.push(row.get("value")?);
    }

    let mut pairs = Vec::new();
    for Series { subject, values } in all.into_values() {
        let baseline = baseline_values(connection, run, metric, &subject)?;
        if !baseline.is_empty() {
            let profiled = Statistics::of(&values);
            pairs.push(Pair { subject, profiled, baseline: Statistics::of(&baseline) });
        }
    }
    Ok(pairs)
}

/// A job's own baselines were taken between its other samples. Another job of the same application
/// ran at another time, and serves only a job that has none.
fn baseline_values(
    connection: &Connection,
    run: i64,
    metric: Metric,
    subject: &Subject,
) -> Result<Vec<f64>> {
    let query = format!(
        "SELECT job_name, {metric} AS value FROM benchmark_metrics
         WHERE run_id = ?1 AND app_id = ?2 AND sdk_id IS NULL AND value IS NOT NULL ORDER BY id"
    );
    let mut own = Vec::new();
    let mut others = Vec::new();
    let mut statement = connection.prepare_cached(&query)?;
    let mut rows = statement.query([run, subject.ids.app])?;
    while let Some(row) = rows.next()? {
        let job: Option<String> = row.get("job_name")?;
        let values = if job == subject.job { &mut own } else { &mut others };
        values.push(row.get("value")?);
    }
    Ok(if own.is_empty() { others } else { own })
}

/// The rows of upstream's own view. Its applications are never the same rows as ours.
fn upstream_pairs(connection: &Connection, metric: Metric) -> Result<Vec<Pair>> {
    let mut query = format!(
        "SELECT {SUBJECT}, NULL AS job_name, NULL AS set_label, NULL AS set_arguments, NULL AS environment,
                profiled.count, profiled.mean, profiled.std_dev,
                plain.count AS plain_count, plain.mean AS plain_mean, plain.std_dev AS plain_std_dev {}",
        schema::pairs_with_baselines(metric)
    );
    if connection.table_exists(None, "profjob_runs")? {
        query += " AND app.id IN (SELECT app_id FROM benchmark_metrics WHERE run_id IS NULL)";
    }
    connection.prepare(&query)?.query_map([], upstream_pair)?.collect()
}

fn upstream_pair(row: &Row<'_>) -> Result<Pair> {
    Ok(Pair {
        subject: Subject::from_row(row)?,
        profiled: Statistics {
            count: row.get("count")?,
            mean: row.get("mean")?,
            std_dev: row.get("std_dev")?,
        },
        baseline: Statistics {
            count: row.get("plain_count")?,
            mean: row.get("plain_mean")?,
            std_dev: row.get("plain_std_dev")?,
        },
    })
}

impl Subject {
    fn from_row(row: &Row<'_>) -> Result<Self> {
        let set_label: Option<String> = row.get("set_label")?;
        let set_arguments: Option<String> = row.get("set_arguments")?;
        let environment: Option<String> = row.get("environment")?;
        Ok(Self {
            ids: Ids {
                app: row.get("app_id")?,
                config: row.get("cfg_id")?,
                sdk: row.get("sdk_id")?,
            },
            job: row.get("job_name")?,
            command: words(row.get("command")?),
            application_hash: row.get("hash_id")?,
            environment: serde_json::from_str(&environment.unwrap_or_default()).unwrap_or_default(),
            set: set_label.or(set_arguments.map(|flags| words(flags).join(" "))),
            mode: row.get("benchmark_mode")?,
            label: row.get("label")?,
            sdk_revision: row.get("git_revision")?,
        })
    }
}

/// A list of JSON, in which upstream leaves numbers as numbers.
fn words(json: String) -> Vec<String> {
    match serde_json::from_str::<Vec<yamldoc::Value>>(&json) {
        Ok(words) => words.iter().map(yamldoc::Value::python_str).collect(),
        Err(_) => vec![json],
    }
}
