//! Writes the files of a TensileLite run, with made-up speeds: `stand_in_tuner CONFIG OUTPUT`.
//!
//! It lets the walk of docs/tuning.md be tried without a GPU, and takes configs like the one there.

use std::collections::HashSet;
use std::error::Error;
use std::fs;
use std::path::Path;

use tensile_config::{Candidate, Config, Group, Size, Value};
use tensile_tune::screen::Screener;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const PROBLEM_KEYS: [&str; 5] =
    ["TransposeA", "TransposeB", "Batched", "UseBeta", "HighPrecisionAccumulate"];

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [config, output] = &arguments[..] else { return Err("give CONFIG OUTPUT".into()) };
    let config = tensile_config::load(config, &Default::default())?.into_result()?;
    let output = Path::new(output);
    fs::create_dir_all(output.join("2_BenchmarkData"))?;
    fs::create_dir_all(output.join("3_LibraryLogic"))?;

    let mut log = String::new();
    for groups in config.groups().chunk_by(|one, next| one.problem() == next.problem()) {
        let mut all = Vec::new();
        for group in groups {
            let kernels = kernels(&config, group)?;
            log += &time(group, &kernels, output)?;
            all.extend(kernels.into_iter().map(|kernel| (group, kernel)));
        }
        write_logic(&groups[0], &all, output)?;
    }
    log += "# Analysing data in 2_BenchmarkData\n# Finish Analysing data\n";
    Ok(std::io::Write::write_all(&mut std::io::stdout(), log.as_bytes())?)
}

fn kernels<'a>(config: &Config, group: &'a Group) -> Result<Vec<Candidate<'a>>> {
    let gpu = config.tuned_gpu().ok_or("the config names no GPU")?;
    let screener = Screener::new(config, group, gpu.processor()?)?;
    let mut seen = HashSet::new();
    let mut kernels: Vec<Candidate<'_>> = group.candidates().iter().collect();
    kernels.retain(|candidate| screener.kernel(candidate).is_some_and(|key| seen.insert(key)));
    Ok(kernels)
}

fn number(kernel: &Candidate<'_>, name: &str) -> f64 {
    kernel.get(name).and_then(Value::python_int).unwrap_or(0) as f64
}

fn macro_tile(kernel: &Candidate<'_>) -> [i64; 2] {
    kernel.tile().map_or([1, 1], |tile| tile.macro_tile.map(|side| side as i64))
}

/// Large tiles are quick until too few are left to fill the GPU. The fine axes add a little.
fn gflops(kernel: &Candidate<'_>, size: &Size) -> f64 {
    let [m, n] = macro_tile(kernel).map(|side| side as f64);
    let tiles = (size.dimensions()[0] as f64 / m).ceil() * (size.dimensions()[1] as f64 / n).ceil();
    let busy = tiles / ((tiles / 256.0).ceil() * 256.0);
    let reuse = 1.0 / (1.0 + 32.0 / m + 32.0 / n);
    let depth = 1.0 - 6.0 / number(kernel, "DepthU");
    let loads = 1.0 + 0.07 * number(kernel, "DirectToLds");
    let fine = 1.0
        + 0.004 * number(kernel, "NonTemporalD")
        + 0.001 * number(kernel, "StaggerU")
        + 0.001 * number(kernel, "WorkGroupMapping");
    (1.5e6 * busy * reuse * depth * loads * fine).round()
}

fn name(group: &Group, kernel: &Candidate<'_>) -> String {
    let [m, n] = macro_tile(kernel);
    let [depth, stagger] = ["DepthU", "StaggerU"].map(|name| number(kernel, name));
    format!("{}_MT{m}x{n}x{depth}_SU{stagger}", group.problem_type().name())
}

fn solution(group: &Group, kernel: &Candidate<'_>, index: usize) -> Value {
    let [m, n] = macro_tile(kernel);
    let mut keys: Vec<(String, Value)> = vec![
        ("SolutionIndex".into(), (index as i64).into()),
        ("SolutionNameMin".into(), name(group, kernel).as_str().into()),
        ("MacroTile0".into(), m.into()),
        ("MacroTile1".into(), n.into()),
    ];
    for parameter in kernel
        .space()
        .varying()
        .into_iter()
        .map(|one| one.name())
        .chain(kernel.space().constants().iter().map(|constant| constant.parameter().name()))
    {
        let value = kernel.get(parameter).cloned().unwrap_or(Value::Null);
        match value.as_list() {
            // Upstream keeps the nine numbers in several keys.
            Some(nine) if parameter == "MatrixInstruction" && nine.len() == 9 => {
                for (key, part) in [
                    (parameter, 0..4),
                    ("MIBlock", 0..5),
                    ("MIWaveTile", 5..7),
                    ("MIWaveGroup", 7..9),
                ] {
                    keys.push((key.into(), Value::List(nine[part].to_vec())));
                }
            }
            _ => keys.push((parameter.into(), value)),
        }
    }
    Value::map(keys.iter().map(|(key, value)| (key.as_str(), value.clone())))
}

/// Writes a group's timings and solutions, and gives its part of the log.
fn time(group: &Group, kernels: &[Candidate<'_>], output: &Path) -> Result<String> {
    let names: Vec<String> = kernels.iter().map(|kernel| name(group, kernel)).collect();
    let mut csv = "GFlops, SizeI, SizeJ, SizeK, SizeL, LDD, LDC, LDA, LDB, TotalFlops, ".to_owned();
    csv += &(names.join(", ") + "\n");
    let mut log = "# Converting Config to BenchmarkProcess Object\n".to_owned();
    for (row, size) in group.sizes().iter().enumerate() {
        csv += &format!("{row}, {}, 0", gfxspec_words::joined(size.numbers(), ", "));
        for (column, kernel) in kernels.iter().enumerate() {
            let figure = gflops(kernel, &size);
            csv += &format!(", {figure}");
            let place = format!("{row}/{},{column}/{}", group.sizes().len() - 1, kernels.len() - 1);
            log += &format!("0,{place},{},PASSED,{figure}\n", names[column]);
        }
        csv.push('\n');
    }
    let stem = format!("2_BenchmarkData/{}_{:02}", group.problem_type().name(), group.index());
    fs::write(output.join(&stem).with_extension("csv"), csv)?;
    let solutions = kernels.iter().enumerate().map(|(index, one)| solution(group, one, index));
    let solutions = yamldoc::write::document(&Value::list(solutions));
    fs::write(output.join(&stem).with_extension("yaml"), solutions)?;
    Ok(log + &format!("# 00_Final: End - {}s\nclientExit=0 (PASS)\n", 11 + kernels.len() / 2))
}

fn write_logic(first: &Group, kernels: &[(&Group, Candidate<'_>)], output: &Path) -> Result {
    let mut solutions = Vec::new();
    let mut rows = Vec::new();
    for size in first.sizes().iter() {
        let fastest =
            kernels.iter().max_by(|a, b| gflops(&a.1, &size).total_cmp(&gflops(&b.1, &size)));
        let (group, winner) = fastest.ok_or("0 valid solutions")?;
        let choice =
            Value::list([Value::from(rows.len() as i64), Value::Float(gflops(winner, &size))]);
        solutions.push(solution(group, winner, rows.len()));
        rows.push(Value::list([Value::list(size.dimensions().iter().copied()), choice]));
    }
    let problem = first.problem_type();
    let mut keys: Vec<(&str, Value)> = vec![
        ("Activation", false.into()),
        ("DataType", problem.data_type().letters().into()),
        ("DestDataType", problem.dest_type().letters().into()),
        ("ComputeDataType", problem.compute_type().letters().into()),
    ];
    keys.extend(PROBLEM_KEYS.map(|key| (key, problem.flag(key).into())));
    let logic = Value::map([
        ("MinimumRequiredVersion", "5.0.0".into()),
        ("ScheduleName", "gfx950".into()),
        ("ArchitectureName", "gfx950".into()),
        ("DeviceNames", Value::list(["Device 75a0"])),
        ("ProblemType", Value::map(keys)),
        ("Solutions", Value::List(solutions)),
        ("IndexOrder", Value::list([2_i64, 3, 0, 1])),
        ("ExactLogic", Value::List(rows)),
        ("LibraryType", "Equality".into()),
    ]);
    let path = output.join(format!("3_LibraryLogic/gfx950_{}.yaml", problem.name()));
    Ok(fs::write(path, yamldoc::write::document(&logic))?)
}
