//! The tables and views, and bringing an earlier database, or one that upstream wrote, up to them.
//!
//! Our format is upstream's five tables, with the columns of [`ADDED_COLUMNS`], with metrics that
//! may be null, and with the tables `profjob_format` and `profjob_runs`. Format 1 lacks only the
//! columns that are added to the last.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::profiler::{COUNTS, FEATURES, SDK_NUMBERS, SDK_TEXTS};
use crate::{DatabaseFault, Metric};

const FORMAT_VERSION: i64 = 2;

/// By table. They are added one by one, so that they reach upstream's tables too.
const ADDED_COLUMNS: [(&str, &str, &str); 9] = [
    ("benchmark_config", "job_name", "TEXT"),
    ("benchmark_config", "set_label", "TEXT"),
    ("benchmark_config", "set_arguments", "TEXT"),
    ("benchmark_metrics", "job_name", "TEXT"),
    ("benchmark_metrics", "run_id", "INTEGER"),
    ("benchmark_metrics", "start_key", "TEXT"),
    ("profjob_runs", "host", "TEXT"),
    ("profjob_runs", "job_file", "TEXT"),
    ("profjob_runs", "job_hashes", "TEXT"),
];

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
    if version(connection)? < Some(FORMAT_VERSION) { establish(connection) } else { Ok(()) }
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
    let typed = |names: &[&str], kind: &str| {
        names.iter().map(|name| format!("{name} {kind}")).collect::<Vec<_>>().join(", ")
    };
    let (counts, features) =
        (typed(&COUNTS, "INTEGER"), typed(&FEATURES.map(|(column, ..)| column), "INTEGER"));
    let (sdk_numbers, sdk_texts) = (typed(&SDK_NUMBERS, "INTEGER"), typed(&SDK_TEXTS, "TEXT"));
    let metric = |metric: &Metric| {
        format!("{metric} {}", if metric.unit().is_empty() { "INTEGER" } else { "REAL" })
    };
    let metrics = Metric::ALL.iter().map(metric).collect::<Vec<_>>().join(", ");
    let subject = "app_id INTEGER NOT NULL REFERENCES benchmarked_app, cfg_id INTEGER NOT NULL REFERENCES benchmark_config, \
                   sdk_id INTEGER REFERENCES benchmarked_sdk";
    let public_app_columns = "hash_id TEXT, md5sum TEXT, revision INTEGER, command TEXT, compiler_id TEXT, compiler_version TEXT, \
                              library_arch TEXT, system_name TEXT, system_processor TEXT, system_version TEXT, threads INTEGER";
    let tables = [
        ("benchmarked_app", format!("{public_app_columns}, {counts}, environment TEXT")),
        ("benchmarked_sdk", format!("hash_id TEXT, {sdk_numbers}, {sdk_texts}")),
        (
            "benchmark_config",
            format!(
                "hash_id TEXT, sdk_id INTEGER, label TEXT, benchmark_mode TEXT, {features}, pmc_counters TEXT"
            ),
        ),
        ("benchmark_metrics", format!("{subject}, executed_at TEXT, {metrics}")),
        (
            "benchmark_statistics",
            format!(
                "{subject}, metric_name TEXT, metric_unit TEXT, count INTEGER, sum REAL, mean REAL, min REAL, max REAL, std_dev REAL"
            ),
        ),
        (
            "profjob_runs",
            "plan_hash TEXT NOT NULL, seed TEXT, started_at TEXT NOT NULL, finished_at TEXT"
                .to_owned(),
        ),
    ];
    for (table, columns) in tables {
        connection.execute_batch(&format!(
            "CREATE TABLE IF NOT EXISTS {table} (id INTEGER PRIMARY KEY, {columns})"
        ))?;
    }
    for (table, column, kind) in ADDED_COLUMNS {
        if !connection.column_exists(None, table, column)? {
            connection.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {column} {kind}"))?;
        }
    }

    let names: Vec<&str> = public_app_columns
        .split(',')
        .filter_map(|column| column.split_whitespace().next())
        .chain(COUNTS)
        .collect();
    connection.execute_batch(&format!(
        "CREATE UNIQUE INDEX IF NOT EXISTS profjob_start ON benchmark_metrics (run_id, start_key);
         CREATE INDEX IF NOT EXISTS profjob_subject ON benchmark_metrics (app_id, cfg_id);
         CREATE VIEW IF NOT EXISTS benchmarked_app_without_env AS SELECT id, {} FROM benchmarked_app;
         CREATE TABLE IF NOT EXISTS profjob_format (version INTEGER NOT NULL);
         DELETE FROM profjob_format;
         INSERT INTO profjob_format VALUES ({FORMAT_VERSION});",
        names.join(", ")
    ))?;
    Metric::ALL.iter().try_for_each(|&metric| connection.execute_batch(&analysis_view(metric)))?;
    allow_null_metrics(connection)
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
    let declared: String = connection.query_row(
        &format!("SELECT sql FROM sqlite_schema WHERE {TABLE}"),
        [],
        |row| row.get(0),
    )?;
    let is_metric = |column: &str| {
        column.split_whitespace().next().is_some_and(|name| name.parse::<Metric>().is_ok())
    };
    let relax = |column: &str| {
        if is_metric(column) { column.replace(" NOT NULL", "") } else { column.to_owned() }
    };
    let relaxed: String = declared.split_inclusive(',').map(relax).collect();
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
