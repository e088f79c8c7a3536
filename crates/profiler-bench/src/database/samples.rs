//! Storing what a start gave.

use std::collections::HashSet;

use profiler_job::{Set, Start};
use rusqlite::{Connection, named_params, params};
use serde_json::json;

use super::Database;
use super::rows::{Columns, NOW, to_sql};
use crate::application::Application;
use crate::metric::{Sample, Statistics};
use crate::profiler::{COUNTS, Metadata, SDK_NUMBERS, SDK_TEXTS};
use crate::{Error, Metric, identity};

/// What upstream's statistics are taken over.
#[derive(Clone, Copy)]
struct Ids {
    app: i64,
    config: i64,
    /// A baseline has none.
    sdk: Option<i64>,
}

/// What tells a start from the others of its run, in whatever order they are taken.
pub(crate) fn start_key(start: &Start<'_>) -> String {
    let job = start.job().position();
    let iteration = start.iteration().unwrap_or(0);
    let variant = start.variant_index().unwrap_or(0);
    format!("{job}/{iteration}/{variant}")
}

impl Database {
    /// The [`start_key`]s of a run's samples.
    pub(crate) fn taken(&mut self, run: i64) -> Result<HashSet<String>, Error> {
        const QUERY: &str = "SELECT start_key FROM benchmark_metrics WHERE run_id = ?1";
        self.transact(|connection| {
            let mut statement = connection.prepare(QUERY)?;
            statement.query_map([run], |row| row.get(0))?.collect()
        })
    }

    /// Whether a profile run has given the application its counts.
    pub(crate) fn has_profile(&mut self, application: &Application) -> Result<bool, Error> {
        const QUERY: &str = "SELECT 1 FROM benchmarked_app WHERE hash_id = ?1 AND md5sum = ?2 AND threads IS NOT NULL";
        self.transact(|connection| {
            connection.prepare(QUERY)?.exists([&application.hash, &application.program_hash])
        })
    }

    pub(crate) fn store_profile(
        &mut self,
        application: &Application,
        metadata: &Metadata,
    ) -> Result<(), Error> {
        self.transact(|connection| {
            let id = application_id(connection, application)?;
            for column in COUNTS {
                let update = format!("UPDATE benchmarked_app SET {column} = ?1 WHERE id = ?2");
                connection.execute(&update, params![metadata.count(column), id])?;
            }
            let update = "UPDATE benchmarked_app SET threads = ?1 WHERE id = ?2";
            connection.execute(update, params![to_sql(metadata.threads()), id])?;
            Ok(())
        })
    }

    /// `metadata` is absent for a baseline. A start that the run already has is not stored again.
    pub(crate) fn store_sample(
        &mut self,
        run: i64,
        start: &Start<'_>,
        application: &Application,
        sample: &Sample,
        metadata: Option<&Metadata>,
    ) -> Result<(), Error> {
        const STORED: &str = "SELECT 1 FROM benchmark_metrics WHERE run_id = ?1 AND start_key = ?2";
        self.transact(|connection| {
            let key = start_key(start);
            if connection.prepare(STORED)?.exists(params![run, key])? {
                return Ok(());
            }
            let ids = ids_of(connection, start, application, metadata)?;
            let now: String =
                connection.query_row(&format!("SELECT {NOW}"), [], |row| row.get(0))?;
            let mut columns = ids.columns();
            columns.set("executed_at", now);
            columns.set("job_name", start.job().job().name());
            columns.set("run_id", run);
            columns.set("start_key", key);
            for (metric, value) in sample {
                columns.set(metric.name(), value);
            }
            columns.insert(connection, "benchmark_metrics")?;
            for &metric in sample.keys() {
                update_statistics(connection, ids, metric)?;
            }
            Ok(())
        })
    }
}

impl Ids {
    fn columns(self) -> Columns {
        let mut columns = Columns::default();
        columns.set("app_id", self.app);
        columns.set("cfg_id", self.config);
        columns.set("sdk_id", self.sdk);
        columns
    }
}

/// Finds the rows that a sample refers to, and adds those that are missing.
fn ids_of(
    connection: &Connection,
    start: &Start<'_>,
    application: &Application,
    metadata: Option<&Metadata>,
) -> rusqlite::Result<Ids> {
    let app = application_id(connection, application)?;
    if let Some(metadata) = metadata
        && let Some(set) = start.variant().and_then(|variant| variant.set)
    {
        let sdk = sdk_id(connection, metadata)?;
        let config = config_id(connection, start, set, metadata, sdk)?;
        return Ok(Ids { app, config, sdk: Some(sdk) });
    }
    Ok(Ids { app, config: baseline_config_id(connection)?, sdk: None })
}

fn application_id(connection: &Connection, application: &Application) -> rusqlite::Result<i64> {
    let mut key = Columns::default();
    key.set("hash_id", &application.hash);
    key.set("md5sum", &application.program_hash);
    let mut rest = Columns::default();
    rest.set("revision", 0);
    rest.set("command", &application.command);
    rest.set("environment", &application.environment);
    key.find_or_insert(connection, "benchmarked_app", rest)
}

fn sdk_id(connection: &Connection, metadata: &Metadata) -> rusqlite::Result<i64> {
    // In upstream's table these may not be null.
    let mut columns = Columns::default();
    for name in SDK_NUMBERS {
        columns.set(name, metadata.build_fact(name).unwrap_or(&json!(0)));
    }
    for name in SDK_TEXTS {
        columns.set(name, metadata.build_fact(name).unwrap_or(&json!("")));
    }
    let mut key = Columns::default();
    key.set("hash_id", columns.hash());
    key.find_or_insert(connection, "benchmarked_sdk", columns)
}

/// All baselines share one configuration, as upstream's views pair by application alone.
fn baseline_config_id(connection: &Connection) -> rusqlite::Result<i64> {
    let mut key = Columns::default();
    key.set("benchmark_mode", "baseline");
    let mut rest = Columns::default();
    rest.set("hash_id", identity::of_json(&json!("baseline")));
    rest.set("label", "");
    rest.set("pmc_counters", json!([]));
    key.find_or_insert(connection, "benchmark_config", rest)
}

/// The job and the set are part of a profiled configuration. Upstream leaves them out, and so
/// averages sets that differ only in flags for which it has no column.
fn config_id(
    connection: &Connection,
    start: &Start<'_>,
    set: &Set,
    metadata: &Metadata,
    sdk: i64,
) -> rusqlite::Result<i64> {
    let features = metadata.features();
    let mut columns = Columns::default();
    for feature in &features.on {
        columns.set(feature.column, 1);
    }
    // Upstream's column holds the one group by itself.
    match features.counter_groups.as_slice() {
        [only] => columns.set("pmc_counters", only),
        groups => columns.set("pmc_counters", groups),
    }
    columns.set("label", features.label());
    columns.set("benchmark_mode", start.mode_name());
    columns.set("job_name", start.job().job().name());
    columns.set("set_label", set.label());
    columns.set("set_arguments", set.arguments());

    let mut key = Columns::default();
    key.set("hash_id", columns.hash());
    // As upstream's, the row keeps the SDK with which it was first seen.
    columns.set("sdk_id", sdk);
    key.find_or_insert(connection, "benchmark_config", columns)
}

/// These are upstream's statistics, over all runs, for its views. Our reports do not use them.
fn update_statistics(connection: &Connection, ids: Ids, metric: Metric) -> rusqlite::Result<()> {
    const SAME_IDS: &str = "app_id = :app AND cfg_id = :config AND sdk_id IS :sdk";
    let parameters = named_params! {":app": ids.app, ":config": ids.config, ":sdk": ids.sdk};
    let query =
        format!("SELECT {metric} FROM benchmark_metrics WHERE {SAME_IDS} AND {metric} IS NOT NULL");
    let mut samples: Vec<f64> = Vec::new();
    for sample in connection.prepare(&query)?.query_map(parameters, |row| row.get(0))? {
        samples.push(sample?);
    }
    let statistics = Statistics::of(&samples);

    let delete =
        format!("DELETE FROM benchmark_statistics WHERE {SAME_IDS} AND metric_name = '{metric}'");
    connection.execute(&delete, parameters)?;
    let mut columns = ids.columns();
    columns.set("metric_name", metric);
    columns.set("metric_unit", metric.unit());
    columns.set("count", statistics.count);
    columns.set("sum", samples.iter().sum::<f64>());
    columns.set("mean", statistics.mean);
    columns.set("min", samples.iter().copied().reduce(f64::min));
    columns.set("max", samples.iter().copied().reduce(f64::max));
    columns.set("std_dev", statistics.std_dev);
    columns.insert(connection, "benchmark_statistics")?;
    Ok(())
}
