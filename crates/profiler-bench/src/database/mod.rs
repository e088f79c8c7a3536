//! The database of results. Each sample is committed with its statistics as it is taken, so that a
//! run that is killed loses nothing, and several runs can share a file.

mod pairs;
mod rows;
mod runs;
mod samples;
mod schema;

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::{DatabaseFault, Error};
pub(crate) use pairs::{Ids, Pair, Subject, read_pairs};
pub(crate) use runs::{NewRun, read_runs};
pub use runs::{Resumption, Run};
pub(crate) use samples::start_key;

/// How long to wait for another run's commit.
const PATIENCE: Duration = Duration::from_secs(60);

/// A database of results, open for writing.
#[derive(Debug)]
pub struct Database {
    path: PathBuf,
    connection: Connection,
}

impl Database {
    /// Opens or creates a database. One of an earlier format, or of upstream's, gains some columns;
    /// its rows stay. Any other program's is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let connection = connect(path, flags).map_err(|fault| Error::database(path, fault))?;
        let mut database = Self { path: path.to_owned(), connection };
        database.transact(schema::bring_up_to_date)?;
        Ok(database)
    }

    /// Commits all that `work` does, or nothing.
    fn transact<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        write_with(&mut self.connection, work).map_err(|error| Error::database(&self.path, error))
    }
}

fn write_with<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    // The write lock is taken at once, so that two runs never both read an id and then use it.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let result = work(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

/// Gives `work` one unchanging view of a database of any format, which it cannot write to.
pub(crate) fn read<T>(
    path: &Path,
    work: impl FnOnce(&Connection) -> Result<T, DatabaseFault>,
) -> Result<T, Error> {
    // SQLite's own message for a missing file does not say that it is missing.
    std::fs::metadata(path).map_err(Error::io(path))?;
    read_with(path, work).map_err(|fault| Error::database(path, fault))
}

fn read_with<T>(
    path: &Path,
    work: impl FnOnce(&Connection) -> Result<T, DatabaseFault>,
) -> Result<T, DatabaseFault> {
    // SQLite must write to undo the half-made commit of a killed run, or it reads nothing.
    // It settles for reading where the file may not be written.
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "query_only", true)?;
    let transaction = connection.transaction()?;
    work(&transaction)
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, DatabaseFault> {
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(PATIENCE)?;
    // In one transaction, since another run may be creating the tables just now.
    schema::ensure_usable(&*connection.transaction()?)?;
    Ok(connection)
}
