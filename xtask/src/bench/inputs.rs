//! The files that are measured.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Parameters that each take ten consecutive values from the one given.
const AXES: [(&str, u32); 12] = [
    ("DepthU", 2),
    ("GlobalSplitU", 1),
    ("WorkGroupMapping", 1),
    ("NumLoadsCoalescedA", 1),
    ("NumLoadsCoalescedB", 1),
    ("PrefetchLocalRead", 0),
    ("PersistentKernel", 0),
    ("MaxOccupancy", 1),
    ("NumElementsPerBatchStore", 0),
    ("StoreSyncOpt", 0),
    ("MinVgprNumber", 0),
    ("MaxVgprNumber", 200),
];

/// Files to measure in place of generated ones.
#[derive(clap::Args)]
pub(super) struct Given {
    /// A small classic config [default: a generated one]
    #[arg(long, value_name = "CONFIG")]
    small: Option<PathBuf>,
    /// A classic config of a million candidates [default: a generated one]
    #[arg(long, value_name = "CONFIG")]
    million: Option<PathBuf>,
    /// A catalog [default: a generated one]
    #[arg(long, value_name = "DIR")]
    catalog: Option<PathBuf>,
}

pub(super) struct Inputs {
    pub(super) scratch: PathBuf,
    pub(super) small: PathBuf,
    pub(super) million: PathBuf,
    pub(super) ten_million: PathBuf,
    pub(super) trillion: PathBuf,
    pub(super) catalog: PathBuf,
    /// One sweep, repeated more and more often by parameters that no rule reads.
    pub(super) lite: [Sweep; 3],
}

pub(super) struct Sweep {
    pub(super) path: PathBuf,
    pub(super) candidates: u32,
}

impl Sweep {
    fn write(scratch: &Path, repeats: [u32; 2]) -> io::Result<Self> {
        let [mappings, stores] = repeats.map(|count| (1..=count).collect::<Vec<_>>());
        let instruction = |tile: u32| [16, 16, 16, 1, 1, 1 << (tile % 4), 1 + tile / 4, 2, 2];
        let instructions: Vec<_> = (0..20).map(instruction).collect();
        let text = format!(
            "BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: h, ComputeDataType: s, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true}}
    - ForkParameters:
        - MatrixInstruction: {instructions:?}
        - DepthU: [32, 64, 128]
        - GlobalReadVectorWidthA: [4, 8]
        - VectorWidthA: [1, 4]
        - PrefetchGlobalRead: [1, 2]
        - 1LDSBuffer: [0, 1]
        - WorkGroupMapping: {mappings:?}
        - NumElementsPerBatchStore: {stores:?}
        - ClusterLocalRead: [1]
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [1024, 1024, 1, 1024]]
"
        );
        let candidates = 960 * repeats[0] * repeats[1];
        let path = scratch.join(format!("lite-{candidates}.yaml"));
        fs::write(&path, text).map(|()| Self { path, candidates })
    }
}

impl Inputs {
    pub(super) fn prepare(scratch: &Path, given: &Given) -> io::Result<Self> {
        let config = |digits: usize| {
            let path = scratch.join(format!("1e{digits}.yaml"));
            fs::write(&path, tensile_config(digits)).map(|()| path)
        };
        let small = given.small.clone().map_or_else(|| config(0), Ok)?;
        let million = given.million.clone().map_or_else(|| config(6), Ok)?;
        let catalog =
            given.catalog.clone().map_or_else(|| write_catalog(&scratch.join("catalog")), Ok)?;
        let (ten_million, trillion) = (config(7)?, config(12)?);
        let sweep = |repeats| Sweep::write(scratch, repeats);
        let lite = [sweep([1, 1])?, sweep([100, 10])?, sweep([100, 100])?];
        Ok(Self {
            scratch: scratch.to_owned(),
            small,
            million,
            ten_million,
            trillion,
            catalog,
            lite,
        })
    }
}

/// The tuning configs of some checkouts.
pub(super) fn configs_below(trees: &[&Path]) -> Vec<PathBuf> {
    let is_config = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "yaml")
            && fs::read_to_string(path)
                .is_ok_and(|text| tensile_config::detect(&yamldoc::Outline::of(&text)))
    };
    trees
        .iter()
        .flat_map(walkdir::WalkDir::new)
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(is_config)
        .collect()
}

/// A config of ten to the power of `digits` candidates.
fn tensile_config(digits: usize) -> String {
    let axis = |&(name, first): &(&str, u32)| {
        format!("        - {name}: {:?}\n", (first..first + 10).collect::<Vec<_>>())
    };
    let forks: String = AXES.iter().take(digits).map(axis).collect();
    format!(
        "BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: s, Batched: true}}
    - ForkParameters:
        - KernelLanguage: [Assembly]
{forks}      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [1024, 1024, 1, 1024]
"
    )
}

/// A catalog of 5,000 tests in 50 groups, of which one in eight is skipped somewhere.
fn write_catalog(folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder.join("unit"))?;
    let definitions = crate::workspace_root().join("fixtures/catalog/definitions.yaml");
    fs::copy(definitions, folder.join("definitions.yaml"))?;
    for group in 0..50 {
        let entry = |test: u32| match test % 8 {
            0 => format!(
                "  Unit_group{group}_{test}:\n    <<: *level_2\n    disabled:\n      targets: [amd_windows]\n      reason: ROCM-{group}{test} hangs\n"
            ),
            _ => format!("  Unit_group{group}_{test}: *level_1\n"),
        };
        let text = format!("group{group}:\n{}", (0..100).map(entry).collect::<String>());
        fs::write(folder.join(format!("unit/group{group}.yaml")), text)?;
    }
    Ok(folder.to_owned())
}
