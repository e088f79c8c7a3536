//! Speed and memory, each beside a yardstick that is measured in the same run.

mod growth;
mod inputs;
mod logic;
mod measure;
mod results;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use gfxspec_cli::{Failure, Page, Result};

use inputs::Inputs;
use measure::Bench;
use results::Results;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A checkout of ROCm/Tensile to run beside ours. Without it those rows are left out
    #[arg(long, value_name = "DIR")]
    upstream: Option<PathBuf>,
    /// The tensilelite folder of a checkout of ROCm/hipBLASLt of 2024, likewise
    #[arg(long, value_name = "DIR")]
    upstream_lite: Option<PathBuf>,
    #[command(flatten)]
    given: inputs::Given,
}

/// How often a command is run; its best run counts. Quick ones are the noisier.
const QUICK_RUNS: usize = 40;
const CHECK_RUNS: usize = 10;
const SLOW_RUNS: usize = 3;

pub(crate) fn run(arguments: &Arguments) -> Result {
    let scratch = tempfile::tempdir()?;
    let bench = Bench::build(scratch.path())?;
    let inputs = Inputs::prepare(scratch.path(), &arguments.given)?;
    let upstream = arguments.upstream.as_deref();

    let mut results = Results::new();
    listing(&bench, &inputs, upstream, &mut results)?;
    summaries(&bench, &inputs, upstream, &mut results)?;
    screening(&bench, &inputs, arguments.upstream_lite.as_deref(), &mut results)?;
    logic::run(&bench, &inputs.scratch, arguments.upstream_lite.as_deref(), &mut results)?;
    header(&bench, &inputs, &mut results)?;
    let mut trees = Vec::new();
    trees.extend(upstream);
    trees.extend(arguments.upstream_lite.as_deref());
    if !trees.is_empty() {
        checking(&bench, &trees, &mut results)?;
    }
    growth(&bench, &inputs, &mut results)?;
    gfxspec_cli::print_page(Page::new().table(results.into_table()))
}

fn listing(
    bench: &Bench,
    inputs: &Inputs,
    upstream: Option<&Path>,
    results: &mut Results,
) -> Result {
    let ours = bench.best_of(SLOW_RUNS, &candidates(bench, &inputs.million))?;
    if let Some(checkout) = upstream {
        let theirs = bench.best_of(1, &tensile("list", checkout, &inputs.million))?;
        results.faster("1e6 candidates, CPU", ours.cpu, ("upstream", theirs.cpu), 200.0);
    }

    let listed = inputs.scratch.join("candidates.jsonl");
    if !candidates(bench, &inputs.million).stdout(File::create(&listed)?).status()?.success() {
        return Err(Failure::input("tensile-expand could not list the candidates"));
    }
    let cat = bench.best_of(SLOW_RUNS, Command::new("cat").arg(&listed))?;
    results.within("1e6 candidates, wall", ours.wall, ("cat", cat.wall), 3.0);

    results.memory("1e6 candidates, memory", &ours, ("the limit", 32.0), 1.0);
    let tenfold = bench.best_of(1, &candidates(bench, &inputs.ten_million))?;
    results.memory("1e7 candidates, memory", &tenfold, ("1e6", ours.peak_mb), 1.1);
    Ok(())
}

fn candidates(bench: &Bench, config: &Path) -> Command {
    let mut command = bench.ours("tensile-expand");
    command.args(["candidates", "--format", "jsonl"]).arg(config);
    command
}

fn summaries(
    bench: &Bench,
    inputs: &Inputs,
    upstream: Option<&Path>,
    results: &mut Results,
) -> Result {
    let small = bench.best_of(QUICK_RUNS, bench.ours("tensile-expand").arg(&inputs.small))?;
    let huge = bench.best_of(QUICK_RUNS, bench.ours("tensile-expand").arg(&inputs.trillion))?;
    if let Some(checkout) = upstream {
        let theirs = bench.best_of(SLOW_RUNS, &tensile("plan", checkout, &inputs.small))?;
        results.faster("small summary, wall", small.wall, ("upstream", theirs.wall), 300.0);
    }
    results.within("1e12 summary, wall", huge.wall, ("small", small.wall), 2.0);
    Ok(())
}

fn screening(
    bench: &Bench,
    inputs: &Inputs,
    upstream: Option<&Path>,
    results: &mut Results,
) -> Result {
    let [few, many, more] = &inputs.lite;
    let onefold = bench.best_of(CHECK_RUNS, &one_by_one(bench, &many.path))?;
    if let Some(checkout) = upstream {
        let theirs = few.per_million(upstream_screening_seconds(checkout, &few.path)?);
        let ours = many.per_million(onefold.cpu);
        results.faster("judging 1e6 one by one, CPU", ours, ("upstream", theirs), 3000.0);
    }
    let tenfold = bench.best_of(1, &one_by_one(bench, &more.path))?;
    results.memory("judging tenfold, memory", &tenfold, ("onefold", onefold.peak_mb), 1.1);

    let [sweep, multiplied] = &inputs.lite_2026;
    let plain = bench.best_of(QUICK_RUNS, &count_kernels(bench, sweep)?)?;
    let larger = bench.best_of(QUICK_RUNS, &count_kernels(bench, multiplied)?)?;
    results.within("counting 256,000-fold, wall", larger.wall, ("the sweep", plain.wall), 5.0);
    Ok(())
}

fn one_by_one(bench: &Bench, config: &Path) -> Command {
    let mut command = bench.ours("examples/one_by_one");
    command.arg(config).arg("gfx942");
    command
}

/// It is run once here, since a sample or an unjudged sweep would be quick for the wrong reason.
fn count_kernels(bench: &Bench, config: &Path) -> Result<Command> {
    let mut command = bench.ours("tensile-expand");
    command.args(["screen", "--arch", "gfx950", "--summary", "--format", "jsonl"]).arg(config);
    let summary: serde_json::Value = serde_json::from_slice(&command.output()?.stdout)?;
    if summary["kernels"].is_null() || summary["unjudged"] != 0 {
        return Err(Failure::input(format!("{} was not counted exactly", config.display())));
    }
    Ok(command)
}

/// The script times itself, so that its start-up does not count against it.
fn upstream_screening_seconds(checkout: &Path, config: &Path) -> Result<f64> {
    let output = python("screen_tensilelite.py").args([checkout, config]).output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let last_line = printed.lines().last().unwrap_or_default();
    last_line.parse().map_err(|_| Failure::input(String::from_utf8_lossy(&output.stderr)))
}

fn header(bench: &Bench, inputs: &Inputs, results: &mut Results) -> Result {
    let mut command = bench.ours("perfcat");
    command.args(["header", "--platform", "amd", "--os", "linux", "--arch", "gfx942"]);
    let ours = bench.best_of(QUICK_RUNS, command.arg(&inputs.catalog))?;
    let theirs = bench.best_of(SLOW_RUNS, python("load_catalog.py").arg(&inputs.catalog))?;
    results.faster("catalog header, CPU", ours.cpu, ("safe_load", theirs.cpu), 100.0);
    Ok(())
}

fn checking(bench: &Bench, trees: &[&Path], results: &mut Results) -> Result {
    let configs = inputs::configs_below(trees);
    let ours = bench.best_of(CHECK_RUNS, bench.check().args(&configs))?;
    let theirs = bench.best_of(SLOW_RUNS, python("load_configs.py").args(&configs))?;
    let work = format!("check of {} configs, wall", configs.len());
    results.faster(&work, ours.wall, ("CSafeLoader", theirs.wall), 20.0);
    Ok(())
}

fn growth(bench: &Bench, inputs: &Inputs, results: &mut Results) -> Result {
    const PIECES: usize = 2_000;
    for work in growth::all() {
        let onefold = work.cost(bench, &inputs.scratch, PIECES)?;
        let tenfold = work.cost(bench, &inputs.scratch, 10 * PIECES)?;
        let name = format!("tenfold {}, CPU", work.name);
        results.within(&name, tenfold, ("onefold", onefold), 15.0);
    }
    Ok(())
}

fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(crate::workspace_root().join("xtask/yardsticks").join(script));
    command
}

fn tensile(work: &str, checkout: &Path, config: &Path) -> Command {
    let mut command = python("run_tensile.py");
    command.arg(work).args([checkout, config]);
    command
}
