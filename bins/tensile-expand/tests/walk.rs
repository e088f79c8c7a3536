//! The walk of docs/tuning.md, from a log to logic that covers it, with a stand-in for the tuner.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use test_support::{Folder, workspace_root};

const TENSILE_EXPAND: &str = env!("CARGO_BIN_EXE_tensile-expand");

/// Each command of the page's `console` blocks, with the output that it shows.
fn steps(page: &str) -> Vec<(&str, &str)> {
    let mut steps = Vec::new();
    for rest in page.split("```console\n$ ").skip(1) {
        let block = rest.split("\n```").next().unwrap_or(rest);
        for step in block.split("\n$ ") {
            steps.push(step.split_once('\n').unwrap_or((step, "")));
        }
    }
    steps
}

#[test]
fn the_walk_prints_what_the_docs_show_and_ends_with_every_size_tuned() {
    let binaries = Path::new(TENSILE_EXPAND).parent().unwrap();
    let tuner = binaries.join("examples/stand_in_tuner");
    // A test of the whole workspace has built both, and one of this package alone has not.
    if !tuner.exists() || !binaries.join("tensile-logic").exists() {
        let build =
            ["build", "-p", "tensile-expand", "-p", "tensile-logic", "--bins", "--examples"];
        assert!(Command::new(env!("CARGO")).args(build).status().unwrap().success());
    }
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let folder = Folder::with_fixtures();
    let run = |line: &str| {
        let mut shell = folder.command("bash", "-c");
        shell.arg(format!("exec 2>&1; {line}")).env("PATH", &search_path).env("TENSILE", &tuner);
        let output = shell.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{line}\n{printed}");
        printed
    };

    let page = std::fs::read_to_string(workspace_root().join("docs/tuning.md")).unwrap();
    for (line, shown) in steps(&page) {
        assert_eq!(run(line).trim_end(), shown, "{line}");
    }
    let cover = "tensile-logic cover fixtures/loop/app.log fixtures/loop/Equality --arch gfx950";
    assert_eq!(run(&format!("{cover} --format jsonl")).matches("\"exact\"").count(), 3);

    // The whole sweep has no faster kernel than the two rounds found.
    run("\"$TENSILE\" whole.yaml whole >/dev/null");
    let figures = |run_folder: &str| {
        run(&format!(
            "tensile-logic results {run_folder} --format jsonl | grep -o 'gflops[^,]*' | sort"
        ))
    };
    assert_eq!(figures("round2"), figures("whole"));
}
