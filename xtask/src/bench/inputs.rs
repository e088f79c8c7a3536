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

/// These tell kernels apart, and no rule reads them. They multiply a space by 256,000.
const UNREAD_AXES: &str = "
        - NonTemporalA: [0, 1, 2, 3, 4, 5, 6, 7]
        - NonTemporalC: [0, 1, 2, 3, 4, 5, 6, 7]
        - StaggerUMapping: [0, 1, 2, 3, 4]
        - StorePriorityOpt: [false, true]
        - StoreSyncOpt: [0, 1, 2, 4]
        - WorkGroupMapping: [1, 2, 3, 4, 6, 8, 12, 16, 24, 32]
        - WorkGroupMappingXCCGroup: [-1, 0, 8, 16, 32, 64, 96, 128, 256, 304]";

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
    /// A sweep of the size of a real run, and the same with [`UNREAD_AXES`].
    pub(super) lite_2026: [PathBuf; 2],
}

pub(super) struct Sweep {
    pub(super) path: PathBuf,
    candidates: u32,
}

impl Sweep {
    /// What a million candidates take, if this sweep takes `seconds`.
    pub(super) fn per_million(&self, seconds: f64) -> f64 {
        seconds * 1e6 / f64::from(self.candidates)
    }

    fn write(scratch: &Path, mapping_count: u32, store_count: u32) -> io::Result<Self> {
        let mappings: Vec<u32> = (1..=mapping_count).collect();
        let stores: Vec<u32> = (1..=store_count).collect();
        let mut instructions = Vec::new();
        for wave_tile_1 in 1..=5 {
            for wave_tile_0 in [1, 2, 4, 8] {
                instructions.push([16, 16, 16, 1, 1, wave_tile_0, wave_tile_1, 2, 2]);
            }
        }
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
        let candidates = 960 * mapping_count * store_count;
        let path = scratch.join(format!("lite-{candidates}.yaml"));
        fs::write(&path, text)?;
        Ok(Self { path, candidates })
    }
}

impl Inputs {
    pub(super) fn prepare(scratch: &Path, given: &Given) -> io::Result<Self> {
        let small = match &given.small {
            Some(path) => path.clone(),
            None => write_config(scratch, 0)?,
        };
        let million = match &given.million {
            Some(path) => path.clone(),
            None => write_config(scratch, 6)?,
        };
        let catalog = match &given.catalog {
            Some(path) => path.clone(),
            None => write_catalog(&scratch.join("catalog"))?,
        };
        Ok(Self {
            scratch: scratch.to_owned(),
            small,
            million,
            ten_million: write_config(scratch, 7)?,
            trillion: write_config(scratch, 12)?,
            catalog,
            lite: [
                Sweep::write(scratch, 1, 1)?,
                Sweep::write(scratch, 100, 10)?,
                Sweep::write(scratch, 100, 100)?,
            ],
            lite_2026: [
                write_sweep_of_2026(&scratch.join("sweep.yaml"), "")?,
                write_sweep_of_2026(&scratch.join("multiplied.yaml"), UNREAD_AXES)?,
            ],
        })
    }
}

/// It has 73,728 candidates before `more_axes`.
fn write_sweep_of_2026(path: &Path, more_axes: &str) -> io::Result<PathBuf> {
    let mut instructions = Vec::new();
    for wave_tile_1 in [2, 4, 6, 8] {
        for wave_tile_0 in [2, 4, 8] {
            instructions.push([16, 16, 32, 1, 1, wave_tile_0, wave_tile_1, 2, 2]);
        }
    }
    let text = format!(
        "GlobalParameters: {{MinimumRequiredVersion: 5.0.0}}
BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: b, ComputeDataType: s, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true}}
    - ForkParameters:
        - MatrixInstruction: {instructions:?}
        - DepthU: [32, 64, 128]
        - PrefetchGlobalRead: [1, 2]
        - DirectToLds: [0, 1]
        - 1LDSBuffer: [0, 1]
        - TransposeLDS: [0, 1]
        - SourceSwap: [false, true]
        - StaggerU: [0, 16]
        - StaggerUStride: [0, 128, 256, 512]
        - GlobalSplitU: [0, 1]
        - StreamK: [0, 3]
        - NonTemporalD: [0, 4]{more_axes}
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [4096, 4096, 1, 4096]]
"
    );
    fs::write(path, text)?;
    Ok(path.to_owned())
}

/// The tuning configs of some checkouts.
pub(super) fn configs_below(trees: &[&Path]) -> Vec<PathBuf> {
    let mut configs = Vec::new();
    for tree in trees {
        for entry in walkdir::WalkDir::new(tree).into_iter().flatten() {
            if is_config(entry.path()) {
                configs.push(entry.into_path());
            }
        }
    }
    configs
}

fn is_config(path: &Path) -> bool {
    if path.extension().is_none_or(|extension| extension != "yaml") {
        return false;
    }
    let Ok(text) = fs::read_to_string(path) else { return false };
    tensile_config::detect(&yamldoc::Outline::of(&text))
}

/// A config of ten to the power of `digits` candidates.
fn write_config(scratch: &Path, digits: usize) -> io::Result<PathBuf> {
    let mut forks = String::new();
    for &(name, first) in &AXES[..digits] {
        let values: Vec<u32> = (first..first + 10).collect();
        forks += &format!("        - {name}: {values:?}\n");
    }
    let text = format!(
        "BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: s, Batched: true}}
    - ForkParameters:
        - KernelLanguage: [Assembly]
{forks}      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [1024, 1024, 1, 1024]
"
    );
    let path = scratch.join(format!("1e{digits}.yaml"));
    fs::write(&path, text)?;
    Ok(path)
}

/// A catalog of 5,000 tests in 50 groups, of which one in eight is skipped somewhere.
fn write_catalog(folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder.join("unit"))?;
    let definitions = crate::workspace_root().join("fixtures/catalog/definitions.yaml");
    fs::copy(definitions, folder.join("definitions.yaml"))?;
    for group in 0..50 {
        let mut text = format!("group{group}:\n");
        for test in 0..100 {
            if test % 8 == 0 {
                text += &format!("  Unit_group{group}_{test}:\n    <<: *level_2\n    disabled:\n");
                text += "      targets: [amd_windows]\n";
                text += &format!("      reason: ROCM-{group}{test} hangs\n");
            } else {
                text += &format!("  Unit_group{group}_{test}: *level_1\n");
            }
        }
        fs::write(folder.join(format!("unit/group{group}.yaml")), text)?;
    }
    Ok(folder.to_owned())
}
