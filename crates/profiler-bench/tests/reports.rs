//! What a report pairs, what the gate passes, and which databases open.

mod support;

use profiler_bench::report::{self, Report, Verdict, WhichRun};
use profiler_bench::{Database, Metric, Run};
use rusqlite::Connection;
use support::{JOB, Job, Results};
use test_support::Folder;

const TRIPLED: Job = Job { profiled: &[2.999, 3.0, 3.001], ..JOB };
const NOISY: Job = Job { baseline: &[0.8, 1.0, 1.2], profiled: &[0.9, 1.1, 1.3], ..JOB };

fn overheads(report: &Report) -> Vec<String> {
    let percentages = report.rows.iter().map(|row| row.overhead_percent.expect("an overhead"));
    percentages.map(|percent| format!("{percent:+.0}%")).collect()
}

fn compared(old: &[Job], new: &[Job]) -> Report {
    let mut report = Results::of(2, &[new]).report(WhichRun::Latest);
    report.compare(&Results::of(1, &[old]).report(WhichRun::Latest));
    report
}

/// The verdict on one job's overhead.
fn verdict(job: Job, limit: f64) -> Verdict {
    Results::of(1, &[&[job]]).report(WhichRun::Latest).hold_to(limit)
}

/// The verdict on a rise of at most 5 points.
fn gate(old: &[Job], new: &[Job]) -> Verdict {
    compared(old, new).hold_to(5.0)
}

#[test]
fn a_run_is_held_to_its_own_baseline_whatever_the_day_or_the_sdk() {
    let slow_day = Job { baseline: &[3.0, 3.0], profiled: &[3.3, 3.3], ..JOB };
    let new_sdk = Job { sdk: "new", profiled: &[1.5, 1.5], ..JOB };
    let results = Results::of(1, &[&[slow_day], &[new_sdk]]);
    assert_eq!(overheads(&results.report(WhichRun::Latest)), ["+50%"]);
    assert_eq!(overheads(&results.report(WhichRun::Numbered(1))), ["+10%"]);
    assert!(Report::read(results.path(), Metric::WallTime, WhichRun::Numbered(3)).is_err());
}

#[test]
fn a_job_takes_another_jobs_baseline_only_if_it_has_none() {
    let later = Job { name: Some("later"), baseline: &[2.0], profiled: &[2.4], ..JOB };
    assert_eq!(
        overheads(&Results::of(1, &[&[JOB, later]]).report(WhichRun::Latest)),
        ["+20%", "+10%"]
    );
    let without = Job { baseline: &[], ..later };
    assert_eq!(
        overheads(&Results::of(1, &[&[JOB, without]]).report(WhichRun::Latest)),
        ["+140%", "+10%"]
    );
}

#[test]
fn a_rise_fails_wherever_the_program_now_lies() {
    let other = Job { name: Some("other"), program: "other", ..JOB };
    assert_eq!(
        gate(&[JOB, other], &[Job { program: "/ci/7/app2", ..JOB }, other]),
        Verdict::Passes
    );
    let moved = compared(&[JOB, other], &[Job { program: "/ci/7/app2", ..TRIPLED }, other]);
    assert!(moved.lost().is_empty() && moved.rows[0].is_regression());

    let unnamed = Job { name: None, ..JOB };
    assert_eq!(gate(&[unnamed], &[Job { program: "/ci/7/app", ..unnamed }]), Verdict::Passes);
}

#[test]
fn a_lost_row_fails_and_a_new_one_does_not() {
    let other = Job { name: Some("other"), program: "other", ..TRIPLED };
    assert_eq!(gate(&[JOB, other], &[JOB]), Verdict::Fails);
    assert_eq!(gate(&[JOB], &[JOB, other]), Verdict::Passes);
    assert_eq!(gate(&[], &[JOB]), Verdict::Unsure);
}

#[test]
fn an_unfinished_run_fails_and_is_not_compared_with() {
    let results = Results::of(1, &[&[JOB], &[JOB]]);
    results
        .connect()
        .execute_batch("UPDATE profjob_runs SET finished_at = NULL WHERE id = 2")
        .unwrap();
    assert_eq!(results.report(WhichRun::Latest).hold_to(50.0), Verdict::Fails);
    assert_eq!(results.report(WhichRun::LatestFinished).hold_to(50.0), Verdict::Passes);
}

#[test]
fn the_interval_is_judged_and_not_the_mean() {
    assert_eq!(verdict(JOB, 5.0), Verdict::Fails);
    assert_eq!(verdict(JOB, 15.0), Verdict::Passes);
    assert_eq!(verdict(NOISY, 5.0), Verdict::Unsure);
    assert_eq!(verdict(NOISY, 15.0), Verdict::Unsure);
    assert_eq!(verdict(NOISY, 100.0), Verdict::Passes);
    assert_eq!(verdict(Job { profiled: &[9.0], ..JOB }, 5.0), Verdict::Unsure);
}

#[test]
fn jobs_of_one_name_are_told_apart_by_their_variables() {
    let large = Job { environment: r#"{"SIZE": "large"}"#, ..TRIPLED };
    assert_eq!(gate(&[large, JOB], &[JOB, large]), Verdict::Passes);
    assert_eq!(compared(&[JOB], &[JOB, large]).sections()[0].variables, ["SIZE=large"]);
}

#[test]
fn a_database_passes_against_itself_however_noisy() {
    let results = Results::of(1, &[&[NOISY, Job { program: "other", ..TRIPLED }]]);
    let mut report = results.report(WhichRun::Latest);
    report.compare(&results.report(WhichRun::Latest));
    assert_eq!(report.hold_to(0.0), Verdict::Passes);
}

#[test]
fn the_page_shows_the_change_the_sdk_and_the_date_and_marks_a_regression() {
    let gone = Job { name: Some("<gone>"), program: "gone", ..JOB };
    let page = compared(&[JOB, gone], &[Job { sdk: "new", ..TRIPLED }]).to_html();
    insta::assert_snapshot!(page.split_once("</style>").unwrap().1);
}

#[test]
fn the_half_made_commit_of_a_killed_run_is_undone() {
    let results = Results::of(1, &[&[JOB]]);
    let writer = results.connect();
    // A cache this small makes SQLite write to the file before the commit, as the commit would.
    writer
        .execute_batch(
            "PRAGMA cache_size = 1; BEGIN; UPDATE benchmark_metrics SET wall_time = 1;
             CREATE TABLE filler AS SELECT zeroblob(1000000);",
        )
        .unwrap();
    let killed = Results::of(1, &[]);
    for name in ["benchmark.db", "benchmark.db-journal"] {
        killed.folder.write(name, std::fs::read(results.folder.path().join(name)).unwrap());
    }
    assert_eq!(overheads(&killed.report(WhichRun::Latest)), ["+10%"]);
}

#[test]
fn another_programs_database_gets_no_tables() {
    let folder = Folder::with_files("");
    let path = folder.path().join("results.db");
    Connection::open(&path).unwrap().execute_batch("CREATE TABLE kernels (name TEXT)").unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(Database::open(&path).unwrap_err().to_string().contains("another program's tables"));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
fn a_database_of_format_1_is_read_as_it_is_and_is_whole_after_its_migration() {
    let folder = Folder::with_files("");
    let path = folder.path().join("benchmark.db");
    Connection::open(&path).unwrap().execute_batch(include_str!("stored/database-1.sql")).unwrap();
    let stored = std::fs::read(&path).unwrap();
    let read = |run| Report::read(&path, Metric::WallTime, WhichRun::Numbered(run)).unwrap();

    let before = [read(1), read(2)];
    assert_eq!(before.each_ref().map(overheads), [["+5%"], ["+3%"]]);
    assert_eq!(std::fs::read(&path).unwrap(), stored);

    Database::open(&path).unwrap();
    assert_ne!(std::fs::read(&path).unwrap(), stored);
    assert_eq!([read(1).rows, read(2).rows], before.map(|report| report.rows));
    let samples: Vec<i64> = report::runs(&path).unwrap().iter().map(|run| run.samples).collect();
    assert_eq!(samples, [4, 4]);
}

#[test]
fn upstreams_samples_are_one_run_with_the_rows_of_its_view() {
    let results = Results::of(1, &[&[JOB]]);
    let as_upstream_wrote_it = "
        INSERT INTO benchmark_statistics (app_id, cfg_id, sdk_id, metric_name, count, mean, std_dev)
            SELECT app_id, cfg_id, sdk_id, 'wall_time', count(*), avg(wall_time), 0.001
            FROM benchmark_metrics GROUP BY cfg_id;
        DROP TABLE profjob_runs; DROP TABLE profjob_format; DROP INDEX profjob_start;
        ALTER TABLE benchmark_metrics DROP COLUMN run_id;";
    results.connect().execute_batch(as_upstream_wrote_it).unwrap();
    let mut theirs = results.report(WhichRun::Latest);
    assert_eq!((theirs.rows[0].run, overheads(&theirs)), (Run::UPSTREAM, vec!["+10%".to_owned()]));

    Database::open(results.path()).unwrap();
    assert_eq!(results.report(WhichRun::Latest).rows, theirs.rows);
    theirs.compare(&Results::of(2, &[&[JOB]]).report(WhichRun::Latest));
    assert_eq!(theirs.hold_to(5.0), Verdict::Passes);

    // The label alone is not enough: the command must be alike too.
    let mut theirs = results.report(WhichRun::Latest);
    theirs.compare(&Results::of(2, &[&[Job { program: "other", ..JOB }]]).report(WhichRun::Latest));
    assert_eq!(theirs.lost().len(), 1);
}

#[test]
fn a_count_that_stays_zero_passes_and_one_that_leaves_zero_cannot_be_judged() {
    let zero = Job { baseline: &[0.0, 0.0], profiled: &[0.0, 0.0], ..JOB };
    assert_eq!(verdict(zero, 5.0), Verdict::Passes);
    assert_eq!(verdict(Job { profiled: &[4.0, 4.0], ..zero }, 5.0), Verdict::Unsure);
}

#[test]
fn of_two_rows_that_are_equally_alike_each_is_taken_once() {
    let old = [Job { program: "a", ..JOB }, Job { program: "b", ..JOB }];
    let new = [Job { program: "c", ..JOB }, Job { program: "d", ..JOB }];
    assert!(compared(&old, &new).lost().is_empty());
}

/// Two applications with one command, as under two launchers: only their hashes differ.
fn with_one_command(day: u32, jobs: &[Job]) -> Report {
    let results = Results::of(day, &[jobs]);
    let update = r#"UPDATE benchmarked_app SET command = '["app"]'"#;
    results.connect().execute_batch(update).expect("an update");
    results.report(WhichRun::Latest)
}

#[test]
fn of_two_rows_of_one_command_the_same_application_is_the_counterpart() {
    let other = Job { program: "other", ..JOB };
    let mut report = with_one_command(2, &[TRIPLED, other]);
    report.compare(&with_one_command(1, &[TRIPLED, other]));
    assert_eq!(report.hold_to(5.0), Verdict::Passes);
}
