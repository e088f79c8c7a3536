//! Storing what a start gave.

use std::collections::HashSet;

use profiler_job::Start;
use rusqlite::{Connection, named_params, params};
use serde_json::json;

use super::Database;
use super::rows::{NOW, find_or_insert, hashed_id, insert, sql};
use crate::application::Application;
use crate::metric::{Sample, Statistics};
use crate::profiler::Metadata;
use crate::{Error, Metric};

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
    format!(
        "{}/{}/{}",
        start.job().position(),
        start.iteration().unwrap_or(0),
        start.variant_index().unwrap_or(0)
    )
}

impl Database {
    /// The [`start_key`]s of a run's samples.
    pub(crate) fn taken(&mut self, run: i64) -> Result<HashSet<String>, Error> {
        self.transact(|connection| {
            connection
                .prepare("SELECT start_key FROM benchmark_metrics WHERE run_id = ?1")?
                .query_map([run], |row| row.get(0))?
                .collect()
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
            for (column, count) in metadata.counts() {
                let update = format!("UPDATE benchmarked_app SET {column} = ?1 WHERE id = ?2");
                connection.execute(&update, params![sql(count), id])?;
            }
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
            let sdk = match metadata {
                Some(metadata) => {
                    Some(hashed_id(connection, "benchmarked_sdk", metadata.sdk(), Vec::new())?)
                }
                None => None,
            };
            let app = application_id(connection, application)?;
            let config = config_id(connection, start, metadata, sdk)?;
            let now: String =
                connection.query_row(&format!("SELECT {NOW}"), [], |row| row.get(0))?;
            let mut columns = vec![
                ("app_id", json!(app)),
                ("cfg_id", json!(config)),
                ("sdk_id", json!(sdk)),
                ("executed_at", json!(now)),
                ("job_name", json!(start.job().job().name())),
                ("run_id", json!(run)),
                ("start_key", json!(key)),
            ];
            columns.extend(sample.iter().map(|(metric, value)| (metric.name(), json!(value))));
            insert(connection, "benchmark_metrics", columns)?;
            for &metric in sample.keys() {
                update_statistics(connection, Ids { app, config, sdk }, metric)?;
            }
            Ok(())
        })
    }
}

fn application_id(connection: &Connection, application: &Application) -> rusqlite::Result<i64> {
    let identity =
        vec![("hash_id", json!(application.hash)), ("md5sum", json!(application.program_hash))];
    let rest = vec![
        ("revision", json!(0)),
        ("command", application.command.clone()),
        ("environment", application.environment.clone()),
    ];
    find_or_insert(connection, "benchmarked_app", identity, rest)
}

/// The job and the set are part of a profiled configuration. All baselines share one, as upstream's
/// views pair by application alone.
fn config_id(
    connection: &Connection,
    start: &Start<'_>,
    metadata: Option<&Metadata>,
    sdk: Option<i64>,
) -> rusqlite::Result<i64> {
    let Some((metadata, set)) = metadata.zip(start.variant().and_then(|variant| variant.set))
    else {
        let rest = vec![
            ("hash_id", json!(crate::identity(&json!("baseline")))),
            ("label", json!("")),
            ("pmc_counters", json!([])),
        ];
        return find_or_insert(
            connection,
            "benchmark_config",
            vec![("benchmark_mode", json!("baseline"))],
            rest,
        );
    };
    let mut columns = metadata.features();
    columns.extend([
        ("benchmark_mode", json!(start.mode_name())),
        ("job_name", json!(start.job().job().name())),
        ("set_label", json!(set.label())),
        ("set_arguments", json!(set.arguments())),
    ]);
    hashed_id(connection, "benchmark_config", columns, vec![("sdk_id", json!(sdk))])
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
    let columns = vec![
        ("app_id", json!(ids.app)),
        ("cfg_id", json!(ids.config)),
        ("sdk_id", json!(ids.sdk)),
        ("metric_name", json!(metric)),
        ("metric_unit", json!(metric.unit())),
        ("count", json!(statistics.count)),
        ("sum", json!(samples.iter().sum::<f64>())),
        ("mean", json!(statistics.mean)),
        ("min", json!(samples.iter().copied().reduce(f64::min))),
        ("max", json!(samples.iter().copied().reduce(f64::max))),
        ("std_dev", json!(statistics.std_dev)),
    ];
    insert(connection, "benchmark_statistics", columns)?;
    Ok(())
}
