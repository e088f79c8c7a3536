//! The runs of a database: listing them, beginning one, and finding the one to resume.

use rusqlite::{Connection, OptionalExtension, Result, Row, named_params, params};
use serde::Serialize;

use super::Database;
use super::rows::NOW;
use crate::Error;

/// One invocation of the runner, with those that resumed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// Its number. [`Run::UPSTREAM`] stands for all that upstream's runner stored.
    pub id: i64,
    /// When it began, in UTC.
    pub started_at: Option<String>,
    /// When it had all its samples.
    pub finished_at: Option<String>,
    /// The machine; several, if it was resumed on another. Format 1 and upstream store none.
    pub host: Option<String>,
    /// How many samples it has.
    pub samples: i64,
}

/// What resuming found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resumption {
    /// An unfinished run of the same plan, which goes on.
    Continued,
    /// The job file's last run was unfinished, and the plan has changed since. A new run has taken
    /// over the samples of the jobs that are still the same. The others' stay with the old run.
    #[non_exhaustive]
    TakenOver {
        /// The old run.
        from: i64,
        /// How many jobs are the same.
        same_jobs: usize,
        /// How many are new or changed.
        other_jobs: usize,
    },
    /// A finished run of the same plan, so that nothing is left to do.
    Finished,
    /// Nothing that could be continued, so a new run has begun.
    Nothing,
}

/// What is stored of a run when it begins.
pub(crate) struct NewRun {
    pub(crate) plan_hash: String,
    /// One for each job, in order.
    pub(crate) job_hashes: Vec<String>,
    /// Without its folder, which differs from one checkout or container to the next.
    pub(crate) job_file: String,
    pub(crate) host: Option<String>,
    pub(crate) seed: Option<u64>,
}

/// A run that samples can be added to.
pub(crate) struct OpenRun {
    pub(crate) id: i64,
    pub(crate) seed: Option<u64>,
    pub(crate) is_finished: bool,
    job_hashes: Vec<String>,
}

impl Run {
    /// The number for the samples of upstream's runner, which does not tell its invocations apart.
    pub const UPSTREAM: i64 = 0;

    /// Whether it has all its samples: no start failed, and it was not stopped.
    pub fn is_finished(&self) -> bool {
        self.finished_at.is_some() || self.id == Self::UPSTREAM
    }

    /// When it began, to the minute.
    pub fn date(&self) -> Option<String> {
        let minute = self.started_at.as_deref()?.get(.."2026-01-01 00:00".len())?;
        Some(format!("{minute} UTC"))
    }
}

/// As "run 3 of 2026-01-01 09:30 UTC on node7".
impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.id == Self::UPSTREAM {
            return f.write_str("all runs of upstream's runner");
        }
        write!(f, "run {}", self.id)?;
        if let Some(date) = self.date() {
            write!(f, " of {date}")?;
        }
        if let Some(host) = &self.host {
            write!(f, " on {host}")?;
        }
        if !self.is_finished() {
            f.write_str(", unfinished")?;
        }
        Ok(())
    }
}

/// All runs, the latest last: by when they finished, or else began.
pub(crate) fn read_runs(connection: &Connection) -> Result<Vec<Run>> {
    if !connection.table_exists(None, "benchmark_metrics")? {
        return Ok(Vec::new());
    }
    let has_own_runs = connection.table_exists(None, "profjob_runs")?;
    let of_upstream = if has_own_runs { "run_id IS NULL" } else { "true" };
    let mut query = format!(
        "SELECT {} AS id, min(executed_at) AS started_at, max(executed_at) AS finished_at,
                NULL AS host, count(*) AS samples
         FROM benchmark_metrics WHERE {of_upstream} HAVING count(*) > 0",
        Run::UPSTREAM
    );
    if has_own_runs {
        let has_host = connection.column_exists(None, "profjob_runs", "host")?;
        let host = if has_host { "host" } else { "NULL" };
        query += &format!(
            " UNION ALL SELECT id, started_at, finished_at, {host},
                (SELECT count(*) FROM benchmark_metrics WHERE run_id = profjob_runs.id)
              FROM profjob_runs"
        );
    }
    let ordered = format!("SELECT * FROM ({query}) ORDER BY coalesce(finished_at, started_at), id");
    connection.prepare(&ordered)?.query_map([], run_of_row)?.collect()
}

fn run_of_row(row: &Row<'_>) -> Result<Run> {
    Ok(Run {
        id: row.get("id")?,
        started_at: row.get("started_at")?,
        finished_at: row.get("finished_at")?,
        host: row.get("host")?,
        samples: row.get("samples")?,
    })
}

impl Database {
    pub(crate) fn begin_run(&mut self, new: &NewRun) -> Result<OpenRun, Error> {
        self.transact(|connection| begin(connection, new))
    }

    pub(crate) fn resume_run(&mut self, new: &NewRun) -> Result<(OpenRun, Resumption), Error> {
        self.transact(|connection| resume(connection, new))
    }

    pub(crate) fn finish_run(&mut self, run: i64) -> Result<(), Error> {
        let update = format!("UPDATE profjob_runs SET finished_at = {NOW} WHERE id = ?1");
        self.transact(|connection| connection.execute(&update, [run]))?;
        Ok(())
    }
}

fn resume(connection: &Connection, new: &NewRun) -> Result<(OpenRun, Resumption)> {
    // Unfinished runs come first, and of those the latest.
    let condition = "plan_hash = ?1 ORDER BY finished_at IS NOT NULL, id DESC";
    let mut finished = None;
    if let Some(run) = find(connection, condition, &new.plan_hash)? {
        if !run.is_finished {
            add_host(connection, run.id, new)?;
            return Ok((run, Resumption::Continued));
        }
        finished = Some(run);
    }
    if let Some(last) = find(connection, "job_file = ?1 ORDER BY id DESC", &new.job_file)?
        && !last.is_finished
    {
        return take_over(connection, &last, new);
    }
    match finished {
        Some(run) => Ok((run, Resumption::Finished)),
        None => Ok((begin(connection, new)?, Resumption::Nothing)),
    }
}

fn find(connection: &Connection, condition: &str, value: &str) -> Result<Option<OpenRun>> {
    let query =
        format!("SELECT id, seed, finished_at, job_hashes FROM profjob_runs WHERE {condition}");
    connection.query_row(&query, [value], open_run_of_row).optional()
}

fn open_run_of_row(row: &Row<'_>) -> Result<OpenRun> {
    let seed: Option<String> = row.get("seed")?;
    let finished_at: Option<String> = row.get("finished_at")?;
    let job_hashes: Option<String> = row.get("job_hashes")?;
    Ok(OpenRun {
        id: row.get("id")?,
        seed: seed.and_then(|seed| seed.parse().ok()),
        is_finished: finished_at.is_some(),
        job_hashes: job_hashes.unwrap_or_default().split(' ').map(str::to_owned).collect(),
    })
}

fn begin(connection: &Connection, new: &NewRun) -> Result<OpenRun> {
    let insert = format!(
        "INSERT INTO profjob_runs (plan_hash, seed, started_at, host, job_file, job_hashes)
         VALUES (:plan_hash, :seed, {NOW}, :host, :job_file, :job_hashes) RETURNING id"
    );
    let values = named_params! {
        ":plan_hash": new.plan_hash,
        // As text, since SQLite has no unsigned numbers.
        ":seed": new.seed.map(|seed| seed.to_string()),
        ":host": new.host,
        ":job_file": new.job_file,
        ":job_hashes": new.job_hashes.join(" "),
    };
    let id = connection.query_row(&insert, values, |row| row.get(0))?;
    Ok(OpenRun { id, seed: new.seed, is_finished: false, job_hashes: new.job_hashes.clone() })
}

/// Samples are moved and not copied, so that none counts twice in upstream's statistics.
fn take_over(
    connection: &Connection,
    old: &OpenRun,
    new: &NewRun,
) -> Result<(OpenRun, Resumption)> {
    // A start's key begins with the position of its job, which may have changed.
    const MOVE: &str = "UPDATE benchmark_metrics
        SET run_id = :new, start_key = :to || substr(start_key, instr(start_key, '/'))
        WHERE run_id = :old AND start_key LIKE :from || '/%'";
    let run = begin(connection, new)?;
    let mut unclaimed: Vec<Option<&String>> = old.job_hashes.iter().map(Some).collect();
    let mut same_jobs = 0;
    for (to, hash) in new.job_hashes.iter().enumerate() {
        let Some(from) = unclaimed.iter().position(|old| *old == Some(hash)) else { continue };
        unclaimed[from] = None;
        same_jobs += 1;
        let values = named_params! {
            ":old": old.id, ":new": run.id, ":from": from.to_string(), ":to": to.to_string(),
        };
        connection.execute(MOVE, values)?;
    }
    if same_jobs > 0 {
        const OLD_HOST: &str = "UPDATE profjob_runs SET host = (SELECT host FROM profjob_runs WHERE id = ?1) WHERE id = ?2";
        connection.execute(OLD_HOST, [old.id, run.id])?;
        add_host(connection, run.id, new)?;
    }
    let other_jobs = new.job_hashes.len() - same_jobs;
    Ok((run, Resumption::TakenOver { from: old.id, same_jobs, other_jobs }))
}

/// A run may be resumed on another machine, and a report should then say so.
fn add_host(connection: &Connection, run: i64, new: &NewRun) -> Result<()> {
    const SELECT: &str = "SELECT host FROM profjob_runs WHERE id = ?1";
    let known: Option<String> = connection.query_row(SELECT, [run], |row| row.get(0))?;
    let Some(known) = known else { return Ok(()) };
    let Some(host) = &new.host else { return Ok(()) };
    if !known.split(", ").any(|earlier| earlier == host) {
        let hosts = format!("{known}, {host}");
        connection
            .execute("UPDATE profjob_runs SET host = ?1 WHERE id = ?2", params![hosts, run])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run of a plan that has a job for each letter.
    fn plan(jobs: &str, host: &str) -> NewRun {
        NewRun {
            plan_hash: jobs.to_owned(),
            job_hashes: jobs.chars().map(String::from).collect(),
            job_file: "jobs.yaml".to_owned(),
            host: Some(host.to_owned()),
            seed: None,
        }
    }

    /// A database with one unfinished run, whose jobs `a` and `b` have a sample each.
    fn database() -> Database {
        let mut database = Database::open(":memory:").unwrap();
        database.begin_run(&plan("ab", "first")).unwrap();
        let samples = "PRAGMA foreign_keys = OFF;
            INSERT INTO benchmark_metrics (app_id, cfg_id, run_id, start_key)
            VALUES (1, 1, 1, '0/0/0'), (2, 1, 1, '1/2/3')";
        database.connection.execute_batch(samples).unwrap();
        database
    }

    #[track_caller]
    fn check(database: &mut Database, jobs: &str, expected: Resumption) -> OpenRun {
        let (run, resumption) = database.resume_run(&plan(jobs, "second")).unwrap();
        assert_eq!(resumption, expected);
        run
    }

    #[test]
    fn an_unfinished_run_of_the_same_plan_goes_on_and_names_each_host_once() {
        let mut database = database();
        check(&mut database, "ab", Resumption::Continued);
        assert_eq!(check(&mut database, "ab", Resumption::Continued).id, 1);
        let runs = read_runs(&database.connection).unwrap();
        assert_eq!(runs[0].host.as_deref(), Some("first, second"));
    }

    #[test]
    fn a_changed_plan_takes_over_the_samples_of_a_job_that_has_moved() {
        let mut database = database();
        let expected = Resumption::TakenOver { from: 1, same_jobs: 1, other_jobs: 2 };
        let run = check(&mut database, "bcb", expected);
        assert_eq!(database.taken(run.id).unwrap(), ["0/2/3".to_owned()].into());
        assert_eq!(database.taken(1).unwrap(), ["0/0/0".to_owned()].into());
    }

    #[test]
    fn a_run_that_takes_over_nothing_does_not_take_the_old_host() {
        let mut database = database();
        check(&mut database, "c", Resumption::TakenOver { from: 1, same_jobs: 0, other_jobs: 1 });
        let runs = read_runs(&database.connection).unwrap();
        assert_eq!(runs[1].host.as_deref(), Some("second"));
    }

    #[test]
    fn a_finished_run_is_neither_continued_nor_taken_over() {
        let mut database = database();
        database.finish_run(1).unwrap();
        assert!(check(&mut database, "ab", Resumption::Finished).is_finished);
        assert_eq!(check(&mut database, "a", Resumption::Nothing).id, 2);
    }
}
