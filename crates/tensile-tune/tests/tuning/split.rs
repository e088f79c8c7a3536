//! Shards that will run, and results that are merged whole or not at all.

use gfxspec_diagnostics::Source;
use tensile_tune::Error;
use tensile_tune::split::{self, By, Options, Split};
use test_support::Folder;

const CONFIG: &str = "
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: h, ComputeDataType: s, HighPrecisionAccumulate: true, Batched: true}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 4, 2, 2]]
        - VectorWidthA: [1]
        - DepthU: [16, 32, 512, 1024]
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [64, 64, 1, 64], Exact: [128, 128, 1, 128]]
LibraryLogic: {ArchitectureName: gfx942}
";

fn split(text: &str, shards: usize, by: By) -> Result<Split, Error> {
    let options = Options::new(shards.try_into().expect("some shards"), by);
    split::split(&Source::new("config.yaml", text), &options)
}

#[test]
fn hopeless_candidates_share_a_shard_with_a_kernel() {
    let shards = split(CONFIG, 4, By::Candidates).unwrap().shards;
    assert_eq!(shards.len(), 2);
    assert!(shards.iter().any(|shard| shard.text.contains("DepthU: [32, 512, 1024]")));
}

#[test]
fn a_group_without_a_kernel_is_refused_with_its_line() {
    let Err(Error::NoKernel(found)) = split(&CONFIG.replace("16, 32, 512", "512"), 2, By::Sizes)
    else {
        panic!("it was split");
    };
    insta::assert_snapshot!(test_support::rendered(&found));
}

#[test]
fn the_sizes_of_a_grouped_gemm_are_one_launch_and_stay_together() {
    assert_eq!(split(CONFIG, 2, By::Sizes).unwrap().shards.len(), 2);
    let grouped = CONFIG.replace("Batched: true", "Batched: true, GroupedGemm: true");
    assert_eq!(split(&grouped, 2, By::Sizes).unwrap().shards.len(), 1);
}

#[test]
fn aliases_that_would_fill_the_memory_are_refused() {
    // 60 MB for each shard.
    let word = "x".repeat(60_000);
    let text = format!("Word: &word {word}\nWords: [{}]{CONFIG}", "*word, ".repeat(1000));
    assert!(matches!(split(&text, 100, By::Sizes), Err(Error::TooLarge(_))));
}

#[test]
fn shards_results_and_launchers_are_leftovers() {
    let folder = Folder::with_files(
        "# file: shard-7.yaml\n# file: shard-notes.txt\n# file: results/shard-9/a.csv\n# file: run.sh\n",
    );
    folder.write("slurm.sh", split(CONFIG, 2, By::Sizes).unwrap().slurm_script());
    let expected =
        ["results/shard-9", "shard-7.yaml", "slurm.sh"].map(|name| folder.path().join(name));
    assert_eq!(split::leftovers(folder.path()), expected);
}

/// Runs the merge lines, with a tool that notes its arguments and exits with `status`.
#[cfg(unix)]
fn merge(results: &[&str], status: u8) -> (i32, String) {
    let folder = Folder::with_files("# file: calls\n");
    for shard in results {
        folder.write(format!("results/{shard}/3_LibraryLogic/logic.yaml"), shard);
    }
    let tool = format!("python3() {{ echo \"$3\" >> calls; return {status}; }}\n");
    let lines = split(CONFIG, 2, By::Sizes).expect("a split").merge_commands();
    folder.write("merge.sh", tool + &lines);
    let status = folder.run("bash", "merge.sh").status;
    // A part of the result would pass for the whole, and would block the retry.
    let left = if status == 0 { "calls merge.sh merged results" } else { "calls merge.sh results" };
    assert_eq!(folder.run("ls", "").stdout.trim().replace('\n', " "), left);
    (status, folder.read("calls"))
}

#[cfg(unix)]
#[test]
fn nothing_is_merged_unless_every_shard_has_its_logic() {
    let first = "results/shard-0/3_LibraryLogic\n";
    let both = format!("{first}results/shard-1/3_LibraryLogic\n");
    assert_eq!(merge(&["shard-0", "shard-1"], 0), (0, both));
    assert_eq!(merge(&["shard-1"], 0), (1, String::new()));
    assert_eq!(merge(&["shard-0"], 0), (1, String::new()));
    assert_eq!(merge(&["shard-0", "shard-1"], 3), (3, first.to_owned()));
}

#[test]
fn a_candidate_that_was_not_judged_is_not_trusted_to_be_a_shards_kernel() {
    let text = "
BenchmarkProblems:
  - - {DataType: s}
    - ForkParameters: [KernelLanguage: [Assembly], DepthU: [16], NoReject: [0, 1]]
LibraryLogic: {ArchitectureName: gfx906}
";
    assert_eq!(split(text, 2, By::Candidates).unwrap().shards.len(), 1);

    let mappings: Vec<u32> = (1..=100).collect();
    let many = text.replace("[0, 1]", &format!("[1], WorkGroupMapping: {mappings:?}"));
    let shards = split(&many, 8, By::Candidates).unwrap().shards.len();
    assert!((2..=3).contains(&shards), "{shards}");
}
