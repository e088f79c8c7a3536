//! What a log says of its run.

use tensile_tune::Error;
use tensile_tune::status::{self, Status};
use test_support::Folder;

const GOOD: &str = "0,0/0,0/1,x,PASSED,1\n0,0/0,1/1,x,NO_CHECK,1\n";
const WRONG: &str = "0,0/0,0/1,x,FAILED,1\n0,0/0,1/1,x,PASSED,1\n";
const CLIENT_FAILED: &str = "# 00_Final: End - 7.6s\nclientExit=1 (ERROR) for ['c.yaml']\n";
const LOGIC: &str = "# Analysing data in x\n# Finish Analysing data\n";

fn read(log: impl AsRef<[u8]>, exit: Option<&str>) -> Status {
    let folder = Folder::with_files("# file: shard-0.yaml\n");
    folder.write("results/shard-0.log", log);
    if let Some(exit) = exit {
        folder.write("results/shard-0.exit", exit);
    }
    status::of(folder.path()).expect("a run").remove(0)
}

/// Asserts the cause, or else the state.
#[track_caller]
fn check(parts: &[&str], exit: Option<&str>, expected: &str) {
    let status = read(parts.concat(), exit);
    assert_eq!(status.cause.map_or(status.state.to_string(), |cause| cause.to_string()), expected);
    assert_eq!(status.recovery_command().is_some(), expected == "wrong-results");
}

#[test]
fn a_run_has_ended_if_nothing_follows_its_last_client() {
    check(&[GOOD], None, "unfinished");
    check(&[GOOD], Some("0\n"), "finished");
    check(&[GOOD, "clientExit=0 (PASS)\n"], None, "finished");
    check(&[GOOD, "clientExit=0 (PASS)\n# Converting Config\n"], None, "unfinished");
    check(&[GOOD, "clientExit=0 (PASS)\n# Analysing data\n"], None, "unfinished");
    check(&["Traceback (most recent call last):\n"], None, "error");
}

#[test]
fn the_most_telling_cause_counts() {
    let crash = "terminate called after throwing\n";
    check(&[crash, "Insufficient rotating buffer size.\n", CLIENT_FAILED], None, "rotating-buffer");
    check(&[crash, "hipErrorOutOfMemory\n"], Some("1"), "out-of-memory");
    check(&[WRONG, crash, CLIENT_FAILED], None, "crash");
    check(&["Tensile::FATAL: 0 valid soultions\n"], None, "no-solutions");
    check(&["120 valid solutions\n", GOOD], Some("0"), "finished");
    check(&[GOOD, LOGIC], Some("137"), "error");
}

#[test]
fn logic_can_be_recovered_only_if_all_was_timed() {
    check(&[WRONG, CLIENT_FAILED], Some("1"), "wrong-results");
    check(&["0,0/0,0/1,x,INVALID,1\n", CLIENT_FAILED], Some("1"), "error");
    check(&[WRONG, CLIENT_FAILED, "# Converting Config\n", LOGIC], Some("1"), "finished");
}

#[test]
fn progress_is_that_of_the_latest_group() {
    let status = read([WRONG, "# Converting Config\n0,1/2,3/9,Solution Skipped\n"].concat(), None);
    assert_eq!((status.timed, status.wrong, status.progress), (1, 1, Some([14, 30])));
}

#[test]
fn any_bytes_and_endless_lines_hide_nothing() {
    let noise = vec![0xff_u8; 200_000];
    let log =
        [b"50%\r0,0/0,0/9,x,PASSED,\0\n", &noise[..], b"Segmentation fault", &noise[..]].concat();
    let status = read(log, Some("139"));
    assert_eq!(status.timed, 1);
    assert!(status.message.unwrap().starts_with("Segmentation fault"));
    assert_eq!(read("0,99999999999999999999/9,1/9,x,PASSED,\n", None).progress, None);
}

#[test]
fn shards_come_by_number_and_an_edited_one_is_not_recovered() {
    let folder = Folder::with_files(&format!(
        "# file: shard-10.yaml\n# file: shard-2.yaml\nnew\n# file: results/shard-2.ran\nold\n\
         # file: results/shard-2.log\n{WRONG}{CLIENT_FAILED}"
    ));
    let shards = status::of(folder.path()).unwrap();
    assert_eq!([&shards[0].shard, &shards[1].shard], ["shard-2", "shard-10"]);
    assert_eq!((shards[0].seconds, shards[0].recovery_command()), (Some(8), None));
    assert!(matches!(status::of(&folder.path().join("results")), Err(Error::NoRun(_))));
    assert!(matches!(status::of(&folder.path().join("shard-2.yaml")), Err(Error::NoLog(_))));
}
