//! `schema`, with a real validator.

use serde_json::Value;
use test_support::Folder;

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");
const PRELUDE: &str = "--prelude fixtures/catalog/definitions.yaml";

fn printed(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(GFXSPEC, arguments).stdout).expect("JSON")
}

/// What the validator has against a file.
fn complaint(folder: &Folder, kind: &str, file: &str) -> Option<String> {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler
        .add_resource("urn:schema", printed(folder, &format!("schema {kind}")))
        .expect("a resource");
    let schema = compiler.compile("urn:schema", &mut schemas).expect("a valid schema");
    let prelude = if file.contains("/unit/") { PRELUDE } else { "" };
    schemas
        .validate(&printed(folder, &format!("resolve {prelude} {file}")), schema)
        .err()
        .map(|error| format!("{error:#}"))
}

#[test]
fn each_schema_accepts_its_fixtures_and_refuses_a_misspelt_key() {
    let cases = [
        ("tensile", "fixtures/tensile/sgemm.yaml", "DepthU"),
        ("tensile", "fixtures/tensile/dgemm.yaml", "GlobalParameters"),
        ("tensile --edition 2024", "fixtures/tensile/hgemm-lite.yaml", "TransposeA"),
        ("catalog", "fixtures/catalog/unit/memory.yaml", "disabled"),
        ("catalog", "fixtures/catalog/definitions.yaml", "cmd_options"),
        ("rocprof-input", "fixtures/rocprof/trace.yaml", "output_format"),
        ("profjob", "fixtures/profjob/overhead.yaml", "benchmark"),
        ("gpu-matrix", "fixtures/ci/matrix.yml", "runner"),
        ("settings", "gfxspec.yaml", "catalog"),
    ];
    for (kind, file, key) in cases {
        let folder = Folder::with_fixtures();
        assert_eq!(complaint(&folder, kind, file), None);
        folder.change(file, &format!("{key}:"), &format!("{key}x:"));
        assert!(complaint(&folder, kind, file).is_some(), "{file}");
    }
}

#[test]
fn values_and_types_are_those_of_the_edition() {
    let config = |values| {
        format!(
            "BenchmarkProblems: [[{{DataType: h}}, {{ForkParameters: [SourceSwap: {values}]}}]]\n"
        )
    };
    let is_valid = |edition, values| {
        complaint(
            &Folder::with_files(&config(values)),
            &format!("tensile --edition {edition}"),
            "input.yaml",
        )
        .is_none()
    };
    assert!(is_valid(2024, "[1]") && is_valid(2026, "[True]"));
    assert!(!is_valid(2024, "[2]") && !is_valid(2026, "[1]"));
}
