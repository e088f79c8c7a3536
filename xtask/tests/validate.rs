//! `cargo xtask validate` on the fixtures, whole and with mistakes.

use test_support::Folder;

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");

#[test]
fn the_fixtures_are_clean() {
    insta::assert_snapshot!(Folder::with_fixtures().run(XTASK, "validate fixtures"));
}

#[test]
fn a_mistake_in_any_fixture_fails_at_its_line() {
    let mistakes = [
        ("tensile/sgemm.yaml", "DepthU:", "DepthV:"),
        ("tensile/dgemm.yaml", "[Assembly]", "[Asembly]"),
        ("tensile/hgemm-lite.yaml", "DataType: h", "DataType: q"),
        ("catalog/definitions.yaml", "[4K, 1M]", "[4KB, 1M]"),
        ("catalog/test_categories.yaml", "[0]", "[0]]"),
        ("catalog/performance.yaml", "*two_gpus", "*two_gpu"),
        ("catalog/unit/memory.yaml", "[managed_memory]", "[managed_memroy]"),
        ("catalog/unit/stream.yaml", "*level_1", "*level_9"),
        ("rocprof/trace.yaml", "runtime_trace", "runtime_trac"),
        ("rocprof/cache.json", "[\"csv\"]", "['csv']"),
        ("rocprof/traffic.txt", "TCC_EA_RDREQ", "TCC_EA_RDRQ"),
        ("profjob/overhead.yaml", "[baseline,", "[base-line,"),
        ("ci/matrix.yml", ", runner: linux-gfx90a-1gpu", ""),
        ("ci/build.yml", "{arch: gfx1100,", "{gpu: gfx1100,"),
    ];
    let unnoticed = mistakes.into_iter().filter_map(|(file, right, wrong)| {
        let folder = Folder::with_fixtures();
        let line = folder.change(&format!("fixtures/{file}"), right, wrong);
        let outcome = folder.run(XTASK, "validate fixtures");
        let is_noticed = outcome.status == 1 && outcome.stdout.contains(&format!("{file}:{line}:"));
        (!is_noticed).then(|| format!("{file}:{line}\n{outcome}"))
    });
    assert_eq!(unnoticed.collect::<String>(), "");
}
