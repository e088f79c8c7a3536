//! Databases with samples of the tests' own choosing.

use std::path::PathBuf;

use profiler_bench::report::{Report, WhichRun};
use profiler_bench::{Database, Metric};
use rusqlite::{Connection, params};
use test_support::Folder;

/// What one job measured in one run.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub(crate) name: Option<&'static str>,
    pub(crate) program: &'static str,
    pub(crate) environment: &'static str,
    pub(crate) sdk: &'static str,
    pub(crate) baseline: &'static [f64],
    pub(crate) profiled: &'static [f64],
}

/// An overhead of 10%, with little scatter.
pub(crate) const JOB: Job = Job {
    name: Some("app"),
    program: "build/app",
    environment: "{}",
    sdk: "old",
    baseline: &[0.999, 1.0, 1.001],
    profiled: &[1.099, 1.1, 1.101],
};

pub(crate) struct Results {
    pub(crate) folder: Folder,
    /// Tells the runs of one database from those of another.
    day: u32,
}

impl Results {
    /// A database with a finished run for each list of jobs, all on one day.
    pub(crate) fn of(day: u32, runs: &[&[Job]]) -> Self {
        let results = Self { folder: Folder::with_files(""), day };
        Database::open(results.path()).expect("a new database");
        for jobs in runs {
            results.add_run(jobs).expect("rows");
        }
        results
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path().join("benchmark.db")
    }

    pub(crate) fn connect(&self) -> Connection {
        Connection::open(self.path()).expect("a database")
    }

    pub(crate) fn report(&self, which: WhichRun) -> Report {
        Report::read(self.path(), Metric::WallTime, which).expect("a report")
    }

    fn add_run(&self, jobs: &[Job]) -> rusqlite::Result<()> {
        let database = self.connect();
        let time = format!("2026-03-{:02} 09:30:00.000+00:00", self.day);
        database.execute(
            "INSERT INTO profjob_runs (plan_hash, started_at, finished_at, host) VALUES ('', ?1, ?1, 'node7')",
            [time],
        )?;
        let run = database.last_insert_rowid();
        let baseline =
            row(&database, "benchmark_config", "baseline", "benchmark_mode", "'baseline'")?;
        for job in jobs {
            let Job { program, environment, .. } = job;
            let app = row(
                &database,
                "benchmarked_app",
                &format!("{program} {environment}"),
                "command, environment",
                &format!("'[\"{program}\"]', '{environment}'"),
            )?;
            let name = job.name.map_or("NULL".to_owned(), |name| format!("'{name}'"));
            let config = row(
                &database,
                "benchmark_config",
                &name,
                "benchmark_mode, label, job_name, set_label",
                &format!("'tool-runtime-overhead', 'Kernel', {name}, 'kernel'"),
            )?;
            let sdk = row(
                &database,
                "benchmarked_sdk",
                job.sdk,
                "git_revision",
                &format!("'{}'", job.sdk),
            )?;
            for (config, sdk, values) in
                [(baseline, None, job.baseline), (config, Some(sdk), job.profiled)]
            {
                for value in values {
                    database.execute(
                        "INSERT INTO benchmark_metrics (run_id, app_id, cfg_id, sdk_id, job_name, wall_time)
                         VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                        params![run, app, config, sdk, job.name, value],
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// The id of the row of that hash, which is added if it is not there.
fn row(
    database: &Connection,
    table: &str,
    hash: &str,
    columns: &str,
    values: &str,
) -> rusqlite::Result<i64> {
    let find = format!("SELECT id FROM {table} WHERE hash_id = ?1");
    let add = format!(
        "INSERT INTO {table} (hash_id, {columns}) SELECT ?1, {values} WHERE NOT EXISTS ({find})"
    );
    database.execute(&add, [hash])?;
    database.query_row(&find, [hash], |row| row.get(0))
}
