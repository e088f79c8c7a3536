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

#[test]
fn the_merge_names_every_shard() {
    let expected = "tensile-logic merge --keep-faster --out merged \\
  results/shard-0/3_LibraryLogic \\
  results/shard-1/3_LibraryLogic\n";
    assert_eq!(split(CONFIG, 2, By::Sizes).unwrap().merge_command().unwrap(), expected);
    assert_eq!(split(CONFIG, 1, By::Sizes).unwrap().merge_command(), None);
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
