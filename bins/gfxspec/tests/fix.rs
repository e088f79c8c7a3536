//! `check --fix`, `--diff` and `--unsafe-fixes`.

use proptest::prelude::*;
use test_support::{Folder, seeded};

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");

/// The diff, and what the fix then says. A second fix must change nothing.
fn fixed(files: &str, flags: &str) -> String {
    let folder = Folder::with_files(files);
    let diff = folder.run(GFXSPEC, &format!("check --diff {flags}"));
    let fix = folder.run(GFXSPEC, &format!("check --fix --format concise {flags}"));
    assert_eq!(folder.run(GFXSPEC, &format!("check --diff {flags}")).stdout, "");
    format!("{}\n{fix}", diff.stdout)
}

const MIXED: &str = "\
# file: input.yaml
jobs:
  - pmc: [SQ_WAVES]  # first try
    hip_trace:\ttrue
    pmc: [GRBM_COUNT]#, SQ_WAVES]
    kernel_trac: true
    output_format: [csv]#,json]
# file: matrix.yml
matrix-ci:
  - {os-release: 22.10, gpu: mi325, arch: gfx94x, runer: linux-mi325}
";

#[test]
fn safe_fixes_leave_the_meaning_alone() {
    insta::assert_snapshot!(fixed(MIXED, ""));
}

#[test]
fn unsafe_fixes_do_what_was_meant() {
    let more = "\
# file: jobs.yaml
defaults:
  benchmark: [baselin, sdk-buffer-overhead]
  rocprofv3:
  - [--kernel-trace]  # cheap
  - - --hip-trace
    - --stats
jobs:
  - {command: [./app], rocprofv3: [[--kernel-trace], [--kernel-trace]]}
  - command: [./other]
# file: tests/definitions.yaml
level_2: &level_2 {level: [2]}
# file: tests/unit/memory.yaml
memory:
  Unit_A: *levle_2
  Unit_B: {<<: *level_2, disabeld: [amd_windos]}
# file: sgemm.yaml
BenchmarkProblems:
  - - {DataType: fp32}
    - ForkParameters:
        - LdsBlockSizePerPad: [128]  # both
        - PrefechGlobalRead: [1]
";
    insta::assert_snapshot!(fixed(&format!("{MIXED}{more}"), "--unsafe-fixes"));
}

const OF_2024: &str = "\
GlobalParameters:
  MinimumRequiredVersion: 4.14.0
  NewClient: 2
  CSVExportWinner: 1  # for the merge
BenchmarkProblems:
  - - {DataType: F8, DestDataType: single, HighPrecisionAccumulate: 1, UseBias: False}
    - ForkParameters:
        - SourceSwap: [0, 1]
        - GlobalReadPerMfma: [1]
        - MaxVgprNumber: [256]
        - CustomKernelName: [gemm_a]
        - StreamK: [2]
";

#[test]
fn a_config_of_2024_is_migrated_and_the_rest_is_reported() {
    insta::assert_snapshot!(fixed(OF_2024, "--unsafe-fixes --edition 2026 --arch gfx942"));
}

#[test]
fn eight_bit_floats_are_renamed_only_for_the_gpu_that_needs_it() {
    let unsaid = fixed(OF_2024, "--unsafe-fixes --edition 2026");
    assert!(unsaid.contains("warning[changed-data-type]") && !unsaid.contains("DataType: F8N"));
    assert!(!fixed(OF_2024, "--unsafe-fixes --edition 2026 --arch gfx950").contains("F8N"));
}

#[test]
fn a_fix_that_would_do_harm_is_left_out_and_the_others_are_not() {
    let files = "\
# file: input.yaml
jobs: [{kernel_trace: false, kernel_trac: true, hip_trac: true, hip_trce: false}]
# file: classic.yaml
BenchmarkProblems: [[{DataType: s, TransposeA: 1}, {ForkParameters: [LoopTail: [True]]}]]
# file: globals.yaml
GlobalParameters:
  NewClient: 2
  # and
  MergeFiles: True
BenchmarkProblems:
  - - {DataType: s}
    - ForkParameters: [SourceSwap: &both [1], PrefetchLocalRead: *both]
";
    insta::assert_snapshot!(fixed(files, "--unsafe-fixes --edition 2026"));
}

#[test]
fn what_is_ignored_is_not_fixed() {
    let files = "jobs:\n  - {hip_trace: true, kernel_trac: true}  # gfxspec: ignore[unknown-key]\n";
    assert!(!fixed(files, "--unsafe-fixes").contains("kernel_trace"));
}

#[test]
fn the_bytes_around_a_fix_survive() {
    let folder = Folder::with_files("");
    folder.write("bom.yaml", "\u{feff}jobs:\r\n  - kernel_trace: 0\r\n    kernel_trace: 1 # é");
    folder
        .write("a.json", "{\"jobs\": [{\n  \"kernel_trace\": true,\n  \"kernel_trace\": true\n}]}");
    let latin = b"# \xb5s\njobs: [{kernel_trace: 0, kernel_trace: 1}]\n";
    folder.write("latin.yaml", latin);
    folder.run(GFXSPEC, "check --fix");
    assert_eq!(
        folder.read("bom.yaml"),
        "\u{feff}jobs:\r\n  - # kernel_trace: 0\r\n    kernel_trace: 1 # é"
    );
    assert_eq!(folder.read("a.json"), "{\"jobs\": [{\n  \"kernel_trace\": true\n}]}");
    assert_eq!(std::fs::read(folder.path().join("latin.yaml")).unwrap(), latin);
}

#[test]
fn standard_input_is_fixed_onto_standard_output() {
    let outcome = Folder::with_files("").run_with_input(
        GFXSPEC,
        "check --fix --unsafe-fixes -",
        "jobs: [{kernel_trac: true}]\n",
    );
    assert_eq!(outcome.to_string(), "jobs: [{kernel_trace: true}]\n");
}

#[test]
fn a_check_says_what_can_be_fixed_and_json_says_how() {
    let folder = Folder::with_files("jobs: [{hip_trace: 0, hip_trace: 1, kernel_trac: true}]\n");
    insta::assert_snapshot!(
        folder.transcript(GFXSPEC, &["check --format concise", "check --format json"])
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn safe_fixes_keep_every_value_and_the_order_of_keys(
        entries in prop::collection::vec((0..3_usize, 0..5_usize), 2..9),
        is_flow: bool,
    ) {
        let entry = |&(key, value): &(usize, usize)| {
            let value = ["1", "[a,\n      b]", "{x: 1, x: 2}", "'q'", "*shared"][value];
            format!("{}: {value}", ["kernel_trace", "b", "c"][key])
        };
        let entries: Vec<String> = entries.iter().map(entry).collect();
        let job = if is_flow { format!("{{{}}}", entries.join(", ")) } else { entries.join(" # c\n    ") };
        let folder = Folder::with_files(&format!("shared: &shared [1]\njobs:\n  - {job}\n"));
        let before = folder.run(GFXSPEC, "resolve input.yaml").stdout;
        folder.run(GFXSPEC, "check --fix input.yaml");
        let after = folder.run(GFXSPEC, "resolve input.yaml");
        prop_assert_eq!((after.stdout, after.stderr), (before, String::new()));
    }
}

#[test]
fn a_block_scalar_is_never_moved_as_a_safe_fix() {
    let text = "jobs:\n  - kernel_trace: true\n    output_file: old # note\n    output_directory: @DIR@\n    output_file: |-\n      new\n";
    let folder = Folder::with_files(text);
    assert!(
        folder
            .run(GFXSPEC, "check -D DIR=out --format json")
            .stdout
            .contains(r#""safety": "unsafe""#)
    );
    folder.run(GFXSPEC, "check -D DIR=out --fix");
    assert_eq!(folder.read("input.yaml"), text);
}

#[test]
fn a_migrated_config_still_warns_of_its_floats_on_gfx942() {
    let folder = Folder::with_files(OF_2024);
    folder.run(GFXSPEC, "check --fix --unsafe-fixes --edition 2026");
    assert!(folder.run(GFXSPEC, "check --arch gfx942").stdout.contains("changed-data-type"));
}

#[test]
fn git_takes_the_diff_of_a_file_however_it_is_saved() {
    let clean = "jobs:\n  - kernel_trace: true\n    kernel_trace: true\n";
    let forms =
        [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    for text in forms {
        let folder = Folder::with_files("");
        folder.write("my input.yaml", &text);
        folder.write("fixed.yaml", &text);
        folder.run(GFXSPEC, "check --fix fixed.yaml");
        let diff = folder.command(GFXSPEC, "check --diff './my input.yaml'").output().unwrap();
        folder.write("patch", diff.stdout);
        let applied = folder.run("git", "-c core.autocrlf=false apply -p0 patch");
        assert_eq!(applied.status, 0, "{applied}");
        assert_eq!(folder.read("my input.yaml"), folder.read("fixed.yaml"));
    }
}
