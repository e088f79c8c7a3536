//! Shards that will run, and results that are merged whole or not at all.

use std::path::Path;

use gfxspec_diagnostics::Source;
use tensile_tune::Error;
use tensile_tune::estimate::estimate;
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
    let (words, merged) = split::merge_command(Path::new("run"), &["a", "b"]);
    let expected = "tensile-logic merge --keep-faster --out run/merged \
        run/results/a/3_LibraryLogic run/results/b/3_LibraryLogic";
    assert_eq!(words.join(" ").replace('\\', "/"), expected);
    assert_eq!(merged, Path::new("run/merged"));
    let of_one = split::merge_command(Path::new(""), &["a"]);
    assert_eq!(of_one, (Vec::new(), "results/a/3_LibraryLogic".into()));
}

/// So many kernels that their timing outweighs the build, at each of `sizes`.
fn sweep(parameters: &str, sizes: &str) -> String {
    let mappings: Vec<u32> = (1..=60).collect();
    let lists = format!("{parameters}\n        - WorkGroupMapping: {mappings:?}");
    let text = CONFIG.replace("DepthU: [16, 32, 512, 1024]", &lists);
    let text = text.replace("Exact: [64, 64, 1, 64], Exact: [128, 128, 1, 128]", sizes);
    format!("GlobalParameters: {{NumWarmups: 1000}}{text}")
}

const LARGE: &str = "Exact: [16384, 16384, 1, 16384]";

#[test]
fn unasked_it_deals_candidates_only_where_that_is_clearly_sooner() {
    let way = |sizes: &str| {
        let options = Options::new(2.try_into().unwrap(), None);
        split::split(&Source::new("c.yaml", sweep("DepthU: [32]", sizes)), &options).unwrap().by
    };
    assert_eq!(way(LARGE), By::Candidates);
    assert_eq!(way(&format!("{LARGE}, Exact: [16384, 16384, 1, 15000]")), By::Sizes);
    assert_eq!(way("Exact: [64, 64, 1, 64]"), By::Sizes);
}

#[test]
fn a_shard_costs_what_its_own_estimate_says_and_rejected_candidates_nothing() {
    let text =
        sweep("DepthU: [16, 32, 64, 256, 512, 1024]", &format!("{LARGE}, Exact: [9, 9, 1, 9]"));
    for by in [By::Sizes, By::Candidates] {
        for shard in split(&text, 3, by).unwrap().shards {
            let config = crate::Version::Lite2024.read(&shard.text);
            let own = estimate(&config, "gfx942".parse().unwrap()).unwrap().cost();
            assert!((own.seconds() - shard.cost.seconds()).abs() < 1e-6, "{own:?} {shard:?}");
            assert!(by == By::Sizes || (shard.share - 1.0 / 3.0).abs() < 0.01, "{shard:?}");
        }
    }
}

#[test]
fn no_cut_runs_through_values_that_are_one_kernel() {
    let text =
        sweep("StaggerU: [0]\n        - DepthU: [32]\n        - StaggerUStride: [64, 128]", LARGE);
    let text = text.replace("{NumWarmups", "{MinimumRequiredVersion: 5.0.0, NumWarmups");
    let shards = split(&text, 2, By::Candidates).unwrap().shards;
    assert_eq!(shards.len(), 2);
    assert!(shards.iter().all(|shard| shard.text.contains("StaggerUStride: [64, 128]")));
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
