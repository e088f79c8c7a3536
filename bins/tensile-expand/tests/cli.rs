//! What users of `tensile-expand` see.

use std::io::Read;

use insta::assert_snapshot;
use test_support::Folder;

const TENSILE_EXPAND: &str = env!("CARGO_BIN_EXE_tensile-expand");

#[test]
fn summaries() {
    let commands = ["fixtures/tensile/sgemm.yaml", "fixtures/tensile/hgemm-lite.yaml"];
    assert_snapshot!(Folder::with_fixtures().transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn rows() {
    let commands = [
        "candidates fixtures/tensile/sgemm.yaml --where DepthU=32 --where ThreadTile=[8,8] --tiles",
        "candidates fixtures/tensile/hgemm-lite.yaml --skip 10 --format jsonl",
        "candidates fixtures/tensile/sgemm.yaml --limit 2 --format csv",
        "candidates fixtures/tensile/sgemm.yaml --where DepthV=32",
        "sizes fixtures/tensile/dgemm.yaml",
        "sizes fixtures/tensile/sgemm.yaml --skip 8 --format jsonl",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn a_legacy_plan_forks_and_joins() {
    let commands = [
        "steps input.yaml",
        "steps input.yaml --dialect legacy --format dot",
        "steps input.yaml --dialect legacy --format mermaid",
    ];
    assert_snapshot!(
        Folder::with_files(include_str!("legacy.yaml")).transcript(TENSILE_EXPAND, &commands)
    );
}

#[test]
fn diff_sees_meaning_and_not_layout() {
    let folder = Folder::with_fixtures();
    let old = folder.read("fixtures/tensile/sgemm.yaml");
    folder.write("old.yaml", &old);
    folder.write(
        "same.yaml",
        old.replace("[8, 16, 32]", "\n            - 8\n            - 16\n            - 32"),
    );
    folder
        .write("new.yaml", old.replace("[8, 16, 32]", "[16, 32, 64, 128]").replace("5120", "2560"));
    assert_snapshot!(
        folder.transcript(TENSILE_EXPAND, &["diff old.yaml same.yaml", "diff old.yaml new.yaml"])
    );
}

#[test]
fn what_no_rule_judged_is_not_called_plausible() {
    let folder = Folder::with_files(
        "BenchmarkProblems:\n  - - {DataType: s}\n    - ForkParameters:
        - KernelLanguage: [Assembly]\n        - DepthU: [-1, 16, 24]
    - ForkParameters:\n        - DepthU: [-1]\n",
    );
    let commands = [
        "screen input.yaml --arch gfx90a -q",
        "screen input.yaml --arch gfx90a -q --group 1 --index 0",
        "screen input.yaml --arch gfx90a -q --group 1 --summary --format jsonl",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn screening() {
    let folder = Folder::with_fixtures();
    folder.change(
        "fixtures/tensile/hgemm-lite.yaml",
        "[32, 64]",
        "[32, 64, 256]  # as deep as fits",
    );
    folder.change("fixtures/tensile/hgemm-lite.yaml", "  MinimumRequiredVersion: 4.33.0\n", "");
    let commands = [
        "screen fixtures/tensile/hgemm-lite.yaml --arch mi300x",
        "screen fixtures/tensile/hgemm-lite.yaml --arch mi300x --index 4",
        "screen fixtures/tensile/hgemm-lite.yaml --arch mi300x --index 4 --format jsonl",
        "screen fixtures/tensile/hgemm-lite.yaml --arch gfx950",
        "screen fixtures/tensile/hgemm-lite.yaml --arch gfx950 --edition 2026",
        "prune fixtures/tensile/hgemm-lite.yaml --arch mi300x --diff",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn kernels_of_2026() {
    let folder = Folder::with_fixtures();
    let config = folder.read("fixtures/tensile/bf16-gfx950.yaml");
    folder.write("c.yaml", config + "LibraryLogic: {ArchitectureName: gfx950}\n");
    let one_sweep = "--where DepthU=64 --where StaggerU=16 --where NonTemporalD=0 \
        --where DirectToLds=1 --where MatrixInstruction=[16,16,32,1,1,4,4,2,2]";
    let commands = [
        "screen c.yaml",
        "screen c.yaml --summary --format jsonl --where DepthU=64",
        &format!("screen c.yaml -q --format csv {one_sweep}"),
        "screen c.yaml -q --index 4",
        "screen c.yaml -q --index 4 --format jsonl",
        "screen c.yaml -q --index 4 --format jsonl --budget 0",
        "screen c.yaml --budget soon",
        "screen c.yaml --where DepthU=64 --where DepthU=512",
        "prune c.yaml --diff",
        "prune c.yaml --diff --budget 0",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn the_gpu_is_the_one_that_the_config_names() {
    let folder = Folder::with_fixtures();
    let config = folder.read("fixtures/tensile/bf16-gfx950.yaml");
    folder.write("none.yaml", &config);
    folder.write("two.yaml", config.replace("5.0.0", "5.0.0\n  Architecture: gfx942;gfx950"));
    let commands = ["screen none.yaml", "prune two.yaml"];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn prune_drops_groups_on_request() {
    let folder = Folder::with_files(
        "BenchmarkProblems:\n  - - {DataType: s}
    - ForkParameters: [KernelLanguage: [Assembly], DepthU: [512]]
    - ForkParameters: [KernelLanguage: [Assembly], DepthU: [16]]\n",
    );
    let commands = [
        "screen input.yaml --arch gfx90a -q",
        "prune input.yaml --arch gfx90a",
        "prune input.yaml --arch gfx90a --drop-groups",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn from_a_log_to_shards() {
    let folder = Folder::with_fixtures();
    let made = folder.run(
        TENSILE_EXPAND,
        "from-log fixtures/tensile/gemms.log --template fixtures/tensile/hgemm-lite.yaml --top 3",
    );
    folder.write("made.yaml", &made.stdout);
    let split = "split made.yaml --shards 2 --by candidates --out run --local --slurm --github";
    assert_snapshot!(format!(
        "{made}\n{}{}",
        folder.transcript(TENSILE_EXPAND, &[split, split]),
        folder.read("run/matrix.json")
    ));
}

#[test]
fn several_logs_and_typed_commands() {
    let folder = Folder::with_fixtures();
    folder.write("counted.log", "     40 hipblaslt-bench -m 512 -n 64 -k 256 --transA T\n");
    let notes = "$ hipblaslt-bench -m 512 -n 64 \\\n    -k 256 --transA t | tail -n 2
hipblaslt-bench -m 512 -n 32 --transA T\nhipblaslt-bench -m 512 --transA=T\n";
    folder.write("notes.md", notes);
    folder.write("empty.log", "Loading\n");
    let command =
        "from-log counted.log notes.md empty.log --template fixtures/tensile/hgemm-lite.yaml";
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &[command]));
}

#[test]
fn a_split_that_cannot_run_or_be_merged_says_so() {
    let folder = Folder::with_fixtures();
    let config = folder.read("fixtures/tensile/hgemm-lite.yaml");
    folder.write("deep.yaml", config.replace("[32, 64]", "[512]"));
    folder.write("timings.yaml", config.split("LibraryLogic").next().unwrap());
    folder.write("used/results/shard-5.log", "");
    let commands = [
        "split deep.yaml --shards 2 --out run",
        "split timings.yaml --shards 2 --out used",
        "split timings.yaml --shards 3 --out run",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn the_status_of_each_way_to_end() {
    let folder = Folder::with_files(
        "# file: run/run.sh\n# file: run/shard-0.yaml\n# file: run/shard-1.yaml\n# file: run/shard-2.yaml
# file: run/shard-3.yaml\n# file: run/results/shard-0.log
0,0/0,0/1,Cijk_K0,FAILED,nan\n0,0/0,1/1,Cijk_K1,PASSED,41.5\nEnd - 4000.2s\nclientExit=1 (ERROR)
# file: run/results/shard-1.log\n  what():  Insufficient rotating buffer size.\nclientExit=1 (ERROR)
# file: run/results/shard-2.log\nTensile: command not found\n# file: run/results/shard-2.exit\n127\n",
    );
    let commands = ["status run", "status run/results/shard-0.log lost.log", "status run/results"];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn estimates_and_what_keeps_one_from_being_made() {
    let folder = Folder::with_fixtures();
    let config = folder.read("fixtures/tensile/hgemm-lite.yaml");
    folder.write(
        "c.yaml",
        config.replace("GlobalParameters:", "GlobalParameters:\n  DataInitTypeC: 12"),
    );
    folder.write("deep.yaml", config.replace("[32, 64]", "[512]"));
    let commands = [
        "estimate c.yaml",
        "estimate c.yaml --gpus 2 --format json",
        "estimate c.yaml --arch gfx1100",
        "estimate c.yaml --arch mi350x",
        "estimate deep.yaml",
        "estimate fixtures/tensile/bf16-gfx950.yaml",
        "split c.yaml --shards 2 --out run --format json",
        "estimate c.yaml --calibrate run",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn narrowing_as_a_diff_and_what_is_refused() {
    let commands = [
        "narrow fixtures/loop/template.yaml --coarse --diff",
        "narrow fixtures/loop/template.yaml --coarse --hold Depthu",
        "narrow fixtures/loop/template.yaml --results fixtures/logic/run",
        "narrow fixtures/loop/template.yaml --results fixtures/logic/run --margin 100%",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn a_failed_split_leaves_nothing_to_block_its_retry() {
    let folder = Folder::with_fixtures();
    folder.write("run/run.sh", "echo mine\n");
    let split = "split fixtures/tensile/sgemm.yaml --shards 2 --out run";
    assert_eq!(folder.run(TENSILE_EXPAND, &format!("{split} --local")).status, 2);
    assert_eq!(folder.read("run/run.sh"), "echo mine\n");
    assert_eq!(folder.run(TENSILE_EXPAND, split).status, 0);
}

#[cfg(unix)]
#[test]
fn the_local_script_gives_each_shard_one_gpu_and_its_own_folder() {
    let folder = Folder::with_fixtures();
    folder.change("fixtures/tensile/sgemm.yaml", "KernelTime: True", "Device: 5");
    folder.run(TENSILE_EXPAND, "split fixtures/tensile/sgemm.yaml --shards 3 --out run --local");
    folder.write(
        "run/tuner",
        "#!/bin/sh\necho \"$HIP_VISIBLE_DEVICES $2\" $(grep Device $1)\ntest $1 != shard-0.yaml\n",
    );
    folder.run("chmod", "+x run/tuner");
    let outcome = folder.run("env", "GPUS=4,6 TENSILE=run/tuner bash run/run.sh");
    assert!(outcome.status == 1 && outcome.stderr.starts_with("shard-0 failed"), "{outcome}");
    let logs: String =
        (0..3).map(|shard| folder.read(&format!("run/results/shard-{shard}.log"))).collect();
    assert_eq!(
        logs,
        "4 results/shard-0 Device: 0\n6 results/shard-1 Device: 0\n4 results/shard-2 Device: 0\n"
    );
}

#[cfg(unix)]
#[test]
fn ending_the_local_script_ends_its_tuners_and_spares_its_caller() {
    let folder = Folder::with_fixtures();
    folder.run(TENSILE_EXPAND, "split fixtures/tensile/sgemm.yaml --shards 1 --out run --local");
    folder.write(
        "tuner",
        "#!/bin/sh\ntrap 'echo ended > ../ended; exit' TERM\necho > ../began\nsleep 20 & wait\n",
    );
    folder.write(
        "caller.sh",
        "await() { for _ in $(seq 200); do test -s $1 && break; sleep 0.05; done; }
         chmod +x tuner; TENSILE=./tuner bash run/run.sh &
         await began; kill $!; await ended; cat ended",
    );
    assert_eq!(folder.run("bash", "caller.sh").stdout, "ended\n");
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let folder = Folder::with_fixtures();
    let many = format!("{:?}", (1..1000).collect::<Vec<_>>());
    let forks = format!("GlobalSplitU: {many}\n        - WorkGroupMapping: {many}");
    folder.change("fixtures/tensile/sgemm.yaml", "PrefetchGlobalRead: [0, 1]", &forks);
    let listing = "candidates fixtures/tensile/sgemm.yaml --format jsonl";
    let mut child = folder.command(TENSILE_EXPAND, listing).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(TENSILE_EXPAND);
}

#[test]
fn files_as_people_save_them_give_the_same_or_say_why_not() {
    test_support::assert_saved_forms(
        TENSILE_EXPAND,
        "fixtures/tensile/sgemm.yaml",
        "candidates {} --format jsonl",
    );
    test_support::assert_saved_forms(
        TENSILE_EXPAND,
        "fixtures/tensile/hgemm-lite.yaml",
        "{} --format json",
    );
}

#[test]
fn a_name_stays_text_in_graphs_scripts_and_tables() {
    let name = format!("{:?}", test_support::HOSTILE).replace("\\u{1b}", "\\e");
    let folder = Folder::with_files(&format!(
        "GlobalParameters: {{MinimumRequiredVersion: 5.0.0}}\nBenchmarkProblems: [[{{DataType: s}}, {{ForkParameters: [{name}: [1, 2]]}}]]"
    ));
    let run = |arguments: &str| folder.run(TENSILE_EXPAND, arguments).stdout;
    run("split input.yaml --shards 2 --by candidates --out run --local --slurm");
    assert!(
        ["run/run.sh", "run/slurm.sh"].iter().all(|script| !folder.read(script).contains("touch"))
    );
    let printed = [
        "steps input.yaml --format dot",
        "steps input.yaml --format mermaid",
        "steps input.yaml",
        "candidates input.yaml",
    ]
    .map(run)
    .join("\n");
    assert!(!printed.contains('\x1b'));
    assert!(run("candidates input.yaml --format csv").contains("\"'=a'b\"\"c"));
    insta::assert_snapshot!(printed);
}

#[test]
fn a_log_or_config_that_gives_nothing_is_told_why() {
    let folder = Folder::with_fixtures();
    folder.write("nul.log", "hipblaslt-bench\0");
    folder.write("empty.yaml", "# nothing yet\n");
    let log = folder.read("fixtures/tensile/gemms.log");
    folder.write("clamp.log", log.replace("--api_method c", "--activation_type clamp"));
    let from_log = |log| {
        folder.run(
            TENSILE_EXPAND,
            &format!("from-log {log} --template fixtures/tensile/hgemm-lite.yaml"),
        )
    };
    assert!(from_log("nul.log").stderr.contains("has no GEMM"));
    assert!(from_log("clamp.log").stderr.contains("2024 has no activation `clamp`"));
    assert!(folder.run(TENSILE_EXPAND, "empty.yaml").stderr.contains("the file is empty"));
}

#[test]
fn a_users_table_overrides_the_settings_but_must_agree_with_the_flags() {
    let folder = Folder::with_files(
        "BenchmarkProblems: [[{DataType: s}, {ForkParameters: [Turbo: [0, 1]]}]]",
    );
    folder.write("gfxspec.yaml", "tensile-dialect: legacy\n");
    let table = r#"{"format": 1, "like": "classic", "version": [4, 50, 0],
        "parameters": [{"name": "Turbo", "default": 0, "valid": [0, 1]}]}"#;
    folder.write("mine.json", table);
    folder.write("bad.json", table.replace("valid", "values"));
    let commands = [
        "candidates input.yaml --table mine.json",
        "input.yaml --table mine.json --edition 2026",
        "input.yaml --table bad.json",
    ];
    assert_snapshot!(folder.transcript(TENSILE_EXPAND, &commands));
}

#[test]
fn status_tells_how_to_get_a_failed_shard_going() {
    let folder = Folder::with_files(
        "# file: run/shard-0.yaml
# file: run/results/shard-0.log\nTensile: command not found
# file: run/results/shard-0.exit\n127
# file: run/shard-1.yaml
# file: run/results/shard-1.log\nMemory access fault
# file: run/results/shard-1.exit\n0\n",
    );
    let told = folder.run(TENSILE_EXPAND, "status run").stdout;
    assert!(told.contains("Set TENSILE"), "{told}");
    assert_eq!(told.matches("first remove").count(), 1, "{told}");
    assert!(told.contains("first remove run/results/shard-1.exit"), "{told}");
}
