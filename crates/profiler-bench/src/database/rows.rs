//! Finding and adding rows of upstream's wide tables, whose columns come from lists of names.

use rusqlite::types::Value as Sql;
use rusqlite::{Connection, OptionalExtension, Result, params_from_iter};
use serde::Serialize;
use serde_json::{Value, json};

use crate::identity;

/// The time, as upstream writes it.
pub(super) const NOW: &str = "strftime('%Y-%m-%d %H:%M:%f+00:00', 'now')";

/// Some columns of one row, with their values.
#[derive(Default)]
pub(super) struct Columns {
    names: Vec<&'static str>,
    values: Vec<Value>,
}

impl Columns {
    pub(super) fn set(&mut self, name: &'static str, value: impl Serialize) {
        self.names.push(name);
        self.values.push(json!(value));
    }

    /// A `hash_id` for a row with these values. Their order counts.
    pub(super) fn hash(&self) -> String {
        let pairs: Vec<_> = self.names.iter().zip(&self.values).collect();
        identity::of_json(&json!(pairs))
    }

    /// Adds a row, and returns its id.
    pub(super) fn insert(&self, connection: &Connection, table: &str) -> Result<i64> {
        // The id is given outright: in a database that was copied table by table, it is a plain column.
        let next_id = format!("(SELECT coalesce(max(id), 0) + 1 FROM {table})");
        let names = self.names.join(", ");
        let placeholders = vec!["?"; self.names.len()].join(", ");
        let statement = format!(
            "INSERT INTO {table} (id, {names}) VALUES ({next_id}, {placeholders}) RETURNING id"
        );
        connection.query_row(&statement, self.parameters(), |row| row.get(0))
    }

    /// The id of the first row that has these values. If there is none, one is added, with `rest`.
    pub(super) fn find_or_insert(
        mut self,
        connection: &Connection,
        table: &str,
        rest: Self,
    ) -> Result<i64> {
        let conditions: Vec<String> =
            self.names.iter().map(|name| format!("{name} IS ?")).collect();
        let query =
            format!("SELECT id FROM {table} WHERE {} ORDER BY id", conditions.join(" AND "));
        if let Some(id) =
            connection.query_row(&query, self.parameters(), |row| row.get(0)).optional()?
        {
            return Ok(id);
        }
        self.names.extend(rest.names);
        self.values.extend(rest.values);
        self.insert(connection, table)
    }

    fn parameters(&self) -> impl rusqlite::Params {
        params_from_iter(self.values.iter().map(to_sql))
    }
}

/// Lists and objects are stored as JSON text.
pub(super) fn to_sql(value: &Value) -> Sql {
    match value {
        Value::Null => Sql::Null,
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Sql::Integer(whole),
            None => Sql::Real(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => Sql::Text(text.clone()),
        other => Sql::Text(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_of_the_pairs_of_name_and_value() {
        let mut columns = Columns::default();
        columns.set("b", 1);
        columns.set("a", ["x"]);
        assert_eq!(columns.hash(), identity::of_json(&json!([["b", 1], ["a", ["x"]]])));
    }
}
