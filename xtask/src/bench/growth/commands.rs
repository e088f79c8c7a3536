//! The commands that edit, or that match two lists against each other.

use serde_json::json;

use super::{Files, Growing, repeat};

pub(super) const ALL: &[Growing] = &[
    Growing {
        name: "prune, instructions",
        command: "tensile-expand prune --arch gfx942 config.yaml",
        status: 0,
        files: instructions,
    },
    Growing {
        name: "perfcat disable, tests edited",
        command: "perfcat disable --diff --on amd_linux --reason ROCM-1 $(cat tests.txt) configs",
        status: 0,
        files: tests_to_disable,
    },
    Growing {
        name: "perfcat check --sources, renamed tests",
        command: "perfcat check --stale --sources catch configs",
        status: 0,
        files: renamed_tests,
    },
    Growing {
        name: "editor, findings on one line",
        command: "gfxspec lsp < messages",
        status: 0,
        files: editor_messages,
    },
    Growing {
        name: "--known-runners, labels",
        command: "gfxspec check --known-runners runners.txt matrix.yml",
        status: 0,
        files: runners,
    },
    Growing {
        name: "gpu-matrix diff, labels",
        command: "gpu-matrix diff old.yml new.yml",
        status: 0,
        files: two_matrices,
    },
];

const DEFINITIONS: &str = "definitions:\n  level_2: &level_2\n    level: [2]\n";

/// All but the first few have a tile too large to build.
fn instructions(pieces: usize) -> Files {
    let head = "\
BenchmarkProblems:
  - - {DataType: h, ComputeDataType: s, HighPrecisionAccumulate: true}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - DepthU: [32]
        - VectorWidthA: [1]
        - MatrixInstruction:
";
    let instruction = |n: usize| {
        format!("            - [16, 16, 16, 1, 1, {}, {}, 2, 2]\n", n % 150 + 1, n / 150 + 1)
    };
    vec![("config.yaml", repeat(head, pieces, instruction))]
}

fn catalog(pieces: usize) -> Files {
    let group = repeat("memory:\n", pieces, |n| format!("  Unit_Copy_{n}: *level_2\n"));
    vec![("configs/definitions.yaml", DEFINITIONS.to_owned()), ("configs/unit/memory.yaml", group)]
}

fn tests_to_disable(pieces: usize) -> Files {
    let mut files = catalog(pieces);
    files.push(("tests.txt", repeat("", pieces, |n| format!("--test=Unit_Copy_{n}\n"))));
    files
}

fn renamed_tests(pieces: usize) -> Files {
    let mut files = catalog(pieces);
    let source = repeat("", pieces, |n| format!("HIP_TEST_CASE(Unit_Copy2_{n}) {{}}\n"));
    files.push(("catch/unit/memory/copy.cc", source));
    files
}

/// What an editor sends to open a file of one line, with a fault in each piece.
fn editor_messages(pieces: usize) -> Files {
    let text = repeat("jobs: [", pieces, |_| "{kernel_trac: true, output_file: é}, ".into()) + "]";
    let document =
        json!({"uri": "file:///input.yaml", "languageId": "yaml", "version": 1, "text": text});
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"id": 2, "method": "shutdown"}),
        json!({"method": "exit"}),
    ];
    let mut stream = String::new();
    for mut message in messages {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        stream += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
    }
    vec![("messages", stream)]
}

/// A matrix may have only 256 rows, so each label gets one of its own.
fn matrix(pieces: usize) -> String {
    repeat("", pieces, |n| {
        format!(
            "matrix-{n}: [{{os-release: '24.04', gpu: mi325, arch: gfx942, runner: old-{n}}}]\n"
        )
    })
}

/// Half of the machines have been relabelled.
fn runners(pieces: usize) -> Files {
    let labels =
        repeat("", pieces, |n| format!("{}-{n}\n", if n % 2 == 0 { "old" } else { "new" }));
    vec![("matrix.yml", matrix(pieces)), ("runners.txt", labels)]
}

fn two_matrices(pieces: usize) -> Files {
    let old = matrix(pieces);
    let new = old.replace("old-", "new-");
    vec![("old.yml", old), ("new.yml", new)]
}
