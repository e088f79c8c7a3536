//! Rules about telling a file's kind, and those that span documents.

/// Files that are checked against a CI matrix of one gfx942 row.
macro_rules! with_ci {
    ($files:literal) => {
        concat!(
            "# run: gfxspec check --ci-matrix ci.yml .\n", $files,
            "# file: ci.yml\nmatrix-ci:\n  - {os-release: '24.04', gpu: mi325, arch: gfx94X, runner: linux-gfx942}\n"
        )
    };
}

gfxspec_diagnostics::rules! {
    /// A file that was named on the command line is of no family that gfxspec knows.
    ///
    /// In a folder such files are skipped and counted. `--kind` says what a file is.
    UNKNOWN_KIND: Error "unknown-kind",
    bad: "# run: gfxspec check input.yaml\njob:\n  - kernel_trace: true\n",
    good: "# run: gfxspec check input.yaml\njobs:\n  - kernel_trace: true\n";

    /// A comment `# gfxspec: ignore[...]` that silences nothing.
    ///
    /// The finding has been mended, the comment is on another line, or the rule's id is misspelt.
    UNUSED_IGNORE: Warning "unused-ignore",
    bad: "jobs:\n  - kernel_trace: true  # gfxspec: ignore[unknown-key]\n",
    good: "jobs:\n  - kernel_trace: true\n";

    /// A counter is missing, or does not fit, on a GPU that CI runs.
    ///
    /// This is checked in rocprofv3 inputs and in job files, when a CI matrix is given.
    COUNTER_FAILS_IN_CI: Warning "counter-fails-in-ci",
    bad: with_ci!("jobs:\n  - pmc: [TCC_EA_RDREQ]\n"),
    good: with_ci!("jobs:\n  - pmc: [TCC_EA0_RDREQ]\n");

    /// A test is skipped on every architecture that CI has, though not on the platform as a whole.
    ///
    /// It looks enabled, but no machine runs it. This is checked when a CI matrix is given.
    TEST_NEVER_RUNS: Warning "test-never-runs",
    bad: with_ci!("# file: tests/definitions.yaml\nlevel_2: &level_2 {level: [2]}\n# file: tests/stress.yaml\nstress:\n  Stress_hipMalloc: {<<: *level_2, disabled: [gfx942]}\n"),
    good: with_ci!("# file: tests/definitions.yaml\nlevel_2: &level_2 {level: [2]}\n# file: tests/stress.yaml\nstress:\n  Stress_hipMalloc: {<<: *level_2, disabled: [gfx90a]}\n");

    /// A Tensile config is for a GPU that no row of the CI matrix has.
    ///
    /// The GPU is taken from `Architecture`, `ISA` or `ArchitectureName`.
    UNTESTED_ARCHITECTURE: Warning "untested-architecture",
    bad: with_ci!("BenchmarkProblems: []\nLibraryLogic: {ArchitectureName: gfx908}\n"),
    good: with_ci!("BenchmarkProblems: []\nLibraryLogic: {ArchitectureName: gfx942}\n");
}
