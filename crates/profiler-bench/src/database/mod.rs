//! Storing samples. Each is committed with its statistics as it is taken, so that a run that is
//! killed loses nothing, and several runs can share a file.

pub(crate) mod schema;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use profiler_job::Start;
use rusqlite::types::Value as Sql;
use rusqlite::{
    Connection, OpenFlags, OptionalExtension, TransactionBehavior, params, params_from_iter,
};
use serde_json::{Value, json};

use crate::application::Application;
use crate::metric::Sample;
use crate::profiler::{Columns, Metadata};
use crate::{Error, Metric};

/// How long to wait for another run's commit.
const PATIENCE: Duration = Duration::from_secs(60);
const NOW: &str = "SELECT strftime('%Y-%m-%d %H:%M:%f+00:00', 'now')";

/// A database of results, open for writing.
#[derive(Debug)]
pub struct Database {
    path: PathBuf,
    connection: Connection,
}

/// A row of `profjob_runs`.
pub(crate) struct RunRecord {
    pub(crate) id: i64,
    pub(crate) seed: Option<u64>,
    pub(crate) is_finished: bool,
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

/// Opens a database, and refuses one of a later format.
pub(crate) fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    let open = || {
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(PATIENCE)?;
        schema::version(&connection).map(|version| (connection, version))
    };
    match open().map_err(|error| Error::database(path, error))? {
        (_, Some(version)) if version > schema::FORMAT_VERSION => {
            Err(Error::database(path, format!("its format {version} needs a newer profjob")))
        }
        (connection, _) => Ok(connection),
    }
}

impl Database {
    /// Opens or creates a database. One that upstream wrote gains some columns; its rows stay.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let connection =
            connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        let mut database = Self { path: path.to_owned(), connection };
        database.transact(|connection| {
            if schema::version(connection)?.is_none() {
                schema::establish(connection)
            } else {
                Ok(())
            }
        })?;
        Ok(database)
    }

    /// The latest unfinished run of a plan, or else its latest run.
    pub(crate) fn run_to_resume(&mut self, plan_hash: &str) -> Result<Option<RunRecord>, Error> {
        const QUERY: &str = "SELECT id, seed, finished_at IS NOT NULL FROM profjob_runs WHERE plan_hash = ?1 ORDER BY 3, id DESC";
        let record = |row: &rusqlite::Row<'_>| {
            let seed = row.get::<_, Option<String>>(1)?.and_then(|seed| seed.parse().ok());
            Ok(RunRecord { id: row.get(0)?, seed, is_finished: row.get(2)? })
        };
        self.transact(|connection| connection.query_row(QUERY, [plan_hash], record).optional())
    }

    pub(crate) fn begin_run(
        &mut self,
        plan_hash: &str,
        seed: Option<u64>,
    ) -> Result<RunRecord, Error> {
        self.transact(|connection| {
            let columns = [
                ("plan_hash", json!(plan_hash)),
                ("seed", json!(seed.map(|seed| seed.to_string()))),
                ("started_at", now(connection)?),
            ];
            Ok(RunRecord {
                id: insert(connection, "profjob_runs", columns.to_vec())?,
                seed,
                is_finished: false,
            })
        })
    }

    pub(crate) fn finish_run(&mut self, run: i64) -> Result<(), Error> {
        self.transact(|connection| {
            connection
                .execute(
                    &format!("UPDATE profjob_runs SET finished_at = ({NOW}) WHERE id = ?1"),
                    [run],
                )
                .map(drop)
        })
    }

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
            let set = |(column, value): (&str, Value)| {
                connection.execute(
                    &format!("UPDATE benchmarked_app SET {column} = ?1 WHERE id = ?2"),
                    params![sql(value), id],
                )
            };
            metadata.counts().into_iter().try_for_each(|column| set(column).map(drop))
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
        self.transact(|connection| {
            let key = start_key(start);
            if connection
                .prepare("SELECT 1 FROM benchmark_metrics WHERE run_id = ?1 AND start_key = ?2")?
                .exists(params![run, key])?
            {
                return Ok(());
            }
            let sdk = metadata
                .map(|metadata| {
                    hashed_id(connection, "benchmarked_sdk", metadata.sdk(), Vec::new())
                })
                .transpose()?;
            let subject = (
                application_id(connection, application)?,
                config_id(connection, start, metadata, sdk)?,
                sdk,
            );
            let mut columns = subject_columns(subject);
            columns.extend([
                ("executed_at", now(connection)?),
                ("job_name", json!(start.job().job().name())),
                ("run_id", json!(run)),
                ("start_key", json!(key)),
            ]);
            columns.extend(sample.iter().map(|(metric, value)| (metric.name(), json!(value))));
            insert(connection, "benchmark_metrics", columns)?;
            sample.keys().try_for_each(|&metric| update_statistics(connection, subject, metric))
        })
    }

    /// The write lock is taken at once, so that two runs never both read an id and then use it.
    fn transact<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        let attempt = || {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        };
        attempt().map_err(|error| Error::database(&self.path, error))
    }
}

/// The ids of an application, a configuration and an SDK: what samples are averaged over.
type Subject = (i64, i64, Option<i64>);

fn subject_columns((app, config, sdk): Subject) -> Columns {
    vec![("app_id", json!(app)), ("cfg_id", json!(config)), ("sdk_id", json!(sdk))]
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

/// The row whose `hash_id` is that of `identity`.
fn hashed_id(
    connection: &Connection,
    table: &str,
    identity: Columns,
    rest: Columns,
) -> rusqlite::Result<i64> {
    find_or_insert(
        connection,
        table,
        vec![("hash_id", json!(crate::identity(&json!(identity))))],
        [identity, rest].concat(),
    )
}

fn find_or_insert(
    connection: &Connection,
    table: &str,
    identity: Columns,
    rest: Columns,
) -> rusqlite::Result<i64> {
    let query = format!("SELECT id FROM {table} WHERE {} ORDER BY id", conditions(&identity));
    let found = connection
        .query_row(&query, params_from_iter(values(&identity)), |row| row.get(0))
        .optional()?;
    found.map_or_else(|| insert(connection, table, [identity, rest].concat()), Ok)
}

/// The id is given outright: in a database that was copied table by table, it is a plain column.
fn insert(connection: &Connection, table: &str, columns: Columns) -> rusqlite::Result<i64> {
    let names: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
    let next_id = format!("(SELECT coalesce(max(id), 0) + 1 FROM {table})");
    let statement = format!(
        "INSERT INTO {table} (id, {}) VALUES ({next_id}{}) RETURNING id",
        names.join(", "),
        ", ?".repeat(names.len())
    );
    connection.query_row(&statement, params_from_iter(values(&columns)), |row| row.get(0))
}

fn update_statistics(
    connection: &Connection,
    subject: Subject,
    metric: Metric,
) -> rusqlite::Result<()> {
    let mut identity = subject_columns(subject);
    let mut query = connection.prepare(&format!(
        "SELECT {metric} FROM benchmark_metrics WHERE {} AND {metric} IS NOT NULL",
        conditions(&identity)
    ))?;
    let samples: Vec<f64> = query
        .query_map(params_from_iter(values(&identity)), |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    let (count, sum) = (samples.len() as f64, samples.iter().sum::<f64>());
    let squares: f64 = samples.iter().map(|sample| (sample - sum / count).powi(2)).sum();

    identity.push(("metric_name", json!(metric)));
    connection.execute(
        &format!("DELETE FROM benchmark_statistics WHERE {}", conditions(&identity)),
        params_from_iter(values(&identity)),
    )?;
    identity.extend([
        ("metric_unit", json!(metric.unit())),
        ("count", json!(samples.len())),
        ("sum", json!(sum)),
        ("mean", json!(sum / count)),
        ("min", json!(samples.iter().copied().reduce(f64::min))),
        ("max", json!(samples.iter().copied().reduce(f64::max))),
        ("std_dev", json!((samples.len() > 1).then(|| (squares / (count - 1.0)).sqrt()))),
    ]);
    insert(connection, "benchmark_statistics", identity).map(drop)
}

fn conditions(columns: &Columns) -> String {
    columns.iter().map(|(name, _)| format!("{name} IS ?")).collect::<Vec<_>>().join(" AND ")
}

fn values(columns: &Columns) -> impl Iterator<Item = Sql> {
    columns.iter().map(|(_, value)| sql(value.clone()))
}

/// Lists and objects are stored as JSON text.
fn sql(value: Value) -> Sql {
    match value {
        Value::Null => Sql::Null,
        Value::Number(number) => {
            number.as_i64().map_or(Sql::Real(number.as_f64().unwrap_or_default()), Sql::Integer)
        }
        Value::String(text) => Sql::Text(text),
        other => Sql::Text(other.to_string()),
    }
}

fn now(connection: &Connection) -> rusqlite::Result<Value> {
    connection.query_row(NOW, [], |row| row.get::<_, String>(0)).map(Value::from)
}
