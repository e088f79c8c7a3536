//! Finding and adding rows of upstream's wide tables, whose columns come from lists of names.

use rusqlite::types::Value as Sql;
use rusqlite::{Connection, OptionalExtension, params_from_iter};
use serde_json::{Value, json};

use crate::profiler::Columns;

/// The time, as upstream writes it.
pub(super) const NOW: &str = "strftime('%Y-%m-%d %H:%M:%f+00:00', 'now')";

/// The row whose `hash_id` is that of `identity`.
pub(super) fn hashed_id(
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

pub(super) fn find_or_insert(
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
pub(super) fn insert(
    connection: &Connection,
    table: &str,
    columns: Columns,
) -> rusqlite::Result<i64> {
    let names: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
    let next_id = format!("(SELECT coalesce(max(id), 0) + 1 FROM {table})");
    let statement = format!(
        "INSERT INTO {table} (id, {}) VALUES ({next_id}{}) RETURNING id",
        names.join(", "),
        ", ?".repeat(names.len())
    );
    connection.query_row(&statement, params_from_iter(values(&columns)), |row| row.get(0))
}

fn conditions(columns: &Columns) -> String {
    columns.iter().map(|(name, _)| format!("{name} IS ?")).collect::<Vec<_>>().join(" AND ")
}

fn values(columns: &Columns) -> impl Iterator<Item = Sql> {
    columns.iter().map(|(_, value)| sql(value.clone()))
}

/// Lists and objects are stored as JSON text.
pub(super) fn sql(value: Value) -> Sql {
    match value {
        Value::Null => Sql::Null,
        Value::Number(number) => {
            number.as_i64().map_or(Sql::Real(number.as_f64().unwrap_or_default()), Sql::Integer)
        }
        Value::String(text) => Sql::Text(text),
        other => Sql::Text(other.to_string()),
    }
}
