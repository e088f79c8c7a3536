//! The rows for `tensile-logic`, and the files that they are measured on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gfxspec_cli::Result;
use tensile_config::{Edition, Version};

use super::measure::Bench;
use super::results::Results;
use super::{CHECK_RUNS, SLOW_RUNS, python};

/// With these a file has 4 MB, and about the shape of a large shipped one.
const SOLUTIONS: usize = 520;
const DERIVED_KEYS: usize = 150;
const ROWS: usize = 1_200;

const GPUS: [&str; 5] = ["gfx90a", "gfx940", "gfx941", "gfx942", "gfx1100"];
/// The numbers of `DataType`, `DestDataType` and `ComputeDataType`.
const TYPES: [[u8; 3]; 5] = [[4, 4, 0], [7, 7, 0], [0, 0, 0], [1, 1, 1], [4, 0, 0]];

pub(super) fn run(
    bench: &Bench,
    scratch: &Path,
    upstream: Option<&Path>,
    results: &mut Results,
) -> Result {
    let problem = problem_type(TYPES[0], 0);
    let base =
        write(&scratch.join("base/a.yaml"), &logic("gfx942", &problem, 0..SOLUTIONS, 0..ROWS))?;
    let new = logic("gfx942", &problem, SOLUTIONS..SOLUTIONS + 1, ROWS..ROWS + 1);
    let new = write(&scratch.join("new/a.yaml"), &new)?;

    let ours = bench.best_of(CHECK_RUNS, bench.ours("tensile-logic").arg(&base))?;
    let theirs = bench.best_of(SLOW_RUNS, python("load_configs.py").arg(&base))?;
    results.faster("4 MB of logic, CPU", ours.cpu, ("CSafeLoader", theirs.cpu), 20.0);

    if let Some(checkout) = upstream {
        let mut merge = bench.ours("tensile-logic");
        let ours = bench
            .best_of(CHECK_RUNS, merge.arg("merge").args([&base, &new]).args(["--out", "-"]))?;
        let mut merge = Command::new("python3");
        merge.arg(checkout.join("Tensile/Utilities/merge.py"));
        let theirs = bench
            .best_of(1, merge.args(["base", "new", "merged"].map(|name| scratch.join(name))))?;
        results.faster("adding a size to it, CPU", ours.cpu, ("merge.py", theirs.cpu), 50.0);
    }
    trees(bench, scratch, results)
}

fn trees(bench: &Bench, scratch: &Path, results: &mut Results) -> Result {
    let tenfold = scratch.join("trees");
    let tree = tenfold.join("0");
    for gpu in GPUS {
        for (number, types) in TYPES.into_iter().enumerate() {
            for transposes in 0..4 {
                let name = format!("{gpu}_{number}_{transposes}.yaml");
                let text = logic(gpu, &problem_type(types, transposes), 0..SOLUTIONS, 0..ROWS);
                let file = write(&tree.join(&name), &text)?;
                for copy in 1..10 {
                    fs::create_dir_all(tenfold.join(copy.to_string()))?;
                    fs::hard_link(&file, tenfold.join(copy.to_string()).join(&name))?;
                }
            }
        }
    }
    let summary = bench.best_of(SLOW_RUNS, bench.ours("tensile-logic").arg(&tree))?;
    results.memory("400 MB of logic, memory", &summary, ("the limit", 100.0), 1.0);
    let larger = bench.best_of(1, bench.ours("tensile-logic").arg(&tenfold))?;
    results.memory("4 GB of logic, memory", &larger, ("400 MB", summary.peak_mb), 1.1);

    // Every layout of halves and of bfloat16, so that 8 of the GPU's 20 files serve.
    let mut log = String::new();
    for m in 1..=100 {
        for precision in ["f16_r", "bf16_r"] {
            for transposes in ["", "--transA T", "--transB T", "--transA T --transB T"] {
                log += &format!(
                    "hipblaslt-bench -m {m}00 -n 512 -k 4096 -r {precision} {transposes}\n"
                );
            }
        }
    }
    let log = write(&scratch.join("gemms.log"), &log)?;
    let mut cover = bench.ours("tensile-logic");
    let cover = bench
        .best_of(SLOW_RUNS, cover.arg("cover").args([&log, &tree]).args(["--arch", "gfx942"]))?;
    results.within("cover of 400 MB, wall", cover.wall, ("the summary", summary.wall), 0.33);
    Ok(fs::remove_dir_all(tenfold)?)
}

fn write(path: &Path, text: &str) -> Result<PathBuf> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)?;
    Ok(path.to_owned())
}

/// Its lines. The two lowest bits of `transposes` are those of A and B.
fn problem_type([data, dest, compute]: [u8; 3], transposes: u8) -> Vec<String> {
    let mut lines = vec![
        "Batched: true".to_owned(),
        format!("ComputeDataType: {compute}"),
        format!("DataType: {data}"),
        format!("DestDataType: {dest}"),
        format!("HighPrecisionAccumulate: {}", data != compute),
        "OperationType: GEMM".to_owned(),
        format!("TransposeA: {}", transposes & 1 != 0),
        format!("TransposeB: {}", transposes & 2 != 0),
        "UseBias: 0".to_owned(),
    ];
    lines.extend((0..55).map(|number| format!("IndexDerived{number}: {}", number % 4)));
    lines
}

fn logic(
    gpu: &str,
    problem: &[String],
    solutions: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
) -> String {
    let mut text =
        format!("- {{MinimumRequiredVersion: 4.33.0}}\n- any\n- {gpu}\n- [Device 0050]\n");
    text += &format!("- {}\n- ", problem.join("\n  "));
    let count = solutions.len();
    for (index, number) in solutions.enumerate() {
        let mut lines = Vec::new();
        for parameter in Version::lite(Edition::Y2024).parameters() {
            lines
                .extend(parameter.default_value().map(|default| format!("{parameter}: {default}")));
        }
        lines.extend(
            (0..DERIVED_KEYS).map(|key| format!("LdsDerived{key}: {}", number * key % 4096)),
        );
        lines.push(format!("ProblemType:\n      {}", problem.join("\n      ")));
        lines.push(format!("SolutionIndex: {index}"));
        lines.push(format!("SolutionNameMin: Cijk_MT{number}{}", "_SN0".repeat(60)));
        text += &format!("- {}\n  ", lines.join("\n    "));
    }
    text = text.trim_end().to_owned() + "\n- [2, 3, 0, 1]\n- ";
    for row in rows {
        text += &format!(
            "- - [{}, 512, 1, 4096]\n    - [{}, {row}.5]\n  ",
            16 * (row + 1),
            row % count
        );
    }
    text.trim_end().to_owned() + "\n- null\n- null\n- DeviceEfficiency\n- GridBased\n"
}
