//! The tables and views, and bringing an earlier database, or one that upstream wrote, up to them.
//!
//! Our format is upstream's five tables, with the columns of [`ADDED_COLUMNS`], with metrics that
//! may be null, and with the tables `profjob_format` and `profjob_runs`. Format 1 lacks only the
//! columns that are added to the last.

use gfxspec_words::joined;
use rusqlite::{Connection, OptionalExtension, Result};

use crate::profiler::{COUNTS, FEATURES, SDK_NUMBERS, SDK_TEXTS};
use crate::{DatabaseFault, Metric};

const FORMAT_VERSION: i64 = 2;

/// A column of ours in one of the tables.
struct AddedColumn {
    table: &'static str,
    name: &'static str,
    kind: &'static str,
}

/// They are added one by one, so that they reach upstream's tables too.
const ADDED_COLUMNS: [AddedColumn; 9] = [
    AddedColumn { table: "benchmark_config", name: "job_name", kind: "TEXT" },
    AddedColumn { table: "benchmark_config", name: "set_label", kind: "TEXT" },
    AddedColumn { table: "benchmark_config", name: "set_arguments", kind: "TEXT" },
    AddedColumn { table: "benchmark_metrics", name: "job_name", kind: "TEXT" },
    AddedColumn { table: "benchmark_metrics", name: "run_id", kind: "INTEGER" },
    AddedColumn { table: "benchmark_metrics", name: "start_key", kind: "TEXT" },
    AddedColumn { table: "profjob_runs", name: "host", kind: "TEXT" },
    AddedColumn { table: "profjob_runs", name: "job_file", kind: "TEXT" },
    AddedColumn { table: "profjob_runs", name: "job_hashes", kind: "TEXT" },
];

/// The columns of `benchmarked_app` before its counts. Like those, they hold no secret.
const APP_COLUMNS: [&str; 11] = [
    "hash_id TEXT",
    "md5sum TEXT",
    "revision INTEGER",
    "command TEXT",
    "compiler_id TEXT",
    "compiler_version TEXT",
    "library_arch TEXT",
    "system_name TEXT",
    "system_processor TEXT",
    "system_version TEXT",
    "threads INTEGER",
];

/// What a sample, or a statistic, is of.
const SUBJECT_COLUMNS: &str = "app_id INTEGER NOT NULL REFERENCES benchmarked_app, \
    cfg_id INTEGER NOT NULL REFERENCES benchmark_config, sdk_id INTEGER REFERENCES benchmarked_sdk";

/// Refuses a later format, and a database that has tables but none of results.
pub(super) fn ensure_usable(connection: &Connection) -> Result<(), DatabaseFault> {
    if let Some(version) = version(connection)?
        && version > FORMAT_VERSION
    {
        return Err(DatabaseFault::NewerFormat(version));
    }
    let is_empty = !connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    let has_results = connection.column_exists(None, "benchmark_metrics", "app_id")?
        && connection.column_exists(None, "benchmark_metrics", "cfg_id")?;
    if is_empty || has_results { Ok(()) } else { Err(DatabaseFault::Foreign) }
}

pub(super) fn bring_up_to_date(connection: &Connection) -> Result<()> {
    if version(connection)?.is_some_and(|version| version >= FORMAT_VERSION) {
        return Ok(());
    }
    establish(connection)
}

/// The format that the database says it has. Upstream's and empty ones say none.
fn version(connection: &Connection) -> Result<Option<i64>> {
    if !connection.table_exists(None, "profjob_format")? {
        return Ok(None);
    }
    connection.query_row("SELECT version FROM profjob_format", [], |row| row.get(0)).optional()
}

/// Creates what is missing. No row that is there changes.
fn establish(connection: &Connection) -> Result<()> {
    create_tables(connection)?;
    for AddedColumn { table, name, kind } in ADDED_COLUMNS {
        if !connection.column_exists(None, table, name)? {
            connection.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {name} {kind}"))?;
        }
    }

    let mut public_names: Vec<&str> = APP_COLUMNS.into_iter().map(name_of).collect();
    public_names.extend(COUNTS);
    let public_names = public_names.join(", ");
    connection.execute_batch(&format!(
        "CREATE UNIQUE INDEX IF NOT EXISTS profjob_start ON benchmark_metrics (run_id, start_key);
         CREATE INDEX IF NOT EXISTS profjob_subject ON benchmark_metrics (app_id, cfg_id);
         CREATE VIEW IF NOT EXISTS benchmarked_app_without_env AS SELECT id, {public_names} FROM benchmarked_app;
         CREATE TABLE IF NOT EXISTS profjob_format (version INTEGER NOT NULL);
         DELETE FROM profjob_format;
         INSERT INTO profjob_format VALUES ({FORMAT_VERSION});"
    ))?;
    for &metric in Metric::ALL {
        connection.execute_batch(&analysis_view(metric))?;
    }
    allow_null_metrics(connection)
}

fn create_tables(connection: &Connection) -> Result<()> {
    let app = APP_COLUMNS.join(", ");
    let counts = typed(&COUNTS, "INTEGER");
    create_table(connection, "benchmarked_app", &[&app, &counts, "environment TEXT"])?;

    let numbers = typed(&SDK_NUMBERS, "INTEGER");
    let texts = typed(&SDK_TEXTS, "TEXT");
    create_table(connection, "benchmarked_sdk", &["hash_id TEXT", &numbers, &texts])?;

    let config = "hash_id TEXT, sdk_id INTEGER, label TEXT, benchmark_mode TEXT";
    let features = typed(&FEATURES.each_ref().map(|feature| feature.column), "INTEGER");
    create_table(connection, "benchmark_config", &[config, &features, "pmc_counters TEXT"])?;

    let metrics = metric_columns();
    create_table(
        connection,
        "benchmark_metrics",
        &[SUBJECT_COLUMNS, "executed_at TEXT", &metrics],
    )?;

    let metric = "metric_name TEXT, metric_unit TEXT, count INTEGER";
    let figures = typed(&["sum", "mean", "min", "max", "std_dev"], "REAL");
    create_table(connection, "benchmark_statistics", &[SUBJECT_COLUMNS, metric, &figures])?;

    let run = "plan_hash TEXT NOT NULL, seed TEXT, started_at TEXT NOT NULL, finished_at TEXT";
    create_table(connection, "profjob_runs", &[run])
}

fn create_table(connection: &Connection, table: &str, columns: &[&str]) -> Result<()> {
    let columns = columns.join(", ");
    let create = format!("CREATE TABLE IF NOT EXISTS {table} (id INTEGER PRIMARY KEY, {columns})");
    connection.execute_batch(&create)
}

/// As `a TEXT, b TEXT`.
fn typed(names: &[&str], kind: &str) -> String {
    joined(names.iter().map(|name| format!("{name} {kind}")), ", ")
}

fn metric_columns() -> String {
    let mut columns = Vec::new();
    for metric in Metric::ALL {
        let is_count = metric.unit().is_empty();
        let kind = if is_count { "INTEGER" } else { "REAL" };
        columns.push(format!("{metric} {kind}"));
    }
    columns.join(", ")
}

/// The first word of a column's declaration.
fn name_of(declaration: &str) -> &str {
    declaration.split_whitespace().next().unwrap_or_default()
}

/// The columns of upstream's view, and after them the job and the set.
fn analysis_view(metric: Metric) -> String {
    format!(
        r#"CREATE VIEW IF NOT EXISTS benchmark_analysis_{metric} AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           {}
           ORDER BY "overhead (%)" DESC"#,
        pairs_with_baselines(metric)
    )
}

/// The `FROM` clause that pairs each profiled statistic with its application's baseline.
pub(super) fn pairs_with_baselines(metric: Metric) -> String {
    format!(
        "FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = '{metric}'"
    )
}

/// Upstream declares every metric `NOT NULL`. SQLite has no statement that lifts that; its manual
/// prescribes editing the declaration, which touches no row.
fn allow_null_metrics(connection: &Connection) -> Result<()> {
    const TABLE: &str = "type = 'table' AND name = 'benchmark_metrics'";
    let query = format!("SELECT sql FROM sqlite_schema WHERE {TABLE}");
    let declared: String = connection.query_row(&query, [], |row| row.get(0))?;
    let mut relaxed = String::new();
    for column in declared.split_inclusive(',') {
        if name_of(column).parse::<Metric>().is_ok() {
            relaxed += &column.replace(" NOT NULL", "");
        } else {
            relaxed += column;
        }
    }
    if relaxed == declared {
        return Ok(());
    }
    let schema_version: i64 =
        connection.pragma_query_value(None, "schema_version", |row| row.get(0))?;
    connection.pragma_update(None, "writable_schema", "ON")?;
    connection.execute(&format!("UPDATE sqlite_schema SET sql = ?1 WHERE {TABLE}"), [relaxed])?;
    connection.pragma_update(None, "schema_version", schema_version + 1)?;
    connection.pragma_update(None, "writable_schema", "RESET")
}
