//! `profjob run` and `report`, with real processes and a stand-in profiler.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::process::Child;
use std::time::Duration;

use rusqlite::Connection;
use test_support::{Folder, Outcome};

const PROFJOB: &str = env!("CARGO_BIN_EXE_profjob");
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
    let set_means = |hip: f64| {
        let update = format!(
            "UPDATE benchmark_statistics SET std_dev = 0.05, mean = (SELECT CASE set_label
             WHEN 'hip' THEN {hip} WHEN 'kernel' THEN 2.02 ELSE 2 END FROM benchmark_config WHERE id = cfg_id)"
        );
        database(&folder).execute_batch(&update).unwrap();
    };
    set_means(2.4);
    std::fs::copy(folder.path().join("benchmark.db"), folder.path().join("old.db")).unwrap();
    set_means(2.6);
    let commands = [
        "report benchmark.db",
        "report benchmark.db --format csv",
        "report benchmark.db --against old.db --fail-above 5 --format markdown",
    ];
    insta::assert_snapshot!(folder.transcript(PROFJOB, &commands));
    assert_eq!(
        folder.run(PROFJOB, "report benchmark.db --against old.db --fail-above 15").status,
        0
    );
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
