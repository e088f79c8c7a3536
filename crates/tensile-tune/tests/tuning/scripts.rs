//! Both launchers, started again and again.

use tensile_tune::Source;
use tensile_tune::split::{self, By, Options};
use test_support::Folder;

const CONFIG: &str = "
BenchmarkProblems:
  - - {DataType: s}
    - BenchmarkFinalParameters: [ProblemSizes: [Range: [[8, 8, 32], [8], [8]]]]
";

/// Shard 1 crashes the first time, and shard 2 has a wrong kernel.
const TUNER: &str = r#"
echo "$1 $2" >>../calls
mkdir -p "$3" && echo "$2" >"$3/timings"
case $2 in
shard-1.yaml) test -e ../crashed || { : >../crashed; echo 0,0/0,0/0,x,FAILED,; echo core dumped; exit 1; } ;;
shard-2.yaml) printf '5%%\r0,0/0,0/0,x,FAILED,\n120 valid solutions\n'; exit 1 ;;
esac
"#;

const LOCAL: &str = "GPUS=0 TENSILE='sh \"my tuner\" --flag' bash run/run.sh";
const SLURM: &str = "cd run; status=0; for n in 0 1 2 3; do
    SLURM_ARRAY_TASK_ID=$n TENSILE='sh ../my\\ tuner --flag' bash slurm.sh || status=1
done; exit $status";

fn folder() -> Folder {
    let options = Options::new(4.try_into().expect("four"), By::Sizes);
    let split = split::split(&Source::new("c.yaml", CONFIG), &options).expect("a split");
    let folder = Folder::with_files(&format!("# file: my tuner\n{TUNER}"));
    for shard in &split.shards {
        folder.write(format!("run/{}", shard.config_file()), &shard.text);
    }
    folder.write("run/run.sh", split.local_script());
    folder.write("run/slurm.sh", split.slurm_script());
    folder
}

/// The exit status, and the numbers of the shards that the tuner was called for.
fn start(folder: &Folder, script: &str) -> (i32, String) {
    folder.write("calls", "");
    folder.write("start.sh", script);
    let status = folder.run("bash", "start.sh").status;
    (status, folder.read("calls").replace("--flag shard-", "").replace(".yaml\n", ""))
}

#[test]
fn only_a_crashed_or_an_edited_shard_runs_again_and_nothing_is_deleted() {
    for script in [LOCAL, SLURM] {
        let folder = folder();
        assert_eq!(start(&folder, script), (1, "0123".to_owned()));
        assert_eq!(start(&folder, script), (1, "1".to_owned()));
        assert!(folder.read("run/old/shard-1.1/shard-1.log").contains("core dumped"));
        assert_eq!(folder.read("run/old/shard-1.1/shard-1/timings"), "shard-1.yaml\n");

        folder.write("run/shard-1.yaml", folder.read("run/shard-1.yaml") + "\n");
        let log = "run/results/shard-2.log";
        folder.write(log, folder.read(log) + "# Finish Analysing data\n");
        assert_eq!(start(&folder, script), (0, "1".to_owned()));
        assert_eq!(folder.read("run/old/shard-1.2/shard-1.exit"), "0\n");
        assert_eq!(start(&folder, script), (0, String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_shard_that_is_still_running_is_left_alone() {
    let folder = folder();
    let script = format!("mkdir run/results; exec 7>run/results/.shard-0.lock; flock 7; {LOCAL}");
    assert_eq!(start(&folder, &script), (1, "123".to_owned()));
}
