//! `profjob run` and `report`, with real processes and a stand-in profiler.

use std::os::unix::fs::symlink;
use std::process::Child;
use std::time::Duration;

use rusqlite::Connection;
use test_support::{Folder, Outcome};

use crate::PROFJOB;

const RUN: &str = "run input.yaml --data-dir data --rocprofv3 ./rocprofv3 -w 0";

/// One job with a baseline and two sets, whose application is a shell script.
fn job(script: &str) -> Folder {
    let folder = Folder::with_files(&format!(
        "defaults: {{}}
jobs:
  - name: app
    command: [sh, app.sh]
    benchmark: [baseline, tool-runtime-overhead]
    rocprofv3: {{kernel: [--kernel-trace], hip: [--hip-trace]}}
    environment: {{OWN: mine}}
# file: app.sh\n{script}"
    ));
    let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rocprofv3.sh");
    symlink(stand_in, folder.path().join("rocprofv3")).expect("a link");
    folder
}

fn run(folder: &Folder, more: &str) -> Outcome {
    folder.run(PROFJOB, &format!("{RUN} {more}"))
}

fn start(folder: &Folder, more: &str) -> Child {
    folder.command(PROFJOB, &format!("{RUN} {more}")).spawn().expect("profjob starts")
}

fn database(folder: &Folder) -> Connection {
    Connection::open(folder.path().join("benchmark.db")).expect("a database")
}

fn count(folder: &Folder, rows: &str) -> i64 {
    let query = format!("SELECT count(*) FROM {rows}");
    database(folder).query_row(&query, [], |row| row.get(0)).expect("a count")
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(held, "it never happened that {what}");
}

/// Waits for the process whose id a script wrote to `pid` to be gone.
fn assert_ends(folder: &Folder) {
    let state = || folder.run("ps", &format!("-o stat= -p {}", folder.read("pid"))).stdout;
    eventually("the grandchild ended", || state().trim().is_empty() || state().contains('Z'));
}

#[test]
fn sets_are_stored_apart_and_the_parents_variables_not_at_all() {
    let folder = job("test $OWN = mine && test -n \"$TOKEN\"");
    let status = folder.command(PROFJOB, RUN).env("TOKEN", "s3cr3t").output().unwrap().status;
    assert!(status.success());
    assert_eq!(count(&folder, "benchmark_metrics WHERE wall_time > 0 AND peak_rss > 0"), 9);
    assert_eq!(count(&folder, "benchmark_analysis_wall_time WHERE count = 3"), 2);
    assert_eq!(
        count(&folder, "benchmarked_app WHERE kernel_dispatch = 12 AND environment LIKE '%mine%'"),
        1
    );
    let stored = std::fs::read(folder.path().join("benchmark.db")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("s3cr3t"));
}

#[test]
fn the_fixtures_baseline_needs_no_profiler() {
    let folder = Folder::with_fixtures();
    let baseline = "run fixtures/profjob/overhead.yaml --data-dir data --rocprofv3 absent --filter-benchmark baseline";
    let outcome = folder.run(PROFJOB, baseline);
    assert_eq!(outcome.status, 0, "{outcome}");
    assert_eq!(count(&folder, "benchmark_metrics"), 6);
    assert_eq!(count(&folder, "benchmarked_app WHERE kernel_dispatch IS NULL"), 2);
}

#[test]
fn nothing_starts_while_a_program_is_missing() {
    let folder = job("touch started");
    folder.write("input.yaml", folder.read("input.yaml") + "  - {command: [no-such-program], benchmark: [baseline], rocprofv3: [[--kernel-trace]]}\n");
    let outcome = run(&folder, "");
    assert!(outcome.status != 0 && outcome.stderr.contains("no-such-program"), "{outcome}");
    assert!(!folder.path().join("started").exists());
}

#[test]
fn a_failure_is_reported_and_never_stored() {
    let folder =
        job("echo >> starts; test $(wc -l < starts) -ne 3 || { echo out of memory; exit 3; }");
    let outcome = run(&folder, "--keep-going");
    assert!(outcome.status == 1 && outcome.stderr.contains("out of memory"), "{outcome}");
    assert!(outcome.stderr.contains("sh app.sh"), "{outcome}");
    assert_eq!(count(&folder, "benchmark_metrics"), 8);
}

#[test]
fn a_killed_run_resumes_with_no_sample_lost_or_doubled() {
    let folder = job(
        "echo >> starts; test $(wc -l < starts) -ne 6 || { echo $$ > pid; touch stuck; exec sleep 60; }",
    );
    let mut first = start(&folder, "--shuffle");
    eventually("the sixth start began", || folder.path().join("stuck").exists());
    first.kill().unwrap();
    first.wait().unwrap();
    folder.run("kill", &folder.read("pid"));
    assert_eq!(count(&folder, "benchmark_metrics"), 4);

    let outcome = run(&folder, "--shuffle --resume");
    assert_eq!(outcome.status, 0, "{outcome}");
    assert_eq!(count(&folder, "benchmark_metrics"), 9);
    assert_eq!(
        count(&folder, "benchmark_statistics WHERE metric_name = 'wall_time' AND count = 3"),
        3
    );
    assert_eq!(count(&folder, "profjob_runs WHERE finished_at IS NOT NULL"), 1);
}

#[test]
fn two_runs_share_a_database_at_once() {
    let folder = job("true");
    for child in [start(&folder, "-n 8"), start(&folder, "-n 8")] {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(count(&folder, "benchmark_metrics"), 48);
    assert_eq!(
        count(&folder, "benchmark_statistics WHERE metric_name = 'wall_time' AND count = 16"),
        3
    );
}

#[test]
fn a_timeout_ends_the_whole_tree() {
    let folder = job("sleep 60 & echo $! > pid; wait");
    assert_eq!(run(&folder, "--timeout 2").status, 1);
    assert_ends(&folder);
}

#[test]
fn so_does_an_interrupt() {
    let folder = job("sleep 60 & echo $! > pid; touch waiting; wait");
    let mut child = start(&folder, "");
    eventually("the application began", || folder.path().join("waiting").exists());
    folder.run("kill", &format!("-INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_ends(&folder);
}

#[test]
fn a_table_that_forbids_null_metrics_is_added_to_and_keeps_its_rows() {
    let folder = job("true");
    let names = profiler_bench::Metric::ALL
        .iter()
        .map(|metric| format!(", {metric} REAL NOT NULL DEFAULT 7"));
    let upstreams = format!(
        "CREATE TABLE benchmark_metrics (id INTEGER PRIMARY KEY, app_id INT, cfg_id INT, sdk_id INT, executed_at TEXT{});
         INSERT INTO benchmark_metrics (app_id, cfg_id) VALUES (90, 90);",
        names.collect::<String>()
    );
    database(&folder).execute_batch(&upstreams).unwrap();
    assert_eq!(run(&folder, "").status, 0);
    assert_eq!(count(&folder, "benchmark_metrics WHERE app_id = 90 AND page_rss = 7"), 1);
    assert_eq!(count(&folder, "benchmark_metrics WHERE app_id <> 90"), 9);
    assert_eq!(count(&folder, "pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
}

#[test]
fn a_newer_format_is_refused() {
    let folder = job("true");
    run(&folder, "-n 1");
    database(&folder).execute_batch("UPDATE profjob_format SET version = 99").unwrap();
    insta::assert_snapshot!(run(&folder, "-n 1"));
}

#[test]
fn reports_and_the_gate() {
    let folder = job("true");
    run(&folder, "");
    let set_means = |hip: f64, day: u32| {
        let update = format!(
            "UPDATE benchmark_metrics SET wall_time = 0.05 * ((id - 1) / 3 - 1) + (SELECT CASE set_label
             WHEN 'hip' THEN {hip} WHEN 'kernel' THEN 2.02 ELSE 2 END FROM benchmark_config WHERE id = cfg_id);
             UPDATE profjob_runs SET started_at = '2026-03-0{day} 09:30:00', host = 'node7'"
        );
        database(&folder).execute_batch(&update).unwrap();
    };
    set_means(2.4, 1);
    std::fs::copy(folder.path().join("benchmark.db"), folder.path().join("old.db")).unwrap();
    set_means(3.0, 2);
    let commands = [
        "runs benchmark.db",
        "report benchmark.db",
        "report benchmark.db --run 2",
        "report benchmark.db --fail-above 5",
        "report benchmark.db --against old.db --fail-above 10 --format markdown",
        "report benchmark.db --against old.db --fail-above 30",
    ];
    insta::assert_snapshot!(folder.transcript(PROFJOB, &commands));
    let status = |flags| folder.run(PROFJOB, &format!("report benchmark.db {flags}")).status;
    assert_eq!(status("--against old.db --fail-above 45"), 0);
    let csv = folder.run(PROFJOB, "report benchmark.db --format csv").stdout;
    let first_columns =
        "job,command,set,mode,label,sdk_revision,count,mean,std_dev,baseline_mean,overhead_percent";
    assert!(csv.starts_with(first_columns) && csv.contains(",run,started_at,host\n"), "{csv}");
}

#[test]
fn the_gate_fails_a_job_that_now_crashes() {
    let folder = job("true");
    run(&folder, "--sqlite3-database old.db");
    folder.write("app.sh", "exit 3");
    run(&folder, "");
    let outcome = folder.run(PROFJOB, "report benchmark.db --against old.db --fail-above 1000");
    assert!(outcome.status == 1 && outcome.stderr.contains("unfinished"), "{outcome}");
    assert!(
        outcome.stderr.contains("lacks 2 rows") && outcome.stdout.contains("No longer measured")
    );
}

#[test]
fn resuming_after_a_job_was_mended_measures_only_that_job() {
    let folder = job("true");
    let broken = "  - {name: second, command: ['false'], benchmark: [baseline]}\n";
    folder.write("input.yaml", folder.read("input.yaml") + broken);
    assert_eq!(run(&folder, "").status, 1);

    folder.change("input.yaml", "'false'", "'true'");
    let resumed = run(&folder, "--resume");
    assert!(resumed.status == 0 && resumed.stderr.contains("1 unchanged job"), "{resumed}");
    assert_eq!(count(&folder, "benchmark_metrics"), 12);
    assert_eq!(count(&folder, "benchmark_metrics WHERE run_id = 2"), 12);
    assert_eq!(
        count(&folder, "profjob_runs WHERE finished_at IS NOT NULL AND host IS NOT NULL"),
        1
    );

    assert!(run(&folder, "--resume").stderr.contains("finished already"));
    assert!(run(&folder, "--resume -n 1").stderr.contains("no unfinished run"));
}

#[test]
fn resuming_pairs_no_sample_of_a_mended_script_with_a_baseline_of_the_old_one() {
    let folder = job("echo >> starts; test $(wc -l < starts) -le 2");
    assert_eq!(run(&folder, "").status, 1);
    folder.write("app.sh", "true");
    assert_eq!(run(&folder, "--resume").status, 0);
    assert_eq!(count(&folder, "benchmark_metrics WHERE run_id = 1"), 1);
    assert_eq!(count(&folder, "benchmark_metrics WHERE run_id = 2"), 9);
}

#[test]
fn the_output_of_a_failed_start_shows_no_inherited_value() {
    let folder = job("echo \"token $OWN\"; false");
    folder.change("input.yaml", "mine", "$OWN");
    let output = folder.command(PROFJOB, RUN).env("OWN", "hf_0123456789").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(printed.contains("token $OWN") && !printed.contains("hf_0"), "{printed}");
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let folder =
        job("test -e began || { touch began; until test -e hung-up; do sleep 0.01; done; }");
    let mut nohup = folder.command("nohup", "");
    let child = nohup.arg(PROFJOB).args(RUN.split(' ')).spawn().unwrap();
    eventually("the application began", || folder.path().join("began").exists());
    folder.run("kill", &format!("-HUP {}", child.id()));
    folder.write("hung-up", "");
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(count(&folder, "benchmark_metrics"), 9);
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_start_leaves_running_is_gone_before_the_next() {
    let folder = job("for pid in $(cat pids); do kill -0 $pid 2>/dev/null && exit 9; done
         sleep 60 & echo $! >> pids
         setsid sleep 60 & echo $! >> pids");
    folder.write("pids", "");
    let outcome = run(&folder, "-n 1");
    assert_eq!(outcome.status, 0, "{outcome}");
    assert_eq!(outcome.stderr.matches("leaves processes running").count(), 1, "{outcome}");
}

#[test]
fn a_jobs_output_takes_no_room_on_disk() {
    let folder = job("yes | head -c 20000000");
    let mut limited = folder.command("sh", "-c");
    let script = format!("ulimit -f 2048; exec \"$0\" {RUN} -n 1 --filter-benchmark baseline");
    let output = limited.args([&script, PROFJOB]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn the_default_data_folder_is_this_users_alone() {
    use std::os::unix::fs::MetadataExt;

    let folder = job("true");
    let mut command =
        folder.command(PROFJOB, "run input.yaml --rocprofv3 ./rocprofv3 -n 1 --keep-data");
    assert!(command.env("TMPDIR", folder.path()).status().unwrap().success());
    let user = folder.path().metadata().unwrap().uid();
    let data = folder.path().join(format!("rocprofv3-benchmark-{user}"));
    assert_eq!(data.metadata().unwrap().mode() & 0o777, 0o700);
}

#[test]
fn a_command_stays_text_in_the_html_report() {
    let folder = job("true");
    folder.change("input.yaml", "app.sh]", "app.sh, '<script>&']");
    folder.change("input.yaml", "name: app", "name: '<script>&'");
    run(&folder, "-n 2");
    let page = folder.run(PROFJOB, "report benchmark.db --format html").stdout;
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script>&"), "{page}");
}
